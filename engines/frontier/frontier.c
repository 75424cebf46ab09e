// Counts paths, cycles and tours without listing them, as Knuth's SIMPATH does.
//
// The cells are taken in turn, each deciding its edges to the later ones. Two partial
// routes that look alike at the frontier, in which cells are full and which are joined
// to which, have the same futures, and are kept as one with a count.
#include "engines/frontier/step.h"
#include "solve/portfolio/evidence.h"
#include "solve/routes/task.h"
#include "solve/split/split.h"

// The work of choosing an order for the cells, and the states in a layer that is worth splitting.
enum { PLANNING = STEP_WORK << 16, WORTH_SPREADING = 1 << 15 };

// In steps. To find a route it must keep every layer, and a search may well be quicker.
static const uint64_t MOST_WORK_FOR_ONE = (uint64_t)1 << 30;

typedef struct {
  RouteEngine engine;
  uint64_t most_work; // that it may foresee, in steps; UINT64_MAX where it is the only engine
  bool awaits_workers, has_workers;
} FrontierEngine;

static void keep_origins(Frontier *frontier) {
  size_t words = record_words(frontier->shape);
  uint64_t *origins = POOL_ARRAY(&frontier->pool, uint64_t, frontier->now.count);
  for (size_t i = 0; origins && i < frontier->now.count; i++)
    origins[i] = ((const uint64_t *)frontier->now.records.data)[(i + 1) * words - 1];
  frontier->origins[frontier->rank - 1] = origins;
}

// In steps. The layers still to come are taken to be as large as this one, less the last few.
static double work_ahead(const Frontier *frontier) {
  int left = frontier->demands->graph->cell_count - frontier->rank - frontier->choices.order.width;
  return (double)(frontier->now.count * frontier_work_for_a_state(frontier)) *
         (left > 1 ? left : 1);
}

bool frontier_is_within_means(const Frontier *frontier, int workers) {
  const RouteJob *job = frontier->job;
  uint64_t most_work = ((FrontierEngine *)job->context)->most_work;
  size_t bytes = frontier->now.count * record_words(frontier->shape) * sizeof(uint64_t);
  return most_work == UINT64_MAX ||
         ((double)job->work + workers * work_ahead(frontier) <= (double)most_work &&
          budget_affords(job->budget, 12 * bytes));
}

// A checkpoint's counts begin at the layer where the search was split: the first that is large
// enough, or never. It ends its turn to ask.
static bool is_split_here(const Frontier *frontier) {
  FrontierEngine *own = frontier->job->context;
  Engine *engine = &own->engine.engine;
  const Search *search = engine->task->search;
  size_t enough = split_is_eager(search) && !split_is_shard(search) ? 2 : WORTH_SPREADING;
  int64_t saved = split_saved_number(engine->task, NULL, ", from cell ", -1);
  bool is_here = saved < 0 ? frontier->now.count >= enough : frontier->rank == saved;
  if (!engine->task->name || !split_is_wanted(search) || !is_here || own->awaits_workers)
    return false;
  own->awaits_workers = true;
  if (!own->has_workers)
    engine_yield(engine);
  return own->has_workers;
}

static void sweep_cells(Frontier *frontier) {
  RouteJob *job = frontier->job;
  Engine *engine = job->context;
  Standing *standing = &engine->standing;
  // The layers shrink and swell as each region is finished.
  standing->forecast = frontier->demands->region_count ? FORECAST_FAIR : FORECAST_FIRM;
  standing->is_lean = true;
  while (frontier->rank < frontier->demands->graph->cell_count) {
    standing->left = STEP_WORK * work_ahead(frontier);
    bool is_split = is_split_here(frontier);
    job->is_over |= !frontier_is_within_means(frontier, 1);
    if (is_split && !job->is_over) {
      frontier_spread(frontier, engine);
      return;
    }
    if (!frontier_take_cell(frontier))
      return;
    if (frontier->sign && job->wants_one)
      keep_origins(frontier);
  }
}

static void offer_best(Frontier *frontier) {
  const RouteGraph *graph = frontier->demands->graph;
  Exits *links = POOL_ARRAY(&frontier->pool, Exits, graph->cell_count);
  if (!links)
    return;
  for (int cell = 0; cell < graph->cell_count; cell++)
    links[cell] = (Exits){{NO_ARC, NO_ARC}};
  uint64_t origin = frontier->best_origin;
  for (int rank = frontier->best_rank; rank >= 0; rank--) {
    choices_list(&frontier->choices, rank);
    const Choice *choice = &frontier->choices.items[origin >> 32];
    for (int i = 0; i < 2 * choice->reach_count; i++) {
      int arc = i % 2 ? graph->arcs[choice->reaches[i / 2].arc].back : choice->reaches[i / 2].arc;
      int *arcs = links[graph->arcs[arc].tail].arcs;
      arcs[arcs[0] != NO_ARC] = arc;
    }
    origin = rank ? frontier->origins[rank - 1][(uint32_t)origin] : 0;
  }
  job_offer_links(frontier->job, links);
}

// Whether the objective is just to have the fewest moves (1), the most (-1), or neither (0).
static int slope_of_aim(const RouteTask *task) {
  const Summary *summary = task->plan->form.summary;
  const Stmt *objective = task->task.search->question->objective;
  Range moves = task->domains->demands.moves;
  if (!objective || summary->aim_count != summary->routes->moves ||
      node_count(objective->value) > 1)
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

// With a sign, the census is right only for the fewest or the most moves. Where one route is
// sought it is only a by-product.
static void run(RouteJob *job) {
  RouteEngine *engine = job->context;
  const RouteTask *task = route_task_of(engine);
  Tallies unused = {.budget = job->budget};
  job->census = job->census ? job->census : &unused;
  Frontier frontier;
  bool fits = frontier_open(&frontier, job, task->seek == SEEK_ONE ? 1 : slope_of_aim(task));
  if (fits && frontier_begin(&frontier))
    sweep_cells(&frontier);
  if (!job->is_over && job->wants_one && frontier.best_rank >= 0 && pool_is_whole(&frontier.pool))
    offer_best(&frontier);
  frontier_close(&frontier);
  job->census = NULL;
  tallies_free(&unused);
  job->is_over |= !fits;
}

// It finds just one route, which must then be an answer. Branch and bound would change the demands
// under it, so it seeks the best only by itself.
static bool serves(const RouteTask *task, bool is_forced) {
  const Question *question = task->task.search->question;
  if (task->seek == SEEK_ALL || task->is_probe)
    return task->task.goal == GOAL_COUNT || task->is_probe;
  return task->plan->form.summary->rest.count == 0 && !question->answer && !question->count_by &&
         (task->seek == SEEK_ONE || ((is_forced || task->in_bulk) && slope_of_aim(task)));
}

static Offer make_offer(Task *base, bool is_forced) {
  const RouteTask *task = (RouteTask *)base;
  bool takes_it = route_task_is_plain(task) && frontier_suits(&task->domains->demands) &&
                  serves(task, is_forced);
  return (Offer){.role = takes_it ? ROLE_CONTENDER : ROLE_UNSUITED, .setup = PLANNING};
}

static Outcome search(Engine *engine) {
  FrontierEngine *own = (FrontierEngine *)engine;
  const Task *task = engine->task;
  bool is_alone = task->search->options->engine == engine->id && !task->is_for_any_engine;
  own->most_work = is_alone                   ? UINT64_MAX
                   : task->goal == GOAL_COUNT ? UINT64_MAX - 1
                                              : MOST_WORK_FOR_ONE;
  return route_engine_search(engine, run);
}

static bool is_due(const Portfolio *portfolio, const Engine *engine) {
  (void)portfolio;
  return engine->outcome == OUTCOME_PAUSED && ((const FrontierEngine *)engine)->awaits_workers &&
         !engine->task->search->owner;
}

// The others get no more turns, so it gives up once it foresees that it would fall behind them.
static Outcome split(Portfolio *portfolio, Engine *engine) {
  FrontierEngine *own = (FrontierEngine *)engine;
  engine->standing.left = NO_END_IN_SIGHT;
  double most_work = (QUICK_SEARCH + evidence_of(portfolio).left / 4) / STEP_WORK;
  if (own->most_work != UINT64_MAX && most_work < 0x1p63)
    own->most_work = (uint64_t)most_work;
  own->has_workers = true;
  return engine_run(engine, UINT64_MAX);
}

// Of a count of classes and that of all the tours, only one suits it.
static void recognise(const Engine *engine) {
  if (engine->task->goal == GOAL_COUNT && make_offer(engine->task, true).role != ROLE_UNSUITED)
    split_recognise((SplitName){engine, .settings = FRONTIER_SETTINGS}, 0);
}

const EngineType frontier_engine = {
    .name = "frontier",
    .purpose = "dynamic programming over a frontier that sweeps the board",
    .form = FORM_ROUTE,
    .bytes = sizeof(FrontierEngine),
    .offer = make_offer,
    .open = route_engine_open,
    .close = route_engine_close,
    .search = search,
    .splitter = &(const Splitter){.is_due = is_due, .run = split, .recognise = recognise}};
