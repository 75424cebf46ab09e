#include "runtime/tables/tallies.h"

#include <string.h>

static mp_limb_t *limbs_at(const Tallies *tallies, size_t index) {
  return (mp_limb_t *)tallies->limbs.data + index * tallies->width;
}

static bool fits(const Tallies *tallies, size_t count, size_t width) {
  return width == tallies->width && count * width * sizeof(mp_limb_t) <= tallies->limbs.bytes;
}

// The old array goes to the caller, who may be reading from it.
static bool move_to_larger(Tallies *tallies, size_t count, size_t width, Growable *old) {
  Growable limbs = {0};
  if (!budget_grow(tallies->budget, &limbs, count * width * sizeof(mp_limb_t)))
    return false;
  for (size_t i = 0; i < tallies->count; i++)
    memcpy((mp_limb_t *)limbs.data + i * width, limbs_at(tallies, i),
           tallies->width * sizeof(mp_limb_t));
  *old = tallies->limbs;
  tallies->limbs = limbs;
  tallies->width = width;
  return true;
}

bool tallies_add(Tallies *tallies, size_t index, const mpz_t amount) {
  size_t size = mpz_size(amount), count = index < tallies->count ? tallies->count : index + 1;
  size_t width = size > tallies->width ? size : tallies->width;
  Growable old = {0};
  if (size == 0 || (!fits(tallies, count, width) && !move_to_larger(tallies, count, width, &old)))
    return size == 0;
  tallies->count = count;
  mp_limb_t *sum = limbs_at(tallies, index);
  bool carries = width == 1
                     ? __builtin_add_overflow(*sum, mpz_getlimbn(amount, 0), sum)
                     : mpn_add(sum, sum, (mp_size_t)width, mpz_limbs_read(amount), (mp_size_t)size);
  budget_release(tallies->budget, &old);
  if (!carries)
    return true;
  if (!move_to_larger(tallies, count, width + 1 + width / 4, &old))
    return false;
  limbs_at(tallies, index)[width] = 1;
  budget_release(tallies->budget, &old);
  return true;
}

bool tallies_add_word(Tallies *tallies, size_t index, uint64_t amount) {
  mpz_t view;
  return tallies_add(tallies, index, mpz_roinit_n(view, &(mp_limb_t){amount}, 1));
}

bool tallies_add_one(Tallies *tallies, size_t index) { return tallies_add_word(tallies, index, 1); }

uint64_t tallies_word(const Tallies *tallies, size_t index) {
  return index < tallies->count ? *limbs_at(tallies, index) : 0;
}

mpz_srcptr tallies_view(const Tallies *tallies, size_t index, mpz_t view) {
  static const mp_limb_t zero = 0;
  return index < tallies->count
             ? mpz_roinit_n(view, limbs_at(tallies, index), (mp_size_t)tallies->width)
             : mpz_roinit_n(view, &zero, 0);
}

void tallies_save(const Tallies *tallies, Exchange *exchange) {
  exchange_keep(exchange, &tallies->width, 1);
  exchange_keep(exchange, tallies->limbs.data, tallies->count * tallies->width);
}

Tallies tallies_view_saved(SavedPart *part, Budget *budget) {
  const uint64_t *width = part_take_exactly(part, 1, budget);
  Slice limbs = part_take(part);
  return width && *width ? (Tallies){NULL, {(void *)limbs.words, 0}, *width, limbs.count / *width}
                         : (Tallies){0};
}

void tallies_add_all(Tallies *tallies, const Tallies *from) {
  for (size_t i = 0; i < from->count; i++)
    tallies_add_from(tallies, i, from, i);
}

void tallies_free(Tallies *tallies) {
  budget_release(tallies->budget, &tallies->limbs);
  tallies->width = tallies->count = 0;
}
