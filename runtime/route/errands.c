#include "runtime/route/errands.h"

enum { MOST_TABLE_ENTRIES = 1 << 23, ERRANDS_OF_A_CYCLE = 8 };

static int steps_to(const Errands *errands, int errand, int from) {
  return distance_least(errands->distances[errand][from]);
}

// Cells that are far apart give the best bound.
static int furthest_from_errands(const Errands *errands, const Demands *demands) {
  int best = -1, furthest = 0;
  for (int cell = 0; cell < demands->graph->cell_count; cell++) {
    int nearest = demands->must_visit[cell] ? FAR : 0;
    for (int i = 0; i < errands->count && nearest; i++)
      nearest = steps_to(errands, i, cell) < nearest ? steps_to(errands, i, cell) : nearest;
    best = nearest > furthest ? cell : best;
    furthest = nearest > furthest ? nearest : furthest;
  }
  return best;
}

// A cycle's table is made again for each first stop, so it is kept smaller.
Errands errands_new(Pool *pool, const Ruler *ruler, const Demands *demands) {
  int cells = demands->graph->cell_count,
      most = demands->is_cycle ? ERRANDS_OF_A_CYCLE : MOST_ERRANDS;
  most = demands->must_visit_count < most ? demands->must_visit_count : most;
  Errands errands = {0};
  if (2 * demands->must_visit_count > cells || (int64_t)most * cells > MOST_TABLE_ENTRIES)
    return errands;
  bool *goals = POOL_ARRAY(pool, bool, cells);
  errands.rounds = POOL_ARRAY(pool, int, most << most);
  while (errands.count < most) {
    int cell = furthest_from_errands(&errands, demands);
    Distance *distances = POOL_ARRAY(pool, Distance, cells);
    if (cell < 0 || !pool_is_whole(pool))
      break;
    goals[cell] = true;
    ruler_steps(ruler, goals, distances);
    goals[cell] = false;
    errands.cells[errands.count] = cell;
    errands.distances[errands.count++] = distances;
  }
  return errands;
}

static int shortest_round(const Errands *errands, int from, unsigned left) {
  int fewest = FAR;
  for (unsigned rest = left; rest; rest &= rest - 1) {
    int next = __builtin_ctz(rest);
    int steps = steps_to(errands, next, from) +
                errands->rounds[(left ^ 1U << next) * (unsigned)errands->count + (unsigned)next];
    fewest = steps < fewest ? steps : fewest;
  }
  return fewest;
}

void errands_plan(Errands *errands, const Distance *to_end) {
  for (unsigned left = 0; left < 1U << errands->count; left++)
    for (int at = 0; at < errands->count; at++)
      errands->rounds[left * (unsigned)errands->count + (unsigned)at] =
          left ? shortest_round(errands, errands->cells[at], left)
               : distance_least(to_end[errands->cells[at]]);
}

int errands_fewest_steps(const Errands *errands, const Trace *trace) {
  unsigned left = 0;
  for (int i = 0; i < errands->count; i++)
    left |= (unsigned)!trace->visits[errands->cells[i]] << i;
  return left ? shortest_round(errands, trace_end(trace)->cell, left) : 0;
}
