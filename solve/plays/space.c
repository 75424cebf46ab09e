// A play's space of states, and its starts.
#include "compiler/back/kernel/lower.h"
#include "compiler/middle/model/codec.h"
#include "solve/plays/plays.h"
#include "solve/search/looped.h"

static void expand_in_loops(void *host, const uint64_t *state, States *successors) {
  enum { POSITIONS_BEFORE_UNROLLING = 100000 };
  Search *search = host;
  if (search->model->is_cut_short && search->space.expanded > POSITIONS_BEFORE_UNROLLING)
    budget_stop(search->budget, STOP_NEEDLESS, "the rules are worth unrolling");
  else
    looped_expand(search, state, successors);
}

static void add_start(Search *search, const int64_t *choice) {
  Puzzle *puzzle = search->puzzle;
  EvalMark mark = eval_mark(search->eval);
  World world = puzzle->start_varies ? (World){0} : puzzle->sample;
  world.values = arena_copy(search->eval->arena, puzzle->sample.values,
                            sizeof(Value) * (size_t)puzzle->unknowns.count);
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (puzzle->unknowns.items[i].symbol->kind == SYMBOL_FIND)
      world.values[i] = items_get(puzzle->unknowns.items[i].domain, choice[i]);
  if (!puzzle->start_varies || puzzle_start(puzzle, &world)) {
    uint64_t *state = NEW_ARRAY(search->eval->arena, uint64_t, search->space.words);
    codec_encode(search->model, &world, state);
    if (space_allows(&search->space, state))
      states_add(search->budget, &search->space.starts, state, 1, search->space.words);
  } else {
    eval_heed_fault(search->eval);
  }
  eval_release(search->eval, mark);
}

// Returns false after the last choice of the `find` values.
static bool next_choice(const Puzzle *puzzle, int64_t *choice) {
  for (int i = puzzle->unknowns.count - 1; i >= 0; i--) {
    if (puzzle->unknowns.items[i].symbol->kind == SYMBOL_FIND &&
        ++choice[i] < items_count(puzzle->unknowns.items[i].domain))
      return true;
    choice[i] = 0;
  }
  return false;
}

static void begin_space(Search *search) {
  const Model *model = search->model;
  search->space = (Space){.machine = &search->machine,
                          .budget = search->budget,
                          .words = (size_t)model->words,
                          .bits = (size_t)model->bits,
                          .weights = model->weighs ? (size_t)model->aims.count : 0,
                          .rank_count = model->rank_count,
                          .expand_slowly = model->why_boxed ? expand_in_loops : NULL,
                          .forward = model->forward,
                          .backward = model->backward,
                          .may_fail = model_may_fail(model)};
}

void plays_open_space(Search *search) {
  const Model *model = search->model;
  const Puzzle *puzzle = search->puzzle;
  begin_space(search);
  bool more = search->question->want == WANT_EXPLORE || !term_is_false(model->goal);
  if (!more)
    search_explain(search, "no position that the moves can lead to meets the goal");
  int64_t *choice = NEW_ARRAY(search->arena, int64_t, puzzle->unknowns.count);
  for (; more && !budget_spent(search->budget); more = next_choice(puzzle, choice))
    add_start(search, choice);
}

// The work that the interpreter has done still counts towards going native.
bool plays_lower_again(Search *search) {
  Space old = search->space;
  uint64_t work = search->machine.work;
  search->space.starts = (States){0};
  backend_stop(search);
  plan_lower(search);
  backend_start(search);
  begin_space(search);
  search->space.starts = old.starts;
  search->space.expanded = old.expanded;
  search->machine.work = work > search->machine.warm_at ? work : search->machine.warm_at;
  return !search->budget->stop;
}
