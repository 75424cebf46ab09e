// Numbers distinct sequences of ints in the order in which they are first seen.
#ifndef PZ_KEYS_H
#define PZ_KEYS_H

#include "base/ints.h"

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

#endif
