// The frontier over several paths, as an engine.
//
// How many states there are depends far more on where the ends lie than on the width, and one way
// across the board may have a hundred times as many as another. So the sweeps race.
#include <math.h>

#include "engines/frontier/links.h"
#include "solve/arrangements/task.h"

enum { WORK_OF_A_STATE = 20, WORK_OF_A_LAYER = 1000 };

typedef struct {
  FormulaEngine base;
  Pool pool;
  CellOrder orders[MOST_CELL_ORDERS];
  LinkSweep sweeps[MOST_CELL_ORDERS];
  int order_count, count;
  mpz_t total;
} LinkageEngine;

// It finds two answers at most, which must be enough.
static bool serves(const FormulaTask *task) {
  const Search *search = task->task.search;
  const Question *question = search->question;
  return !task->has_givens && !task->precedes_list &&
         (task->task.goal == GOAL_COUNT ||
          (task->task.wants_few && !question->objective && !question->answer &&
           !question->count_by && (question->want == WANT_ONE || !question->up_to)));
}

static Offer offer(Task *base, bool is_forced) {
  (void)is_forced;
  const FormulaTask *task = (FormulaTask *)base;
  const Linkage *linkage = serves(task) ? linkage_find(task->problem) : NULL;
  return (Offer){.role = linkage ? ROLE_SPECIALIST : ROLE_UNSUITED,
                 .head_start = 1 << 26,
                 .gives_way = true,
                 .analysis = linkage};
}

static void close_sweeps(LinkageEngine *own) {
  while (own->count)
    links_close(&own->sweeps[--own->count]);
}

static void begin_race(LinkageEngine *own, const CellOrder *orders, int count, Ways ways,
                       bool avoids_detours) {
  close_sweeps(own);
  for (int i = 0; i < count && pool_is_whole(&own->pool); i++) {
    LinkSweep *sweep = &own->sweeps[own->count];
    *sweep = (LinkSweep){own->base.engine.offer.analysis, orders[i], ways,
                         .avoids_detours = avoids_detours};
    if (links_open(sweep, own->pool.budget))
      own->count++;
    else
      links_close(sweep);
  }
}

// Route search would meet the answers one by one, so it gets no share of a count.
static bool open_engine(Engine *engine) {
  LinkageEngine *own = (LinkageEngine *)engine;
  const Linkage *linkage = engine->offer.analysis;
  Search *search = engine->task->search;
  bool counts = engine->task->goal == GOAL_COUNT;
  formula_engine_open(engine, formula_engine_take);
  own->base.passes = 1;
  own->base.total = own->total;
  mpz_init(own->total);
  own->pool.budget = search->budget;
  own->order_count = cell_orders_new(&own->pool, linkage->graph, own->orders);
  if (search->question->want == WANT_ONE && search_uses(search, OPTIMISE_NO_DETOURS))
    begin_race(own, own->orders, own->order_count, KEEP_FIRST_WAY, true);
  if (!own->count)
    begin_race(own, own->orders, own->order_count, counts ? KEEP_NO_WAY : KEEP_FIRST_WAY, false);
  if (counts && own->count)
    search_go_alone(search);
  return true;
}

static void close_engine(Engine *engine) {
  LinkageEngine *own = (LinkageEngine *)engine;
  close_sweeps(own);
  pool_free(&own->pool);
  mpz_clear(own->total);
}

static void start(FormulaEngine *engine, Lits assumed) {
  (void)engine;
  (void)assumed;
}

// One that is ahead by the width of a frontier may have done three times the work.
static LinkSweep *choose_sweep(LinkageEngine *own) {
  LinkSweep *best = NULL;
  double least = INFINITY, width = own->sweeps[0].order.width + 1;
  for (LinkSweep *sweep = own->sweeps; sweep < own->sweeps + own->count; sweep++) {
    double due = log((double)(sweep->states + sweep->now.count)) - log(3) * sweep->rank / width;
    best = due < least ? sweep : best;
    least = fmin(due, least);
  }
  return best;
}

// A second answer comes of the same sweep again, with the last way to each state.
static Outcome finish(LinkageEngine *own, const LinkSweep *sweep) {
  const Problem *problem = own->base.task->problem;
  mpz_t view;
  if (sweep->avoids_detours && !sweep->now.count) {
    begin_race(own, own->orders, own->order_count, KEEP_FIRST_WAY, false);
    return OUTCOME_PAUSED;
  }
  if (sweep->now.count && sweep->ways == KEEP_NO_WAY)
    mpz_set(own->total,
            mpz_roinit_n(view, links_count(sweep), (mp_size_t)sweep->shape.count_words));
  if (!sweep->now.count || sweep->ways == KEEP_NO_WAY)
    return OUTCOME_DONE;
  bool *is_taken = NEW_ARRAY(problem->model->arena, bool, sweep->linkage->graph->arc_count);
  links_trace(sweep, is_taken);
  Ints inputs = linkage_inputs(problem, sweep->linkage, is_taken);
  if (!formula_engine_take(&own->base, inputs.items, inputs.count))
    return OUTCOME_STOPPED;
  if (sweep->avoids_detours || sweep->ways == KEEP_LAST_WAY)
    return OUTCOME_RETIRED;
  if (*links_count(sweep) == 1)
    return OUTCOME_DONE;
  CellOrder order = sweep->order;
  begin_race(own, &order, 1, KEEP_LAST_WAY, false);
  return OUTCOME_PAUSED;
}

static Outcome run(FormulaEngine *engine, uint64_t work) {
  LinkageEngine *own = (LinkageEngine *)engine;
  Traversal *traversal = &engine->traversal;
  for (uint64_t limit = traversal->work + work; traversal->work < limit;) {
    LinkSweep *sweep = choose_sweep(own);
    if (!sweep)
      return OUTCOME_RETIRED;
    traversal->nodes += sweep->now.count;
    traversal->work += WORK_OF_A_LAYER + WORK_OF_A_STATE * sweep->now.count;
    if (!links_advance(sweep))
      return OUTCOME_STOPPED;
    if (links_are_done(sweep))
      return finish(own, sweep);
  }
  return OUTCOME_PAUSED;
}

const EngineType linkage_engine = {
    "linkage",
    "dynamic programming over one frontier for several paths that share no cell",
    FORM_FORMULA,
    sizeof(LinkageEngine),
    offer,
    open_engine,
    close_engine,
    formula_engine_run,
    .methods = &(const FormulaMethods){start, .run = run},
};
