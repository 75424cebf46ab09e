#include "solve/prepared.h"

#include <assert.h>

#include "base/activity.h"
#include "compiler/middle/stage/routes/edges.h"
#include "solve/arrangements/planner.h"
#include "solve/solve.h"

typedef enum { UNPREPARED, GROUNDED, NO_FORMULA } Readiness;

struct Prepared {
  Puzzle *puzzle;
  Readiness readiness;
  SolveOptions options; // that it was prepared under

  // These last until it is prepared anew.
  Arena arena;
  Puzzle copy; // in that arena
  Search search;
  Planner planner;
  FormulaTask task;
  bool has_task;
};

Prepared *prepared_new(Puzzle *puzzle) {
  Prepared *prepared = NEW(puzzle->arena, Prepared);
  prepared->puzzle = puzzle;
  return prepared;
}

void prepared_free(Prepared *prepared) {
  if (prepared->has_task)
    formula_task_close(&prepared->task);
  if (prepared->search.puzzle)
    search_free(&prepared->search);
  arena_free(&prepared->arena);
  *prepared = (Prepared){.puzzle = prepared->puzzle};
}

static bool is_one_task(const Question *question, EngineId forced) {
  return !question->is_play && (!forced || engine_type(forced)->form == FORM_FORMULA) &&
         (!question->objective ||
          (question->want == WANT_ONE && node_count(question->objective->value) == 1));
}

// Givens break the symmetries of the rules, so the task has none.
static bool make_task(Planner *planner, FormulaTask *task) {
  const Search *search = planner->search;
  const Question *question = search->question;
  if (question->objective)
    return planner_aim(planner, 0, task) == PLAN_DONE;
  bool counts = question->want == WANT_COUNT && !question->count_by && search->classes.is_listed &&
                search->classes.group.count <= 1 && planner_may_count_blindly(planner);
  *task = (FormulaTask){.task.goal = counts ? GOAL_COUNT : GOAL_VISIT,
                        .problem = planner_ground(planner)};
  return task->problem;
}

// The routes have engines of their own for rules that would be mere filters here.
static bool ground(Prepared *prepared, const SolveOptions *options) {
  Puzzle *puzzle = &prepared->copy;
  *puzzle = *prepared->puzzle;
  prepared->arena.budget = puzzle->budget;
  puzzle->arena = &prepared->arena;
  RouteView *view = puzzle->routes.count ? edge_view_new(puzzle) : NULL;
  if (puzzle->routes.count && !view)
    return false;
  prepared->search = search_new(puzzle, options);
  prepared->planner = planner_new(&prepared->search, view);
  FormulaTask *task = &prepared->task;
  if (puzzle->budget->stop || !make_task(&prepared->planner, task) ||
      (view && task->problem->filters.count && !options->engine))
    return false;
  task->has_givens = prepared->has_task = true;
  prepared->planner.judge.seeks_best = puzzle->question->objective;
  return planner_open(&prepared->planner, task) == PLAN_DONE;
}

static void prepare(Prepared *prepared, const SolveOptions *options) {
  const Puzzle *puzzle = prepared->puzzle;
  prepared_free(prepared);
  bool is_grounded = is_one_task(puzzle->question, options->engine) && ground(prepared, options);
  if (!is_grounded)
    prepared_free(prepared);
  prepared->readiness = is_grounded ? GROUNDED : puzzle->budget->stop ? UNPREPARED : NO_FORMULA;
  prepared->options = *options;
}

typedef enum { GIVENS_ASSUMED, GIVENS_IMPOSSIBLE, GIVENS_NEED_GATES } Assumption;

// An unknown with many values is kept as bits, and no one literal says that it lacks a value.
static Assumption assume(FormulaTask *task, Given given) {
  const Model *model = task->problem->model;
  Value domain = model->puzzle->unknowns.items[given.unknown].domain;
  int64_t place = items_find(domain, given.value);
  if (place < 0 || items_count(domain) == 1)
    return given.holds == (place >= 0) ? GIVENS_ASSUMED : GIVENS_IMPOSSIBLE;
  const Linear *form = &task->problem->grounder->slots[model->unknown_slots[given.unknown]];
  if (form->choices.count > 1 && !given.holds)
    return GIVENS_NEED_GATES;
  for (const Choice *choice = form->choices.items;
       choice < form->choices.items + form->choices.count; choice++) {
    Lit lit = choice->lits[form->choices.count > 1 ? (place & choice->values[1]) != 0 : place];
    assert(formula_is_input(task->problem->formula, lit));
    PUSH(model->arena, task->givens, given.holds ? lit : lit_not(lit));
  }
  return GIVENS_ASSUMED;
}

static Assumption assume_all(FormulaTask *task, Givens givens) {
  Assumption outcome = GIVENS_ASSUMED;
  task->givens.count = 0;
  for (int i = 0; i < givens.count && outcome == GIVENS_ASSUMED; i++)
    outcome = assume(task, givens.items[i]);
  return outcome;
}

static void run_task(Prepared *prepared) {
  Judge *judge = &prepared->planner.judge;
  judge->best = UNDEFINED;
  if (!formula_task_run(&prepared->task))
    return;
  if (prepared->task.task.goal == GOAL_COUNT)
    tally_add_distinct(judge->search, UNDEFINED, prepared->task.count);
  if (judge->seeks_best)
    collector_set_optimum(judge->search, judge->best);
}

static Result solve_narrowed(const Puzzle *puzzle, const SolveOptions *options, Arena *arena) {
  Puzzle *narrow = arena_copy(arena, puzzle, sizeof *puzzle);
  narrow->arena = arena;
  narrow->unknowns.items =
      arena_copy(arena, puzzle->unknowns.items, sizeof(Unknown) * (size_t)puzzle->unknowns.count);
  for (int i = 0; i < options->givens.count; i++) {
    Given given = options->givens.items[i];
    Value *domain = &narrow->unknowns.items[given.unknown].domain,
          single = set_single(arena, given.value);
    if (given.holds)
      *domain = set_filter(arena, single, *domain, true);
    else if (items_count(*domain) > MAX_ITEMS)
      budget_stop(puzzle->budget, STOP_TOO_LARGE, "a domain is too large to lose a value");
    else
      *domain = set_filter(arena, *domain, single, false);
  }
  return solve(narrow, options);
}

Result prepared_solve(Prepared *prepared, const SolveOptions *options, Arena *arena) {
  Budget *budget = prepared->puzzle->budget;
  assert(!options->split && !options->batch);
  activity_begin(budget, SEARCHING, (Span){0});
  bool is_first = prepared->readiness == UNPREPARED ||
                  prepared->options.engine != options->engine ||
                  prepared->options.backend != options->backend ||
                  prepared->options.skipped != options->skipped;
  if (is_first)
    prepare(prepared, options);
  Assumption assumption = prepared->readiness == GROUNDED
                              ? assume_all(&prepared->task, options->givens)
                              : GIVENS_NEED_GATES;
  if (assumption == GIVENS_NEED_GATES)
    return solve_narrowed(prepared->puzzle, options, arena);
  Search *search = &prepared->search;
  Strings explanation = is_first ? search->explanation : (Strings){0};
  search_restart(search, options, arena);
  search->explanation = explanation;
  if (!is_first)
    search_explain(search, "the formula and the engines are those of an earlier run");
  if (assumption == GIVENS_ASSUMED)
    run_task(prepared);
  prepared->readiness = budget->stop ? UNPREPARED : GROUNDED;
  return collector_finish(search);
}
