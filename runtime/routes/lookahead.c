#include "runtime/routes/lookahead.h"

#include <string.h>

enum { MOST_TABLE_ENTRIES = 1 << 22 };

static void measure_to(Lookahead *ahead, const bool *goals) {
  ruler_steps(&ahead->ruler, goals, ahead->to_end);
  errands_plan(&ahead->errands, ahead->to_end);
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

static void measure_steps(Lookahead *ahead) {
  const RouteGraph *graph = ahead->trace->graph;
  for (int kind = 0; ahead->trace->demands->measures_length && kind < graph->kind_count; kind++) {
    double length = graph->lengths[kind];
    ahead->shortest_step = kind && ahead->shortest_step < length ? ahead->shortest_step : length;
    ahead->longest_step = ahead->longest_step > length ? ahead->longest_step : length;
  }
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
  if (!pool_is_whole(pool))
    return ahead;
  ahead.errands = errands_new(pool, &ahead.ruler, demands);
  if (!demands->closed)
    measure_to(&ahead, demands->may_end);
  measure_waypoints(&ahead, pool);
  measure_steps(&ahead);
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

static bool may_have_length(const Lookahead *ahead, const Mark *now, int fewest, int64_t most) {
  static const double ROUNDING = 1e-13;
  const Demands *demands = ahead->trace->demands;
  return (now->length + fewest * ahead->shortest_step) * (1 - ROUNDING) <= demands->longest &&
         (now->length + (double)most * ahead->longest_step) * (1 + ROUNDING) >= demands->shortest;
}

// A flood costs many steps, so where it seldom pays it is only sampled.
static bool pockets_may_allow(Lookahead *ahead, int steps_left, uint64_t *work) {
  const Trace *trace = ahead->trace;
  Yield *yield = &ahead->yields[trace->steps];
  bool is_small = trace->graph->cell_count <= 64;
  bool pays = (uint64_t)yield->cuts * (is_small ? 64 : 8) + (is_small ? 64 : 0) >= yield->looks;
  if (steps_left < 4 || (!pays && ++yield->chances % 256))
    return true;
  bool allowed = pockets_allow(&ahead->pockets, work);
  yield->looks++;
  yield->cuts += !allowed;
  if (yield->looks >= 4096)
    *yield = (Yield){0, yield->looks / 2, yield->cuts / 2};
  return allowed;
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
  int round = ahead->errands.count ? errands_fewest_steps(&ahead->errands, trace) : 0;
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
      (demands->measures_length && !may_have_length(ahead, now, fewest, most)))
    return false;
  bool is_direct = fewest == most && now->missing == 0;
  return !ahead->yields || is_direct || pockets_may_allow(ahead, (int)most, work);
}
