// The planner for arrangements: breaks a question into tasks.
//
// Each objective is made best in turn and then fixed by a rule, so that the answers which remain
// are counted or listed like any others. Each task stages and grounds its problem afresh, since
// a fixed value often lets much more be derived.
#include "solve/arrangements/planner.h"
#include "compiler/forms/formula/derive.h"
#include "solve/arrangements/arrangements.h"
#include "solve/arrangements/slots.h"
#include "solve/search/looped.h"
#include "solve/search/usage.h"
#include "solve/split/split.h"

static void explain_problem(Planner *planner, const Problem *problem, Derived derived) {
  Search *search = planner->search;
  const Formula *formula = problem->formula;
  int constraints = 0, items = 0, sites = problem->model->sites.count;
  for (int i = 0; i < formula->constraints.count; i++) {
    constraints += formula->constraints.items[i].some || formula->constraints.items[i].single;
    items += formula->constraints.items[i].some && formula->constraints.items[i].single;
  }
  search_explain(search,
                 "the rules ground to %d options and %d constraints, of which %d say 'exactly "
                 "one'; there are %d networks",
                 formula->inputs, constraints, items, formula->networks.count);
  if (formula_has_structures(formula))
    search_explain(search, "propagators take %d lines of runs, and the regions of %d graphs",
                   formula->lines.count, formula->regions.count);
  if (derived.cliques || derived.items)
    search_explain(search, "derived: %d sets with at most one option, and %d with exactly one",
                   derived.cliques, derived.items);
  if (problem->filters.count > sites)
    search_explain(search, "%d rules have no normal form, so the kernel tests them",
                   problem->filters.count);
  looped_explain_sites(search, problem->model);
}

Arrangement planner_arrangement(const Search *search, RouteView *view) {
  Arrangement arrangement = arrangement_new(search->puzzle);
  arrangement.view = view;
  arrangement.omits_implied = !search_uses(search, OPTIMISE_IMPLIED);
  arrangement.bounds_components = search_uses(search, OPTIMISE_COMPONENT_BOUNDS);
  arrangement.lists_exceptions = search_uses(search, OPTIMISE_EXCEPTIONS);
  return arrangement;
}

Planner planner_new(Search *search, RouteView *view) {
  return (Planner){planner_arrangement(search, view), search, .judge.search = search};
}

void subplanner_open(Subplanner *part, const Planner *whole) {
  *part = (Subplanner){*whole,
                       {.budget = whole->search->budget},
                       *whole->arrangement.puzzle,
                       eval_mark(whole->search->eval)};
  part->puzzle.arena = &part->arena;
  part->planner.arrangement.puzzle = &part->puzzle;
}

void subplanner_close(Subplanner *part) {
  Search *search = part->planner.search;
  backend_stop(search);
  search->model = NULL;
  search->kernel = NULL;
  eval_release(search->eval, part->mark);
  arena_free(&part->arena);
}

Step planner_open(Planner *planner, FormulaTask *task) {
  Search *search = task->task.search = planner->search;
  Problem *problem = task->problem;
  Derived derived =
      search_uses(search, OPTIMISE_CLIQUES) ? derive_cliques(problem->formula) : (Derived){0};
  if (!planner->has_explained)
    explain_problem(planner, problem, derived);
  if (!planner->has_explained && task->generators.count > 1)
    search_explain(search, "%d symmetries of the rules cut the search", task->generators.count);
  planner->has_explained = true;
  task->judge = &planner->judge;
  task->portfolio.work_left = planner->work_left;
  bool has_started = filters_start(search, problem), suits = formula_task_open(task);
  return !has_started ? PLAN_GIVEN_UP : suits ? PLAN_DONE : PLAN_REFUSED;
}

Step planner_run(Planner *planner, FormulaTask *task, mpz_t count) {
  Step step = planner_open(planner, task);
  if (step == PLAN_DONE && !formula_task_run(task))
    step = PLAN_GIVEN_UP;
  if (count)
    mpz_set(count, task->count);
  formula_task_close(task);
  return step;
}

bool planner_ground_staged(Planner *planner, Problem *problem) {
  if (!problem || !problem_ground(problem))
    return false;
  if (search_uses(planner->search, OPTIMISE_CLIQUES))
    derive_shorter_clauses(problem->formula);
  // The routes have engines of their own for rules that would be mere filters here.
  return !planner->arrangement.view || !planner->search->owner || problem->filters.count == 0;
}

Problem *planner_ground(Planner *planner) {
  Problem *problem = planner->unused;
  planner->unused = NULL;
  if (problem)
    return problem;
  problem = problem_stage(&planner->arrangement, planner->focus);
  return planner_ground_staged(planner, problem) ? problem : NULL;
}

Problem *planner_ground_with_structures(Planner *planner) {
  Problem *problem = problem_stage(&planner->arrangement, planner->focus);
  if (problem)
    problem->keeps_structures = true;
  return planner_ground_staged(planner, problem) ? problem : NULL;
}

// One answer of each class is enough, unless the evaluator can tell more of them than the formula.
Step planner_visit(Planner *planner, Problem *problem, uint64_t most) {
  const Question *question = planner->search->question;
  FormulaTask task = {.problem = problem ? problem : planner_ground(planner), .most_taken = most};
  if (!task.problem)
    return PLAN_TOO_LARGE;
  bool is_plain = !question->answer && !question->count_by && planner_has_fixed_score(planner);
  if (is_plain && question->want == WANT_ONE)
    symmetries_allow_search(planner->search, task.problem);
  else if (is_plain && (!planner->search->classes.is_listed || burnside_suits(planner->search)))
    task.has_breakers = symmetries_break_classes(planner->search, task.problem);
  else if (is_plain)
    task.generators = symmetries_of_classes(planner->search, task.problem);
  return planner_run(planner, &task, NULL);
}

// Workers pass on a best as its answer, which only a question for one answer keeps. A shard's best
// is not the whole's, so no later objective can build on it.
static bool may_split_aim(const Planner *planner, int aim) {
  const Search *search = planner->search;
  bool is_last = aim + 1 == node_count(search->question->objective->value);
  return split_is_wanted(search) && search->question->want == WANT_ONE && !search->owner &&
         (is_last || !split_is_shard(search));
}

Step planner_aim(Planner *planner, int aim, FormulaTask *task) {
  Problem *problem = problem_stage(&planner->arrangement, planner->focus);
  if (!problem)
    return PLAN_TOO_LARGE;
  Term *term = problem_stage_aim(problem, aim);
  if (!term || term->calls)
    return PLAN_UNFIT;
  // The judge rejects an answer that leaves something undefined, and a symmetry must respect that.
  *task = (FormulaTask){.task.goal = GOAL_BEST, .problem = problem, .aim = {.number = aim, term}};
  task->aim.is_whole = problem_stage_definedness(problem) && !planner->arrangement.view;
  if (!planner_ground_staged(planner, problem))
    return PLAN_TOO_LARGE;
  if (!grounder_total(problem->grounder, term, &task->aim.total))
    return PLAN_UNFIT;
  problem->formula->objective = task->aim.total.sum;
  return PLAN_DONE;
}

static Step improve(Planner *planner, int aim) {
  FormulaTask task;
  Step step = planner_aim(planner, aim, &task);
  if (step != PLAN_DONE)
    return step;
  if (may_split_aim(planner, aim))
    task.task.name = text_format(planner->search->arena, "objective %d", aim + 1);
  task.task.search = planner->search;
  task.aim.floor = INT64_MIN;
  formula_task_raise_floor(&task, formula_task_least_aim(&task));
  if (task.aim.is_whole)
    task.generators = symmetries_find(planner->search, task.problem);
  step = planner_run(planner, &task, NULL);
  return step == PLAN_REFUSED ? PLAN_UNFIT : step;
}

// Objectives that have no normal form are left to the evaluator, on every answer that remains.
static Step find_optimum(Planner *planner) {
  Search *search = planner->search;
  Judge *judge = &planner->judge;
  Step step = PLAN_DONE;
  judge->seeks_best = true;
  while (planner->focus.fixed < node_count(search->question->objective->value) &&
         (step = improve(planner, planner->focus.fixed)) == PLAN_DONE && value_defined(judge->best))
    planner->focus = (Focus){.score = judge->best, .fixed = planner->focus.fixed + 1};
  if (step == PLAN_UNFIT)
    step = planner_visit(planner, NULL, 0);
  judge->seeks_best = false;
  if (step == PLAN_DONE)
    collector_set_optimum(search, judge->best);
  return step;
}

static Step answer(Planner *planner) {
  Search *search = planner->search;
  const Question *question = search->question;
  if (question->objective) {
    Step step = find_optimum(planner);
    if (step != PLAN_DONE || question->want == WANT_ONE || !value_defined(planner->judge.best))
      return step;
  }
  if (question->want == WANT_LIST)
    search_go_alone(search);
  Step step = question->objective ? PLAN_UNFIT : planner_try_propagators(planner);
  return step == PLAN_UNFIT ? planner_take_answers(planner) : step;
}

static void forget(Search *search) {
  collector_restart(search);
  collector_set_optimum(search, UNDEFINED);
}

// A search within an allowance of work only checks another, so its clash would not be shown.
static void conclude(Planner *planner) {
  Search *search = planner->search;
  const Usage *usage = search->options->usage;
  if (collector_conclude(search) == STATUS_UNSOLVABLE && !tally_divisor(search) &&
      !(usage && usage->most_work))
    clash_find(search, &planner->arrangement);
}

static bool asks_for_slots(const Search *search) {
  return search->options->engine ? engine_type(search->options->engine)->form == FORM_SLOTS
                                 : !search_uses(search, OPTIMISE_UNROLLING);
}

bool arrangements_solve_with(Search *search, RouteView *view) {
  Planner planner = planner_new(search, view);
  collector_restart(search);
  if (answer(&planner) != PLAN_DONE && !search->budget->stop) {
    forget(search);
    return false;
  }
  search_go_alone(search);
  conclude(&planner);
  return true;
}

void arrangements_solve(Search *search) {
  Planner planner = planner_new(search, NULL);
  if (search->budget->stop)
    return;
  Step step = asks_for_slots(search)                ? PLAN_TOO_LARGE
              : portfolio_answer_from_batch(search) ? PLAN_DONE
                                                    : answer(&planner);
  if (search->budget->stop)
    return;
  if (step == PLAN_TOO_LARGE && (!search->options->engine || asks_for_slots(search))) {
    forget(search);
    slots_solve(search, &planner.arrangement);
  } else if (step != PLAN_DONE) {
    collector_refuse_engine(search);
  }
  conclude(&planner);
}

// With no filter there is nothing to compile, and the model is shown with all its rules.
bool arrangements_compile(Search *search) {
  static const bool is_constant[] = {true};
  static const uint64_t constants[] = {0};
  static const Kernel NO_KERNEL = {
      .register_count = 1, .is_constant = is_constant, .constants = constants};
  Planner planner = planner_new(search, NULL);
  Problem *problem =
      asks_for_slots(search) || search->budget->stop ? NULL : planner_ground(&planner);
  if (!problem)
    return !search->budget->stop && slots_compile(search, &planner.arrangement);
  problem_name_slots(problem);
  if (problem->filters.count)
    filters_lower(search, problem);
  else
    search->kernel = &NO_KERNEL;
  search->model = problem->model;
  problem->model->rules = (TermList){0};
  for (int i = 0; i < problem->book.rules.count; i++)
    PUSH(search->arena, problem->model->rules, problem->book.rules.items[i].term);
  return !budget_spent(search->budget);
}
