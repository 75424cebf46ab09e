// A packed state is an array of words. These are inlined, so that a caller with a constant number
// of words gets a loop-free version.
#ifndef PZ_STATE_H
#define PZ_STATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

// The high bits are the well-mixed ones.
ALWAYS_INLINE uint64_t state_hash(const uint64_t *state, size_t words) {
  uint64_t hash = 0;
  for (size_t i = 0; i < words; i++) {
    hash = (hash ^ state[i]) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return hash * 0xd6e8feb86659fd93;
}

ALWAYS_INLINE bool state_equal(const uint64_t *a, const uint64_t *b, size_t words) {
  uint64_t difference = 0;
  for (size_t i = 0; i < words; i++)
    difference |= a[i] ^ b[i];
  return difference == 0;
}

ALWAYS_INLINE bool state_is_zero(const uint64_t *state, size_t words) {
  uint64_t bits = 0;
  for (size_t i = 0; i < words; i++)
    bits |= state[i];
  return bits == 0;
}

// `to` may be `from`, or lie before it.
ALWAYS_INLINE void state_copy(uint64_t *to, const uint64_t *from, size_t words) {
  for (size_t i = 0; i < words; i++)
    to[i] = from[i];
}

ALWAYS_INLINE void state_swap(uint64_t *a, uint64_t *b, size_t words) {
  for (size_t i = 0; i < words; i++) {
    uint64_t word = a[i];
    a[i] = b[i];
    b[i] = word;
  }
}

// Where a slot lies in a state.
typedef struct {
  uint32_t word, shift;
  uint64_t mask; // before shifting; 0 where there is no such slot
} BitField;

ALWAYS_INLINE uint64_t field_get(BitField field, const uint64_t *state) {
  return state[field.word] >> field.shift & field.mask;
}

ALWAYS_INLINE void field_set(BitField field, uint64_t *state, uint64_t value) {
  state[field.word] = (state[field.word] & ~(field.mask << field.shift)) | value << field.shift;
}

#endif
