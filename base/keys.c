#include "base/keys.h"

#include <string.h>

static uint32_t hash_of(Ints key) {
  uint64_t hash = (uint64_t)key.count;
  for (int i = 0; i < key.count; i++) {
    hash = (hash + (uint32_t)key.items[i]) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return (uint32_t)hash;
}

static bool is_same(Ints a, Ints b) {
  return a.count == b.count &&
         (a.count == 0 || memcmp(a.items, b.items, sizeof(int) * (size_t)a.count) == 0);
}

// The bucket that has the key, or the empty one where it belongs.
static uint64_t *bucket_of(const Keys *keys, Ints key, uint32_t hash) {
  for (size_t place = hash;; place++) {
    uint64_t *bucket = &keys->buckets[place & (keys->bucket_count - 1)];
    if (!*bucket ||
        (*bucket >> 32 == hash && is_same(keys->keys.items[(uint32_t)*bucket - 1], key)))
      return bucket;
  }
}

static void grow(Keys *keys) {
  const uint64_t *old = keys->buckets;
  size_t old_count = keys->bucket_count;
  keys->bucket_count = old_count ? 4 * old_count : 64;
  keys->buckets = NEW_ARRAY(keys->arena, uint64_t, keys->bucket_count);
  for (size_t i = 0; i < old_count; i++) {
    size_t place = old[i] >> 32;
    while (old[i] && keys->buckets[place & (keys->bucket_count - 1)])
      place++;
    if (old[i])
      keys->buckets[place & (keys->bucket_count - 1)] = old[i];
  }
}

int keys_add(Keys *keys, Ints key) {
  if (2 * (size_t)keys->keys.count >= keys->bucket_count)
    grow(keys);
  uint32_t hash = hash_of(key);
  uint64_t *bucket = bucket_of(keys, key, hash);
  if (!*bucket) {
    PUSH(keys->arena, keys->keys, ints_copy(keys->arena, key));
    *bucket = (uint64_t)hash << 32 | (uint32_t)keys->keys.count;
  }
  return (int)(uint32_t)*bucket - 1;
}

int keys_find(const Keys *keys, Ints key) {
  return keys->bucket_count ? (int)(uint32_t)*bucket_of(keys, key, hash_of(key)) - 1 : -1;
}
