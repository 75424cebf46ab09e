// Finds the exact cover problem in a formula.
#ifndef PZ_EXACT_H
#define PZ_EXACT_H

#include "compiler/forms/formula/formula.h"
#include "runtime/formula/traversal.h"

// A formula in which every input is an option of some item that must be covered.
typedef struct {
  int inputs, primary;
  Rows items;    // of inputs. Those to be covered come first; each part is in order
  Rows items_of; // by input
  Quotas quotas; // by input
  Lits given;
  Ints leftovers; // the constraints that are none of these
} ExactCover;

// NULL if the formula is no such thing.
const ExactCover *exact_find(const Formula *formula, const int *order);

// Whether the leftovers hold when just these inputs do. `values` has room for every variable. Adds
// what it took to `work`.
bool exact_leftovers_hold(const Formula *formula, const ExactCover *exact, const int *inputs,
                          int count, bool *values, uint64_t *work);

#endif
