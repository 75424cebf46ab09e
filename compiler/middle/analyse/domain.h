// A set of the values of one slot.
#ifndef PZ_DOMAIN_H
#define PZ_DOMAIN_H

#include <stdbool.h>

#include "base/bits.h"
#include "runtime/machine/words.h"

enum { WIDEST_DOMAIN = 512, DOMAIN_WORDS = WIDEST_DOMAIN / 64 };

typedef struct {
  uint64_t bits[DOMAIN_WORDS];
} Domain;

static inline bool domain_has(const Domain *domain, int64_t value) {
  return bits_have(domain->bits, value);
}

static inline void domain_add(Domain *domain, int64_t value) { bits_add(domain->bits, value); }

static inline void domain_remove(Domain *domain, int64_t value) { bits_drop(domain->bits, value); }

static inline Domain domain_of(int64_t value) {
  Domain domain = {0};
  domain_add(&domain, value);
  return domain;
}

// The values below `size`, as far as they fit.
static inline Domain domain_below(int64_t size) {
  Domain domain = {0};
  for (int i = 0; i < DOMAIN_WORDS && size > 0; i++, size -= 64)
    domain.bits[i] = low_bits(size < 64 ? (int)size : 64);
  return domain;
}

static inline void domain_narrow(Domain *domain, const Domain *other) {
  for (int i = 0; i < DOMAIN_WORDS; i++)
    domain->bits[i] &= other->bits[i];
}

static inline int domain_size(const Domain *domain) {
  int size = 0;
  for (int i = 0; i < DOMAIN_WORDS; i++)
    size += __builtin_popcountll(domain->bits[i]);
  return size;
}

// The least value from `value` on; -1 if there is none.
static inline int domain_next(const Domain *domain, int value) {
  for (; value < WIDEST_DOMAIN; value = (value | 63) + 1)
    if (domain->bits[value / 64] >> value % 64)
      return value + __builtin_ctzll(domain->bits[value / 64] >> value % 64);
  return -1;
}

// -1 unless it has just one value.
static inline int domain_only(const Domain *domain) {
  return domain_size(domain) == 1 ? domain_next(domain, 0) : -1;
}

#endif
