// Chooses among the engines for a lone route, by its demands and by the work that each has taken.
#include <math.h>

#include "runtime/route/line_cover.h"
#include "runtime/route/rotation.h"
#include "runtime/route/tours.h"
#include "runtime/route/walk.h"
#include "runtime/route/walk_layers.h"
#include "solve/routes/plan.h"
#include "solve/split/split.h"

// In units of about one step of a search.
static const uint64_t QUICK_SEARCH = 1 << 22, NOT_WORTH_PLANNING = 1 << 16,
                      FRONTIER_FOR_ONE = (uint64_t)1 << 30, ROTATION_FOR_A_CELL = 4000;

static bool on_route(RouteJob *job, uint64_t weight) {
  Runner *runner = job->context;
  return !filter_admits_end(runner) || accept_routes(runner->plan, weight);
}

static void on_poll(RouteJob *job) {
  RoutePlan *plan = ((Runner *)job->context)->plan;
  search_progress(plan->search,
                  (Progress){.phase = "searching",
                             .detail = engine_name(collector_result(plan->search)->engine),
                             .work = plan->work + job->work});
}

bool runners_start(RoutePlan *plan, Pool *pool, uint64_t most_work) {
  Search *search = plan->search;
  int *bars = POOL_ARRAY(pool, int, plan->cell_count);
  plan->has_enough = false;
  for (int i = 0; bars && i < plan->route_count; i++) {
    Runner *runner = &plan->runners[i];
    *runner = (Runner){
        .plan = plan, .index = i, .trace = trace_new(pool, &plan->courses[i].demands, bars)};
    bool has_prefixes = i == 0 && !plan->has_arrangement;
    runner->job = (RouteJob){
        .trace = &runner->trace,
        .budget = search->budget,
        .symmetries = plan->reduction.maps,
        .kept_by = plan->kept_by,
        .wants_one = plan->seek != SEEK_ALL || search->question->want == WANT_UNIQUE,
        .looks_ahead = search_uses(search, OPTIMISE_LOOKAHEAD),
        .remembers = search_uses(search, OPTIMISE_SUBSETS),
        .on_route = on_route,
        .on_poll = on_poll,
        .context = runner,
        .census = accept_takes_census(plan) ? &plan->census : NULL,
        .needs_moves = plan->summary->count_by,
        .prefixes = has_prefixes ? plan->prefixes : NULL,
        .prefix_depth = has_prefixes ? plan->prefix_depth : 0,
        .only_prefix = plan->only_prefix,
        .spread = accept_takes_census(plan) && split_is_wanted(search) ? share_layers : NULL,
        .spreads_at_once = split_is_eager(search) && !split_is_shard(search),
        .most_work = most_work};
    filter_attach(runner);
  }
  return pool_is_whole(pool);
}

// Whether the objective is just to have the fewest moves (1), the most (-1), or neither (0).
static int slope_of_aim(const RoutePlan *plan) {
  const Summary *summary = plan->summary;
  Range moves = plan->courses->demands.moves;
  if (summary->aim_count != summary->routes->moves ||
      node_count(plan->search->question->objective->value) > 1)
    return 0;
  int slope = 0;
  for (int64_t i = moves.low, before = 0; i <= moves.high; i++) {
    int64_t aim = summary_evaluate(summary, summary->aim, summary->aim_count, (int64_t[3]){i});
    int step = (aim > before) - (aim < before);
    if (i > moves.low && (step == 0 || step == -slope))
      return 0;
    slope = i > moves.low ? step : 0;
    before = aim;
  }
  return slope ? slope : 1;
}

// Frontier counting finds one route, which must then be an answer.
static bool frontier_serves(const RoutePlan *plan) {
  const Question *question = plan->search->question;
  if (!frontier_suits(&plan->courses->demands) || plan->seek == SEEK_ALL)
    return frontier_suits(&plan->courses->demands) && accept_takes_census(plan);
  return plan->summary->rest.count == 0 && !question->answer && !question->count_by &&
         (plan->seek == SEEK_ONE || slope_of_aim(plan));
}

bool engines_suit(const RoutePlan *plan, EngineId engine) {
  const Demands *demands = &plan->courses->demands;
  if (plan->route_count > 1 || plan->has_arrangement)
    return engine == ENGINE_STEPS;
  switch (engine) {
  case ENGINE_EDGES: return tours_suit(demands);
  case ENGINE_ROTATION:
    return rotation_suits(demands) &&
           (plan->seek == SEEK_ONE ||
            (plan->seek == SEEK_ALL && plan->search->question->want == WANT_UNIQUE));
  case ENGINE_FRONTIER: return frontier_serves(plan);
  case ENGINE_WALKS: return walk_layers_suit(demands) && accept_takes_census(plan);
  case ENGINE_LINES: return line_cover_suits(demands);
  default: return engine == ENGINE_STEPS;
  }
}

// The census is only a by-product where one route is sought.
static void run_frontier(RoutePlan *plan, RouteJob *job) {
  Tallies unused = {.budget = job->budget};
  int slope = plan->search->question->objective ? slope_of_aim(plan) : plan->seek == SEEK_ONE;
  job->census = plan->seek == SEEK_ALL ? job->census : &unused;
  job->is_over |= !frontier_count(job, slope == 0  ? FRONTIER_ALL
                                       : slope > 0 ? FRONTIER_FEWEST
                                                   : FRONTIER_MOST);
  job->census = NULL;
  tallies_free(&unused);
}

// There is no arrangement, so this is called once.
static bool run_chosen_engine(RoutePlan *plan) {
  RouteJob *job = &plan->runners->job;
  Pool pool = {.budget = job->budget};
  Walker *walker;
  switch (collector_result(plan->search)->engine) {
  case ENGINE_EDGES: tours_run(job); break;
  case ENGINE_FRONTIER: run_frontier(plan, job); break;
  case ENGINE_WALKS: walk_layers_count(job); break;
  case ENGINE_LINES: line_cover_run(job); break;
  case ENGINE_ROTATION:
    rotation_run(job);
    job->is_over = true;
    break;
  default:
    if ((walker = walker_new(&pool, job)))
      walker_run(walker);
  }
  pool_free(&pool);
  return false;
}

bool engines_run_one(RoutePlan *plan, EngineId engine, uint64_t most_work) {
  collector_name_engine(plan->search, engine);
  bool finished = false;
  if (plan->route_count > 1 || plan->has_arrangement) {
    finished = join_run(plan, most_work);
  } else {
    Pool pool = {.budget = plan->search->budget};
    if (runners_start(plan, &pool, most_work))
      filter_each_arrangement(plan, run_chosen_engine);
    finished = plan->has_enough || !plan->runners->job.is_over;
    plan->work += plan->runners->job.work;
    pool_free(&pool);
  }
  if (!finished && !plan->search->budget->stop)
    accept_forget(plan);
  return finished || plan->search->budget->stop;
}

static double estimate_search(RoutePlan *plan) {
  Pool pool = {.budget = plan->search->budget};
  Walker *walker =
      runners_start(plan, &pool, NO_CAP) ? walker_new(&pool, &plan->runners->job) : NULL;
  double work = walker ? walker_estimate(walker) : 0;
  pool_free(&pool);
  return work;
}

// Lines prune little where cells or edges cannot be used again, unless there are very few of them.
bool engines_prefer_lines(const RoutePlan *plan) {
  const Demands *demands = &plan->courses->demands;
  bool is_free =
      demands->repeats.high > 6 && !demands->distinct_edges && !demands->graph->crossers.firsts;
  bool is_tight =
      demands->graph->kind_count > 4 && demands->moves.high <= 2 * sqrt(demands->must_visit_count);
  return engines_suit(plan, ENGINE_LINES) && (is_free || is_tight);
}

// Steps are better where rules read the order, and for a count that can go by subsets.
static EngineId choose_search(const RoutePlan *plan) {
  const Demands *demands = &plan->courses->demands;
  if (engines_prefer_lines(plan))
    return ENGINE_LINES;
  bool by_edges =
      engines_suit(plan, ENGINE_EDGES) && demands_ignore_turns(demands) &&
      demands_are_local(demands) && !demands->track.count && !demands->region_count &&
      !plan->filter.view && plan->seek != SEEK_BEST &&
      !(accept_takes_census(plan) && demands->graph->cell_count <= 64 && !demands->must_use);
  return by_edges ? ENGINE_EDGES : ENGINE_STEPS;
}

static bool count(RoutePlan *plan) {
  if (engines_suit(plan, ENGINE_WALKS))
    return engines_run_one(plan, ENGINE_WALKS, NO_CAP);
  bool by_burnside = burnside_suits(plan);
  if (!by_burnside && !engines_suit(plan, ENGINE_FRONTIER))
    return false;
  double work = estimate_search(plan);
  uint64_t most_work = work < 1e18 ? QUICK_SEARCH + 2 * (uint64_t)work : NO_CAP - 1;
  return work > (double)NOT_WORTH_PLANNING &&
         (by_burnside ? burnside_count(plan, most_work)
                      : engines_run_one(plan, ENGINE_FRONTIER, most_work));
}

static bool find_one(RoutePlan *plan, EngineId search) {
  uint64_t cells = (uint64_t)plan->courses->demands.graph->cell_count;
  if (engines_suit(plan, ENGINE_ROTATION) &&
      engines_run_one(plan, ENGINE_ROTATION, QUICK_SEARCH / 8 + ROTATION_FOR_A_CELL * cells))
    return true;
  return plan->seek == SEEK_ONE && engines_suit(plan, ENGINE_FRONTIER) &&
         (engines_run_one(plan, search, QUICK_SEARCH) ||
          engines_run_one(plan, ENGINE_FRONTIER, FRONTIER_FOR_ONE));
}

static bool run_forced(RoutePlan *plan, EngineId engine) {
  Search *search = plan->search;
  if ((engine == ENGINE_FRONTIER && plan->seek == SEEK_ALL && burnside_suits(plan) &&
       burnside_count(plan, NO_CAP)) ||
      (engines_suit(plan, engine) && share_run(plan, engine, NO_CAP)))
    return true;
  if (engine == ENGINE_ROTATION && engines_suit(plan, engine)) {
    budget_stop(search->budget, STOP_UNDECIDED,
                "rotation found no tour, which does not prove that there is none");
    return true;
  }
  collector_refuse_engine(search);
  return true;
}

bool engines_run(RoutePlan *plan, uint64_t most_work) {
  if (plan->search->options->engine != ENGINE_ANY)
    return run_forced(plan, plan->search->options->engine);
  EngineId search = choose_search(plan);
  return (plan->seek == SEEK_ALL && count(plan)) ||
         (plan->seek != SEEK_BEST && find_one(plan, search)) || share_run(plan, search, most_work);
}

bool engines_try_frontier(RoutePlan *plan) {
  return engines_suit(plan, ENGINE_FRONTIER) &&
         engines_run_one(plan, ENGINE_FRONTIER, FRONTIER_FOR_ONE);
}
