// The planner for arrangements: breaks a question into contests.
//
// Each objective is made best in turn and then fixed by a rule, so that the answers which remain
// are counted or listed like any others. Each contest stages and grounds its problem afresh, since
// a fixed value often lets much more be derived.
#include <inttypes.h>

#include "compiler/ground/derive.h"
#include "compiler/solve/arrangements/arrangements.h"
#include "compiler/solve/arrangements/contest.h"
#include "compiler/split/split.h"
#include "compiler/value/print.h"

typedef struct {
  Venue venue;
  Search *search;
  Focus focus;
  Judge judge;
  uint64_t *work_left;
  bool has_explained;
} Planner;

typedef enum {
  PLAN_DONE,
  PLAN_UNFIT, // the step cannot be done this way, and nothing has come of it
  PLAN_GIVEN_UP,
  PLAN_REFUSED,
  PLAN_TOO_LARGE, // to ground
} Step;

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
  if (derived.cliques || derived.items)
    search_explain(search, "derived: %d sets with at most one option, and %d with exactly one",
                   derived.cliques, derived.items);
  if (problem->filters.count > sites)
    search_explain(search, "slow: %d rules have no normal form, and filter the answers",
                   problem->filters.count);
  explain_sites(search, problem->model);
}

// Symmetries must have been looked for by now.
static Step run(Planner *planner, Contest *contest, Count *count) {
  Problem *problem = contest->problem;
  Derived derived = search_uses(planner->search, OPTIMISE_CLIQUES)
                        ? derive_cliques(problem->formula)
                        : (Derived){0};
  if (!planner->has_explained)
    explain_problem(planner, problem, derived);
  if (!planner->has_explained && contest->generators.count > 1)
    search_explain(planner->search, "%d symmetries of the rules cut the search",
                   contest->generators.count);
  planner->has_explained = true;
  contest->judge = &planner->judge;
  contest->work_left = planner->work_left;
  contest->ceiling = INT64_MAX;
  if (contest->goal == GOAL_IMPROVE && value_defined(planner->judge.best))
    contest_lower_ceiling(contest, planner->judge.best);
  ContestResult result =
      problem_start_filters(problem) ? contest_run(contest, count) : CONTEST_GIVEN_UP;
  return result == CONTEST_FINISHED  ? PLAN_DONE
         : result == CONTEST_REFUSED ? PLAN_REFUSED
                                     : PLAN_GIVEN_UP;
}

static bool ground(Planner *planner, Problem *problem) {
  if (!problem || !problem_ground(problem, false))
    return false;
  if (search_uses(planner->search, OPTIMISE_CLIQUES))
    derive_shorter_clauses(problem->formula);
  // The routes have engines of their own for rules that would be mere filters here.
  return !planner->venue.view || !planner->work_left || problem->filters.count == 0;
}

static Problem *grounded(Planner *planner) {
  Problem *problem = problem_stage(&planner->venue, planner->focus);
  return ground(planner, problem) ? problem : NULL;
}

static bool is_score_fixed(const Planner *planner) {
  const Stmt *objective = planner->search->question->objective;
  return planner->focus.fixed == (objective ? node_count(objective->value) : 0);
}

// One answer of each class is enough, unless the evaluator can tell more of them than the formula.
static Step visit(Planner *planner, Problem *problem, uint64_t most) {
  const Question *question = planner->search->question;
  Contest contest = {.problem = problem ? problem : grounded(planner), .most_taken = most};
  if (!contest.problem)
    return PLAN_TOO_LARGE;
  if (question->want != WANT_ONE && !question->answer && !question->count_by &&
      is_score_fixed(planner))
    contest.generators = symmetries_of_classes(contest.problem);
  return run(planner, &contest, NULL);
}

static void note_bound(Planner *planner, const Contest *contest) {
  Search *search = planner->search;
  Values bound = {0};
  PUSH(search->arena, bound, value_int(contest_least_aim(contest)));
  if (node_count(search->question->objective->value) == 1)
    search->result.bound = tally_orient(search, list_from(search->arena, bound));
}

// Workers pass on a best as its answer, which only a question for one answer keeps. A shard's best
// is not the whole's, so no later objective can build on it.
static bool may_split_aim(const Planner *planner, int aim) {
  const Search *search = planner->search;
  bool is_last = aim + 1 == node_count(search->question->objective->value);
  return split_is_wanted(search) && search->question->want == WANT_ONE && !planner->work_left &&
         (is_last || !split_is_shard(search));
}

static Step improve(Planner *planner, int aim) {
  Problem *problem = problem_stage(&planner->venue, planner->focus);
  Term *term = problem ? problem_stage_aim(problem, aim) : NULL;
  if (problem && (!term || term->calls))
    return PLAN_UNFIT;
  // The judge rejects an answer that leaves something undefined, and a symmetry must respect that.
  bool is_all_in_formula = problem && problem_stage_definedness(problem);
  Contest contest = {.problem = problem, .goal = GOAL_IMPROVE, .aim_number = aim};
  if (may_split_aim(planner, aim))
    contest.split_name = text_format(planner->search->arena, "objective %d", aim + 1);
  if (!ground(planner, problem))
    return PLAN_TOO_LARGE;
  if (!grounder_total(problem->grounder, term, &contest.aim))
    return PLAN_UNFIT;
  problem->formula->objective = contest.aim.sum;
  if (is_all_in_formula)
    contest.generators = symmetries_find(problem);
  Step step = run(planner, &contest, NULL);
  if (step == PLAN_GIVEN_UP)
    note_bound(planner, &contest);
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
    step = visit(planner, NULL, 0);
  judge->seeks_best = false;
  if (step == PLAN_DONE) {
    search->result.optimum = judge->best;
    search->result.best = UNDEFINED;
  }
  return step;
}

// Whether each assignment is one answer, but for the maps of `up to`.
static bool may_count_blindly(const Planner *planner) {
  const Question *question = planner->search->question;
  const Venue *venue = &planner->venue;
  bool classes_are_known =
      !venue->is_window ||
      (value_defined(venue->origin) ? planner->search->classes.group.count == 1 : !question->up_to);
  return !question->answer && !venue->view && classes_are_known && is_score_fixed(planner);
}

// Counts with no help from the evaluator. Leaves the problem as it was if it is unfit for that.
static Step count_blindly(Planner *planner, Contest *contest, Count *count) {
  Search *search = planner->search;
  Value value = planner->focus.value;
  contest->goal = GOAL_COUNT;
  if (split_is_wanted(search))
    contest->split_name = value_defined(value) ? print_key(search->arena, value) : "answers";
  if (search->classes.group.count > 1) {
    contest->generators = contest->group = symmetries_of_classes(contest->problem);
    if (contest->group.count < search->classes.group.count)
      return PLAN_UNFIT;
  } else if (!contest->precedes_list) {
    contest->generators = symmetries_find(contest->problem);
  }
  return run(planner, contest, count);
}

// A list cannot be begun again, so a count that shows nothing finds the engine to split it by.
static Step count_all(Planner *planner) {
  bool lists = planner->search->question->want == WANT_LIST;
  Contest contest = {.problem = grounded(planner), .precedes_list = lists};
  Count count = {0};
  mpz_init(count.amount);
  Step step = contest.problem ? count_blindly(planner, &contest, &count) : PLAN_TOO_LARGE;
  bool is_unlisted = lists && (step == PLAN_DONE || step == PLAN_REFUSED) && !contest.is_split;
  if (step == PLAN_DONE && !is_unlisted)
    tallies_add(&planner->search->tally.counts, 0, count.amount);
  mpz_clear(count.amount);
  if (is_unlisted)
    return visit(planner, NULL, 0);
  return step == PLAN_UNFIT ? visit(planner, contest.problem, 0) : step;
}

// The values that `count by` may have; undefined if they are many, or it has no normal form.
static Value values_counted_by(Planner *planner, Problem *problem) {
  enum { MOST = 512 };
  Term *defined;
  const Staged *value =
      rulebook_stage(&problem->book, planner->search->question->count_by->value, &defined);
  const Staged *choice =
      value && !defined->calls ? staged_as_choice(problem->book.stager, value) : NULL;
  Total total;
  if (!choice || staged_is_const(choice) || items_count(choice->value) > MOST ||
      !grounder_total(problem->grounder, choice->terms[0], &total) ||
      !grounder_total(problem->grounder, defined, &total))
    return UNDEFINED;
  Values values = {0};
  for (int64_t i = choice->terms[0]->low; i <= choice->terms[0]->high; i++)
    PUSH(planner->search->arena, values, items_get(choice->value, i));
  return set_from(planner->search->arena, values);
}

// The planner is a copy. The values may be many, so each has memory of its own.
static Step count_one_value(Planner planner, Value value, Count *count) {
  Search *search = planner.search;
  Arena arena = {.budget = search->budget};
  Puzzle puzzle = *planner.venue.puzzle;
  EvalMark mark = eval_mark(search->eval);
  puzzle.arena = &arena;
  planner.venue.puzzle = &puzzle;
  planner.focus.value = value;
  Contest contest = {.problem = grounded(&planner)};
  Step step = contest.problem ? count_blindly(&planner, &contest, count) : PLAN_UNFIT;
  backend_stop(search);
  search->model = NULL;
  search->kernel = NULL;
  eval_release(search->eval, mark);
  arena_free(&arena);
  return step;
}

// Once any value is shared among shards, the first shard alone keeps those that each counted whole.
static void tally_value(Search *search, Value value, Count *count) {
  uint64_t divisor = search->tally.divisor;
  if (divisor)
    mpz_mul_ui(count->amount, count->amount,
               count->divisor ? divisor / count->divisor : divisor * split_is_first_shard(search));
  EvalMark mark = eval_mark(search->eval);
  tally_add_distinct(search, value, count->amount);
  eval_release(search->eval, mark);
}

static Step count_each_value(Planner *planner, Value values) {
  Search *search = planner->search;
  int explained = search->result.explanation.count, begun = 0;
  Step step = PLAN_DONE;
  Count *counts = NEW_ARRAY(search->arena, Count, items_count(values));
  for (; begun < items_count(values) && step == PLAN_DONE; begun++) {
    mpz_init(counts[begun].amount);
    step = count_one_value(*planner, items_get(values, begun), &counts[begun]);
    if (begun == 0)
      explained = search->result.explanation.count;
    search->result.explanation.count = explained;
  }
  for (int i = 0; i < begun; i++) {
    tally_value(search, items_get(values, i), &counts[i]);
    mpz_clear(counts[i].amount);
  }
  search_explain(search, "each of %" PRId64 " values was counted apart, the first as above",
                 items_count(values));
  return step;
}

// Whether this run has done only one shard's share of some search.
static bool is_a_share(const Search *search) { return search->tally.divisor != 0; }

// Few answers are best visited. Many are counted value by value, which makes no world.
static Step count_by_value(Planner *planner) {
  enum { FEW_ANSWERS = 2000 };
  Search *search = planner->search;
  Problem *problem = grounded(planner);
  Value values = problem ? values_counted_by(planner, problem) : UNDEFINED;
  if (!value_defined(values))
    return visit(planner, problem, 0);
  Step step = visit(planner, problem, FEW_ANSWERS);
  if (step != PLAN_REFUSED && (step != PLAN_GIVEN_UP || search->budget->stop_reason))
    return step;
  judge_restart(search);
  if ((step = count_each_value(planner, values)) != PLAN_UNFIT)
    return step;
  // The shards' results will be added up, so only one may find the answers again.
  bool is_spare = is_a_share(search) && !split_is_first_shard(search);
  judge_restart(search);
  search->tally.divisor = is_spare;
  return is_spare ? PLAN_DONE : visit(planner, NULL, 0);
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
    planner->work_left = NULL;
  bool shares_list = question->want == WANT_LIST && !question->count_by && split_is_eager(search);
  if ((question->want != WANT_COUNT && !shares_list) || !may_count_blindly(planner))
    return visit(planner, NULL, 0);
  if (!question->count_by)
    return count_all(planner);
  return search_uses(search, OPTIMISE_COUNT_BY_VALUE) ? count_by_value(planner)
                                                      : visit(planner, NULL, 0);
}

static void forget(Search *search) {
  judge_restart(search);
  search->result.optimum = search->result.best = search->result.bound = UNDEFINED;
}

static void refuse(Search *search) {
  diag_error(search->puzzle->diags, (Span){0}, "the engine '%s' cannot answer the question '%s'",
             engine_name(search->options->engine), search->question->name);
  search->result.status = STATUS_REFUSED;
}

static void conclude(const Venue *venue) {
  Search *search = venue->search;
  if (search->result.status == STATUS_UNKNOWN)
    tally_report(search);
  if (search->result.status == STATUS_UNSOLVABLE && !is_a_share(search))
    clash_find(venue);
}

bool arrangements_solve_with(Search *search, RouteView *view, uint64_t work) {
  Planner planner = {.venue = {.search = search, .puzzle = search->puzzle, .view = view},
                     .search = search,
                     .judge.search = search,
                     .work_left = work ? &work : NULL};
  judge_restart(search);
  if (answer(&planner) != PLAN_DONE && !search->budget->stop_reason) {
    forget(search);
    return false;
  }
  conclude(&planner.venue);
  return true;
}

void arrangements_solve(Search *search) {
  Planner planner = {.venue = venue_new(search), .search = search, .judge.search = search};
  Engine forced = search->options->engine;
  if (search->budget->stop_reason)
    return;
  Step step = forced == ENGINE_ENUMERATE    ? PLAN_TOO_LARGE
              : reuse_solve(&planner.venue) ? PLAN_DONE
                                            : answer(&planner);
  if (search->budget->stop_reason)
    return;
  if (step == PLAN_TOO_LARGE && (forced == ENGINE_ANY || forced == ENGINE_ENUMERATE)) {
    forget(search);
    enumeration_solve(&planner.venue);
  } else if (step != PLAN_DONE) {
    refuse(search);
  }
  conclude(&planner.venue);
}

// With no filter there is nothing to compile, and the model is shown with all its rules.
bool arrangements_compile(Search *search) {
  static const bool is_constant[] = {true};
  static const uint64_t constants[] = {0};
  static const Kernel NO_KERNEL = {
      .register_count = 1, .is_constant = is_constant, .constants = constants};
  Planner planner = {.venue = venue_new(search), .search = search};
  bool enumerates = search->options->engine == ENGINE_ENUMERATE;
  Problem *problem = enumerates || search->budget->stop_reason ? NULL : grounded(&planner);
  if (!problem)
    return !search->budget->stop_reason && enumeration_plan(&planner.venue);
  problem_name_slots(problem);
  if (problem->filters.count)
    problem_lower_filters(problem);
  else
    search->kernel = &NO_KERNEL;
  search->model = problem->model;
  problem->model->rules = (TermList){0};
  for (int i = 0; i < problem->book.rules.count; i++)
    PUSH(search->arena, problem->model->rules, problem->book.rules.items[i].term);
  return !budget_spent(search->budget);
}
