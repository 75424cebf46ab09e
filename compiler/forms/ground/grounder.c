// The grounder's inputs, and its allowance of work.
#include "compiler/forms/ground/grounder.h"

#include <string.h>

// Past these, a formula costs more than it can save.
enum { MOST_INPUTS = 4 << 20, MOST_FOR_A_RULE = 8 << 20, MOST_IN_ALL = 48 << 20 };
enum { MOST_STEPS = 200 << 20, STEPS_BETWEEN_POLLS = 1 << 14 };

static Lit add_input(Grounder *grounder, int slot, int64_t weight) {
  PUSH(grounder->arena, grounder->meanings, (Meaning){slot, weight});
  return formula_input(grounder->formula);
}

static void add_bit(Grounder *grounder, int slot, int64_t weight) {
  Arena *arena = grounder->arena;
  Lit bit = add_input(grounder, slot, weight);
  PUSH(arena, grounder->slots[slot].choices,
       (Choice){2, arena_copy(arena, (Lit[]){lit_not(bit), bit}, 2 * sizeof(Lit)),
                arena_copy(arena, (int64_t[]){0, weight}, 2 * sizeof(int64_t))});
}

static void add_values(Grounder *grounder, int slot, int size) {
  Lit *lits = NEW_ARRAY(grounder->arena, Lit, size);
  int64_t *values = NEW_ARRAY(grounder->arena, int64_t, size);
  for (int i = 0; i < size; i++)
    lits[i] = add_input(grounder, slot, values[i] = i);
  PUSH(grounder->arena, grounder->slots[slot].choices, (Choice){size, lits, values});
  formula_some(grounder->formula, (Lits){lits, size, 0});
  formula_single(grounder->formula, (Lits){lits, size, 0});
}

static bool add_slot(Grounder *grounder, int slot) {
  const Slot *declared = &grounder->model->slots.items[slot];
  int64_t size = declared->size;
  if (size == 0)
    formula_some(grounder->formula, (Lits){0});
  else if (term_is_const(declared->term))
    grounder->slots[slot].constant = declared->term->value;
  else if (size > TERM_LIMIT / 4)
    return false;
  else if (size > 2 && size <= MOST_VALUES)
    add_values(grounder, slot, (int)size);
  else
    for (int bit = 63 - __builtin_clzll((uint64_t)size - 1); bit >= 0; bit--)
      add_bit(grounder, slot, (int64_t)1 << bit);
  return grounder->formula->inputs <= MOST_INPUTS && grounder_spend(grounder, 16);
}

Grounder *grounder_new(const Model *model) {
  Grounder *grounder = NEW(model->arena, Grounder);
  *grounder = (Grounder){.model = model,
                         .arena = model->arena,
                         .budget = model->puzzle->budget,
                         .formula = formula_new(model->arena),
                         .slots = NEW_ARRAY(model->arena, Linear, model->slots.count),
                         .size_allowed = MOST_IN_ALL};
  PUSH(grounder->arena, grounder->meanings, (Meaning){0});
  for (int slot = 0; slot < model->slots.count; slot++)
    if (!add_slot(grounder, slot))
      return NULL;
  Formula *formula = grounder->formula;
  for (int slot = 0; slot < model->slots.count; slot++)
    if (grounder->slots[slot].choices.count > 1) {
      Total value = formula_total(formula, grounder->slots[slot]);
      Lit beyond = formula_total_at_least(formula, value, model->slots.items[slot].size);
      formula_require(formula, LITS(lit_not(beyond)));
    }
  return grounder;
}

Lit grounder_value_literal(const Grounder *grounder, int slot, int64_t value) {
  const Linear *form = &grounder->slots[slot];
  if (form->choices.count == 0)
    return value == form->constant ? LIT_TRUE : LIT_FALSE;
  return form->choices.count == 1 ? form->choices.items[0].lits[value] : NO_LIT;
}

void grounder_stuck(Grounder *grounder, const char *why) {
  if (!grounder->stuck)
    grounder->stuck = why;
}

bool grounder_spend(Grounder *grounder, int64_t steps) {
  int64_t before = grounder->steps;
  grounder->steps += steps;
  if (grounder->steps > MOST_STEPS || grounder->formula->size > grounder->size_allowed)
    grounder_stuck(grounder, "it is too large to ground");
  if (before / STEPS_BETWEEN_POLLS != grounder->steps / STEPS_BETWEEN_POLLS)
    budget_spent(grounder->budget);
  if (grounder->budget->stop)
    grounder_stuck(grounder, "the budget is spent");
  return !grounder->stuck;
}

// Grounding makes no term, so a note does not move while it is in use.
void grounder_make_notes(Grounder *grounder) {
  int count = grounder->model->terms->count;
  if (count > grounder->notes.count) {
    int room = grounder->notes.count ? 2 * count : count;
    TermNote *notes = NEW_ARRAY(grounder->arena, TermNote, room);
    if (grounder->notes.count)
      memcpy(notes, grounder->notes.items, sizeof(TermNote) * (size_t)grounder->notes.count);
    grounder->notes.items = notes;
    grounder->notes.count = room;
  }
  int64_t allowed = grounder->formula->size + MOST_FOR_A_RULE;
  grounder->size_allowed = allowed < MOST_IN_ALL ? allowed : MOST_IN_ALL;
  grounder->stuck = NULL;
}

bool grounder_literal(Grounder *grounder, Term *condition, Lit *lit) {
  grounder_make_notes(grounder);
  *lit = ground_truth(grounder, condition);
  return !grounder->stuck;
}

bool grounder_total(Grounder *grounder, Term *number, Total *total) {
  grounder_make_notes(grounder);
  *total = ground_total(grounder, number);
  return !grounder->stuck;
}
