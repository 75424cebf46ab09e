// Stages the functions of an int's bits and digits.
//
// A kernel has instructions for bits. The grounder has none, but tabulates a bit of a small number.
#include "compiler/middle/stage/staged.h"

enum { WIDEST_TO_GROUND = 1 << 12, WIDEST = 61 };

// How many bits it has, without the sign.
static int width_of(const Term *number) {
  uint64_t largest = (uint64_t)(number->high > 0 ? number->high : 0) |
                     (uint64_t)(number->low < 0 ? ~number->low : 0);
  return largest ? 64 - __builtin_clzll(largest) : 0;
}

static bool is_for_grounder(const Stager *stager, const Term *number) {
  return stager->keeps_structure && number->high - WIDEST_TO_GROUND < number->low;
}

static Term *digit_of(Terms *terms, Term *number, int64_t weight, int64_t base) {
  return term_divide(terms, TERM_MODULO,
                     term_divide(terms, TERM_DIVIDE, number, term_const(terms, weight)),
                     term_const(terms, base));
}

static Term *bit_of(Stager *stager, Term *number, int place) {
  return term_is(stager->terms, digit_of(stager->terms, number, (int64_t)1 << place, 2), 1);
}

static Term *low_bits_of(Terms *terms, Term *word, int width) {
  int64_t mask = ((int64_t)1 << width) - 1;
  return term_field(terms, word, terms->zero, mask, mask);
}

static Term *combine_bits(Terms *terms, Op op, Term *x, Term *y) {
  return op == OP_XOR ? term_not(terms, term_equal(terms, x, y))
                      : (op == OP_UNION ? term_or : term_and)(terms, x, y);
}

// The bit beyond the widest is the sign, which weighs less than nothing.
static Term *combine(Stager *stager, Op op, Term *a, Term *b) {
  Terms *terms = stager->terms;
  int width = width_of(a) > width_of(b) ? width_of(a) : width_of(b);
  Term *sign =
      combine_bits(terms, op, term_less(terms, a, terms->zero), term_less(terms, b, terms->zero));
  TermList parts = {0};
  PUSH(stager->arena, parts, term_times(terms, sign, -((int64_t)1 << width)));
  bool by_bits = is_for_grounder(stager, a) && is_for_grounder(stager, b);
  for (int i = 0; by_bits && i < width; i++)
    PUSH(stager->arena, parts,
         term_times(terms, combine_bits(terms, op, bit_of(stager, a, i), bit_of(stager, b, i)),
                    (int64_t)1 << i));
  TermOp on_words = op == OP_XOR ? TERM_BIT_XOR : op == OP_UNION ? TERM_BIT_OR : TERM_BIT_AND;
  if (!by_bits)
    PUSH(stager->arena, parts, low_bits_of(terms, term_bits(terms, on_words, a, b), width));
  return term_sum(terms, parts);
}

static Term *bit_at(Stager *stager, Term *number, Term *place) {
  Terms *terms = stager->terms;
  place = term_clamp(terms, place, 0, width_of(number));
  if (!is_for_grounder(stager, number))
    return term_field(terms, number, place, 1, 1);
  TermList bits = {0};
  for (int i = 0; i <= place->high; i++)
    PUSH(stager->arena, bits, bit_of(stager, number, i));
  return term_pick(terms, place, bits);
}

static Term *count_bits(Stager *stager, Term *number) {
  Terms *terms = stager->terms;
  if (!is_for_grounder(stager, number))
    return term_clamp(terms, term_popcount(terms, number), 0, width_of(number));
  TermList bits = {0};
  for (int i = 0; i < width_of(number); i++)
    PUSH(stager->arena, bits, bit_of(stager, number, i));
  return term_sum(terms, bits);
}

static const Staged *list_digits(Stager *stager, Term *number) {
  Terms *terms = stager->terms;
  int64_t weight = 1;
  while (weight <= number->high / 10)
    weight *= 10;
  Staged list = {.kind = STAGED_LIST};
  for (; weight; weight /= 10)
    PUSH(stager->arena, list.entries,
         (Entry){weight == 1 ? terms->one : term_at_most(terms, term_const(terms, weight), number),
                 staged_int(stager, digit_of(terms, number, weight, 10))});
  return staged_collection(stager, list);
}

// Where it is below 0, the function in hand is undefined.
static Term *natural(Stager *stager, Term *number) {
  stager_need(stager, term_at_most(stager->terms, stager->terms->zero, number));
  return term_clamp(stager->terms, number, 0, INT64_MAX);
}

const Staged *stage_bits(Stager *stager, Op op, const Staged *a, const Staged *b) {
  Term *x = staged_term(stager, a), *y = staged_term(stager, b);
  if (staged_type(a) == VALUE_BOOL)
    return staged_bool(stager, combine_bits(stager->terms, op, x, y));
  if (width_of(x) > WIDEST || width_of(y) > WIDEST)
    return stager_stuck(stager, "it may overflow");
  if (op != OP_UNION && op != OP_INTERSECT) {
    x = natural(stager, x);
    y = natural(stager, y);
  }
  switch (op) {
  case OP_BIT: return staged_bool(stager, bit_at(stager, x, y));
  case OP_POPCOUNT: return staged_int(stager, count_bits(stager, x));
  case OP_DIGITS: return list_digits(stager, x);
  default: return staged_int(stager, combine(stager, op, x, y));
  }
}
