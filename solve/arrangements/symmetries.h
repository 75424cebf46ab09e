// The symmetries of a problem, as permutations of its inputs that are proved to keep its formula.
#ifndef PZ_ARRANGEMENT_SYMMETRIES_H
#define PZ_ARRANGEMENT_SYMMETRIES_H

#include "solve/arrangements/problem.h"

// Each gives the image of every input, by variable.
typedef LIST(const int *) Permutations;

// Those maps of the question's `up to` that keep the formula, the identity first.
Permutations symmetries_of_classes(const Problem *problem);

// Some that generate what was found among: the board's maps, the turns of an array's table of keys
// and values, exchanges of two values, and exchanges of two kinds.
Permutations symmetries_find(const Problem *problem);

// orbits.c. The answers fall into cases by the first of some orbits that they meet, and all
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

Cases cases_split(const Problem *problem, Permutations generators);

// Clauses that some least answer of each orbit obeys. They are not added to the formula.
Lits symmetries_breakers(const Problem *problem, Permutations generators);

#endif
