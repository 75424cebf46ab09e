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
  size_t count; // of sums; a multiple of SUMS_AT_ONCE
} SlotSums;

// Writes `width` sums from `first` on.
ALWAYS_INLINE void slot_sums_from(const SlotSums *sums, const uint64_t *state, size_t first,
                                  size_t width, void *out) {
  typedef uint32_t Four __attribute__((vector_size(16)));
  Four totals[4] = {0}, share;
  for (const Chunk *chunk = sums->chunks; chunk < sums->chunks + sums->chunk_count; chunk++) {
    const uint32_t *row = chunk->rows + field_get(chunk->field, state) * sums->count + first;
#pragma GCC unroll 4
    for (size_t i = 0; i < width / 4; i++) {
      memcpy(&share, row + 4 * i, sizeof share);
      totals[i] += share;
    }
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < width / 4; i++)
    memcpy((uint32_t *)out + first + 4 * i, &totals[i], sizeof share);
}

// Writes `sums->count` numbers of 32 bits.
ALWAYS_INLINE void slot_sums_of(const SlotSums *sums, const uint64_t *state, void *out) {
  size_t first = 0;
  for (; first + 2 * SUMS_AT_ONCE <= sums->count; first += 2 * SUMS_AT_ONCE)
    slot_sums_from(sums, state, first, 2 * SUMS_AT_ONCE, out);
  if (first < sums->count)
    slot_sums_from(sums, state, first, SUMS_AT_ONCE, out);
}

#endif
