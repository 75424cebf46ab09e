// The stager's books: its allowance of work, and what must hold for a value to be defined.
#include "compiler/middle/stage/staged.h"

// Past these, unrolling costs more than the evaluator would.
enum {
  MOST_STEPS = 6 << 20,
  MOST_SIZE = 8 << 20,
  STEPS_BETWEEN_POLLS = 1 << 12,
  WORK_BETWEEN_POLLS = 1 << 16,
  SIZE_IN_ALL = 24 << 20
};

Stager *stager_new(Model *model) {
  Puzzle *puzzle = model->puzzle;
  Stager *stager = NEW(model->arena, Stager);
  *stager = (Stager){.model = model,
                     .puzzle = puzzle,
                     .eval = puzzle->eval,
                     .terms = model->terms,
                     .arena = model->arena};
  stager->bindings = NEW_ARRAY(model->arena, StagedBinding, puzzle->question->symbol_count);
  stager->gives_collection = NEW_ARRAY(model->arena, bool, puzzle->question->recalled_count + 1);
  stager->cells = NEW_ARRAY(model->arena, CellCache, model->layout.cell_count);
  stager->exclusions = NEW_ARRAY(model->arena, Term *, model->layout.spots.count);
  stager_restart(stager);
  return stager;
}

// For the grounder a rule that is left to the evaluator is all but lost, so it gets more room.
static int64_t allowance(const Stager *stager, int64_t usual) {
  enum { GROUNDER_FACTOR = 4 };
  static const size_t AMPLE_MEMORY = (size_t)4 << 30;
  return stager->keeps_structure && stager->puzzle->budget->max_bytes >= AMPLE_MEMORY
             ? GROUNDER_FACTOR * usual
             : usual;
}

void stager_restart(Stager *stager) {
  int64_t size = stager->terms->size + allowance(stager, MOST_SIZE),
          in_all = allowance(stager, SIZE_IN_ALL);
  stager->stuck = NULL;
  stager->steps = 0;
  stager->size_at_start = stager->terms->size;
  stager->steps_allowed = allowance(stager, MOST_STEPS);
  stager->size_allowed = size < in_all ? size : in_all;
  stager->path.count = stager->needs.count = 0;
}

const Staged *stager_stuck(Stager *stager, const char *why) {
  if (!stager->stuck)
    stager->stuck = why;
  return NULL;
}

const Staged *stager_undefined(Stager *stager) {
  stager_need(stager, stager->terms->zero);
  return NULL;
}

// Steps that leave terms are not wasted, and the size of those has a limit of its own.
static int64_t steps_earned(const Stager *stager) {
  enum { STEPS_FOR_AN_OPERAND = 16 };
  int64_t earned = STEPS_FOR_AN_OPERAND * (stager->terms->size - stager->size_at_start),
          most = 3 * stager->steps_allowed;
  return !stager->keeps_structure ? 0 : earned < most ? earned : most;
}

bool stager_spend(Stager *stager, int64_t steps) {
  steps = steps < stager->steps_allowed ? steps : 4 * stager->steps_allowed;
  bool polls =
      (stager->steps + steps) / STEPS_BETWEEN_POLLS != stager->steps / STEPS_BETWEEN_POLLS ||
      stager->terms->work - stager->work_at_poll > WORK_BETWEEN_POLLS;
  if (polls)
    stager->work_at_poll = stager->terms->work;
  stager->steps += steps;
  if (stager->steps >= stager->steps_allowed + steps_earned(stager) ||
      stager->terms->size > stager->size_allowed || stager_is_past_work(stager))
    stager_stuck(stager, "it is too large to unroll");
  if (stager->puzzle->budget->stop || (polls && budget_spent(stager->puzzle->budget)))
    stager_stuck(stager, "the budget is spent");
  return !stager->stuck;
}

void stager_need(Stager *stager, Term *condition) {
  enum { DEEPEST = 3000 }; // later passes recurse over terms
  if (term_is_true(condition))
    return;
  Term *need = term_implies(stager->terms, term_all(stager->terms, stager->path), condition);
  if (need->depth > DEEPEST)
    stager_stuck(stager, "it is nested too deeply");
  PUSH(stager->arena, stager->needs, need);
}

Term *stager_take_needs(Stager *stager, int first) {
  int count = stager->needs.count - first;
  stager->needs.count = first;
  return count ? term_all(stager->terms, (TermList){stager->needs.items + first, count, 0})
               : stager->terms->one;
}

Term *stage_guard_since(Stager *stager, int first) {
  int count = stager->path.count - first;
  return count ? term_all(stager->terms, (TermList){stager->path.items + first, count, 0})
               : stager->terms->one;
}
