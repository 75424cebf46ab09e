// Vector operations on the planes of cover.h.
//
// They are written for any processor. On x86-64 the engine is compiled twice, and the copy that
// uses AVX2 runs where it can.
#ifndef PZ_PLANES_H
#define PZ_PLANES_H

#include "engines/cover/cover.h"

#define INLINE static inline __attribute__((always_inline))

#ifdef __x86_64__
#include <emmintrin.h>

#define WITH_WIDE_VECTORS __attribute__((target("avx2,bmi")))

INLINE bool has_wide_vectors(void) {
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
}

// A bit for each lane that has the value.
INLINE unsigned lanes_equal_to(const Plane *plane, uint16_t value) {
  union {
    Plane whole;
    __m128i halves[2];
  } parts = {*plane};
  __m128i wanted = _mm_set1_epi16((short)value);
  return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(_mm_cmpeq_epi16(parts.halves[0], wanted),
                                                     _mm_cmpeq_epi16(parts.halves[1], wanted)));
}
#else
#define WITH_WIDE_VECTORS

INLINE bool has_wide_vectors(void) { return false; }

INLINE unsigned lanes_equal_to(const Plane *plane, uint16_t value) {
  unsigned set = 0;
  for (int i = 0; i < BLOCK_ITEMS; i++)
    set |= (unsigned)((*plane)[i] == value) << i;
  return set;
}
#endif

INLINE void add_bit_counts(Plane *counts, const Plane *plane) {
  Plane x = *plane - (*plane >> 1 & 0x5555);
  x = (x & 0x3333) + (x >> 2 & 0x3333);
  x = (x + (x >> 4)) & 0x0f0f;
  *counts += (x + (x >> 8)) & 0x1f;
}

#endif
