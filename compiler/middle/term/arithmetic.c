// Constructors of numbers and words of bits.
#include "compiler/middle/term/term.h"
#include "runtime/machine/words.h"

__extension__ typedef __int128 Wide;

static Wide least(Wide a, Wide b) { return a < b ? a : b; }
static Wide greatest(Wide a, Wide b) { return a > b ? a : b; }

// A range that does not fit a word says nothing, since the arithmetic wraps.
static Term *ranged(Terms *terms, TermOp op, Wide low, Wide high, Term *const *operands,
                    int count) {
  bool fits = low >= INT64_MIN && high <= INT64_MAX;
  return term_intern(terms, (TermParts){.op = op,
                                        .low = fits ? (int64_t)low : INT64_MIN,
                                        .high = fits ? (int64_t)high : INT64_MAX,
                                        .operands = operands,
                                        .count = count});
}

// The constant, if there is one, is the last operand.
Term *term_sum(Terms *terms, TermList list) {
  enum { FEW = 16 };
  Term *few[FEW];
  TermList flat = {few, 0, FEW};
  Wide constant = 0;
  for (int i = 0; i < list.count; i++) {
    bool nested = list.items[i]->op == TERM_ADD;
    for (int j = 0; j < (nested ? list.items[i]->count : 1); j++) {
      Term *part = nested ? list.items[i]->operands[j] : list.items[i];
      if (term_is_const(part))
        constant += part->value;
      else
        PUSH(terms->arena, flat, part);
    }
  }
  term_sort(flat);
  Wide low = constant, high = constant;
  for (int i = 0; i < flat.count; i++) {
    low += flat.items[i]->low;
    high += flat.items[i]->high;
  }
  if (constant != 0 || flat.count == 0)
    PUSH(terms->arena, flat, term_const(terms, (int64_t)(uint64_t)constant));
  return flat.count == 1 && low >= INT64_MIN && high <= INT64_MAX
             ? flat.items[0]
             : ranged(terms, TERM_ADD, low, high, flat.items, flat.count);
}

Term *term_add(Terms *terms, Term *a, Term *b) {
  return term_sum(terms, (TermList){(Term *[]){a, b}, 2, 2});
}

Term *term_plus(Terms *terms, Term *a, int64_t value) {
  return value ? term_add(terms, a, term_const(terms, value)) : a;
}

Term *term_subtract(Terms *terms, Term *a, Term *b) {
  return a == b ? terms->zero : term_add(terms, a, term_times(terms, b, -1));
}

Term *term_times(Terms *terms, Term *a, int64_t value) {
  return term_multiply(terms, a, term_const(terms, value));
}

// A constant factor is the second operand. It is spread over a sum, to keep sums linear.
Term *term_multiply(Terms *terms, Term *a, Term *b) {
  if (!term_is_const(b) && (term_is_const(a) || a->id > b->id))
    return term_multiply(terms, b, a);
  if (b == terms->one)
    return a;
  Wide corners[] = {(Wide)a->low * b->low, (Wide)a->low * b->high, (Wide)a->high * b->low,
                    (Wide)a->high * b->high};
  Wide low = least(least(corners[0], corners[1]), least(corners[2], corners[3]));
  Wide high = greatest(greatest(corners[0], corners[1]), greatest(corners[2], corners[3]));
  bool exact = term_is_const(b) && low >= -TERM_LIMIT && high <= TERM_LIMIT;
  int64_t factor;
  if (exact && a->op == TERM_MULTIPLY && term_is_const(a->operands[1]) &&
      !__builtin_mul_overflow(a->operands[1]->value, b->value, &factor))
    return term_times(terms, a->operands[0], factor);
  if (exact && a->op == TERM_ADD && (b->value < 0 || term_is_const(a->operands[a->count - 1]))) {
    TermList parts = {0};
    for (int i = 0; i < a->count; i++)
      PUSH(terms->arena, parts, term_multiply(terms, a->operands[i], b));
    return term_sum(terms, parts);
  }
  return ranged(terms, TERM_MULTIPLY, low, high, (Term *[]){a, b}, 2);
}

Term *term_divide(Terms *terms, TermOp op, Term *a, Term *b) {
  if (term_is_const(a) && term_is_const(b))
    return term_const(terms, (int64_t)(op == TERM_DIVIDE ? floor_divide : floor_modulo)(
                                 (uint64_t)a->value, (uint64_t)b->value));
  Term *operands[] = {a, b};
  if (op == TERM_MODULO && a->low >= 0 && a->high < b->low)
    return a;
  if (op == TERM_MODULO)
    return ranged(terms, op, least(0, (Wide)b->low + 1), greatest(0, (Wide)b->high - 1), operands,
                  2);
  if (term_is_const(b) && b->value > 0)
    return b->value == 1
               ? a
               : ranged(terms, op, (int64_t)floor_divide((uint64_t)a->low, (uint64_t)b->value),
                        (int64_t)floor_divide((uint64_t)a->high, (uint64_t)b->value), operands, 2);
  Wide size = greatest(-(Wide)a->low, a->high);
  return ranged(terms, op, a->low >= 0 && b->low >= 0 ? 0 : -size, size, operands, 2);
}

Term *term_extreme(Terms *terms, TermOp op, Term *a, Term *b) {
  if (a == b || a->high <= b->low || b->high <= a->low)
    return (a->high <= b->low) == (op == TERM_MIN) ? a : b;
  Wide (*choose)(Wide, Wide) = op == TERM_MIN ? least : greatest;
  Wide low = choose(a->low, b->low);
  if (op == TERM_MAX && low < 0 && term_is_exact(a) && b == term_times(terms, a, -1))
    low = 0; // an absolute value
  return ranged(terms, op, low, choose(a->high, b->high), (Term *[]){a, b}, 2);
}

bool term_is_absolute(Terms *terms, const Term *term) {
  return term->op == TERM_MAX && term_is_exact(term->operands[0]) &&
         term->operands[1] == term_times(terms, term->operands[0], -1);
}

Term *term_clamp(Terms *terms, Term *a, int64_t low, int64_t high) {
  if (a->low < low)
    a = term_extreme(terms, TERM_MAX, a, term_const(terms, low));
  return a->high > high ? term_extreme(terms, TERM_MIN, a, term_const(terms, high)) : a;
}

Term *term_field(Terms *terms, Term *word, Term *shift, int64_t mask, int64_t high) {
  if (term_is_const(word) && term_is_const(shift))
    return term_const(terms, (int64_t)((uint64_t)word->value >> shift->value) & mask);
  return ranged(terms, TERM_FIELD, 0, high, (Term *[]){word, shift, term_const(terms, mask)}, 3);
}

Term *term_bits(Terms *terms, TermOp op, Term *a, Term *b) {
  if (term_is_const(a) && term_is_const(b)) {
    uint64_t x = (uint64_t)a->value, y = (uint64_t)b->value;
    return term_const(terms, (int64_t)(op == TERM_BIT_AND   ? x & y
                                       : op == TERM_BIT_OR  ? x | y
                                       : op == TERM_BIT_XOR ? x ^ y
                                                            : x << (y & 63)));
  }
  if (op != TERM_SHIFT_LEFT && term_is_const(a))
    return term_bits(terms, op, b, a);
  if (b == terms->zero)
    return op == TERM_BIT_AND ? b : a;
  if (op == TERM_BIT_AND && term_is_const(b) && b->value == -1)
    return a;
  return ranged(terms, op, INT64_MIN, INT64_MAX, (Term *[]){a, b}, 2);
}

Term *term_popcount(Terms *terms, Term *a) {
  if (term_is_const(a))
    return term_const(terms, __builtin_popcountll((uint64_t)a->value));
  bool masked = a->op == TERM_BIT_AND && term_is_const(a->operands[1]);
  return ranged(terms, TERM_POPCOUNT, 0,
                masked ? __builtin_popcountll((uint64_t)a->operands[1]->value) : 64, &a, 1);
}

Term *term_flood(Terms *terms, Term *seed, Term *set, const int64_t *neighbours, int count) {
  if (term_is_const(seed) && term_is_const(set))
    return term_const(terms,
                      (int64_t)flood((uint64_t)seed->value, (uint64_t)set->value, neighbours));
  return term_intern(terms, (TermParts){.op = TERM_FLOOD,
                                        .low = INT64_MIN,
                                        .high = INT64_MAX,
                                        .table = term_intern_table(terms, neighbours, count),
                                        .operands = (Term *[]){seed, set},
                                        .count = 2});
}
