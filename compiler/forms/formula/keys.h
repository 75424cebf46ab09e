// Numbers distinct sequences of ints in the order in which they are first seen.
#ifndef PZ_KEYS_H
#define PZ_KEYS_H

#include "base/arena.h"
#include "runtime/formula/literal.h"

typedef LIST(int) Ints;

// Start it as {.arena = ...}.
typedef struct {
  Arena *arena;
  LIST(Ints) keys;
  uint64_t *buckets; // half of a key's hash, then its number plus one
  size_t bucket_count;
} Keys;

// The key is copied if it is new, which it was if the result is the old `keys.count`.
int keys_add(Keys *keys, Ints key);

// -1 if it is not there.
int keys_find(const Keys *keys, Ints key);

void ints_sort(Ints ints);

// Builds Rows from pairs that come in any order. Start it as {.arena = ...}.
typedef struct {
  Arena *arena;
  Ints rows, items;
} RowBuilder;

void rows_add(RowBuilder *builder, int row, int item);

// The items of a row stay in the order in which they were added.
Rows rows_finish(Arena *arena, const RowBuilder *builder, int count);

// For each item below `count`, the rows that have it.
Rows rows_invert(Arena *arena, Rows rows, int count);

#endif
