#include "runtime/bounds/estimator.h"

#include "runtime/bounds/pattern.h"

enum { AT_ONCE = 64 };

static uint32_t add_crowds(const Estimator *estimator, const uint64_t *state, uint32_t helper,
                           uint32_t bound) {
  for (size_t i = 0; i < estimator->crowd_count && bound < NO_WAY; i++) {
    uint32_t part = crowd_estimate(&estimator->crowds[i], state, helper);
    bound = estimator->crowds[i].adds ? bound + part : part > bound ? part : bound;
  }
  return bound;
}

// By state, so that the compiler can work on several at once.
typedef struct {
  uint16_t best[AT_ONCE], sum[AT_ONCE], flags[AT_ONCE];
} Totals;

static void add_entries(Totals *totals, const uint8_t *entries, bool ends_sum) {
  uint16_t kept = ends_sum ? 0 : UINT16_MAX;
  for (size_t i = 0; i < AT_ONCE; i++) {
    int16_t sum = (int16_t)(totals->sum[i] + entries[i]);
    totals->flags[i] |= (uint16_t)(entries[i] + 1);
    totals->best[i] = (uint16_t)(sum > (int16_t)totals->best[i] ? sum : (int16_t)totals->best[i]);
    totals->sum[i] = (uint16_t)sum & kept;
  }
}

// No entry is needed until all have been read, so their cache misses overlap.
static void estimate_some(const Estimator *estimator, const uint64_t *records, size_t count,
                          size_t width, uint32_t *bounds) {
  uint32_t indexes[AT_ONCE * (MOST_LOOKUPS + 1)];
  uint8_t entries[MOST_LOOKUPS][AT_ONCE];
  SlotSums sums = estimator->indexes;
  for (size_t i = 0; i < count; i++)
    slot_sums_of(&sums, records + i * width, indexes + i * sums.count);
  for (size_t j = 0; j < estimator->lookup_count; j++) {
    const uint8_t *table = estimator->lookups[j].table;
    memset(entries[j], 0, AT_ONCE);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
      entries[j][i] = table[indexes[i * sums.count + j]];
  }
  Totals totals = {0};
  for (size_t j = 0; j < estimator->lookup_count; j++)
    add_entries(&totals, entries[j], estimator->lookups[j].ends_sum);
  for (size_t i = 0; i < count; i++)
    bounds[i] = totals.flags[i] > OUT_OF_REACH ? NO_WAY : totals.best[i];
  for (size_t i = 0; estimator->crowd_count && i < count; i++)
    bounds[i] = add_crowds(estimator, records + i * width,
                           indexes[i * sums.count + estimator->lookup_count], bounds[i]);
}

void estimate(const Estimator *estimator, const uint64_t *records, size_t count, size_t width,
              uint32_t *bounds) {
  if (!estimator->indexes.count)
    memset(bounds, 0, count * sizeof *bounds);
  for (size_t first = 0; estimator->indexes.count && first < count; first += AT_ONCE)
    estimate_some(estimator, records + first * width,
                  count - first < AT_ONCE ? count - first : AT_ONCE, width, bounds + first);
  for (size_t i = 0; estimator->growth.count && i < count; i++) {
    const GrowthLevel *level = growth_level(&estimator->growth, records + i * width);
    bounds[i] = level && level->bound > bounds[i] ? level->bound : bounds[i];
  }
}

static bool comes_from(const Fence *fence, const uint64_t *state, const uint64_t *start) {
  for (size_t i = 0; i < fence->words; i++)
    if ((state[i] ^ start[i]) & fence->start_bits[i])
      return false;
  return true;
}

static void estimate_own(const Fence *fence, size_t which, const uint64_t *records, size_t count,
                         size_t width, uint32_t *bounds) {
  for (size_t i = 0; i < count; i++) {
    bounds[i] = NO_WAY;
    if (comes_from(fence, records + i * width, fence->starts[which]))
      estimate(fence->estimators[which], records + i * width, 1, width, &bounds[i]);
  }
}

static void estimate_nearest(const Fence *fence, const uint64_t *records, size_t count,
                             size_t width, uint32_t *nearest) {
  uint32_t bounds[AT_ONCE];
  for (size_t i = 0; i < count; i++)
    nearest[i] = NO_WAY;
  for (size_t e = 0; e < fence->count; e++) {
    if (fence->starts)
      estimate_own(fence, e, records, count, width, bounds);
    else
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
