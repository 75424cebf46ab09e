// The bits and digits of an int, primes, factorials and binomials.
#ifndef PZ_LOOPED_INTEGERS_H
#define PZ_LOOPED_INTEGERS_H

#include "runtime/looped/items.h"

static inline Word bits_in_both(Word a, Word b) { return a & b; }
static inline Word bits_in_either(Word a, Word b) { return a | b; }
static inline Word bits_in_one(Env *env, Word a, Word b) {
  return a < 0 || b < 0 ? undefined(env) : a ^ b;
}
static inline Word bit_at(Env *env, Word a, Word place) {
  return a < 0 || place < 0 ? undefined(env) : place < 64 && a >> place & 1;
}
static inline Word count_of_bits(Env *env, Word a) {
  return a < 0 ? undefined(env) : __builtin_popcountll((uint64_t)a);
}

static inline List digits_of(Env *env, Word n) {
  if (n < 0)
    return undefined(env);
  Word count = 1;
  for (Word rest = n; rest >= 10; rest /= 10)
    count++;
  Items *all = new_items(env, count, false);
  for (; count > 0; n /= 10)
    all->item[--count] = n % 10;
  return word_for(all);
}

static inline Word times_modulo(Word a, Word b, Word modulus) {
  return modulus <= INT32_MAX ? a * b % modulus : (Word)(__extension__(__int128) a * b % modulus);
}

// The test of Miller and Rabin, for an odd n.
static inline bool passes_for_prime(Word n, Word base) {
  int twos = __builtin_ctzll((uint64_t)n - 1);
  Word residue = 1;
  for (Word exponent = (n - 1) >> twos; exponent; exponent /= 2, base = times_modulo(base, base, n))
    residue = exponent % 2 ? times_modulo(residue, base, n) : residue;
  bool passes = residue == 1;
  for (; twos > 0 && !passes; twos--, residue = times_modulo(residue, residue, n))
    passes = residue == n - 1;
  return passes;
}

// No composite of 64 bits passes for all of the first twelve primes, and none of 31 for four.
static inline bool is_prime(Word n) {
  static const Word BASES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (int i = 0; n > 1 && i < 12; i++)
    if (n % BASES[i] == 0)
      return n == BASES[i];
  for (int i = 0; n > 1 && i < (n <= INT32_MAX ? 4 : 12); i++)
    if (!passes_for_prime(n, BASES[i]))
      return false;
  return n > 1;
}

static inline Word factorial(Env *env, Word n) {
  Word result = n < 0 ? undefined(env) : 1;
  for (Word factor = 2; factor <= n; factor++)
    result = multiply(env, result, factor);
  return result;
}

static inline Word binomial(Env *env, Word n, Word k) {
  Word result = k >= 0 && k <= n;
  for (Word i = 1; result && i <= lesser(k, n - k); i++) {
    Word shared = common_divisor(env, result, i);
    result = multiply(env, result / shared, (n - i + 1) / (i / shared));
  }
  return result;
}

#endif
