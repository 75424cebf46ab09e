#include "engines/steps/lookahead.h"

#include <math.h>
#include <string.h>

enum { MOST_TABLE_ENTRIES = 1 << 22, SHORT_ROUTE = 128 };

static void measure_to(Lookahead *ahead, const bool *goals) {
  ruler_steps(&ahead->ruler, goals, ahead->to_end);
  target_tour_plan(&ahead->targets, ahead->to_end);
  for (int i = 0; i < ahead->trace->demands->cost_count; i++)
    cost_to_go_plan(&ahead->to_go[i], &ahead->ruler, goals);
  if (ahead->moves_to_end)
    ruler_moves(&ahead->ruler, goals, ahead->moves_to_end);
}

static void note_due_cell(Lookahead *ahead, const bool *cells, int place) {
  int count = 0, last = 0;
  for (int cell = 0; cell < ahead->trace->graph->cell_count; cell++) {
    count += cells[cell];
    last = cells[cell] ? cell : last;
  }
  if (count == 1)
    ahead->due[last] = place;
}

static void measure_waypoints(Lookahead *ahead, Pool *pool) {
  Waypoints track = ahead->trace->demands->track;
  int cells = ahead->trace->graph->cell_count;
  int64_t entries = 0;
  for (int place = track.count - 1; place > 0; place--) {
    ahead->to_waypoint[place - 1] = ahead->to_waypoint[place];
    ahead->waypoint_after[place - 1] = ahead->waypoint_after[place];
    if (!track.cells[place] || (entries += cells) > MOST_TABLE_ENTRIES)
      continue;
    ahead->to_waypoint[place - 1] = POOL_ARRAY(pool, Distance, cells);
    ahead->waypoint_after[place - 1] = place;
    if (!pool_is_whole(pool))
      return;
    ruler_steps(&ahead->ruler, track.cells[place], ahead->to_waypoint[place - 1]);
    note_due_cell(ahead, track.cells[place], place);
  }
}

static void prepare_costs(Lookahead *ahead, Pool *pool) {
  const Demands *demands = ahead->trace->demands;
  ahead->to_go = POOL_ARRAY(pool, CostToGo, demands->cost_count);
  for (int i = 0; ahead->to_go && i < demands->cost_count; i++)
    ahead->to_go[i] = cost_to_go_new(pool, demands, &demands->costs[i]);
  if (demands->cost_count && (ahead->spanning = spanning_new(pool, ahead->trace, demands->costs)))
    ahead->tree_yields = POOL_ARRAY(pool, Yield, demands->steps.high + 1);
}

Lookahead lookahead_new(Pool *pool, const Trace *trace) {
  const Demands *demands = trace->demands;
  const RouteGraph *graph = trace->graph;
  int cells = graph->cell_count;
  Lookahead ahead = {.trace = trace,
                     .ruler = ruler_new(pool, graph),
                     .goals = POOL_ARRAY(pool, bool, cells),
                     .to_end = POOL_ARRAY(pool, Distance, cells),
                     .moves_to_end = graph_rides(graph) ? POOL_ARRAY(pool, int, cells) : NULL,
                     .to_waypoint = POOL_ARRAY(pool, Distance *, demands->track.count),
                     .waypoint_after = POOL_ARRAY(pool, int, demands->track.count),
                     .due = POOL_ARRAY(pool, int, cells),
                     .pockets = pockets_new(pool, trace),
                     .yields = graph->is_two_way ? POOL_ARRAY(pool, Yield, demands->steps.high + 1)
                                                 : NULL};
  prepare_costs(&ahead, pool);
  if (!pool_is_whole(pool))
    return ahead;
  ahead.targets = target_tour_new(pool, &ahead.ruler, demands);
  if (!demands->closed)
    measure_to(&ahead, demands->may_end);
  measure_waypoints(&ahead, pool);
  return ahead;
}

void lookahead_start(Lookahead *ahead) {
  if (!ahead->trace->demands->closed)
    return;
  memset(ahead->goals, 0, (size_t)ahead->trace->graph->cell_count);
  ahead->goals[ahead->trace->marks[0].cell] = true;
  measure_to(ahead, ahead->goals);
}

static bool may_reach_waypoint(const Lookahead *ahead, const Mark *now) {
  const Trace *trace = ahead->trace;
  const Demands *demands = trace->demands;
  if (trace->steps >= demands->track.count || !ahead->to_waypoint[trace->steps])
    return true;
  int left = ahead->waypoint_after[trace->steps] - trace->steps;
  bool comes_too_soon = ahead->due[now->cell] > trace->steps &&
                        now->repeats >= demands->repeats.high &&
                        !(demands->closed && now->cell == trace->marks[0].cell);
  return !comes_too_soon && ahead->to_waypoint[trace->steps][now->cell].steps[left % 2] <= left;
}

static bool may_pay_costs(const Lookahead *ahead, int fewest, int most) {
  const Trace *trace = ahead->trace;
  for (int i = 0; i < trace->demands->cost_count; i++) {
    const CostToGo *to_go = &ahead->to_go[i];
    const Cost *cost = to_go->cost;
    double paid = trace_paid(trace)[i],
           owed = cost->cheapest * (cost->cheapest < 0 ? most : fewest);
    if (to_go->rows)
      owed = fmax(owed, cost_to_go_from(to_go, trace->graph, trace_end(trace)->cell, most));
    if (paid + owed - COST_ROUNDING * (fabs(paid) + fabs(owed) + cost_scale(cost)) > cost->most)
      return false;
  }
  return true;
}

// A test that costs many steps is only sampled where it seldom pays.
typedef struct {
  uint32_t looks_for_a_cut, looks_on_trust, chances_for_a_sample;
} Patience;

static bool is_worth_a_look(Yield *yield, Patience patience) {
  return yield->cuts * patience.looks_for_a_cut + patience.looks_on_trust >= yield->looks ||
         ++yield->chances % patience.chances_for_a_sample == 0;
}

static bool note_verdict(Yield *yield, bool allowed) {
  yield->looks++;
  yield->cuts += !allowed;
  if (yield->looks >= 4096)
    *yield = (Yield){0, yield->looks / 2, yield->cuts / 2};
  return allowed;
}

// A step along a corridor cuts nothing off, and a long route cannot afford a look at each.
static bool is_in_corridor(const Trace *trace) {
  const Mark *now = trace_end(trace);
  return trace->steps > SHORT_ROUTE && graph_degree(trace->graph, now->cell) <= 2 &&
         graph_degree(trace->graph, now[-1].cell) <= 2;
}

static bool pockets_may_allow(Lookahead *ahead, int steps_left, uint64_t *work) {
  Yield *yield = &ahead->yields[ahead->trace->steps];
  bool is_small = ahead->trace->graph->cell_count <= 64;
  return steps_left < 4 || is_in_corridor(ahead->trace) ||
         !is_worth_a_look(yield, (Patience){is_small ? 64 : 8, is_small ? 64 : 0, 256}) ||
         note_verdict(yield, pockets_allow(&ahead->pockets, work));
}

static bool tree_may_allow(Lookahead *ahead, uint64_t *work) {
  const Trace *trace = ahead->trace;
  Yield *yield = &ahead->tree_yields[trace->steps];
  double room = trace->demands->costs->most - trace_paid(trace)[0];
  spanning_inherit(ahead->spanning);
  return isinf(room) || !is_worth_a_look(yield, (Patience){16, 16, 1024}) ||
         note_verdict(yield, spanning_allows(ahead->spanning, room, work));
}

bool lookahead_allows(Lookahead *ahead, uint64_t *work) {
  const Trace *trace = ahead->trace;
  const Demands *demands = trace->demands;
  const Mark *now = trace_end(trace);
  int left = demands->steps.high - trace->steps;
  Distance distance = ahead->to_end[now->cell];
  int fewest = demands->steps.low == demands->steps.high ? distance.steps[left % 2]
                                                         : distance_least(distance);
  int owed = now->missing + (demands->closed && now->missing);
  int round = ahead->targets.count ? target_tour_fewest_steps(&ahead->targets, trace) : 0;
  owed = round > owed ? round : owed;
  fewest = fewest > owed ? fewest : owed;
  int64_t most = left;
  if (ahead->moves_to_end) {
    int rides = demands->moves.high - now->moves + (now->onward != NO_ARC);
    int64_t by_rides = (int64_t)rides * trace->graph->longest_ride;
    most = ahead->moves_to_end[now->cell] > rides ? 0 : by_rides < most ? by_rides : most;
  }
  if (most <= 0 || fewest > most || now->unused > most || now->moves + most < demands->moves.low)
    return false;
  if ((demands->track.count && !may_reach_waypoint(ahead, now)) ||
      (demands->cost_count && !may_pay_costs(ahead, fewest, (int)most)))
    return false;
  bool is_direct = fewest == most && now->missing == 0;
  return (!ahead->yields || is_direct || pockets_may_allow(ahead, (int)most, work)) &&
         (!ahead->spanning || tree_may_allow(ahead, work));
}
