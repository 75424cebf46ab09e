#include "runtime/tables/layer.h"

#include <string.h>

enum { MOST_BUCKET_BITS = 32, LOOKAHEAD = 16 };

static bool clear_buckets(FrontierLayer *layer, RecordShape shape, int bits) {
  if (bits > MOST_BUCKET_BITS)
    budget_stop(layer->budget, STOP_TOO_LARGE, "the frontier has more than 2^31 states");
  size_t buckets = (size_t)1 << bits, room = buckets / 2;
  if (layer->budget->stop ||
      !budget_grow(layer->budget, &layer->buckets, buckets * sizeof(uint32_t)) ||
      !budget_grow(layer->budget, &layer->records, room * record_words(shape) * sizeof(uint64_t)))
    return false;
  memset(layer->buckets.data, 0, buckets * sizeof(uint32_t));
  layer->bucket_bits = bits;
  layer->room = room;
  return true;
}

bool layer_empty(FrontierLayer *layer, RecordShape shape, size_t expected) {
  int bits = 6;
  while (((size_t)1 << bits) < 3 * expected)
    bits++;
  layer->count = 0;
  return clear_buckets(layer, shape, bits);
}

bool layer_make_room(FrontierLayer *layer, RecordShape shape) {
  if (!clear_buckets(layer, shape, layer->bucket_bits + 1))
    return false;
  uint32_t *buckets = layer->buckets.data;
  const uint64_t *record = layer->records.data;
  for (size_t i = 0; i < layer->count; i++, record += record_words(shape)) {
    if (i + LOOKAHEAD < layer->count)
      layer_prefetch_bucket(layer, shape, record + LOOKAHEAD * record_words(shape));
    size_t place = layer_place(layer, shape, record);
    while (buckets[place])
      place = (place + 1) & (2 * layer->room - 1);
    buckets[place] = (uint32_t)i + 1;
  }
  return true;
}

bool layer_append(FrontierLayer *layer, RecordShape shape, const uint64_t *records, size_t words) {
  size_t used = layer->count * record_words(shape);
  if (!budget_grow(layer->budget, &layer->records, (used + words) * sizeof *records))
    return false;
  if (words)
    memcpy((uint64_t *)layer->records.data + used, records, words * sizeof *records);
  layer->count += words / record_words(shape);
  return true;
}

// A count of the next layer takes at most one share from each of fewer than 2^34 records.
bool layer_may_overflow(const FrontierLayer *layer, RecordShape shape) {
  const uint64_t *records = layer->records.data;
  uint64_t high = 0;
  for (size_t i = 0; i < layer->count; i++)
    high |= records[i * record_words(shape) + shape.key_words + shape.count_words - 1];
  return high >> 30;
}

bool layer_widen(FrontierLayer *layer, RecordShape *shape) {
  size_t words = record_words(*shape), top = shape->key_words + shape->count_words - 1;
  if (!budget_grow(layer->budget, &layer->records, layer->count * (words + 1) * sizeof(uint64_t)))
    return false;
  uint64_t *records = layer->records.data;
  for (size_t i = layer->count; i-- > 0;) {
    uint64_t *from = records + i * words, *to = from + i;
    memmove(to + top + 2, from + top + 1, (words - top - 1) * sizeof *from);
    memmove(to, from, (top + 1) * sizeof *from);
    to[top + 1] = 0;
  }
  shape->count_words++;
  return true;
}

void layer_swap(FrontierLayer *a, FrontierLayer *b) {
  FrontierLayer first = *a;
  *a = *b;
  *b = first;
}

void layer_free(FrontierLayer *layer) {
  budget_release(layer->budget, &layer->records);
  budget_release(layer->budget, &layer->buckets);
}
