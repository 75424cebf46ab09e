// An array of counts of any size.
//
// All have the same number of words, at first one, and all are widened when one
// of them overflows. So counting costs a machine addition until it needs more.
#ifndef PZ_TALLIES_H
#define PZ_TALLIES_H

#include <gmp.h>

#include "runtime/core/budget.h"

// Start it with the first member. A count that was never added to is 0.
typedef struct {
  Budget *budget;
  Growable limbs;
  size_t width, count;
} Tallies;

// `amount` may be a view of the same array. Returns false if the budget is spent.
bool tallies_add(Tallies *tallies, size_t index, const mpz_t amount);
bool tallies_add_one(Tallies *tallies, size_t index);

// Makes `view` read the count, until the array is next changed. It needs no clearing.
mpz_srcptr tallies_view(const Tallies *tallies, size_t index, mpz_t view);

void tallies_free(Tallies *tallies);

#endif
