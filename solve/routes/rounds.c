// The rounds of a search for routes: first for the best value, if there is an objective, and then
// for the answers that have it.
#include <inttypes.h>

#include "compiler/forms/route/describe.h"
#include "compiler/middle/analyse/analyse.h"
#include "solve/routes/routes.h"
#include "solve/routes/task.h"
#include "solve/search/looped.h"
#include "solve/split/split.h"

static const char NEEDS_A_BOUND[] =
    "a route may be of any length; bound it, as with 'require r.moves <= 10' or 'within'";

// How long a round goes on.
typedef enum {
  UNTIL_DONE,
  UNTIL_DONE_ON_WORKERS,
  FOR_A_DIVE,
  FOR_A_DIVE_THAT_FINDS, // until it is done, if the dive has found nothing
} Duration;

static bool has_stopped(const RoutePlan *plan) {
  return plan->search->budget->stop || collector_result(plan->search)->status == STATUS_REFUSED;
}

static bool deepens(const RoutePlan *plan) {
  return plan->seek != SEEK_ALL ||
         (plan->search->question->want == WANT_UNIQUE && !plan->search->question->objective);
}

static RoundOrder order_of(const RoutePlan *plan, int64_t slack) {
  const Search *search = plan->search;
  return (RoundOrder){.limit = plan->limit,
                      .slack = slack,
                      .deepens = deepens(plan),
                      .bounds_costs =
                          plan->form.summary->gauges.count && search_uses(search, OPTIMISE_COSTS),
                      .tests_reach = search_uses(search, OPTIMISE_LOOKAHEAD),
                      .tests_colours = search_uses(search, OPTIMISE_COLOURING)};
}

static Coverage build(RoutePlan *plan, int64_t slack) {
  if (has_stopped(plan))
    return COVERS_NOTHING;
  const char *proof = NULL;
  plan->has_enough = false;
  Coverage coverage = route_form_build(&plan->form, order_of(plan, slack), &proof);
  if (proof && !value_defined(plan->limit))
    search_explain(plan->search, "%s", proof);
  return coverage;
}

// With `only_to_compile` there is a kernel even if it tests nothing, and it is not started.
static bool prepare_filter(RoutePlan *plan, bool only_to_compile) {
  Search *search = plan->search;
  if (filter_is_current(&plan->filter, &plan->form))
    return true;
  backend_stop(search);
  bool reads_steps = filter_is_useful(&plan->form) && search_uses(search, OPTIMISE_EARLY_TESTS);
  if (!filter_stage(&plan->filter, &plan->form, reads_steps, only_to_compile))
    return false;
  Model *model = plan->filter.model;
  if (!model)
    return true;
  model->tests = analyse_tests(model, model->rules, search_growth(search, AMPLE_GROWTH));
  model_pack(model);
  search->model = model;
  search_lower(search, model);
  return !budget_spent(search->budget) && (only_to_compile || backend_start(search));
}

static bool prepare_round(RoutePlan *plan) {
  Search *search = plan->search;
  RouteForm *form = &plan->form;
  if (!prepare_filter(plan, false))
    return false;
  if (form->route_count == 1 && search_uses(search, OPTIMISE_BAGS))
    route_add_bags(form->domains, search->puzzle, form->summary);
  plan->reduction = reduction_is_possible(form) && search_uses(search, OPTIMISE_SYMMETRY)
                        ? reduction_new(form, plan->seek == SEEK_ALL ? &search->classes : NULL,
                                        form->domains->spec->board->kind == BOARD_GRAPH &&
                                            search_uses(search, OPTIMISE_AUTOMORPHISMS))
                        : reduction_none(form);
  tallies_free(&plan->census);
  if (plan->seek != SEEK_BEST)
    collector_restart(search);
  return true;
}

// Returns whether it finished. An engine that was asked for does not dive.
static bool search_round(RoutePlan *plan, Duration duration) {
  if (!prepare_round(plan))
    return true;
  RouteTask task = route_task_new(plan, plan->reduction), tours;
  if (duration == UNTIL_DONE_ON_WORKERS)
    task.task.name = BEST_ROUTE_TASK;
  bool dives = duration >= FOR_A_DIVE && plan->search->options->engine == ENGINE_ANY;
  Portfolio portfolio = {.work_left = dives ? &(uint64_t){DIVE_WORK} : NULL};
  if (burnside_begin(&task, &tours))
    route_task_enter(&tours, &portfolio);
  route_task_enter(&task, &portfolio);
  const Engine *winner = route_task_run(&portfolio);
  if (portfolio.is_out_of_work && duration == FOR_A_DIVE_THAT_FINDS && !value_defined(plan->best)) {
    portfolio.work_left = NULL;
    portfolio.is_out_of_work = false;
    winner = route_task_run(&portfolio);
  }
  portfolio_close(&portfolio);
  if (winner && winner->task == &tours.task)
    burnside_finish(&task, &tours);
  if (!winner && !portfolio.is_out_of_work)
    collector_refuse_engine(plan->search);
  return !portfolio.is_out_of_work;
}

static RouteMethods methods_of_round(RoutePlan *plan) {
  RouteTask task = route_task_new(plan, (Reduction){0});
  return has_stopped(plan) ? (RouteMethods){0} : route_task_methods(&task);
}

// A cap that was refuted at a glance is doubled; otherwise each move more multiplies the work.
static int64_t next_slack(RoutePlan *plan, int64_t slack, uint64_t work_before) {
  uint64_t glance = 64 + 4 * (uint64_t)plan->form.cell_count;
  bool was_easy =
      plan->work - work_before <= glance && slack >= 4 && !methods_of_round(plan).needs_tight_cap;
  return slack + 1 + (was_easy ? slack / 2 : slack / 32);
}

static void seek_answers(RoutePlan *plan) {
  if (plan->search->question->want == WANT_LIST)
    search_go_alone(plan->search);
  for (int64_t slack = 0;;) {
    uint64_t work = plan->work;
    Coverage coverage = build(plan, slack);
    if (coverage == COVERS_NOTHING)
      return;
    if (coverage != COVERS_ALL && !deepens(plan)) {
      if (route_form_is_endless(&plan->form))
        tally_set_infinite(plan->search);
      else
        budget_stop(plan->search->budget, STOP_UNDECIDED, NEEDS_A_BOUND);
      return;
    }
    if (coverage != COVERS_NOTHING_YET)
      search_round(plan, UNTIL_DONE);
    if (coverage == COVERS_ALL || plan->has_enough)
      break;
    slack = next_slack(plan, slack, work);
  }
  accept_census(plan);
}

// Whether one route can be found by its own demands alone.
static bool has_route(RoutePlan *plan, const RouteDomain *domain) {
  RouteTask probe = {
      .task = {plan->search, FORM_ROUTE, GOAL_VISIT, .wants_few = true, .is_for_any_engine = true},
      .plan = plan,
      .seek = SEEK_ONE,
      .domains = domain,
      .route_count = 1,
      .cell_count = domain->demands.graph->cell_count,
      .is_lone = true,
      .filter = &(Filter){0},
      .is_probe = true};
  return route_task_solve(&probe) && plan->has_enough;
}

// Under a bound on a sum, what one route must take is what the others cannot.
static void find_fewest_moves(RoutePlan *plan, int index) {
  RouteForm *form = &plan->form;
  RouteDomain *domain = &form->domains[index];
  while (!has_stopped(plan) && route_form_build_shortest(form, order_of(plan, 0), index) &&
         !domain->is_capped && (domain->lacks_cells || !has_route(plan, domain)))
    if (domain->demands.steps.high < form->fewest_moves[index]++)
      return;
}

static void report_bound(RoutePlan *plan, int64_t least) {
  Search *search = plan->search;
  Values bound = {0};
  PUSH(search->arena, bound, value_int(least));
  if (node_count(search->question->objective->value) == 1)
    collector_note_bound(search, tally_orient(search, list_from(search->arena, bound)));
}

// Tries ever higher limits from the least, up to what beats the best so far. The step grows while
// the work does not.
static void raise_limit(RoutePlan *plan, int64_t least) {
  Value ceiling = plan->limit;
  int improvements = plan->improvements;
  for (int64_t step = 1, last_work = 0, rounds = 0;
       plan->improvements == improvements && !has_stopped(plan);) {
    report_bound(plan, least);
    bool is_last = value_defined(ceiling) && ceiling.number <= least + step - 1;
    plan->limit = is_last                     ? ceiling
                  : step > GREATEST_COUNT / 4 ? ceiling
                                              : value_int(least + step - 1);
    uint64_t before = plan->work;
    if (build(plan, INT32_MAX) == COVERS_ALL)
      search_round(plan, UNTIL_DONE);
    if (is_last || step > GREATEST_COUNT / 4)
      return;
    int64_t work = (int64_t)(plan->work - before);
    least += step;
    bool is_dear = methods_of_round(plan).needs_tight_cap ||
                   (plan->form.summary->aim_count && work == 0 && ++rounds < 32);
    if (work > 4 * last_work)
      step = (step + 1) / 2;
    else if (work <= last_work + last_work / 2 && !is_dear)
      step *= 2;
    last_work = work;
  }
}

// The least that the objective can be, if limits below the best so far are worth trying first.
static bool least_aim(RoutePlan *plan, int64_t *least) {
  const Summary *summary = plan->form.summary;
  if (plan->search->question->objective->kind == STMT_MAXIMIZE ||
      !(summary->aim || plan->filter.has_limit))
    return false;
  *least =
      summary->aim ? extents_apply(&plan->form.extents, summary->aim)->low : plan->filter.least_aim;
  return *least > -GREATEST_COUNT / 2;
}

// Each returns whether it has settled the best, and else leaves the form built for the limit.
static bool dive(RoutePlan *plan) {
  if (search_round(plan, FOR_A_DIVE))
    return true;
  // The cheapest steps can lead into a maze of dead ends, which the roomiest avoid.
  Demands *demands = &plan->form.domains->demands;
  if (!value_defined(plan->best) && demands->seeks_least_cost && !has_stopped(plan)) {
    demands->seeks_least_cost = false;
    if (search_round(plan, FOR_A_DIVE))
      return true;
  }
  return build(plan, INT32_MAX) != COVERS_ALL;
}

static bool try_in_bulk(RoutePlan *plan) {
  RouteTask task = route_task_new(plan, (Reduction){0});
  task.in_bulk = true;
  return route_task_solve(&task) || build(plan, INT32_MAX) != COVERS_ALL;
}

static bool may_split_best(RoutePlan *plan) {
  const Search *search = plan->search;
  return split_is_wanted(search) && search->question->want == WANT_ONE && !search->owner &&
         route_form_is_lone(&plan->form) && search->options->engine == ENGINE_ANY &&
         methods_of_round(plan).splits_best;
}

// A short dive gives an answer to show, and settles an easy question. Shards cannot raise a limit
// in step, so they branch and bound.
static void seek_best_of_whole(RoutePlan *plan) {
  bool is_split = may_split_best(plan), is_eager = is_split && split_is_eager(plan->search);
  if (is_split && route_split_restore_limit(plan)) {
    if (build(plan, INT32_MAX) == COVERS_ALL)
      search_round(plan, UNTIL_DONE_ON_WORKERS);
    return;
  }
  if ((!is_eager || split_is_shard(plan->search)) && (dive(plan) || try_in_bulk(plan)))
    return;
  int64_t least;
  if (!is_eager && least_aim(plan, &least))
    raise_limit(plan, least);
  else
    search_round(plan, is_split ? UNTIL_DONE_ON_WORKERS : UNTIL_DONE);
}

static void seek_best(RoutePlan *plan) {
  for (int i = 0;
       plan->form.route_count > 1 && plan->form.summary->aim && i < plan->form.route_count; i++)
    if (build(plan, 0) != COVERS_NOTHING)
      find_fewest_moves(plan, i);
  for (int64_t slack = 0, refuted = -1;;) {
    uint64_t work = plan->work;
    Coverage coverage = build(plan, slack);
    if (coverage == COVERS_ALL)
      seek_best_of_whole(plan);
    if (coverage == COVERS_ALL || coverage == COVERS_NOTHING)
      return;
    int64_t cap = route_form_cap(&plan->form);
    if (value_defined(plan->best) && route_form_is_unbounded(&plan->form))
      budget_stop(plan->search->budget, STOP_UNDECIDED, NEEDS_A_BOUND);
    // A sum is bounded best with no cap on the moves, and any answer may do to lift that.
    else if (coverage == COVERS_SOME)
      search_round(plan,
                   summary_aims_at_sum(plan->form.summary) ? FOR_A_DIVE_THAT_FINDS : UNTIL_DONE);
    if (!value_defined(plan->best))
      refuted = cap;
    else if (plan->form.fewest_moves[0] <= refuted)
      plan->form.fewest_moves[0] = refuted + 1;
    slack = next_slack(plan, slack, work);
  }
}

static void answer(RoutePlan *plan) {
  if (plan->seek == SEEK_BEST) {
    seek_best(plan);
    if (has_stopped(plan) || !value_defined(plan->best))
      return;
    collector_set_optimum(plan->search, plan->best);
    if (plan->search->question->want == WANT_ONE)
      return;
    plan->seek = SEEK_ALL;
    plan->limit = accept_limit(plan, plan->best);
  }
  seek_answers(plan);
}

// What was derived comes before what the search has said.
static void explain_rest(const RoutePlan *plan) {
  const Filter *filter = &plan->filter;
  Stmts rest = plan->form.summary->rest;
  if (filter->view && filter->view->routes)
    looped_explain_sites(plan->search, filter->model);
  for (int i = 0; !filter->is_exact && i < rest.count; i++)
    looped_explain(plan->search, rest.items[i], "on each whole route");
}

static void explain(const RoutePlan *plan) {
  Search *search = plan->search;
  Strings earlier = search->explanation;
  search->explanation = route_form_describe(&plan->form, &plan->filter);
  if (plan->form.is_built)
    explain_rest(plan);
  if (plan->reduction.maps.count && (plan->used_symmetries || plan->reduction.picks_least))
    search_explain(search, "%d symmetries keep the rules, so one route stands for its images",
                   plan->reduction.maps.count + 1);
  for (int i = 0; i < earlier.count; i++)
    PUSH(search->arena, search->explanation, earlier.items[i]);
  if (collector_result(search)->engine != ENGINE_ANY)
    search_explain(search, "the work was %" PRIu64 " steps", plan->work);
}

static RoutePlan plan_new(Search *search, const Summary *summary) {
  return (RoutePlan){.search = search,
                     .form = route_form_new(summary),
                     .seek = search->question->objective          ? SEEK_BEST
                             : search->question->want == WANT_ONE ? SEEK_ONE
                                                                  : SEEK_ALL,
                     .census.budget = search->budget};
}

void rounds_solve(Search *search, const Summary *summary) {
  if (!summary)
    return;
  RoutePlan plan = plan_new(search, summary);
  answer(&plan);
  explain(&plan);
  route_form_free(&plan.form);
  tallies_free(&plan.census);
}

bool routes_compile(Search *search) {
  const Summary *summary = summary_new(search->puzzle, search_uses(search, OPTIMISE_SPACING),
                                       search_uses(search, OPTIMISE_UNROLLING));
  if (!summary)
    return false;
  RoutePlan plan = plan_new(search, summary);
  if (build(&plan, 0) == COVERS_NOTHING && !plan.form.is_built)
    budget_stop(search->budget, STOP_UNDECIDED,
                "no route can fit its rules, so there is nothing to search");
  bool is_planned = !has_stopped(&plan) && prepare_filter(&plan, true);
  route_form_free(&plan.form);
  return is_planned;
}
