// What C lacks for 64-bit integers.
#ifndef PZ_ARITHMETIC_H
#define PZ_ARITHMETIC_H

#include <stdint.h>

static inline int64_t int_min(int64_t a, int64_t b) { return a < b ? a : b; }
static inline int64_t int_max(int64_t a, int64_t b) { return a > b ? a : b; }

// It is never negative, and 0 only for two zeros.
static inline int64_t int_gcd(int64_t a, int64_t b) {
  return b ? int_gcd(b, a % b) : a < 0 ? -a : a;
}

#endif
