// Uses the symmetries of a formula to cut a search. They permute its variables from 0 to `inputs`.
//
// `order` has the inputs, in the order in which the search will meet them.
#ifndef PZ_CASES_H
#define PZ_CASES_H

#include "base/group/permutation.h"
#include "compiler/forms/formula/formula.h"

// The answers fall into cases by the first of some orbits that they meet, and all inputs of an
// orbit are alike. So a case is searched with one input of its orbit chosen, and an answer there
// that has k inputs of the orbit stands for (the orbit's size) / k answers.
//
// Before that, some inputs may be pinned: they hold in every case, and the orbits are those of the
// symmetries that fix them. Each answer then stands for `factor` times as many.
typedef struct {
  int count;
  int largest;   // of the orbits; at least 1
  int *starts;   // by case, and one more: where its orbit begins in `excluded`
  Lit *excluded; // the pins, and then the orbits, negated. A case is given all before its own
  int *case_of;  // by input; -1 for one in no orbit of a case
  bool has_rest; // one more case, after these, for the answers that meet none
  uint64_t factor;
  double gain; // a guess at how many times less there is to search
} Cases;

// Pins nothing.
Cases cases_split(const Formula *formula, const int *order, Permutations generators);

// Leaves one case, in which only the pins are given.
static inline void cases_merge(Cases *cases) {
  cases->count = 0;
  cases->largest = 1;
  cases->has_rest = true;
}

// Lets cases_improve() work on the formula as it now stands, unless it is too large for nauty.
void cases_allow_improving(Formula *formula);

// A view of the formula as it stood then, for reading only. Without that, it is as it stands.
Formula cases_stated_formula(Arena *arena, const Formula *formula);

// The most work that one call of nauty is given.
uint64_t cases_work_for_nauty(const Formula *formula);

// How much work a search should have done, for cases_improve() to cost little beside it.
uint64_t cases_work_before_improving(const Formula *formula);

// Searches for more symmetries. If they give much better cases, or many more breakers to a search
// that has those, it replaces the cases, and the
// generators by some that fix the pins, and returns true.
bool cases_improve(Formula *formula, const int *order, bool has_breakers, Permutations *generators,
                   Cases *cases);

#endif
