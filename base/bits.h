// Sets of small numbers, as arrays of words.
#ifndef PZ_BITS_H
#define PZ_BITS_H

#include <stdbool.h>
#include <stdint.h>

static inline int bits_words(int members) { return members / 64 + 1; }
static inline bool bits_have(const uint64_t *set, int i) { return set[i >> 6] >> (i & 63) & 1; }
static inline void bits_add(uint64_t *set, int i) { set[i >> 6] |= (uint64_t)1 << (i & 63); }
static inline void bits_drop(uint64_t *set, int i) { set[i >> 6] &= ~((uint64_t)1 << (i & 63)); }

// The least member of the word that is number `word` of its set.
static inline int bits_first(int word, uint64_t bits) { return 64 * word + __builtin_ctzll(bits); }

static inline int bits_count(const uint64_t *set, int words) {
  int count = 0;
  for (int w = 0; w < words; w++)
    count += __builtin_popcountll(set[w]);
  return count;
}

static inline int bits_count_common(const uint64_t *a, const uint64_t *b, int words) {
  int count = 0;
  for (int w = 0; w < words; w++)
    count += __builtin_popcountll(a[w] & b[w]);
  return count;
}

static inline void bits_subtract(uint64_t *to, const uint64_t *a, const uint64_t *b, int words) {
  for (int w = 0; w < words; w++)
    to[w] = a[w] & ~b[w];
}

#endif
