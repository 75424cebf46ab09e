#include "tests/unit/properties/random_terms.h"

#include <stdlib.h>

#define INT_OPS(X)                                                                                 \
  X(ADD)                                                                                           \
  X(SUBTRACT)                                                                                      \
  X(MULTIPLY)                                                                                      \
  X(DIVIDE)                                                                                        \
  X(MODULO)                                                                                        \
  X(MIN) X(MAX) X(ABS) X(DISTANCE) X(AREA) X(SELECT) X(COUNT) X(CLAMP) X(PICK) X(TABLE) X(WHICH)

#define X(id) MAKE_##id,
typedef enum { INT_OPS(X) MAKE_INTS } IntOp;
#undef X

static const int64_t TABLE[] = {4, -7, 0, 4, 1};

Maker maker_with_slots(Budget *budget, uint64_t seed, const int *sizes) {
  Arena *arena = calloc(1, sizeof *arena);
  assert_non_null(arena);
  *arena = (Arena){.budget = budget};
  Puzzle *puzzle = NEW(arena, Puzzle);
  *puzzle = (Puzzle){.arena = arena, .budget = budget};
  Model *model = model_new(puzzle);
  int points = 1;
  for (; *sizes; points *= *sizes++)
    model_add_slot(model, "slot", *sizes, 0);
  Maker maker = {arena, model, model->terms, valuation_new(model), points, seed, {0}};
  for (int i = 0; i < COUNT_OF(maker.ops); i++)
    maker.ops[i] = maker_roll(&maker, MAKE_INTS);
  return maker;
}

Maker maker_new(Budget *budget, uint64_t seed) {
  static const int NARROW[][5] = {{5, 5, 5}, {4, 3, 4, 3}, {2, 2, 9, 2}, {7, 11}};
  static const int WIDE[][5] = {{2, 4100}, {4100, 3}, {260, 260}, {20, 20, 20, 2}};
  const int(*shapes)[5] = seed % WIDE_ONE_IN ? NARROW : WIDE;
  return maker_with_slots(budget, seed * 0x9e3779b97f4a7c15, shapes[seed % COUNT_OF(WIDE)]);
}

void maker_free(Maker *maker) {
  arena_free(maker->arena);
  free(maker->arena);
}

int maker_roll(Maker *maker, int limit) { return (int)unit_random(&maker->seed, (uint64_t)limit); }

const int64_t *maker_go_to(Maker *maker, int point) {
  for (int slot = 0; slot < maker->model->slots.count; slot++) {
    int size = (int)maker->model->slots.items[slot].size;
    maker->valuation.slots[slot] = point % size;
    point /= size;
  }
  return maker->valuation.slots;
}

// A slot less an offset, so that it may be negative; or a constant, now and then a vast one.
static Known make_leaf(Maker *maker) {
  int slot = maker_roll(maker, maker->model->slots.count + 1);
  bool is_slot = slot < maker->model->slots.count;
  int64_t number = !is_slot ? maker_roll(maker, 9) - 3
                            : -maker_roll(maker, 2) * (maker->model->slots.items[slot].size / 2);
  if (!is_slot && maker_roll(maker, 16) == 0)
    number *= (int64_t)1 << (20 + maker_roll(maker, 38));
  int64_t *values = NEW_ARRAY(maker->arena, int64_t, maker->points);
  for (int i = 0; i < maker->points; i++)
    values[i] = number + (is_slot ? maker_go_to(maker, i)[slot] : 0);
  Term *base = is_slot ? model_slot(maker->model, slot) : maker->terms->zero;
  return (Known){term_plus(maker->terms, base, number), values};
}

static Term *build_abs(Terms *terms, Term *a) {
  return term_extreme(terms, TERM_MAX, a, term_times(terms, a, -1));
}

static Term *build_int(Terms *terms, IntOp op, Term *a, Term *b, Term *test) {
  Term *divisor = term_select(terms, term_is(terms, b, 0), terms->one, b);
  switch (op) {
  case MAKE_ADD: return term_add(terms, a, b);
  case MAKE_SUBTRACT: return term_subtract(terms, a, b);
  case MAKE_MULTIPLY: return term_multiply(terms, a, b);
  case MAKE_DIVIDE: return term_divide(terms, TERM_DIVIDE, a, divisor);
  case MAKE_MODULO: return term_divide(terms, TERM_MODULO, a, divisor);
  case MAKE_MIN: return term_extreme(terms, TERM_MIN, a, b);
  case MAKE_MAX: return term_extreme(terms, TERM_MAX, a, b);
  case MAKE_ABS: return build_abs(terms, a);
  case MAKE_DISTANCE: return build_abs(terms, term_subtract(terms, a, b));
  case MAKE_AREA: return term_multiply(terms, build_abs(terms, a), build_abs(terms, b));
  case MAKE_SELECT: return term_select(terms, test, a, b);
  case MAKE_COUNT: return term_add(terms, test, a);
  case MAKE_CLAMP: return term_clamp(terms, a, -1, 2);
  case MAKE_PICK: return term_pick(terms, a, (TermList){(Term *[]){b, test, a}, 3, 3});
  case MAKE_TABLE: return term_table(terms, a, TABLE, COUNT_OF(TABLE));
  default:
    return term_which(terms, (TermList){(Term *[]){term_less(terms, a, b), term_equal(terms, a, b),
                                                   term_less(terms, b, a)},
                                        3, 3});
  }
}

static int64_t clamp(int64_t value, int64_t low, int64_t high) {
  return value < low ? low : value > high ? high : value;
}

static int64_t plain_int(IntOp op, int64_t a, int64_t b, int64_t test) {
  int64_t divisor = b ? b : 1, quotient = a / divisor - (a % divisor && (a < 0) != (divisor < 0));
  switch (op) {
  case MAKE_ADD: return a + b;
  case MAKE_SUBTRACT: return a - b;
  case MAKE_MULTIPLY: return a * b;
  case MAKE_DIVIDE: return quotient;
  case MAKE_MODULO: return a - quotient * divisor;
  case MAKE_MIN: return a < b ? a : b;
  case MAKE_MAX: return a < b ? b : a;
  case MAKE_ABS: return llabs(a);
  case MAKE_DISTANCE: return llabs(a - b);
  case MAKE_AREA: return llabs(a) * llabs(b);
  case MAKE_SELECT: return test ? a : b;
  case MAKE_COUNT: return test + a;
  case MAKE_CLAMP: return clamp(a, -1, 2);
  case MAKE_PICK: return (int64_t[]){b, test, a}[clamp(a, 0, 2)];
  case MAKE_TABLE: return TABLE[clamp(a, 0, COUNT_OF(TABLE) - 1)];
  default: return (a >= b) + (a > b);
  }
}

// The stager lets no term that may overflow be an operand.
static bool may_overflow(IntOp op, const Term *a, const Term *b) {
  double x = (double)(llabs(a->low) + llabs(a->high)), y = (double)(llabs(b->low) + llabs(b->high));
  return (op == MAKE_MULTIPLY || op == MAKE_AREA ? x * y : x + y) > (double)TERM_LIMIT / 2;
}

Known maker_int(Maker *maker, int depth) {
  if (depth <= 0 || maker_roll(maker, 6) == 0)
    return make_leaf(maker);
  IntOp op = (IntOp)maker->ops[maker_roll(maker, COUNT_OF(maker->ops))];
  Known a = maker_int(maker, depth - 1), b = maker_int(maker, depth - 1);
  if (may_overflow(op, a.term, b.term))
    return a;
  bool has_test = op == MAKE_SELECT || op == MAKE_COUNT || op == MAKE_PICK;
  Known test = has_test ? maker_bool(maker, depth - 1) : a;
  int64_t *values = NEW_ARRAY(maker->arena, int64_t, maker->points);
  for (int i = 0; i < maker->points; i++)
    values[i] = plain_int(op, a.values[i], b.values[i], test.values[i]);
  return (Known){build_int(maker->terms, op, a.term, b.term, test.term), values};
}

// A number against a value that it has somewhere, since most other equations never hold.
static Known make_value_of(Maker *maker, Known number) {
  int64_t value = number.values[maker_roll(maker, maker->points)];
  int64_t *values = NEW_ARRAY(maker->arena, int64_t, maker->points);
  for (int i = 0; i < maker->points; i++)
    values[i] = value;
  return (Known){term_const(maker->terms, value), values};
}

Known maker_bool(Maker *maker, int depth) {
  enum { COMPARISONS = 3, OPS = 7 };
  Term *(*const build[OPS])(Terms *, Term *, Term *) = {
      term_equal, term_less, term_at_most, term_and, term_or, term_implies, term_equal};
  int op = maker_roll(maker, depth > 0 && maker_roll(maker, 2) ? OPS : COMPARISONS);
  Known a = op < COMPARISONS ? maker_int(maker, depth) : maker_bool(maker, depth - 1);
  Known b = op >= COMPARISONS      ? maker_bool(maker, depth - 1)
            : maker_roll(maker, 2) ? maker_int(maker, depth - 1)
                                   : make_value_of(maker, a);
  int64_t *values = NEW_ARRAY(maker->arena, int64_t, maker->points);
  for (int i = 0; i < maker->points; i++) {
    int64_t x = a.values[i], y = b.values[i];
    values[i] = (int64_t[OPS]){x == y, x < y, x <= y, x && y, x || y, !x || y, x == y}[op];
  }
  return (Known){build[op](maker->terms, a.term, b.term), values};
}
