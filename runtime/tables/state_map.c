#include "runtime/tables/state_map.h"

enum { FIRST_CAPACITY = 256 };

static size_t bytes_of(const StateMap *map) {
  return map->capacity * (map->words + 1) * sizeof(uint64_t);
}

// Homes are the high bits of the hash, so both tables are walked in order.
bool state_map_reserve(StateMap *map, size_t more) {
  StateMap larger = *map;
  larger.capacity = map->capacity ? map->capacity : FIRST_CAPACITY;
  while (4 * (map->count + more) > 3 * larger.capacity)
    larger.capacity *= 2;
  if (larger.capacity == map->capacity)
    return true;
  larger.entries = budget_alloc(map->budget, bytes_of(&larger));
  if (!larger.entries)
    return false;
  for (size_t i = 0, words = map->words; i < map->capacity; i++) {
    const uint64_t *entry = map->entries + i * (words + 1);
    if (entry[words])
      state_copy(state_map_entry(&larger, entry, words), entry, words + 1);
  }
  state_map_free(map);
  *map = larger;
  return true;
}

void state_map_free(StateMap *map) {
  budget_free(map->budget, map->entries, bytes_of(map));
  *map = (StateMap){.budget = map->budget, .words = map->words};
}
