// What is claimed of a term must hold at every point: its value, its range, its form under a
// guard or in part of a range, and its bounds while only some slots have values.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/model/limits.h"
#include "compiler/middle/term/rewrite.h"
#include "tests/unit/properties/random_terms.h"

static void assert_has_value(Maker *maker, const Term *term, int64_t value) {
  assert_true(term->low <= value && value <= term->high);
  assert_int_equal(valuation_of(&maker->valuation, term), value);
}

TEST(terms_keep_their_values_and_ranges) {
  for (uint64_t seed = 1; seed <= 1500; seed++) {
    Maker maker = maker_new(arena->budget, seed);
    Known known = (seed % 3 ? maker_int : maker_bool)(&maker, 1 + maker_roll(&maker, 3));
    for (int point = 0; point < maker.points; point++) {
      maker_go_to(&maker, point);
      assert_has_value(&maker, known.term, known.values[point]);
    }
    maker_free(&maker);
  }
}

TEST(a_term_is_the_same_where_a_slot_is_held_to_part_of_its_range) {
  for (uint64_t seed = 1; seed <= 1000; seed++) {
    Maker maker = maker_new(arena->budget, seed);
    Known known = (seed % 3 ? maker_int : maker_bool)(&maker, 1 + maker_roll(&maker, 3));
    Term *slot = model_slot(maker.model, 0);
    int low = maker_roll(&maker, (int)slot->high + 1),
        high = low + maker_roll(&maker, (int)slot->high + 1 - low);
    Term *part = rewrite_one(maker.terms, known.term, slot, term_slot(maker.terms, 0, low, high));
    for (int point = 0; point < maker.points; point++) {
      int64_t value = maker_go_to(&maker, point)[0];
      if (low <= value && value <= high)
        assert_has_value(&maker, part, known.values[point]);
    }
    maker_free(&maker);
  }
}

TEST(a_term_simplified_under_a_guard_is_the_same_where_the_guard_holds) {
  for (uint64_t seed = 1; seed <= 1000; seed++) {
    Maker maker = maker_new(arena->budget, seed);
    Known guard = maker_bool(&maker, maker_roll(&maker, 3)), known = maker_int(&maker, 2);
    Rewrite rewrite = rewrite_assuming(maker.terms, &guard.term, maker.terms->one);
    Term *simpler = rewrite_term(&rewrite, known.term);
    for (int point = 0; point < maker.points; point++) {
      maker_go_to(&maker, point);
      assert_has_value(&maker, guard.term, guard.values[point]);
      if (guard.values[point])
        assert_has_value(&maker, simpler, known.values[point]);
    }
    maker_free(&maker);
  }
}

TEST(past_its_limit_a_length_is_hopeless_or_makes_no_difference) {
  int claims = 0;
  for (uint64_t seed = 1; seed <= 1000; seed++) {
    Maker maker = maker_with_slots(arena->budget, seed, (int[]){40, 3, 0});
    Known rule = maker_bool(&maker, 2);
    Term *length = model_slot(maker.model, 0);
    int64_t hopeless = limits_first_hopeless(maker.terms, rule.term, length),
            irrelevant = limits_first_irrelevant(maker.terms, rule.term, length);
    for (int point = 0; point < maker.points; point++) {
      int64_t value = maker_go_to(&maker, point)[0];
      if (hopeless >= 0 && value >= hopeless)
        assert_false(rule.values[point]);
      if (irrelevant >= 0 && value > irrelevant)
        assert_int_equal(rule.values[point], rule.values[point - 1]);
    }
    claims += hopeless > 0 || irrelevant > 0;
    maker_free(&maker);
  }
  assert_true(claims > 100);
}

// The first slot at which a test fails; the number of slots if none does.
static int first_failure(Maker *maker, const TermList *tests) {
  for (int slot = 0; slot < maker->model->slots.count; slot++)
    for (int i = 0; i < tests[slot].count; i++) {
      assert_true(tests[slot].items[i]->last_slot <= slot);
      if (!valuation_of(&maker->valuation, tests[slot].items[i]))
        return slot;
    }
  return maker->model->slots.count;
}

TEST(partial_bounds_shut_out_no_answer) {
  int early = 0, confined = 0, squares = 0;
  for (uint64_t seed = 1; seed <= 4000; seed++) {
    Maker maker = maker_new(arena->budget, seed);
    Known rule = maker_bool(&maker, 1 + maker_roll(&maker, 3));
    bool has_squares = false;
    const TermList *tests = analyse_tests_with_squares(
        maker.model, (TermList){&rule.term, 1, 1}, AMPLE_GROWTH, seed % 2 ? &has_squares : NULL);
    squares += has_squares;
    bool fails_early = false;
    for (int point = 0; point < maker.points; point++) {
      maker_go_to(&maker, point);
      int slot = first_failure(&maker, tests);
      assert_int_equal(slot == maker.model->slots.count, rule.values[point]);
      fails_early |= slot < rule.term->last_slot;
    }
    early += fails_early;
    confined += maker.model->confines_bounds;
    maker_free(&maker);
  }
  assert_true(early > 400 && confined > 20 && squares > 10);
}

// Whether some reflection of the other slots goes with that of a free one.
static bool has_reflection(Maker *maker, Known rule, const bool *is_free, int chosen) {
  int count = maker->model->slots.count;
  for (unsigned reflected = 0; reflected < 1U << count; reflected++) {
    bool keeps = true;
    for (int slot = 0; slot < count; slot++)
      keeps &= !is_free[slot] || (reflected >> slot & 1) == (slot == chosen);
    for (int point = 0; keeps && point < maker->points; point++) {
      maker_go_to(maker, point);
      for (int slot = 0; slot < count; slot++)
        if (reflected >> slot & 1)
          maker->valuation.slots[slot] =
              model_slot(maker->model, slot)->high - maker->valuation.slots[slot];
      keeps = valuation_of(&maker->valuation, rule.term) == rule.values[point];
    }
    if (keeps)
      return true;
  }
  return false;
}

TEST(a_reflection_changes_no_rule) {
  int found = 0;
  for (uint64_t seed = 1; seed <= 6000; seed++) {
    Maker maker = maker_with_slots(arena->budget, seed, (int[]){2, 2 + (int)(seed % 2), 2, 0});
    Known rule = maker_bool(&maker, 1 + maker_roll(&maker, 2));
    const bool *is_free = analyse_reflections(maker.model, (TermList){&rule.term, 1, 1});
    for (int slot = 0; slot < maker.model->slots.count; slot++)
      assert_true(!is_free[slot] || has_reflection(&maker, rule, is_free, slot));
    found += rule.term->last_slot >= 0 && is_free[rule.term->first_slot];
    maker_free(&maker);
  }
  assert_true(found > 20);
}
