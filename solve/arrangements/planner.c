// The planner for arrangements: breaks a question into contests.
//
// Each objective is made best in turn and then fixed by a rule, so that the answers which remain
// are counted or listed like any others. Each contest stages and grounds its problem afresh, since
// a fixed value often lets much more be derived.
#include "solve/arrangements/planner.h"
#include "compiler/forms/formula/derive.h"
#include "solve/arrangements/arrangements.h"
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
  if (derived.cliques || derived.items)
    search_explain(search, "derived: %d sets with at most one option, and %d with exactly one",
                   derived.cliques, derived.items);
  if (problem->filters.count > sites)
    search_explain(search, "slow: %d rules have no normal form, and filter the answers",
                   problem->filters.count);
  explain_sites(search, problem->model);
}

Step planner_run(Planner *planner, Contest *contest, Count *count) {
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

Problem *planner_ground(Planner *planner) {
  Problem *problem = problem_stage(&planner->venue, planner->focus);
  return ground(planner, problem) ? problem : NULL;
}

// One answer of each class is enough, unless the evaluator can tell more of them than the formula.
Step planner_visit(Planner *planner, Problem *problem, uint64_t most) {
  const Question *question = planner->search->question;
  Contest contest = {.problem = problem ? problem : planner_ground(planner), .most_taken = most};
  if (!contest.problem)
    return PLAN_TOO_LARGE;
  if (question->want != WANT_ONE && !question->answer && !question->count_by &&
      planner_has_fixed_score(planner))
    contest.generators = symmetries_of_classes(contest.problem);
  return planner_run(planner, &contest, NULL);
}

static void note_bound(Planner *planner, const Contest *contest) {
  Search *search = planner->search;
  Values bound = {0};
  PUSH(search->arena, bound, value_int(contest_least_aim(contest)));
  if (node_count(search->question->objective->value) == 1 && !search->budget->stop)
    collector_note_bound(search, tally_orient(search, list_from(search->arena, bound)));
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
  Contest contest = {.problem = problem,
                     .goal = GOAL_IMPROVE,
                     .aim_term = term,
                     .aim_number = aim,
                     .judge_takes_all = is_all_in_formula && !planner->venue.view};
  if (may_split_aim(planner, aim))
    contest.split_name = text_format(planner->search->arena, "objective %d", aim + 1);
  if (!ground(planner, problem))
    return PLAN_TOO_LARGE;
  if (!grounder_total(problem->grounder, term, &contest.aim))
    return PLAN_UNFIT;
  problem->formula->objective = contest.aim.sum;
  note_bound(planner, &contest);
  if (is_all_in_formula)
    contest.generators = symmetries_find(problem);
  Step step = planner_run(planner, &contest, NULL);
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
    planner->work_left = NULL;
  return planner_take_answers(planner);
}

static void forget(Search *search) {
  collector_restart(search);
  collector_set_optimum(search, UNDEFINED);
}

static void conclude(const Venue *venue) {
  Search *search = venue->search;
  if (collector_conclude(search) == STATUS_UNSOLVABLE && !search_is_a_share(search))
    clash_find(venue);
}

bool arrangements_solve_with(Search *search, RouteView *view, uint64_t work) {
  Planner planner = {.venue = {.search = search, .puzzle = search->puzzle, .view = view},
                     .search = search,
                     .judge.search = search,
                     .work_left = work ? &work : NULL};
  collector_restart(search);
  if (answer(&planner) != PLAN_DONE && !search->budget->stop) {
    forget(search);
    return false;
  }
  conclude(&planner.venue);
  return true;
}

void arrangements_solve(Search *search) {
  Planner planner = {.venue = venue_new(search), .search = search, .judge.search = search};
  EngineId forced = search->options->engine;
  if (search->budget->stop)
    return;
  Step step = forced == ENGINE_ENUMERATE    ? PLAN_TOO_LARGE
              : reuse_solve(&planner.venue) ? PLAN_DONE
                                            : answer(&planner);
  if (search->budget->stop)
    return;
  if (step == PLAN_TOO_LARGE && (forced == ENGINE_ANY || forced == ENGINE_ENUMERATE)) {
    forget(search);
    enumeration_solve(&planner.venue);
  } else if (step != PLAN_DONE) {
    collector_refuse_engine(search);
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
  Problem *problem = enumerates || search->budget->stop ? NULL : planner_ground(&planner);
  if (!problem)
    return !search->budget->stop && enumeration_plan(&planner.venue);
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
