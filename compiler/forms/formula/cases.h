// Uses the symmetries of a formula to cut a search. They permute its variables from 0 to `inputs`.
#ifndef PZ_CASES_H
#define PZ_CASES_H

#include "base/group/permutation.h"
#include "compiler/forms/formula/formula.h"

// The answers fall into cases by the first of some orbits that they meet, and all
// inputs of an orbit are alike. So a case is searched with one input of its orbit chosen, and an
// answer there that has k inputs of the orbit stands for (the orbit's size) / k answers.
typedef struct {
  int count;
  int largest;   // of the orbits; at least 1
  int *starts;   // by case, and one more: where its orbit begins in `excluded`
  Lit *excluded; // the orbits, negated. A case excludes those before its own
  int *case_of;  // by input; -1 for one in no orbit of a case
  bool has_rest; // one more case, after these, for the answers that meet none
} Cases;

// `order` has the inputs, in the order in which the search will meet them.
Cases cases_split(const Formula *formula, const int *order, Permutations generators);

// Clauses that some least answer of each orbit obeys. They are not added to the formula.
Lits symmetries_breakers(Formula *formula, const int *order, Permutations generators);

#endif
