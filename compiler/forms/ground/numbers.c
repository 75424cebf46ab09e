// Grounds numbers, as linear forms or as one choice among values.
#include <stdlib.h>

#include "compiler/forms/ground/grounder.h"

static const Linear NOTHING = {0};
static const Choice ONLY_ZERO = {1, (const Lit[]){LIT_TRUE}, (const int64_t[]){0}};

typedef struct {
  int64_t value;
  Lit lit;
} Case;

typedef LIST(Case) Cases;

static Choice choice_from(Arena *arena, Cases cases) {
  Lit *lits = NEW_ARRAY(arena, Lit, cases.count);
  int64_t *values = NEW_ARRAY(arena, int64_t, cases.count);
  for (int i = 0; i < cases.count; i++) {
    lits[i] = cases.items[i].lit;
    values[i] = cases.items[i].value;
  }
  return cases.count ? (Choice){cases.count, lits, values} : ONLY_ZERO;
}

static void add_case(Grounder *grounder, Cases *cases, Lit lit, int64_t value) {
  if (lit != LIT_FALSE)
    PUSH(grounder->arena, *cases, (Case){value, lit});
}

static Linear linear_from(Grounder *grounder, Cases cases) {
  Linear form = {0};
  PUSH(grounder->arena, form.choices, choice_from(grounder->arena, cases));
  return form;
}

static int compare_cases(const void *first, const void *second) {
  const Case *a = first, *b = second;
  return (a->value > b->value) - (a->value < b->value);
}

// Each value from `low` to `high` once, ascending. There is always some case.
static Cases distinct_cases(Grounder *grounder, Cases cases, int64_t low, int64_t high) {
  Cases distinct = {0};
  if (cases.count)
    qsort(cases.items, (size_t)cases.count, sizeof(Case), compare_cases);
  for (int first = 0, end = 0; first < cases.count; first = end) {
    int64_t value = cases.items[first].value;
    Lits lits = {0};
    for (; end < cases.count && cases.items[end].value == value; end++)
      PUSH(grounder->arena, lits, cases.items[end].lit);
    if (value >= low && value <= high)
      add_case(grounder, &distinct, formula_any(grounder->formula, lits), value);
  }
  if (distinct.count == 0)
    add_case(grounder, &distinct, LIT_TRUE, low);
  return distinct;
}

// Every value and partial sum of a form stays well inside 64 bits.
static bool fits(Grounder *grounder, const Linear *form, double factor) {
  double size = (double)llabs(form->constant);
  for (int c = 0; c < form->choices.count; c++) {
    int64_t most = 0;
    for (int i = 0; i < form->choices.items[c].count; i++)
      most = llabs(form->choices.items[c].values[i]) > most
                 ? llabs(form->choices.items[c].values[i])
                 : most;
    size += (double)most;
  }
  if (size * factor > (double)TERM_LIMIT / 4 || -size * factor > (double)TERM_LIMIT / 4)
    grounder_stuck(grounder, "its numbers are too large");
  return grounder_spend(grounder, form->choices.count);
}

// Adds factor * part to the form, where `when` holds.
static void add_scaled(Grounder *grounder, Linear *form, const Linear *part, int64_t factor,
                       Lit when) {
  if (!fits(grounder, part, (double)factor) || when == LIT_FALSE)
    return;
  if (when == LIT_TRUE &&
      __builtin_add_overflow(form->constant, factor * part->constant, &form->constant))
    grounder_stuck(grounder, "its numbers are too large");
  for (int c = when != LIT_TRUE && part->constant ? -1 : 0; c < part->choices.count; c++) {
    Choice choice = c < 0 ? (Choice){1, ONLY_ZERO.lits, &part->constant} : part->choices.items[c];
    Cases cases = {0};
    add_case(grounder, &cases, lit_not(when), 0);
    for (int i = 0; i < choice.count && (factor != 1 || when != LIT_TRUE); i++)
      add_case(grounder, &cases, formula_and(grounder->formula, when, choice.lits[i]),
               factor * choice.values[i]);
    PUSH(grounder->arena, form->choices,
         cases.count ? choice_from(grounder->arena, cases) : choice);
  }
}

static int compare_literals(const void *first, const void *second) {
  const Choice *a = first, *b = second;
  int order = a->count - b->count;
  for (int i = 0; order == 0 && i < a->count; i++)
    order = a->lits[i] - b->lits[i];
  return order;
}

// An unknown that a sum reads twice becomes one choice, whose bounds are then exact.
static Linear merged(Grounder *grounder, Linear form) {
  if (!fits(grounder, &form, 1) || form.choices.count < 2)
    return grounder->stuck ? NOTHING : form;
  qsort(form.choices.items, (size_t)form.choices.count, sizeof(Choice), compare_literals);
  int kept = 1;
  for (int c = 1; c < form.choices.count; c++) {
    Choice *last = &form.choices.items[kept - 1], next = form.choices.items[c];
    if (compare_literals(last, &next) != 0) {
      form.choices.items[kept++] = next;
      continue;
    }
    int64_t *values = NEW_ARRAY(grounder->arena, int64_t, next.count);
    for (int i = 0; i < next.count; i++)
      values[i] = last->values[i] + next.values[i];
    last->values = values;
  }
  form.choices.count = kept;
  return form;
}

static Linear tabulated(Grounder *grounder, Term *term, const Choice slots[2]) {
  Cases cases = {0};
  for (int a = 0; a < slots[0].count && grounder_spend(grounder, slots[1].count); a++)
    for (int b = 0; b < slots[1].count; b++)
      add_case(grounder, &cases, formula_and(grounder->formula, slots[0].lits[a], slots[1].lits[b]),
               ground_evaluate(grounder, term, a, b));
  return linear_from(grounder, cases);
}

static Linear by_pairs(Grounder *grounder, TermOp op, const Choice *a, const Choice *b) {
  if ((int64_t)a->count * b->count > 4 * MOST_PAIRS)
    grounder_stuck(grounder, "it has too many cases");
  Cases cases = {0};
  for (int i = 0; i < a->count && grounder_spend(grounder, b->count); i++)
    for (int j = 0; j < b->count; j++)
      add_case(grounder, &cases, formula_and(grounder->formula, a->lits[i], b->lits[j]),
               ground_apply(op, a->values[i], b->values[j]));
  return linear_from(grounder, cases);
}

static bool is_compound(Grounder *grounder, Term *term) {
  return ground_linear(grounder, term)->choices.count > 1;
}

// A factor that is a sum is multiplied out.
static Linear product(Grounder *grounder, Term *a, Term *b) {
  if (!term_is_const(b) && !is_compound(grounder, a) && !is_compound(grounder, b))
    return by_pairs(grounder, TERM_MULTIPLY, ground_choice(grounder, a),
                    ground_choice(grounder, b));
  const Linear *x = ground_linear(grounder, a), *y = ground_linear(grounder, b);
  Linear form = {0};
  if (y->constant)
    add_scaled(grounder, &form, x, y->constant, LIT_TRUE);
  for (int c = 0; c < y->choices.count; c++)
    for (int i = 0; i < y->choices.items[c].count && grounder_spend(grounder, 1); i++)
      if (y->choices.items[c].values[i])
        add_scaled(grounder, &form, x, y->choices.items[c].values[i], y->choices.items[c].lits[i]);
  return merged(grounder, form);
}

// The greater of two sums is one of them, and needs no list of their values.
static Linear extreme(Grounder *grounder, Term *term) {
  enum { FEW_VALUES = 256 };
  Term *a = term->operands[0], *b = term->operands[1];
  if (a->high - FEW_VALUES < a->low && b->high - FEW_VALUES < b->low)
    return by_pairs(grounder, term->op, ground_choice(grounder, a), ground_choice(grounder, b));
  Lit first = formula_total_at_least(grounder->formula, ground_difference(grounder, a, b), 0);
  first = term->op == TERM_MAX ? first : lit_not(first);
  Linear form = {0};
  add_scaled(grounder, &form, ground_linear(grounder, a), 1, first);
  add_scaled(grounder, &form, ground_linear(grounder, b), 1, lit_not(first));
  return merged(grounder, form);
}

// A long sum is reduced one part at a time, so that only the remainders are ever listed.
static Linear remainder_of(Grounder *grounder, Term *sum, int64_t modulus) {
  const Linear *form = ground_linear(grounder, sum);
  int64_t start = ground_apply(TERM_MODULO, form->constant, modulus);
  Choice so_far = {1, ONLY_ZERO.lits, &start};
  Linear result = {0};
  for (int c = 0; c < form->choices.count && !grounder->stuck; c++) {
    Choice sums = by_pairs(grounder, TERM_ADD, &so_far, &form->choices.items[c]).choices.items[0];
    Cases cases = {0};
    for (int i = 0; i < sums.count; i++)
      add_case(grounder, &cases, sums.lits[i], ground_apply(TERM_MODULO, sums.values[i], modulus));
    result = linear_from(grounder, distinct_cases(grounder, cases, 0, modulus - 1));
    so_far = result.choices.items[0];
  }
  return result;
}

static Linear divided(Grounder *grounder, Term *term) {
  Term *a = term->operands[0], *b = term->operands[1];
  if (term->op == TERM_MODULO && term_is_const(b) && b->value > 0 && b->value <= MOST_VALUES &&
      is_compound(grounder, a))
    return remainder_of(grounder, a, b->value);
  return by_pairs(grounder, term->op, ground_choice(grounder, a), ground_choice(grounder, b));
}

static Linear picked(Grounder *grounder, Term *term) {
  const Choice *index = ground_choice(grounder, term->operands[0]);
  bool compound = false;
  for (int i = 1; i < term->count; i++)
    compound |= is_compound(grounder, term->operands[i]);
  Linear form = {0};
  Cases cases = {0};
  for (int i = 0; i < index->count && grounder_spend(grounder, 1); i++) {
    Term *option = term->operands[1 + index->values[i]];
    const Choice *choice = compound ? NULL : ground_choice(grounder, option);
    if (compound)
      add_scaled(grounder, &form, ground_linear(grounder, option), 1, index->lits[i]);
    for (int j = 0; choice && j < choice->count; j++)
      add_case(grounder, &cases, formula_and(grounder->formula, index->lits[i], choice->lits[j]),
               choice->values[j]);
  }
  return compound ? merged(grounder, form) : linear_from(grounder, cases);
}

// Several conditions may hold where the term is not reached; the last one then counts.
static Linear which(Grounder *grounder, Term *term) {
  Cases cases = {0};
  Lit later = LIT_FALSE;
  for (int64_t i = term->high; i >= term->low; i--) {
    Lit holds = i > term->low ? ground_truth(grounder, term->operands[i]) : LIT_TRUE;
    add_case(grounder, &cases, formula_and(grounder->formula, holds, lit_not(later)), i);
    later = formula_or(grounder->formula, later, holds);
  }
  return linear_from(grounder, cases);
}

static Linear looked_up(Grounder *grounder, Term *term) {
  const Choice *index = ground_choice(grounder, term->operands[0]);
  Cases cases = {0};
  for (int i = 0; i < index->count && !grounder->stuck; i++)
    add_case(grounder, &cases, index->lits[i], term->table->values[index->values[i]]);
  return linear_from(grounder, cases);
}

static Linear summed(Grounder *grounder, Term *term) {
  Linear form = {0};
  if (ground_count_of_pieces(grounder, term, &form) || ground_component_size(grounder, term, &form))
    return form;
  for (int i = 0; i < term->count; i++)
    add_scaled(grounder, &form, ground_linear(grounder, term->operands[i]), 1, LIT_TRUE);
  return merged(grounder, form);
}

static bool is_condition(TermOp op) {
  return (op >= TERM_NOT && op <= TERM_LESS) || op == TERM_RUNS || op == TERM_NETWORK ||
         op == TERM_JOINED;
}

static Linear linear_by_op(Grounder *grounder, Term *term) {
  Choice slots[2];
  if (term->op == TERM_CONST || term->op == TERM_SLOT)
    return term_is_const(term) ? (Linear){.constant = term->value} : grounder->slots[term->value];
  bool is_linear = term->op == TERM_ADD || is_condition(term->op) ||
                   (term->op == TERM_MULTIPLY && term_is_const(term->operands[1]));
  if (ground_is_narrow(grounder, term, slots) &&
      (slots[1].count == 1 || (!is_linear && slots[0].count * slots[1].count <= MOST_VALUES)))
    return tabulated(grounder, term, slots);
  if (is_condition(term->op)) {
    Lit truth = ground_truth(grounder, term);
    Cases cases = {0};
    add_case(grounder, &cases, lit_not(truth), 0);
    add_case(grounder, &cases, truth, 1);
    return linear_from(grounder, cases);
  }
  switch (term->op) {
  case TERM_ADD: return summed(grounder, term);
  case TERM_MULTIPLY: return product(grounder, term->operands[0], term->operands[1]);
  case TERM_MIN:
  case TERM_MAX: return extreme(grounder, term);
  case TERM_DIVIDE:
  case TERM_MODULO: return divided(grounder, term);
  case TERM_PICK: return picked(grounder, term);
  case TERM_WHICH: return which(grounder, term);
  case TERM_TABLE: return looked_up(grounder, term);
  default: grounder_stuck(grounder, "it has no normal form"); return NOTHING;
  }
}

const Linear *ground_linear(Grounder *grounder, Term *term) {
  TermNote *note = grounder_note(grounder, term);
  if (!term_is_exact(term))
    grounder_stuck(grounder, "its numbers are too large");
  if (!note->form && grounder_spend(grounder, 1)) {
    Linear form = linear_by_op(grounder, term);
    if (fits(grounder, &form, 1))
      note->form = arena_copy(grounder->arena, &form, sizeof form);
  }
  return grounder->stuck ? &NOTHING : note->form;
}

Total ground_total(Grounder *grounder, Term *term) {
  TermNote *note = grounder_note(grounder, term);
  if (note->total)
    return *note->total;
  Total total = formula_total(grounder->formula, *ground_linear(grounder, term));
  if (!grounder->stuck)
    note->total = arena_copy(grounder->arena, &total, sizeof total);
  return total;
}

Total ground_difference(Grounder *grounder, Term *a, Term *b) {
  Linear form = {0};
  add_scaled(grounder, &form, ground_linear(grounder, a), 1, LIT_TRUE);
  add_scaled(grounder, &form, ground_linear(grounder, b), -1, LIT_TRUE);
  return formula_total(grounder->formula, merged(grounder, form));
}

// A long sum has each of its values between two thresholds.
static Cases cases_of_sum(Grounder *grounder, Term *term) {
  Formula *formula = grounder->formula;
  Total total = ground_total(grounder, term);
  int64_t most = formula->sums.items[total.sum].most;
  if (most >= MOST_VALUES)
    grounder_stuck(grounder, "it has too many cases");
  Cases cases = {0};
  for (int64_t i = 0; i <= most && grounder_spend(grounder, 1); i++)
    add_case(grounder, &cases,
             formula_and(formula, formula_at_least(formula, total.sum, i),
                         lit_not(formula_at_least(formula, total.sum, i + 1))),
             total.offset + total.scale * i);
  return cases;
}

static Cases cases_of(Grounder *grounder, Term *term) {
  Linear form = *ground_linear(grounder, term);
  const Choice *parts = form.choices.items;
  int64_t constant = form.constant;
  if (form.choices.count == 2 && parts[0].count * (int64_t)parts[1].count <= MOST_VALUES)
    form = by_pairs(grounder, TERM_ADD, &parts[0], &parts[1]);
  if (form.choices.count > 1)
    return cases_of_sum(grounder, term);
  const Choice *only = form.choices.count ? form.choices.items : &ONLY_ZERO;
  Cases cases = {0};
  for (int i = 0; i < only->count; i++)
    add_case(grounder, &cases, only->lits[i], constant + only->values[i]);
  return cases;
}

// A value outside the term's range is one that no answer gives it.
const Choice *ground_choice(Grounder *grounder, Term *term) {
  TermNote *note = grounder_note(grounder, term);
  if (note->choice)
    return note->choice;
  Cases cases = cases_of(grounder, term);
  if (grounder->stuck)
    return &ONLY_ZERO;
  Choice choice =
      choice_from(grounder->arena, distinct_cases(grounder, cases, term->low, term->high));
  return note->choice = arena_copy(grounder->arena, &choice, sizeof choice);
}
