// Counts of any size.
#ifndef PZ_PARTS_COUNTS_H
#define PZ_PARTS_COUNTS_H

#include "standalone/parts/solver.h"

enum { BILLION = 1000000000 };

// Makes it count * factor + more, for numbers up to BILLION.
static inline void count_scale(Env *env, Count *count, Word factor, Word more) {
  for (Word i = 0; i < count->count; i++, more /= BILLION) {
    more += count->item[i] * factor;
    count->item[i] = more % BILLION;
  }
  for (; more; more /= BILLION)
    APPEND(env, *count, more % BILLION);
}

static inline void count_add(Env *env, Count *sum, const Count *more) {
  for (Word i = 0, over = 0; i < more->count || over; i++) {
    if (i == sum->count)
      APPEND(env, *sum, 0);
    over += sum->item[i] + (i < more->count ? more->item[i] : 0);
    sum->item[i] = over % BILLION;
    over /= BILLION;
  }
}

// From words with the lowest first.
static inline void count_set(Env *env, Count *count, const uint64_t *words, size_t length) {
  count->count = 0;
  for (size_t i = 4 * length; i-- > 0;)
    count_scale(env, count, 1 << 16, (Word)(words[i / 4] >> 16 * (i % 4) & 0xffff));
}

// It is even.
static inline void count_halve(Env *env, Count *count) {
  count_scale(env, count, BILLION / 2, 0);
  if (count->count)
    memmove(count->item, count->item + 1, sizeof(Word) * (size_t)--count->count);
}

static inline void put_count(Env *env, Chars *chars, const Count *count) {
  put_number(env, chars, count->count ? count->item[count->count - 1] : 0);
  for (Word i = count->count - 2; i >= 0; i--) {
    char digits[24];
    snprintf(digits, sizeof digits, "%09d", (int)count->item[i]);
    put_text(env, chars, digits);
  }
}

#endif
