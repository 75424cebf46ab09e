// A seeded xorshift generator, so that every run makes the same choices.
#ifndef PZ_RANDOM_H
#define PZ_RANDOM_H

#include <stdint.h>

static inline uint64_t random_next(uint64_t *state) {
  *state ^= *state << 13;
  *state ^= *state >> 7;
  *state ^= *state << 17;
  return *state >> 16;
}

static const uint64_t RANDOM_SEED = 0x9e3779b97f4a7c15;

#endif
