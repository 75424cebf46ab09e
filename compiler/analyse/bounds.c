// What can be said of a term while only the first slots have values.
//
// A term becomes two, its least and greatest value over all ways to fill in the
// rest; for a condition those are "must hold" and "may hold". Where no rule
// below applies they are the ends of the term's range, which is always sound.
#include "compiler/analyse/analyse.h"
#include "compiler/term/rewrite.h"

typedef struct {
  Term *low, *high;
} Bounds;

typedef struct {
  Terms *terms;
  int last_known;
  Bounds *memo; // by term id, under the terms' stamp
  int64_t steps;
} Bounder;

static Bounds bound(Bounder *bounder, Term *term);

// For an op that rises with each operand from `first` on.
static Bounds bound_rising(Bounder *bounder, const Term *term, int first) {
  Term **lows = NEW_ARRAY(bounder->terms->arena, Term *, term->count),
       **highs = NEW_ARRAY(bounder->terms->arena, Term *, term->count);
  for (int i = 0; i < term->count; i++) {
    Bounds part = i < first ? (Bounds){term->operands[i], term->operands[i]}
                            : bound(bounder, term->operands[i]);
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

static Bounds bound_by_op(Bounder *bounder, Term *term) {
  Terms *terms = bounder->terms;
  bool exact = term_is_exact(term) && term->first_slot <= bounder->last_known;
  for (int i = 0; i < term->count; i++)
    exact &= term_is_exact(term->operands[i]);
  TermOp op = exact ? term->op : TERM_CONST;
  bool is_area = op == TERM_MULTIPLY && term->operands[0]->low >= 0 && term->operands[1]->low >= 0;
  if (op == TERM_AND || op == TERM_ADD || op == TERM_MIN || op == TERM_MAX || is_area)
    return bound_rising(bounder, term, 0);
  if (op == TERM_EQUAL || op == TERM_LESS)
    return bound_comparison(bounder, term);
  if (op == TERM_PICK && term->operands[0]->last_slot <= bounder->last_known)
    return bound_rising(bounder, term, 1);
  if (op == TERM_NOT || (op == TERM_MULTIPLY && term_is_const(term->operands[1]))) {
    Bounds images = bound_rising(bounder, term, 0);
    return op == TERM_NOT || term->operands[1]->value < 0 ? (Bounds){images.high, images.low}
                                                          : images;
  }
  return (Bounds){term_const(terms, term->low), term_const(terms, term->high)};
}

static Bounds bound(Bounder *bounder, Term *term) {
  bounder->steps++;
  if (term->last_slot <= bounder->last_known)
    return (Bounds){term, term};
  if (term->stamp != bounder->terms->stamp) {
    bounder->memo[term->id] = bound_by_op(bounder, term);
    term->stamp = bounder->terms->stamp;
  }
  return bounder->memo[term->id];
}

TermList *analyse_tests(Model *model, TermList rules, int64_t most_growth) {
  Terms *terms = model->terms;
  TermList *tests = NEW_ARRAY(model->arena, TermList, model->slots.count);
  Bounder bounder = {.terms = terms, .memo = NEW_ARRAY(model->arena, Bounds, terms->count)};
  int64_t size_allowed = terms->size + most_growth;
  for (int i = 0; i < rules.count; i++) {
    Term *rule = rules.items[i], *previous = terms->one;
    PUSH(model->arena, tests[rule->last_slot < 0 ? 0 : rule->last_slot], rule);
    TermList slots =
        rule->first_slot < rule->last_slot ? rewrite_slots_of(terms, rule) : (TermList){0};
    for (int j = 0; j < slots.count && slots.items[j]->value < rule->last_slot &&
                    terms->size < size_allowed && bounder.steps < 8 * most_growth;
         j++) {
      bounder.last_known = (int)slots.items[j]->value;
      terms->stamp++;
      Term *may_hold = bound(&bounder, rule).high;
      if (may_hold != previous)
        PUSH(model->arena, tests[bounder.last_known], may_hold);
      previous = may_hold;
    }
  }
  return tests;
}
