#include "runtime/bounds/estimator.h"

#include "runtime/bounds/pattern.h"

// The entries of this many states are fetched together, so that their cache misses overlap.
enum { AT_ONCE = 32 };

static uint32_t add_crowds(const Estimator *estimator, const uint64_t *state, uint32_t helper,
                           uint32_t bound) {
  for (size_t i = 0; i < estimator->crowd_count && bound < NO_WAY; i++) {
    uint32_t part = crowd_estimate(&estimator->crowds[i], state, helper);
    bound = estimator->crowds[i].adds ? bound + part : part > bound ? part : bound;
  }
  return bound;
}

static inline uint32_t greatest_sum(const Estimator *estimator, const uint32_t *indexes) {
  uint32_t best = 0, sum = 0, dead = 0;
  for (size_t i = 0; i < estimator->lookup_count; i++) {
    uint32_t entry = estimator->lookups[i].table[indexes[i]];
    dead |= entry + 1;
    sum += entry;
    best = sum > best ? sum : best;
    sum &= (uint32_t)estimator->lookups[i].ends_sum - 1;
  }
  return dead > OUT_OF_REACH ? NO_WAY : best;
}

void estimate(const Estimator *estimator, const uint64_t *records, size_t count, size_t width,
              uint32_t *bounds) {
  uint32_t all[AT_ONCE * (MOST_LOOKUPS + 1)];
  size_t sums = estimator->indexes.count;
  if (!sums)
    memset(bounds, 0, count * sizeof *bounds);
  for (size_t first = 0; sums && first < count; first += AT_ONCE) {
    size_t end = count - first < AT_ONCE ? count : first + AT_ONCE;
    uint32_t *indexes = all;
    for (size_t i = first; i < end; i++, indexes += sums) {
      slot_sums_of(&estimator->indexes, records + i * width, indexes);
      for (size_t j = 0; j < estimator->lookup_count; j++)
        __builtin_prefetch(estimator->lookups[j].table + indexes[j]);
    }
    indexes = all;
    for (size_t i = first; i < end; i++, indexes += sums) {
      bounds[i] = greatest_sum(estimator, indexes);
      if (estimator->crowd_count)
        bounds[i] =
            add_crowds(estimator, records + i * width, indexes[estimator->lookup_count], bounds[i]);
    }
  }
}

static void estimate_nearest(const Fence *fence, const uint64_t *records, size_t count,
                             size_t width, uint32_t *nearest) {
  uint32_t bounds[AT_ONCE];
  for (size_t i = 0; i < count; i++)
    nearest[i] = NO_WAY;
  for (size_t e = 0; e < fence->count; e++) {
    estimate(fence->estimators[e], records, count, width, bounds);
    for (size_t i = 0; i < count; i++)
      nearest[i] = bounds[i] < nearest[i] ? bounds[i] : nearest[i];
  }
}

size_t fence_keep(Fence *fence, uint64_t *records, size_t count, size_t width, int64_t spent,
                  size_t weight) {
  uint32_t bounds[AT_ONCE];
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const uint64_t *record = records + i * width;
    if (i % AT_ONCE == 0)
      estimate_nearest(fence, record, count - i < AT_ONCE ? count - i : AT_ONCE, width, bounds);
    int64_t total = spent + (weight ? (int64_t)record[weight] : 0) + bounds[i % AT_ONCE];
    if (bounds[i % AT_ONCE] >= NO_WAY)
      continue;
    if (total <= fence->limit)
      state_copy(records + kept++ * width, record, width);
    else if (total < fence->least_beyond)
      fence->least_beyond = total;
  }
  return kept;
}
