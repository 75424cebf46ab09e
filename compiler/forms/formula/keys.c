#include "compiler/forms/formula/keys.h"

#include <stdlib.h>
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
    Ints copy = {arena_copy(keys->arena, key.items, sizeof(int) * (size_t)key.count), key.count, 0};
    PUSH(keys->arena, keys->keys, copy);
    *bucket = (uint64_t)hash << 32 | (uint32_t)keys->keys.count;
  }
  return (int)(uint32_t)*bucket - 1;
}

int keys_find(const Keys *keys, Ints key) {
  return keys->bucket_count ? (int)(uint32_t)*bucket_of(keys, key, hash_of(key)) - 1 : -1;
}

static int compare_ints(const void *a, const void *b) {
  return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

void ints_sort(Ints ints) {
  enum { FEW = 24 };
  int sorted = 1;
  while (sorted < ints.count && ints.items[sorted - 1] <= ints.items[sorted])
    sorted++;
  if (sorted < ints.count && ints.count > FEW) {
    qsort(ints.items, (size_t)ints.count, sizeof(int), compare_ints);
    return;
  }
  for (int i = sorted; i < ints.count; i++) {
    int item = ints.items[i], j = i;
    for (; j > 0 && ints.items[j - 1] > item; j--)
      ints.items[j] = ints.items[j - 1];
    ints.items[j] = item;
  }
}

void rows_add(RowBuilder *builder, int row, int item) {
  PUSH(builder->arena, builder->rows, row);
  PUSH(builder->arena, builder->items, item);
}

// Turns a count for each row, kept two places on, into where the row before it ends.
static void accumulate(int *starts, int count) {
  for (int i = 0; i < count; i++)
    starts[i + 2] += starts[i + 1];
}

Rows rows_finish(Arena *arena, const RowBuilder *builder, int count) {
  int *starts = NEW_ARRAY(arena, int, count + 2),
      *items = NEW_ARRAY(arena, int, builder->rows.count);
  for (int i = 0; i < builder->rows.count; i++)
    starts[builder->rows.items[i] + 2]++;
  accumulate(starts, count);
  for (int i = 0; i < builder->rows.count; i++)
    items[starts[builder->rows.items[i] + 1]++] = builder->items.items[i];
  return (Rows){count, starts, items};
}

Rows rows_invert(Arena *arena, Rows rows, int count) {
  int total = rows.starts[rows.count];
  int *starts = NEW_ARRAY(arena, int, count + 2), *items = NEW_ARRAY(arena, int, total);
  for (int i = 0; i < total; i++)
    starts[rows.items[i] + 2]++;
  accumulate(starts, count);
  for (int row = 0; row < rows.count; row++)
    for (const int *item = row_begin(rows, row); item < row_end(rows, row); item++)
      items[starts[*item + 1]++] = row;
  return (Rows){count, starts, items};
}
