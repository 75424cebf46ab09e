// Arithmetic on symbolic ints: in unary, which a solver reasons well with, or else in binary. No
// result is ever cut short, so nothing here needs to know the range of a value.
#include <stdlib.h>

#include "proof/clauses/encoder.h"

enum { LONGEST_UNARY = 4096, MOST_SPAN_OF_A_CASE = 64, WIDEST = 130 };
enum { FEW_CASES = 4096, MOST_CASES = 1 << 18 };

static const int64_t LARGEST_UNARY = (int64_t)1 << 40;

static int64_t least(const Sym *number) {
  return number->form == SYM_UNARY ? number->low : number->cases.items[0].value.number;
}

static int64_t most(const Sym *number) {
  return number->form == SYM_UNARY ? number->low + number->bits.count
                                   : number->cases.items[number->cases.count - 1].value.number;
}

static bool suits_unary(const Sym *number) {
  if (number->form == SYM_BINARY || least(number) < -LARGEST_UNARY || most(number) > LARGEST_UNARY)
    return false;
  int64_t span = most(number) - least(number);
  return span <= LONGEST_UNARY &&
         (number->form == SYM_UNARY || span <= (int64_t)MOST_SPAN_OF_A_CASE * number->cases.count);
}

static Bits new_bits(Encoder *encoder, int64_t count) {
  return (Bits){NEW_ARRAY(encoder->arena, Bit, count), (int)count, (int)count};
}

static Sym *from_unary(Encoder *encoder, int64_t low, Bits bits) {
  for (; bits.count && bits.items[0] == YES; low++)
    bits = (Bits){bits.items + 1, bits.count - 1, 0};
  while (bits.count && bits.items[bits.count - 1] == NO)
    bits.count--;
  return bits.count ? sym_new(encoder, (Sym){SYM_UNARY, VALUE_INT, .low = low, .bits = bits})
                    : sym_known(encoder, value_int(low));
}

static const Sym *unary(Encoder *encoder, Sym *number) {
  if (number->form == SYM_UNARY || number->as_unary)
    return number->as_unary ? number->as_unary : number;
  Bits bits = new_bits(encoder, most(number) - least(number));
  const SymCase *next = &number->cases.items[number->cases.count - 1];
  Bit is_more = NO;
  for (int i = bits.count - 1; i >= 0; i--) {
    if (next->value.number > least(number) + i)
      is_more = gates_or(encoder->gates, is_more, next--->when);
    bits.items[i] = is_more;
  }
  return number->as_unary =
             sym_new(encoder, (Sym){SYM_UNARY, VALUE_INT, .low = least(number), .bits = bits});
}

static Bit exceeds(const Sym *number, int64_t bound) {
  return bound < number->low     ? YES
         : bound >= most(number) ? NO
                                 : number->bits.items[bound - number->low];
}

static Bits every_other(Encoder *encoder, Bits bits, int first) {
  Bits half = new_bits(encoder, (bits.count + 1 - first) / 2);
  for (int i = 0; i < half.count; i++)
    half.items[i] = bits.items[2 * i + first];
  return half;
}

// Batcher's odd-even merge, which adds in unary.
static Bits merge(Encoder *encoder, Bits a, Bits b) {
  if (a.count == 0 || b.count == 0)
    return a.count ? a : b;
  Bits all = new_bits(encoder, a.count + b.count), evens = a, odds = b;
  int first = all.count > 2;
  if (first) {
    evens = merge(encoder, every_other(encoder, a, 0), every_other(encoder, b, 0));
    odds = merge(encoder, every_other(encoder, a, 1), every_other(encoder, b, 1));
    all.items[0] = evens.items[0];
  }
  for (int i = 0, at = first; at < all.count; i++) {
    Bit even = i + first < evens.count ? evens.items[i + first] : NO,
        odd = i < odds.count ? odds.items[i] : NO;
    all.items[at++] = gates_or(encoder->gates, even, odd);
    if (at < all.count)
      all.items[at++] = gates_and(encoder->gates, even, odd);
  }
  return all;
}

static const Sym *unary_negated(Encoder *encoder, const Sym *number) {
  Bits bits = new_bits(encoder, number->bits.count);
  for (int i = 0; i < bits.count; i++)
    bits.items[i] = -number->bits.items[bits.count - 1 - i];
  return sym_new(encoder, (Sym){SYM_UNARY, VALUE_INT, .low = -most(number), .bits = bits});
}

// Whatever a is at least, b is more.
static Bit unary_less(Encoder *encoder, const Sym *a, const Sym *b) {
  Bits steps = {0};
  for (int64_t value = a->low; value <= most(a); value++)
    PUSH(encoder->arena, steps,
         gates_or(encoder->gates, -exceeds(a, value - 1), exceeds(b, value)));
  return gates_all(encoder->gates, steps);
}

static Bit digit(Bits number, int place) {
  return number.items[place < number.count ? place : number.count - 1];
}

static Bit sign_of(Bits number) { return number.items[number.count - 1]; }

static Bits trimmed(Encoder *encoder, Bits number) {
  while (number.count > 1 && sign_of(number) == number.items[number.count - 2])
    number.count--;
  if (number.count > WIDEST)
    gates_give_up(encoder->gates, STOP_OVERFLOW, "this may overflow 64-bit integers");
  return number;
}

static Bits binary(Encoder *encoder, Sym *number) {
  if (number->form == SYM_BINARY)
    return number->bits;
  SymCases cases = sym_cases(encoder, number);
  Bits bits = new_bits(encoder, 64), whens = {0};
  for (int place = 0; place < bits.count; place++, whens.count = 0) {
    for (int i = 0; i < cases.count; i++)
      if ((uint64_t)cases.items[i].value.number >> place & 1)
        PUSH(encoder->arena, whens, cases.items[i].when);
    bits.items[place] = gates_any(encoder->gates, whens);
  }
  return trimmed(encoder, bits);
}

static Sym *from_binary(Encoder *encoder, Bits bits) {
  return sym_new(encoder, (Sym){SYM_BINARY, VALUE_INT, .bits = trimmed(encoder, bits)});
}

static int wider(Bits a, Bits b) { return a.count > b.count ? a.count : b.count; }

// a + b, or a - b where `subtracts` holds.
static Bits add(Encoder *encoder, Bits a, Bits b, Bit subtracts) {
  Gates *gates = encoder->gates;
  Bits sum = new_bits(encoder, wider(a, b) + 1);
  Bit carry = subtracts;
  for (int i = 0; i < sum.count; i++) {
    Bit x = digit(a, i), y = gates_xor(gates, subtracts, digit(b, i)), odd = gates_xor(gates, x, y);
    sum.items[i] = gates_xor(gates, odd, carry);
    carry = gates_or(gates, gates_and(gates, x, y), gates_and(gates, odd, carry));
  }
  return trimmed(encoder, sum);
}

static Bits negated_if(Encoder *encoder, Bit test, Bits number) {
  return add(encoder, (Bits){(Bit[]){NO}, 1, 1}, number, test);
}

// Moved up by `shift` places where the test holds, and else 0.
static Bits shifted_if(Encoder *encoder, Bit test, Bits number, int shift) {
  Bits moved = new_bits(encoder, number.count + shift);
  for (int i = 0; i < moved.count; i++)
    moved.items[i] = i < shift ? NO : gates_and(encoder->gates, test, number.items[i - shift]);
  return moved;
}

// The sign has a negative weight.
static Bits multiply(Encoder *encoder, Bits a, Bits b) {
  Bits product = shifted_if(encoder, NO, a, 0);
  for (int i = 0; i < b.count; i++)
    product =
        add(encoder, product, shifted_if(encoder, b.items[i], a, i), i + 1 < b.count ? NO : YES);
  return product;
}

// Long division of the magnitudes, which is then rounded down.
static Bits divide(Encoder *encoder, Op op, Bits a, Bits b) {
  Gates *gates = encoder->gates;
  Bits top = negated_if(encoder, sign_of(a), a), bottom = negated_if(encoder, sign_of(b), b),
       quotient = new_bits(encoder, top.count), rest = shifted_if(encoder, NO, bottom, 0);
  encoder_fail(encoder, -gates_any(gates, b));
  quotient.items[top.count - 1] = NO;
  for (int i = top.count - 2; i >= 0; i--) {
    rest = shifted_if(encoder, YES, rest, 1);
    rest.items[0] = top.items[i];
    Bits less = add(encoder, rest, bottom, YES);
    quotient.items[i] = -sign_of(less);
    rest.count = bottom.count;
    for (int j = 0; j < rest.count; j++)
      rest.items[j] =
          j + 1 < rest.count ? gates_if(gates, sign_of(less), rest.items[j], digit(less, j)) : NO;
  }
  Bit differ = gates_xor(gates, sign_of(a), sign_of(b)),
      rounds = gates_and(gates, differ, gates_any(gates, rest));
  return op == OP_DIVIDE
             ? add(encoder, negated_if(encoder, differ, quotient), (Bits){&rounds, 1, 1}, NO)
             : add(encoder, negated_if(encoder, sign_of(a), rest),
                   shifted_if(encoder, rounds, b, 0), NO);
}

static Bits bitwise(Encoder *encoder, Op op, Bits a, Bits b) {
  Bits result = new_bits(encoder, wider(a, b));
  for (int i = 0; i < result.count; i++)
    result.items[i] = (op == OP_UNION ? gates_or
                       : op == OP_XOR ? gates_xor
                                      : gates_and)(encoder->gates, digit(a, i), digit(b, i));
  return result;
}

static Bit is_less(Encoder *encoder, Sym *a, Sym *b) {
  return suits_unary(a) && suits_unary(b)
             ? unary_less(encoder, unary(encoder, a), unary(encoder, b))
             : sign_of(add(encoder, binary(encoder, a), binary(encoder, b), YES));
}

static Bit is_equal(Encoder *encoder, Sym *a, Sym *b) {
  return suits_unary(a) && suits_unary(b)
             ? gates_and(encoder->gates, -is_less(encoder, a, b), -is_less(encoder, b, a))
             : -gates_any(encoder->gates,
                          bitwise(encoder, OP_XOR, binary(encoder, a), binary(encoder, b)));
}

static Sym *sum_of_two(Encoder *encoder, Sym *a, Sym *b, bool subtracts) {
  if (!suits_unary(a) || !suits_unary(b) || most(a) - least(a) + most(b) - least(b) > LONGEST_UNARY)
    return from_binary(encoder,
                       add(encoder, binary(encoder, a), binary(encoder, b), subtracts ? YES : NO));
  const Sym *x = unary(encoder, a), *y = unary(encoder, b);
  y = subtracts ? unary_negated(encoder, y) : y;
  return from_unary(encoder, x->low + y->low, merge(encoder, x->bits, y->bits));
}

static Sym *extreme(Encoder *encoder, Op op, Sym *a, Sym *b) {
  if (!suits_unary(a) || !suits_unary(b))
    return sym_if(encoder, op == OP_MIN ? is_less(encoder, a, b) : is_less(encoder, b, a), a, b);
  const Sym *x = unary(encoder, a), *y = unary(encoder, b);
  int64_t low = (x->low < y->low) == (op == OP_MIN) ? x->low : y->low,
          high = (most(x) < most(y)) == (op == OP_MIN) ? most(x) : most(y);
  Bits bits = new_bits(encoder, high - low);
  for (int i = 0; i < bits.count; i++)
    bits.items[i] = (op == OP_MIN ? gates_and : gates_or)(encoder->gates, exceeds(x, low + i),
                                                          exceeds(y, low + i));
  return from_unary(encoder, low, bits);
}

// At most this many, or else more than MOST_CASES.
static int64_t case_count(const Sym *number) {
  int64_t count = number->form == SYM_CASES   ? number->cases.count
                  : number->form == SYM_UNARY ? number->bits.count + 1
                                              : 1;
  for (int i = 0; number->form == SYM_BINARY && i < number->bits.count && count <= MOST_CASES; i++)
    count *= abs(number->bits.items[i]) == YES ? 1 : 2;
  return number->form == SYM_BINARY && number->bits.count > 64 ? MOST_CASES + 1 : count;
}

static Sym *in_binary(Encoder *encoder, Op op, Sym *a, Sym *b) {
  if (case_count(a) * case_count(b) <= FEW_CASES)
    return NULL;
  Bits x = binary(encoder, a), y = binary(encoder, b);
  if (op == OP_XOR)
    encoder_fail(encoder, gates_or(encoder->gates, sign_of(x), sign_of(y)));
  return from_binary(encoder, op == OP_MULTIPLY                    ? multiply(encoder, x, y)
                              : op == OP_DIVIDE || op == OP_MODULO ? divide(encoder, op, x, y)
                                                                   : bitwise(encoder, op, x, y));
}

Sym *sym_arithmetic(Encoder *encoder, Op op, Sym *a, Sym *b) {
  if (op == OP_NEGATE)
    return sym_arithmetic(encoder, OP_SUBTRACT, sym_known(encoder, value_int(0)), a);
  if (!b || a->kind != VALUE_INT || b->kind != VALUE_INT ||
      (a->form == SYM_CASES && b->form == SYM_CASES &&
       (sym_is_known(a) || sym_is_known(b) || op == OP_EQUAL)))
    return NULL;
  switch (op) {
  case OP_ADD:
  case OP_SUBTRACT: return sum_of_two(encoder, a, b, op == OP_SUBTRACT);
  case OP_MIN:
  case OP_MAX: return extreme(encoder, op, a, b);
  case OP_EQUAL: return sym_bool(encoder, is_equal(encoder, a, b));
  case OP_LESS: return sym_bool(encoder, is_less(encoder, a, b));
  case OP_AT_MOST: return sym_bool(encoder, -is_less(encoder, b, a));
  case OP_MULTIPLY:
  case OP_DIVIDE:
  case OP_MODULO:
  case OP_UNION:
  case OP_INTERSECT:
  case OP_XOR: return in_binary(encoder, op, a, b);
  default: return NULL;
  }
}

Sym *sym_choose_number(Encoder *encoder, SymMembers choices) {
  int64_t low = LARGEST_UNARY, high = -LARGEST_UNARY;
  bool is_unary = true;
  for (int i = 0; is_unary && i < choices.count; i++) {
    const Sym *number = choices.items[i].item;
    is_unary = suits_unary(number);
    low = is_unary && least(number) < low ? least(number) : low;
    high = is_unary && most(number) > high ? most(number) : high;
  }
  is_unary &= high - low <= LONGEST_UNARY;
  Bits *digits = NEW_ARRAY(encoder->arena, Bits, choices.count), widest = {0}, whens = {0};
  for (int i = 0; !is_unary && i < choices.count; i++) {
    digits[i] = binary(encoder, choices.items[i].item);
    widest.count = wider(widest, digits[i]);
  }
  Bits bits = new_bits(encoder, is_unary ? high - low : widest.count);
  for (int place = 0; place < bits.count; place++, whens.count = 0) {
    for (int i = 0; i < choices.count; i++)
      PUSH(encoder->arena, whens,
           gates_and(encoder->gates, choices.items[i].when,
                     is_unary ? exceeds(unary(encoder, choices.items[i].item), low + place)
                              : digit(digits[i], place)));
    bits.items[place] = gates_any(encoder->gates, whens);
  }
  return is_unary ? from_unary(encoder, low, bits) : from_binary(encoder, bits);
}

static void add_cases(Encoder *encoder, Bits number, int place, SymCase above, SymCases *cases) {
  if (above.when != NO && place < 0)
    PUSH(encoder->arena, *cases, above);
  for (int bit = 0; above.when != NO && place >= 0 && bit <= 1; bit++)
    add_cases(encoder, number, place - 1,
              (SymCase){gates_and(encoder->gates, above.when, (2 * bit - 1) * number.items[place]),
                        value_int(place + 1 == number.count ? -bit : 2 * above.value.number + bit)},
              cases);
}

SymCases sym_number_cases(Encoder *encoder, const Sym *number) {
  SymCases cases = {0};
  if (case_count(number) > MOST_CASES)
    gates_give_up(encoder->gates, STOP_TOO_LARGE, "this needs each value of a vast unknown int");
  if (number->form == SYM_BINARY)
    add_cases(encoder, number->bits, number->bits.count - 1, (SymCase){YES, value_int(0)}, &cases);
  for (int64_t value = number->low; number->form == SYM_UNARY && value <= most(number); value++)
    PUSH(encoder->arena, cases,
         (SymCase){gates_and(encoder->gates, exceeds(number, value - 1), -exceeds(number, value)),
                   value_int(value)});
  return cases;
}

Sym *sym_sum(Encoder *encoder, SymMembers terms) {
  int half = terms.count / 2;
  if (half)
    return sym_binary(encoder, OP_ADD, sym_sum(encoder, (SymMembers){terms.items, half, 0}),
                      sym_sum(encoder, (SymMembers){terms.items + half, terms.count - half, 0}));
  Sym *zero = sym_known(encoder, value_int(0));
  return terms.count ? sym_if(encoder, terms.items[0].when, terms.items[0].item, zero) : zero;
}

Sym *sym_count(Encoder *encoder, Bits bits) {
  int half = bits.count / 2;
  if (!half)
    return from_unary(encoder, 0, bits);
  return sum_of_two(encoder, sym_count(encoder, (Bits){bits.items, half, 0}),
                    sym_count(encoder, (Bits){bits.items + half, bits.count - half, 0}), false);
}
