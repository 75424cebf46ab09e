// What can be said of a term while only the first slots have values.
//
// A term becomes two, its least and greatest value over all ways to fill in the
// rest; for a condition those are "must hold" and "may hold". Where no rule
// below applies they are the ends of the term's range, which is always sound.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/term/rewrite.h"

typedef struct {
  Term *low, *high;
} Bounds;

typedef struct {
  Terms *terms;
  int last_known;
  Bounds *memo; // by term id, under the terms' stamp
  int64_t steps;
  bool has_confined, bounds_squares;
} Bounder;

static Bounds bound(Bounder *bounder, Term *term);

// A bound may lie outside its term's range: that of `max(a, -a)` can be negative, though the term
// never is. Logic and products rise with an operand only inside the range, so they confine it.
static Bounds confine(Bounder *bounder, Bounds bounds, int64_t low, int64_t high) {
  Bounds inside = {term_clamp(bounder->terms, bounds.low, low, high),
                   term_clamp(bounder->terms, bounds.high, low, high)};
  bounder->has_confined |= inside.low != bounds.low || inside.high != bounds.high;
  return inside;
}

static Bounds bound_operand(Bounder *bounder, const Term *term, int i) {
  Term *operand = term->operands[i];
  if (term->op == TERM_PICK && i == 0)
    return (Bounds){operand, operand};
  Bounds bounds = bound(bounder, operand);
  if (term->op == TERM_NOT || term->op == TERM_AND)
    return confine(bounder, bounds, 0, 1);
  bool is_area = term->op == TERM_MULTIPLY && !term_is_const(term->operands[1]);
  return is_area ? confine(bounder, bounds, 0, INT64_MAX) : bounds;
}

// The op on the operands' least values, and on their greatest.
static Bounds bound_rising(Bounder *bounder, const Term *term) {
  Term **lows = NEW_ARRAY(bounder->terms->arena, Term *, term->count),
       **highs = NEW_ARRAY(bounder->terms->arena, Term *, term->count);
  for (int i = 0; i < term->count; i++) {
    Bounds part = bound_operand(bounder, term, i);
    lows[i] = part.low;
    highs[i] = part.high;
  }
  return (Bounds){rewrite_rebuild(bounder->terms, term, lows),
                  rewrite_rebuild(bounder->terms, term, highs)};
}

static Bounds bound_comparison(Bounder *bounder, const Term *term) {
  Terms *terms = bounder->terms;
  Bounds a = bound(bounder, term->operands[0]), b = bound(bounder, term->operands[1]);
  if (term->op == TERM_LESS)
    return (Bounds){term_less(terms, a.high, b.low), term_less(terms, a.low, b.high)};
  return (Bounds){
      term_and(terms, term_at_most(terms, a.high, b.low), term_at_most(terms, b.high, a.low)),
      term_and(terms, term_at_most(terms, a.low, b.high), term_at_most(terms, b.low, a.high))};
}

static Bounds bound_by_range(Terms *terms, const Term *term) {
  return (Bounds){term_const(terms, term->low), term_const(terms, term->high)};
}

// Whether it falls with its first operand until that is `bottom`, and then rises.
static bool is_like_a_square(Terms *terms, const Term *term, int64_t *bottom) {
  *bottom = 0;
  if (term->op == TERM_MULTIPLY)
    return term->operands[0] == term->operands[1] && term->operands[0]->low < 0;
  if (term->op != TERM_TABLE || term_is_bool(term) ||
      term->operands[0]->first_slot == term->operands[0]->last_slot)
    return term_is_absolute(terms, term);
  const int64_t *values = term->table->values;
  int64_t at = term->operands[0]->low, last = term->operands[0]->high;
  while (at < last && values[at + 1] <= values[at])
    at++;
  for (*bottom = at; at < last && values[at + 1] >= values[at];)
    at++;
  return at == last;
}

static Term *square_at(Terms *terms, const Term *term, Term *operand) {
  return rewrite_rebuild(
      terms, term,
      (Term *[]){operand, term->op == TERM_MAX ? term_times(terms, operand, -1) : operand});
}

static Bounds bound_square(Bounder *bounder, const Term *term, int64_t bottom) {
  Terms *terms = bounder->terms;
  Term *operand = term->operands[0];
  Bounds inner = bound(bounder, operand);
  Term *nearest =
           term_extreme(terms, TERM_MAX, inner.low,
                        term_extreme(terms, TERM_MIN, inner.high, term_const(terms, bottom))),
       *ends[] = {square_at(terms, term, inner.low), square_at(terms, term, inner.high)};
  if (!term_is_exact(ends[0]) || !term_is_exact(ends[1]))
    return bound_by_range(terms, term);
  return (Bounds){square_at(terms, term, nearest), term_extreme(terms, TERM_MAX, ends[0], ends[1])};
}

static Bounds bound_by_op(Bounder *bounder, const Term *term) {
  bool exact = term_is_exact(term) && term->first_slot <= bounder->last_known;
  for (int i = 0; i < term->count; i++)
    exact &= term_is_exact(term->operands[i]);
  int64_t bottom;
  if (exact && bounder->bounds_squares && is_like_a_square(bounder->terms, term, &bottom))
    return bound_square(bounder, term, bottom);
  TermOp op = exact ? term->op : TERM_CONST;
  bool is_scaled = op == TERM_MULTIPLY && term_is_const(term->operands[1]),
       is_area = op == TERM_MULTIPLY && term->operands[0]->low >= 0 && term->operands[1]->low >= 0,
       is_picked = op == TERM_PICK && term->operands[0]->last_slot <= bounder->last_known;
  if (op == TERM_EQUAL || op == TERM_LESS)
    return bound_comparison(bounder, term);
  if (op == TERM_NOT || (is_scaled && term->operands[1]->value < 0)) {
    Bounds images = bound_rising(bounder, term);
    return (Bounds){images.high, images.low};
  }
  bool rises = op == TERM_AND || op == TERM_ADD || op == TERM_MIN || op == TERM_MAX || is_scaled ||
               is_area || is_picked;
  return rises ? bound_rising(bounder, term) : bound_by_range(bounder->terms, term);
}

static Bounds bound(Bounder *bounder, Term *term) {
  bounder->steps++;
  if (term->last_slot <= bounder->last_known)
    return (Bounds){term, term};
  if (term->stamp != bounder->terms->stamp) {
    Bounds bounds = bound_by_op(bounder, term);
    bool may_wrap = !term_is_exact(bounds.low) || !term_is_exact(bounds.high);
    bounder->memo[term->id] = may_wrap ? bound_by_range(bounder->terms, term) : bounds;
    term->stamp = bounder->terms->stamp;
  }
  return bounder->memo[term->id];
}

static bool has_square(Terms *terms, Term *term) {
  if (term->stamp == terms->stamp || term->first_slot >= term->last_slot)
    return false;
  term->stamp = terms->stamp;
  bool found = is_like_a_square(terms, term, &(int64_t){0});
  for (int i = 0; i < term->count && !found; i++)
    found = has_square(terms, term->operands[i]);
  return found;
}

// A square is 0 at least until most of it is known, so the growth then goes to the last slots
// first.
TermList *analyse_tests_with_squares(Model *model, TermList rules, int64_t most_growth,
                                     bool *has_squares) {
  Terms *terms = model->terms;
  TermList *tests = NEW_ARRAY(model->arena, TermList, model->slots.count);
  Bounder bounder = {.terms = terms, .memo = NEW_ARRAY(model->arena, Bounds, terms->count)};
  int64_t size_allowed = terms->size + most_growth;
  for (int i = 0; i < rules.count; i++) {
    Term *rule = rules.items[i], *previous = terms->one;
    PUSH(model->arena, tests[rule->last_slot < 0 ? 0 : rule->last_slot], rule);
    TermList slots =
        rule->first_slot < rule->last_slot ? rewrite_slots_of(terms, rule) : (TermList){0};
    slots.count -= slots.count && slots.items[slots.count - 1]->value == rule->last_slot;
    terms->stamp++;
    bounder.bounds_squares = has_squares && slots.count > 1 && has_square(terms, rule);
    for (int j = 0;
         j < slots.count && terms->size < size_allowed && bounder.steps < 8 * most_growth; j++) {
      bounder.last_known =
          (int)slots.items[bounder.bounds_squares ? slots.count - 1 - j : j]->value;
      terms->stamp++;
      Term *may_hold = confine(&bounder, bound(&bounder, rule), 0, 1).high;
      if (may_hold != previous)
        PUSH(model->arena, tests[bounder.last_known], may_hold);
      previous = may_hold;
      if (bounder.bounds_squares)
        *has_squares = true;
    }
  }
  model->confines_bounds |= bounder.has_confined;
  return tests;
}

TermList *analyse_tests(Model *model, TermList rules, int64_t most_growth) {
  return analyse_tests_with_squares(model, rules, most_growth, NULL);
}
