// The states of frontier counting after some step, each with how many beginnings it stands for.
//
// Records lie in one array in the order in which they were made, and are found through
// a table of their numbers. Adding one is inlined, so that a caller with constant
// sizes gets a version without loops.
#ifndef PZ_LAYER_H
#define PZ_LAYER_H

#include <stdint.h>

#include "base/budget.h"
#include "runtime/tables/state.h"

// A record is a key, a count (low word first), and then perhaps a score and an origin.
typedef struct {
  size_t key_words, count_words;
  bool is_scored; // of two records with one key, only one with the least score is kept
} RecordShape;

ALWAYS_INLINE size_t record_words(RecordShape shape) {
  return shape.key_words + shape.count_words + 2 * (size_t)shape.is_scored;
}

// Start it as {budget}.
typedef struct {
  Budget *budget;
  Growable records, buckets;
  size_t count, room;
  int bucket_bits;
} FrontierLayer;

// Both return false if the budget is spent.
bool layer_empty(FrontierLayer *layer, RecordShape shape, size_t expected);
bool layer_make_room(FrontierLayer *layer, RecordShape shape);

// Adds records that are known to be new, and leaves the table stale.
bool layer_append(FrontierLayer *layer, RecordShape shape, const uint64_t *records, size_t words);

// Whether the counts need another word for the next layer.
bool layer_may_overflow(const FrontierLayer *layer, RecordShape shape);
bool layer_widen(FrontierLayer *layer, RecordShape *shape);
void layer_swap(FrontierLayer *a, FrontierLayer *b);
void layer_free(FrontierLayer *layer);

ALWAYS_INLINE size_t layer_place(const FrontierLayer *layer, RecordShape shape,
                                 const uint64_t *key) {
  return state_hash(key, shape.key_words) >> (64 - layer->bucket_bits);
}

// The two fetches of a lookup, to be started in turn well before it.
ALWAYS_INLINE void layer_prefetch_bucket(const FrontierLayer *layer, RecordShape shape,
                                         const uint64_t *key) {
  __builtin_prefetch((const uint32_t *)layer->buckets.data + layer_place(layer, shape, key));
}

ALWAYS_INLINE void layer_prefetch_record(const FrontierLayer *layer, RecordShape shape,
                                         const uint64_t *key) {
  size_t number = ((const uint32_t *)layer->buckets.data)[layer_place(layer, shape, key)];
  __builtin_prefetch((const uint64_t *)layer->records.data +
                     (number - (number > 0)) * record_words(shape));
}

// The record with that key. If there is none it adds one, of which only the key is set. The layer
// has room.
ALWAYS_INLINE uint64_t *layer_find(FrontierLayer *layer, RecordShape shape, const uint64_t *key) {
  uint32_t *buckets = layer->buckets.data;
  size_t mask = ((size_t)1 << layer->bucket_bits) - 1, words = record_words(shape);
  size_t place = layer_place(layer, shape, key);
  for (; buckets[place]; place = (place + 1) & mask) {
    uint64_t *record = (uint64_t *)layer->records.data + (buckets[place] - 1) * words;
    if (state_equal(record, key, shape.key_words))
      return record;
  }
  uint64_t *record = (uint64_t *)layer->records.data + layer->count * words;
  buckets[place] = (uint32_t)++layer->count;
  state_copy(record, key, shape.key_words);
  return record;
}

// `rest` is what follows the count. The layer has room.
ALWAYS_INLINE void layer_add(FrontierLayer *layer, RecordShape shape, const uint64_t *key,
                             const uint64_t *count, const uint64_t *rest) {
  size_t known = layer->count, words = record_words(shape);
  uint64_t *record = layer_find(layer, shape, key);
  bool is_new = layer->count > known;
  if (!is_new && (!shape.is_scored || (int64_t)rest[0] == (int64_t)record[words - 2])) {
    uint64_t *sum = record + shape.key_words, carry = 0;
    for (size_t i = 0; i < shape.count_words; i++)
      carry = (uint64_t)__builtin_add_overflow(sum[i], carry, &sum[i]) |
              (uint64_t)__builtin_add_overflow(sum[i], count[i], &sum[i]);
    return;
  }
  if (!is_new && (int64_t)rest[0] > (int64_t)record[words - 2])
    return;
  state_copy(record + shape.key_words, count, shape.count_words);
  state_copy(record + words - 2, rest, 2 * (size_t)shape.is_scored);
}

#endif
