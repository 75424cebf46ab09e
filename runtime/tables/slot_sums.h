// Numbers that are sums of one share from each slot of a packed state: the index of a table, or
// the state's mirror image.
//
// Neighbouring slots are read together as a chunk, whose value picks a row with its share of every
// sum. So a few vector additions give eight sums at once.
#ifndef PZ_SLOT_SUMS_H
#define PZ_SLOT_SUMS_H

#include <string.h>

#include "runtime/tables/state.h"

enum { SUMS_AT_ONCE = 8 };

typedef struct {
  BitField field;
  const uint32_t *rows; // by value, a share of each sum
} Chunk;

typedef struct {
  const Chunk *chunks;
  size_t chunk_count;
  bool are_bytes; // the chunks are the state's first bytes, and their rows follow each other
  size_t count;   // of sums; a multiple of SUMS_AT_ONCE
} SlotSums;

typedef uint32_t FourSums __attribute__((vector_size(16), aligned(4), may_alias));

ALWAYS_INLINE void slot_sums_add(FourSums *totals, const uint32_t *row, size_t width) {
#pragma GCC unroll 4
  for (size_t i = 0; i < width / 4; i++)
    totals[i] += ((const FourSums *)row)[i];
}

// Writes `width` of the `count` sums, from `first` on.
ALWAYS_INLINE void slot_sums_from(const SlotSums *sums, const uint64_t *state, size_t count,
                                  size_t first, size_t width, void *out) {
  FourSums totals[4] = {0};
  if (sums->are_bytes) {
    const uint32_t *rows = sums->chunks->rows + first;
    for (size_t i = 0; i < sums->chunk_count; i++, rows += 256 * count)
      slot_sums_add(totals, rows + ((const uint8_t *)state)[i] * count, width);
  } else {
    for (const Chunk *chunk = sums->chunks; chunk < sums->chunks + sums->chunk_count; chunk++)
      slot_sums_add(totals, chunk->rows + field_get(chunk->field, state) * count + first, width);
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < width / 4; i++)
    ((FourSums *)((uint32_t *)out + first))[i] = totals[i];
}

// Writes `sums->count` numbers of 32 bits.
ALWAYS_INLINE void slot_sums_of(const SlotSums *sums, const uint64_t *state, void *out) {
  if (sums->count == SUMS_AT_ONCE)
    slot_sums_from(sums, state, SUMS_AT_ONCE, 0, SUMS_AT_ONCE, out);
  else if (sums->count == 2 * SUMS_AT_ONCE)
    slot_sums_from(sums, state, 2 * SUMS_AT_ONCE, 0, 2 * SUMS_AT_ONCE, out);
  else
    for (size_t first = 0; first < sums->count; first += SUMS_AT_ONCE)
      slot_sums_from(sums, state, sums->count, first, SUMS_AT_ONCE, out);
}

#endif
