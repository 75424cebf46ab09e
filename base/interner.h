// Numbers distinct strings in the order in which they are first seen.
#ifndef PZ_INTERNER_H
#define PZ_INTERNER_H

#include <stdint.h>

#include "base/text.h"

// Start it as {.arena = ...}.
typedef struct {
  Arena *arena;
  Strings strings;
  int *buckets; // a string's number plus one
  size_t bucket_count;
} Interner;

// The string is copied if it is new, which it was if the result is the old `strings.count`.
int interner_add(Interner *interner, const char *string);

// -1 if it is not there.
int interner_find(const Interner *interner, const char *string);

uint64_t hash_bytes(const void *bytes, size_t size);

#endif
