// A lower bound on the cost from a state to a goal, read from pattern databases.
//
// The bound is the greatest of some sums of entries. It never overestimates, but it
// may fall by more than a move costs. Reading one changes nothing, so threads may share it.
#ifndef PZ_ESTIMATOR_H
#define PZ_ESTIMATOR_H

#include "runtime/bounds/crowd.h"
#include "runtime/bounds/growth.h"
#include "runtime/tables/slot_sums.h"

enum { MOST_LOOKUPS = 63 };

typedef struct {
  const uint8_t *table;
  bool ends_sum;
} Lookup;

// All zeros is the bound that knows nothing.
typedef struct {
  SlotSums indexes; // one for each look-up, then the place of the crowds' helper
  const Lookup *lookups;
  size_t lookup_count;
  const Crowd *crowds;
  size_t crowd_count;
  uint64_t effort; // of one estimate, in about nanoseconds
  Growth growth;   // the bound is at least that
} Estimator;

// For records of `width` words that begin with a state. NO_WAY or more where no goal can be
// reached.
void estimate(const Estimator *estimator, const uint64_t *records, size_t count, size_t width,
              uint32_t *bounds);

// What a search for every best play needs: the states that no such play passes through.
typedef struct {
  const Estimator *const *estimators; // one for each goal that a best play may have
  size_t count;
  size_t aim; // the word of a distance that is limited
  int64_t limit;
  int64_t least_beyond; // the least total that has been turned away

  // An estimator can read only the states that its own start leads to. Where they have different
  // starts, these are those, and the bits of a state that tell which it came from. Else NULL.
  const uint64_t *const *starts;
  const uint64_t *start_bits;
  size_t words;
} Fence;

// Moves the records that may end within the limit to the front, and returns how many they are.
// `spent` is the cost so far, to which the word `weight` of each record is added unless that is 0.
size_t fence_keep(Fence *fence, uint64_t *records, size_t count, size_t width, int64_t spent,
                  size_t weight);

#endif
