// The constructors of terms simplify as they build. Whatever they make must have the value, and
// lie in the range, that plain arithmetic gives.
#include "compiler/term/rewrite.h"
#include "tests/unit/unit.h"

enum { SLOTS = 3, LOW = -2, SIZE = 5, POINTS = SIZE * SIZE * SIZE, INT_OPS = 10, BOOL_OPS = 6 };

// A term, with the value that it should have for each choice of the slots.
typedef struct {
  Term *term;
  int64_t values[POINTS];
} Known;

typedef struct {
  Terms *terms;
  uint64_t seed;
} Maker;

static int64_t slot_at(int point, int slot) {
  return LOW + point / (slot == 0 ? 1 : slot == 1 ? SIZE : SIZE * SIZE) % SIZE;
}

static int pick(Maker *maker, int limit) { return (int)unit_random(&maker->seed, (uint64_t)limit); }

static Known make_int(Maker *maker, int depth);

static Known make_bool(Maker *maker, int depth) {
  int op = pick(maker, depth > 0 ? BOOL_OPS : 2);
  Known (*operand)(Maker *, int) = op < 2 ? make_int : make_bool;
  Known a = operand(maker, depth - 1), b = operand(maker, depth - 1), made;
  Term *(*const build[BOOL_OPS])(Terms *, Term *, Term *) = {term_equal, term_less,    term_and,
                                                             term_or,    term_implies, term_equal};
  made.term = build[op](maker->terms, a.term, b.term);
  for (int i = 0; i < POINTS; i++) {
    int64_t x = a.values[i], y = b.values[i];
    made.values[i] = (int64_t[BOOL_OPS]){x == y, x < y, x && y, x || y, !x || y, x == y}[op];
  }
  return made;
}

static int64_t floor_divide(int64_t a, int64_t b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

static Known make_leaf(Maker *maker) {
  int slot = pick(maker, SLOTS + 1), number = pick(maker, 7) - 3;
  Known made = {.term = slot < SLOTS ? term_slot(maker->terms, slot, LOW, LOW + SIZE - 1)
                                     : term_const(maker->terms, number)};
  for (int i = 0; i < POINTS; i++)
    made.values[i] = slot < SLOTS ? slot_at(i, slot) : number;
  return made;
}

static Term *build_int(Terms *terms, int op, Term *a, Term *b, Term *test, int64_t divisor) {
  switch (op) {
  case 0: return term_add(terms, a, b);
  case 1: return term_subtract(terms, a, b);
  case 2: return term_multiply(terms, a, b);
  case 3: return term_divide(terms, TERM_DIVIDE, a, term_const(terms, divisor));
  case 4: return term_divide(terms, TERM_MODULO, a, term_const(terms, divisor));
  case 5: return term_extreme(terms, TERM_MIN, a, b);
  case 6: return term_extreme(terms, TERM_MAX, a, b);
  case 7: return term_select(terms, test, a, b);
  case 8: return term_add(terms, test, a);
  default: return term_clamp(terms, a, -1, 2);
  }
}

static Known make_int(Maker *maker, int depth) {
  if (depth <= 0 || pick(maker, 5) == 0)
    return make_leaf(maker);
  int op = pick(maker, INT_OPS);
  int64_t divisor = (int64_t[]){-3, -1, 1, 2, 4}[pick(maker, 5)];
  Known a = make_int(maker, depth - 1), b = make_int(maker, depth - 1),
        test = make_bool(maker, depth - 1);
  Known made = {.term = build_int(maker->terms, op, a.term, b.term, test.term, divisor)};
  for (int i = 0; i < POINTS; i++) {
    int64_t x = a.values[i], y = b.values[i], quotient = floor_divide(x, divisor);
    made.values[i] = (int64_t[INT_OPS]){x + y,
                                        x - y,
                                        x * y,
                                        quotient,
                                        x - quotient * divisor,
                                        x < y ? x : y,
                                        x < y ? y : x,
                                        test.values[i] ? x : y,
                                        test.values[i] + x,
                                        x < -1  ? -1
                                        : x > 2 ? 2
                                                : x}[op];
  }
  return made;
}

static Term *at_point(Terms *terms, Term *term, int point) {
  Rewrite rewrite = rewrite_begin(terms);
  for (int slot = 0; slot < SLOTS; slot++)
    rewrite_set(&rewrite, term_slot(terms, slot, LOW, LOW + SIZE - 1),
                term_const(terms, slot_at(point, slot)));
  return rewrite_term(&rewrite, term);
}

TEST(terms_keep_their_values_and_ranges) {
  Maker maker = {terms_new(arena), 1};
  for (int i = 0; i < 1500; i++) {
    Known known = (i % 2 ? make_int : make_bool)(&maker, 1 + i % 3);
    for (int point = 0; point < POINTS; point++) {
      const Term *value = at_point(maker.terms, known.term, point);
      assert_true(term_is_const(value));
      assert_int_equal(value->value, known.values[point]);
      assert_true(known.term->low <= value->value && value->value <= known.term->high);
    }
  }
}

TEST(a_term_simplified_under_a_guard_is_the_same_where_the_guard_holds) {
  Maker maker = {terms_new(arena), 2};
  for (int i = 0; i < 1000; i++) {
    Known guard = make_bool(&maker, 2), known = make_int(&maker, 2);
    Rewrite rewrite = rewrite_assuming(maker.terms, &guard.term, maker.terms->one);
    Term *simpler = rewrite_term(&rewrite, known.term);
    for (int point = 0; point < POINTS; point++) {
      assert_int_equal(at_point(maker.terms, guard.term, point)->value, guard.values[point]);
      if (guard.values[point])
        assert_int_equal(at_point(maker.terms, simpler, point)->value, known.values[point]);
    }
  }
}
