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

// Writes `sums->count` numbers of 32 bits.
ALWAYS_INLINE void slot_sums_of(const SlotSums *sums, const uint64_t *state, void *out) {
  typedef uint32_t Half __attribute__((vector_size(16)));
  for (size_t first = 0; first < sums->count; first += SUMS_AT_ONCE) {
    Half low = {0}, high = {0}, share;
    for (size_t i = 0; i < sums->chunk_count; i++) {
      const Chunk *chunk = &sums->chunks[i];
      const uint32_t *row = chunk->rows + field_get(chunk->field, state) * sums->count + first;
      memcpy(&share, row, sizeof share);
      low += share;
      memcpy(&share, row + SUMS_AT_ONCE / 2, sizeof share);
      high += share;
    }
    memcpy((uint32_t *)out + first, &low, sizeof low);
    memcpy((uint32_t *)out + first + SUMS_AT_ONCE / 2, &high, sizeof high);
  }
}

#endif
