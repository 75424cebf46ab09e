// An array of counts of any size.
//
// All have the same number of words, at first one, and all are widened when one
// of them overflows. So counting costs a machine addition until it needs more.
#ifndef PZ_TALLIES_H
#define PZ_TALLIES_H

#include <gmp.h>
#include <stdint.h>

#include "runtime/core/budget.h"

// Start it with the first member. A count that was never added to is 0.
typedef struct {
  Budget *budget;
  Growable limbs;
  size_t width, count;
} Tallies;

// `amount` may be a view of the same array. Returns false if the budget is spent.
bool tallies_add(Tallies *tallies, size_t index, const mpz_t amount);
bool tallies_add_word(Tallies *tallies, size_t index, uint64_t amount);
bool tallies_add_one(Tallies *tallies, size_t index);

// For a count that is known to fit a word.
uint64_t tallies_word(const Tallies *tallies, size_t index);

// Makes `view` read the count, until the array is next changed. It needs no clearing.
mpz_srcptr tallies_view(const Tallies *tallies, size_t index, mpz_t view);

// Adds a count of another array.
static inline bool tallies_add_from(Tallies *tallies, size_t index, const Tallies *from,
                                    size_t from_index) {
  mp_limb_t *limbs = tallies->limbs.data, sum;
  mpz_t view;
  if (tallies->width != 1 || from->width != 1 || from_index >= from->count ||
      (index + 1) * sizeof sum > tallies->limbs.bytes ||
      __builtin_add_overflow(limbs[index], ((const mp_limb_t *)from->limbs.data)[from_index], &sum))
    return tallies_add(tallies, index, tallies_view(from, from_index, view));
  limbs[index] = sum;
  tallies->count = index < tallies->count ? tallies->count : index + 1;
  return true;
}

// Hints that the count is about to be added to.
static inline void tallies_prefetch(const Tallies *tallies, size_t index) {
  if (index < tallies->count)
    __builtin_prefetch((const mp_limb_t *)tallies->limbs.data + index * tallies->width, 1);
}

void tallies_free(Tallies *tallies);

#endif
