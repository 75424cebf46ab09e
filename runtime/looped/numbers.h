// Ints that never wrap, and points.
#ifndef PZ_LOOPED_NUMBERS_H
#define PZ_LOOPED_NUMBERS_H

#include "runtime/looped/env.h"

static _Noreturn inline void overflow(Env *env) { give_up(env, "a number overflows 64 bits"); }

static inline Word add(Env *env, Word a, Word b) {
  if (__builtin_add_overflow(a, b, &a))
    overflow(env);
  return a;
}

static inline Word subtract(Env *env, Word a, Word b) {
  if (__builtin_sub_overflow(a, b, &a))
    overflow(env);
  return a;
}

static inline Word multiply(Env *env, Word a, Word b) {
  if (__builtin_mul_overflow(a, b, &a))
    overflow(env);
  return a;
}

// It rounds down.
static inline Word divide(Env *env, Word a, Word b) {
  if (b == 0 || b == -1)
    return b ? subtract(env, 0, a) : undefined(env);
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

// It has the sign of b.
static inline Word modulo(Env *env, Word a, Word b) {
  if (b == 0 || b == -1)
    return b ? 0 : undefined(env);
  return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
}

static inline Word power(Env *env, Word base, Word exponent) {
  if (exponent < 0)
    return undefined(env);
  Word result = 1;
  for (; exponent; exponent /= 2) {
    result = exponent % 2 ? multiply(env, result, base) : result;
    base = exponent > 1 ? multiply(env, base, base) : base;
  }
  return result;
}

static inline Word common_divisor(Env *env, Word a, Word b) {
  return b ? common_divisor(env, b, modulo(env, a, b)) : a < 0 ? subtract(env, 0, a) : a;
}

static inline Word lesser(Word a, Word b) { return a < b ? a : b; }

static inline Word greater(Word a, Word b) { return a > b ? a : b; }

// A point is z, -y and x in the fields of a word, so points add as words do, and their order is
// reading order. The top bit of each field is spare, and shows an overflow.
enum { FIELD_BITS = 26, FIELD = 1 << FIELD_BITS, FARTHEST = FIELD / 4, DEEPEST = 512 };

static const Word POINT_BIAS = ((Word)DEEPEST * FIELD + FARTHEST) * FIELD + FARTHEST;

static inline Word x_of(Point p) { return ((p + POINT_BIAS) & (FIELD - 1)) - FARTHEST; }

static inline Word y_of(Point p) {
  return FARTHEST - ((p + POINT_BIAS) >> FIELD_BITS & (FIELD - 1));
}

static inline Word z_of(Point p) { return ((p + POINT_BIAS) >> 2 * FIELD_BITS) - DEEPEST; }

static _Noreturn inline void too_far(Env *env) { give_up(env, "a coordinate is too large"); }

static inline Point point(Env *env, Word x, Word y, Word z) {
  if (x <= -FARTHEST || x >= FARTHEST || y <= -FARTHEST || y >= FARTHEST || z <= -DEEPEST ||
      z >= DEEPEST)
    too_far(env);
  return (z * FIELD - y) * FIELD + x;
}

static inline Point plus(Env *env, Point a, Point b) {
  if ((a + b + POINT_BIAS) & 2 * POINT_BIAS)
    too_far(env);
  return a + b;
}

static inline Point minus(Env *env, Point a, Point b) { return plus(env, a, -b); }

static inline Point scaled(Env *env, Point p, Word factor) {
  return point(env, multiply(env, x_of(p), factor), multiply(env, y_of(p), factor),
               multiply(env, z_of(p), factor));
}

#endif
