// The operations on words that are more than one C operator.
//
// The C back end copies this file into what it generates, so the interpreter,
// native code and constant folding share one definition of each.
#ifndef PZ_WORDS_H
#define PZ_WORDS_H

#include <stdint.h>

static inline uint64_t low_bits(int count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << count) - 1;
}

static inline uint64_t signed_min(uint64_t a, uint64_t b) {
  return (int64_t)a < (int64_t)b ? a : b;
}
static inline uint64_t signed_max(uint64_t a, uint64_t b) {
  return (int64_t)a < (int64_t)b ? b : a;
}

static inline uint64_t floor_modulo(uint64_t a, uint64_t b) {
  int64_t rest = b + 1 < 2 ? 0 : (int64_t)a % (int64_t)b; // b is 0 or -1
  return (uint64_t)rest + (rest != 0 && (rest < 0) != ((int64_t)b < 0) ? b : 0);
}

static inline uint64_t floor_divide(uint64_t a, uint64_t b) {
  if (b + 1 < 2)
    return a * b;
  int64_t x = (int64_t)a, y = (int64_t)b;
  return (uint64_t)(x / y - (x % y != 0 && (x < 0) != (y < 0)));
}

// The members of `set` that the lowest member of `seed` reaches through `set`.
static inline uint64_t flood(uint64_t seed, uint64_t set, const int64_t *neighbours) {
  uint64_t reached = seed & -seed & set;
  for (uint64_t open = reached; open;) {
    uint64_t fresh = (uint64_t)neighbours[__builtin_ctzll(open)] & set & ~reached;
    reached |= fresh;
    open = (open & (open - 1)) | fresh;
  }
  return reached;
}

#endif
