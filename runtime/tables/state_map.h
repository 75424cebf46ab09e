// A hash table from packed states to one word each.
//
// The word lies beside its state, so a look-up costs one cache miss, which the caller can hide.
#ifndef PZ_STATE_MAP_H
#define PZ_STATE_MAP_H

#include "base/budget.h"
#include "runtime/tables/state.h"

// Start it with the first two members.
typedef struct {
  Budget *budget;
  size_t words;
  uint64_t *entries; // a state and then its word, which is 0 only in a free entry
  size_t capacity, count;
} StateMap;

// Makes room for `more` states. Returns false if the budget is spent.
bool state_map_reserve(StateMap *map, size_t more);

ALWAYS_INLINE size_t state_map_home(const StateMap *map, const uint64_t *state, size_t words) {
  return state_hash(state, words) >> (__builtin_clzll(map->capacity) + 1);
}

ALWAYS_INLINE void state_map_prefetch(const StateMap *map, const uint64_t *state, size_t words) {
  __builtin_prefetch(map->entries + state_map_home(map, state, words) * (words + 1));
}

// The state's entry, or the free one where it would go. To fill that, copy the state in, give it a
// word other than 0, and raise `count`.
ALWAYS_INLINE uint64_t *state_map_entry(const StateMap *map, const uint64_t *state, size_t words) {
  for (size_t i = state_map_home(map, state, words);; i = (i + 1) & (map->capacity - 1)) {
    uint64_t *entry = map->entries + i * (words + 1);
    if (state_equal(entry, state, words) || !entry[words])
      return entry;
  }
}

void state_map_free(StateMap *map);

#endif
