#include "runtime/route/frontier.h"

#include "runtime/route/frontier_step.h"

enum { WORTH_SPREADING = 1 << 15 };

bool frontier_suits(const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  int starts = 0;
  for (int cell = 0; cell < graph->cell_count; cell++)
    starts += demands->may_start[cell] && demands->may_end[cell];
  bool ends_suit = !demands->closed || (demands->is_rooted ? starts == graph->cell_count
                                                           : !demands->is_cycle && starts <= 1);
  bool steps_suit = !graph_rides(graph) ||
                    (graph->is_straight &&
                     range_spans(demands->steps, 1, graph->cell_count - 1 + demands->closed));
  return demands_a_path(demands) && range_has(demands->repeats, 0) && graph->is_two_way &&
         demands_are_local(demands) && ends_suit && steps_suit && demands->stops.count == 0 &&
         demands->track.count == 0;
}

static void keep_origins(Frontier *frontier) {
  size_t words = record_words(frontier->shape);
  uint64_t *origins = POOL_ARRAY(&frontier->pool, uint64_t, frontier->now.count);
  for (size_t i = 0; origins && i < frontier->now.count; i++)
    origins[i] = ((const uint64_t *)frontier->now.records.data)[(i + 1) * words - 1];
  frontier->origins[frontier->rank - 1] = origins;
}

// The layers still to come are taken to be as large as this one, less the last few.
bool frontier_is_within_means(const Frontier *frontier, int workers) {
  int left = frontier->demands->graph->cell_count - frontier->rank - frontier->choices.order.width;
  double ahead = (double)frontier->now.count * WORK_FOR_A_STATE * (left > 1 ? left : 1);
  size_t bytes = frontier->now.count * record_words(frontier->shape) * sizeof(uint64_t);
  return frontier->most_work == UINT64_MAX ||
         ((double)frontier->job->work + workers * ahead <= (double)frontier->most_work &&
          budget_affords(frontier->job->budget, 12 * bytes));
}

static void sweep_cells(Frontier *frontier) {
  RouteJob *job = frontier->job;
  static const uint64_t zeros[MOST_KEY_WORDS] = {0}, one = 1;
  if (layer_empty(&frontier->now, frontier->shape, 1))
    layer_add(&frontier->now, frontier->shape, zeros, &one, zeros);
  while (frontier->rank < frontier->demands->graph->cell_count) {
    job->is_over |= !frontier_is_within_means(frontier, 1);
    if (job->spread && !job->is_over &&
        frontier->now.count >= (job->spreads_at_once ? 2 : WORTH_SPREADING)) {
      frontier_spread(frontier);
      return;
    }
    choices_list(&frontier->choices, frontier->rank);
    if ((layer_may_overflow(&frontier->now, frontier->shape) &&
         !layer_widen(&frontier->now, &frontier->shape)) ||
        !frontier_take_layer(frontier))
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

// The moves must be in the key where a route with a worse score might be allowed, and a better not.
static bool must_key_moves(const RouteJob *job, int sign) {
  const Demands *demands = job->trace->demands;
  Range moves = demands->moves;
  int most = demands->graph->cell_count - 1 + demands->closed;
  bool has_floor = !range_reaches_down(moves, demands->closed ? 3 : 1);
  if (sign == 0)
    return has_floor || moves.high < most || job->needs_moves;
  return sign > 0 ? has_floor : moves.allowed || moves.high < most;
}

// A route of no steps has no edge to be found by.
static void offer_single_cells(RouteJob *job) {
  for (int cell = 0; cell < job->trace->graph->cell_count; cell++) {
    if (trace_start(job->trace, cell))
      job_offer(job, 1);
    trace_clear(job->trace);
  }
}

bool frontier_count(RouteJob *job, FrontierGoal goal) {
  const Demands *demands = job->trace->demands;
  Frontier frontier = {.job = job,
                       .demands = demands,
                       .pool.budget = job->budget,
                       .now.budget = job->budget,
                       .next.budget = job->budget,
                       .sign = goal == FRONTIER_ALL      ? 0
                               : goal == FRONTIER_FEWEST ? 1
                                                         : -1,
                       .most_work = job->most_work,
                       .best_rank = -1};
  frontier.choices = choices_new(&frontier.pool, demands);
  frontier.origins = POOL_ARRAY(&frontier.pool, uint64_t *, demands->graph->cell_count);
  bool has_stops = must_key_moves(job, frontier.sign);
  bool has_courses = graph_rides(demands->graph) && (has_stops || frontier.sign);
  bool fits =
      pool_is_whole(&frontier.pool) &&
      key_lay_out(&frontier.layout, demands, frontier.choices.order.width, has_courses, has_stops);
  if (fits) {
    frontier.shape = (RecordShape){(size_t)frontier.layout.words, 1, frontier.sign != 0};
    offer_single_cells(job);
    if (demands->moves.high > 0)
      sweep_cells(&frontier);
  }
  if (!job->is_over && job->wants_one && frontier.best_rank >= 0 && pool_is_whole(&frontier.pool))
    offer_best(&frontier);
  layer_free(&frontier.now);
  layer_free(&frontier.next);
  pool_free(&frontier.pool);
  return fits;
}
