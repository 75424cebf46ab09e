#include "compiler/middle/analyse/enclosure.h"

#include "base/arithmetic.h"
#include "runtime/machine/words.h"

enum { LONGEST_SCAN = 1 << 12 }; // of a table

static const Enclosure NOTHING = {INT64_MAX, INT64_MIN};

static Enclosure point(int64_t value) { return (Enclosure){value, value}; }
static Enclosure whole(const Term *term) { return (Enclosure){term->low, term->high}; }

static Enclosure hull(Enclosure a, Enclosure b) {
  return (Enclosure){int_min(a.low, b.low), int_max(a.high, b.high)};
}

static Enclosed *entry_of(Encloser *encloser, const Term *term) {
  while (encloser->memory.count <= term->id)
    PUSH(encloser->arena, encloser->memory, (Enclosed){0});
  return &encloser->memory.items[term->id];
}

void encloser_assume(Encloser *encloser, const Term *term, int64_t low, int64_t high) {
  if (term && !term_is_const(term))
    *entry_of(encloser, term) = (Enclosed){{low, high}, encloser->round};
}

static Enclosure of_conjunction(Encloser *encloser, const Term *term) {
  int64_t is_sure = 1;
  for (int i = 0; i < term->count; i++) {
    Enclosure part = encloser_range(encloser, term->operands[i]);
    if (!part.low && !part.high)
      return part;
    is_sure &= part.low > 0;
  }
  return (Enclosure){is_sure, 1};
}

// The sum of the ends is within the term's range, even where a part of it is not.
static Enclosure of_sum(Encloser *encloser, const Term *term) {
  uint64_t low = 0, high = 0;
  for (int i = 0; i < term->count; i++) {
    Enclosure part = encloser_range(encloser, term->operands[i]);
    low += (uint64_t)part.low;
    high += (uint64_t)part.high;
  }
  return (Enclosure){(int64_t)low, (int64_t)high};
}

static Enclosure of_choice(Encloser *encloser, const Term *term, Enclosure index) {
  int last = term->op == TERM_TABLE ? term->table->count - 1 : term->count - 2;
  index = (Enclosure){int_min(int_max(index.low, 0), last), int_min(int_max(index.high, 0), last)};
  if (term->op == TERM_TABLE && index.high - index.low > LONGEST_SCAN)
    return whole(term);
  Enclosure all = NOTHING;
  encloser->work += (uint64_t)(index.high - index.low) / 8;
  for (int64_t i = index.low; i <= index.high; i++)
    all = hull(all, term->op == TERM_TABLE ? point(term->table->values[i])
                                           : encloser_range(encloser, term->operands[1 + i]));
  return all;
}

static int64_t quotient(int64_t a, int64_t b) {
  return (int64_t)floor_divide((uint64_t)a, (uint64_t)b);
}

// A product, and a quotient by numbers of one sign, is extreme at the ends of its operands.
static Enclosure of_corners(TermOp op, Enclosure a, Enclosure b) {
  Enclosure all = NOTHING;
  for (int corner = 0; corner < 4; corner++) {
    int64_t x = corner & 1 ? a.high : a.low, y = corner & 2 ? b.high : b.low;
    all = hull(all, point(op == TERM_MULTIPLY ? x * y : quotient(x, y)));
  }
  return all;
}

static Enclosure of_remainder(const Term *term, Enclosure a, Enclosure b) {
  if (b.low != b.high || !b.low || quotient(a.low, b.low) != quotient(a.high, b.low))
    return whole(term);
  return (Enclosure){(int64_t)floor_modulo((uint64_t)a.low, (uint64_t)b.low),
                     (int64_t)floor_modulo((uint64_t)a.high, (uint64_t)b.low)};
}

static Enclosure of_pair(const Term *term, Enclosure a, Enclosure b) {
  switch (term->op) {
  case TERM_EQUAL:
    return (Enclosure){a.low == b.high && a.high == b.low, a.low <= b.high && b.low <= a.high};
  case TERM_LESS: return (Enclosure){a.high < b.low, a.low < b.high};
  case TERM_MULTIPLY: return of_corners(term->op, a, b);
  case TERM_DIVIDE: return b.low > 0 || b.high < 0 ? of_corners(term->op, a, b) : whole(term);
  case TERM_MODULO: return of_remainder(term, a, b);
  case TERM_MIN: return (Enclosure){int_min(a.low, b.low), int_min(a.high, b.high)};
  case TERM_MAX: return (Enclosure){int_max(a.low, b.low), int_max(a.high, b.high)};
  default: return whole(term);
  }
}

static Enclosure compute(Encloser *encloser, const Term *term) {
  if (term->op == TERM_AND || term->op == TERM_ADD)
    return (term->op == TERM_AND ? of_conjunction : of_sum)(encloser, term);
  Enclosure first = encloser_range(encloser, term->operands[0]);
  if (term->op == TERM_NOT)
    return (Enclosure){!first.low && !first.high, first.low <= 0 && first.high >= 0};
  if (term->op == TERM_PICK || term->op == TERM_TABLE)
    return of_choice(encloser, term, first);
  return term->count == 2 && term_is_exact(term->operands[0]) && term_is_exact(term->operands[1])
             ? of_pair(term, first, encloser_range(encloser, term->operands[1]))
             : whole(term);
}

static bool is_known(const Encloser *encloser, const Term *term) {
  return term->id < encloser->memory.count &&
         encloser->memory.items[term->id].round == encloser->round;
}

Enclosure encloser_range(Encloser *encloser, const Term *term) {
  encloser->work++;
  if (is_known(encloser, term))
    return encloser->memory.items[term->id].value;
  if (!term->count || !term_is_exact(term))
    return whole(term);
  Enclosure found = compute(encloser, term);
  found = (Enclosure){int_max(found.low, term->low), int_min(found.high, term->high)};
  found = found.low <= found.high ? found : whole(term);
  *entry_of(encloser, term) = (Enclosed){found, encloser->round};
  return found;
}

// Only so deep, since what it learns is not remembered.
static bool allows(Encloser *encloser, const Term *term, bool truth, int depth) {
  if (depth == 0 || is_known(encloser, term) || (term->op != TERM_NOT && term->op != TERM_AND)) {
    Enclosure range = encloser_range(encloser, term);
    return truth ? range.low || range.high : range.low <= 0 && range.high >= 0;
  }
  if (term->op == TERM_NOT)
    return allows(encloser, term->operands[0], !truth, depth);
  for (int i = 0; i < term->count; i++)
    if (allows(encloser, term->operands[i], truth, depth - 1) != truth)
      return !truth;
  return truth;
}

bool encloser_allows(Encloser *encloser, const Term *condition, bool truth) {
  enum { DEEPEST = 3 };
  return allows(encloser, condition, truth, DEEPEST);
}
