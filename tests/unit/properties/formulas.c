// A formula must mean what its terms do, and still mean that once more has been derived from it.
#include "compiler/forms/formula/derive.h"
#include "tests/unit/properties/assignment.h"
#include "tests/unit/properties/random_terms.h"

// The literals of a formula, times the points at which it is evaluated.
enum { MOST_WORK = 8000000 };

static bool is_small(const Maker *maker, const Formula *formula) {
  return (formula->size + formula->gates.count) * maker->points < MOST_WORK;
}

static int64_t value_of_form(Assignment *assignment, const Linear *form) {
  int64_t value = form->constant;
  for (const Choice *choice = form->choices.items;
       choice < form->choices.items + form->choices.count; choice++) {
    int holding = 0;
    for (int i = 0; i < choice->count; i++)
      if (assignment_holds(assignment, choice->lits[i])) {
        holding++;
        value += choice->values[i];
      }
    assert_int_equal(holding, 1);
  }
  return value;
}

TEST(a_linear_form_has_the_value_of_its_term) {
  int checked[2] = {0};
  for (uint64_t seed = 1; seed <= 1500; seed++) {
    Maker maker = maker_new(arena->budget, seed);
    Known known = maker_int(&maker, 1 + maker_roll(&maker, 3));
    Grounder *grounder = grounder_new(maker.model);
    Total total;
    if (grounder_total(grounder, known.term, &total) && is_small(&maker, grounder->formula)) {
      const Linear *form = ground_linear(grounder, known.term);
      Assignment assignment = assignment_new(maker.arena, grounder->formula);
      for (int point = 0; point < maker.points; point++) {
        assignment_from_slots(&assignment, grounder, maker_go_to(&maker, point));
        assert_int_equal(value_of_form(&assignment, form), known.values[point]);
        assert_int_equal(assignment_total(&assignment, total), known.values[point]);
      }
      checked[seed % WIDE_ONE_IN == 0]++;
    }
    maker_free(&maker);
  }
  assert_true(checked[0] > 1200 && checked[1] > 15);
}

TEST(a_required_rule_leaves_just_the_points_where_it_holds) {
  int checked[2] = {0};
  for (uint64_t seed = 1; seed <= 1500; seed++) {
    Maker maker = maker_new(arena->budget, seed);
    Known rule = maker_bool(&maker, maker_roll(&maker, 4));
    Grounder *grounder = grounder_new(maker.model);
    if (grounder_require(grounder, rule.term) && is_small(&maker, grounder->formula)) {
      Assignment assignment = assignment_new(maker.arena, grounder->formula);
      for (int point = 0; point < maker.points; point++) {
        assignment_from_slots(&assignment, grounder, maker_go_to(&maker, point));
        assert_int_equal(assignment_is_answer(&assignment), rule.values[point]);
      }
      checked[seed % WIDE_ONE_IN == 0]++;
    }
    maker_free(&maker);
  }
  assert_true(checked[0] > 1200 && checked[1] > 15);
}

static Term *random_option(Maker *maker) {
  Term *slot = model_slot(maker->model, maker_roll(maker, maker->model->slots.count));
  return term_is(maker->terms, slot, slot->high == 1 ? 1 : maker_roll(maker, (int)slot->high + 1));
}

// Some slots, each with one weight or with a weight of its own, which may be negative.
static Term *random_sum(Maker *maker, bool has_weights) {
  TermList parts = {0};
  for (int slot = 0; slot < maker->model->slots.count; slot++)
    if (maker_roll(maker, 8))
      PUSH(maker->arena, parts,
           term_times(maker->terms, model_slot(maker->model, slot),
                      has_weights ? maker_roll(maker, 12) - 1 : 1));
  return term_sum(maker->terms, parts);
}

// Mostly that two options exclude each other, at times unless a third holds.
static Term *random_rule(Maker *maker) {
  Terms *terms = maker->terms;
  Term *first = random_option(maker), *second = random_option(maker), *third = random_option(maker);
  Term *apart = first == second ? terms->one : term_not(terms, term_and(terms, first, second));
  const Term *a = model_slot(maker->model, first->last_slot);
  switch (maker_roll(maker, 24)) {
  case 0: return term_or(terms, third, apart);
  case 1: return term_or(terms, third, term_or(terms, first, second));
  case 2:
    return term_at_most(terms, term_add(terms, third, term_add(terms, first, second)), terms->one);
  default:
    return a->high > 1 && second->last_slot != a->last_slot && maker_roll(maker, 2)
               ? term_not(terms, term_equal(terms, model_slot(maker->model, a->last_slot),
                                            model_slot(maker->model, second->last_slot)))
               : apart;
  }
}

// For every assignment of the inputs, even one that gives a slot two values: the total if it is an
// answer, and else INT64_MIN.
static int64_t *score_all(Arena *arena, const Formula *formula, Total total) {
  int64_t *scores = NEW_ARRAY(arena, int64_t, 1 << formula->inputs);
  Assignment assignment = assignment_new(arena, formula);
  for (uint64_t bits = 0; bits < (uint64_t)1 << formula->inputs; bits++) {
    assignment_from_bits(&assignment, bits);
    scores[bits] =
        assignment_is_answer(&assignment) ? assignment_total(&assignment, total) : INT64_MIN;
  }
  return scores;
}

TEST(cliques_keep_every_answer_and_its_score) {
  static const int SHAPES[][11] = {{2, 2, 2, 2, 2, 2, 2, 2, 2, 2}, {3, 3, 3}, {3, 3, 2, 2, 2, 2}};
  int with_cliques = 0, with_items = 0;
  for (uint64_t seed = 1; seed <= 600; seed++) {
    Maker maker = maker_with_slots(arena->budget, seed, SHAPES[seed % 4 % 3]);
    Grounder *grounder = grounder_new(maker.model);
    Formula *formula = grounder->formula;
    for (int left = 3 + maker_roll(&maker, 5 * maker.model->slots.count); left > 0; left--)
      assert_true(grounder_require(grounder, random_rule(&maker)));
    Term *count = random_sum(&maker, false), *aim = random_sum(&maker, true);
    Total total = {0};
    assert_true(
        grounder_require(grounder, term_between(maker.terms, count, maker_roll(&maker, 6), 5)) &&
        grounder_total(grounder, aim, &total));
    formula->objective = total.sum;
    const int64_t *before = score_all(maker.arena, formula, total);
    derive_shorter_clauses(formula);
    Derived derived = derive_cliques(formula);
    assert_memory_equal(score_all(maker.arena, formula, total), before,
                        sizeof *before << formula->inputs);
    with_cliques += derived.cliques > 0;
    with_items += derived.items > 0;
    maker_free(&maker);
  }
  assert_true(with_cliques > 200 && with_items > 40);
}
