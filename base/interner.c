#include "base/interner.h"

#include <string.h>

// FNV-1a, with the high bits folded down for the sake of small tables.
uint64_t hash_bytes(const void *bytes, size_t size) {
  uint64_t hash = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; i++)
    hash = (hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3;
  return hash ^ hash >> 32;
}

static int *find_bucket(const Interner *interner, const char *string) {
  size_t mask = interner->bucket_count - 1, i = hash_bytes(string, strlen(string)) & mask;
  while (interner->buckets[i] &&
         !text_equal(interner->strings.items[interner->buckets[i] - 1], string))
    i = (i + 1) & mask;
  return &interner->buckets[i];
}

int interner_find(const Interner *interner, const char *string) {
  return interner->bucket_count ? *find_bucket(interner, string) - 1 : -1;
}

int interner_add(Interner *interner, const char *string) {
  if (2 * (size_t)interner->strings.count >= interner->bucket_count) {
    interner->bucket_count = interner->bucket_count ? 4 * interner->bucket_count : 64;
    interner->buckets = NEW_ARRAY(interner->arena, int, interner->bucket_count);
    for (int i = 0; i < interner->strings.count; i++)
      *find_bucket(interner, interner->strings.items[i]) = i + 1;
  }
  int *bucket = find_bucket(interner, string);
  if (!*bucket) {
    PUSH(interner->arena, interner->strings, arena_string(interner->arena, string, strlen(string)));
    *bucket = interner->strings.count;
  }
  return *bucket - 1;
}
