#include "engines/steps/target_tour.h"

enum { MOST_TABLE_ENTRIES = 1 << 23, TARGETS_OF_A_CYCLE = 8 };

static int steps_to(const TargetTour *targets, int target, int from) {
  return distance_least(targets->distances[target][from]);
}

// Cells that are far apart give the best bound.
static int furthest_from_targets(const TargetTour *targets, const Demands *demands) {
  int best = -1, furthest = 0;
  for (int cell = 0; cell < demands->graph->cell_count; cell++) {
    int nearest = demands->must_visit[cell] ? FAR : 0;
    for (int i = 0; i < targets->count && nearest; i++)
      nearest = steps_to(targets, i, cell) < nearest ? steps_to(targets, i, cell) : nearest;
    best = nearest > furthest ? cell : best;
    furthest = nearest > furthest ? nearest : furthest;
  }
  return best;
}

// A cycle's table is made again for each first stop, so it is kept smaller.
TargetTour target_tour_new(Pool *pool, const Ruler *ruler, const Demands *demands) {
  int cells = demands->graph->cell_count,
      most = demands->is_cycle ? TARGETS_OF_A_CYCLE : MOST_TARGETS;
  most = demands->must_visit_count < most ? demands->must_visit_count : most;
  TargetTour targets = {0};
  if (2 * demands->must_visit_count > cells || (int64_t)most * cells > MOST_TABLE_ENTRIES)
    return targets;
  bool *goals = POOL_ARRAY(pool, bool, cells);
  targets.rounds = POOL_ARRAY(pool, int, most << most);
  while (targets.count < most) {
    int cell = furthest_from_targets(&targets, demands);
    Distance *distances = POOL_ARRAY(pool, Distance, cells);
    if (cell < 0 || !pool_is_whole(pool))
      break;
    goals[cell] = true;
    ruler_steps(ruler, goals, distances);
    goals[cell] = false;
    targets.cells[targets.count] = cell;
    targets.distances[targets.count++] = distances;
  }
  return targets;
}

static int shortest_round(const TargetTour *targets, int from, unsigned left) {
  int fewest = FAR;
  for (unsigned rest = left; rest; rest &= rest - 1) {
    int next = __builtin_ctz(rest);
    int steps = steps_to(targets, next, from) +
                targets->rounds[(left ^ 1U << next) * (unsigned)targets->count + (unsigned)next];
    fewest = steps < fewest ? steps : fewest;
  }
  return fewest;
}

void target_tour_plan(TargetTour *targets, const Distance *to_end) {
  for (unsigned left = 0; left < 1U << targets->count; left++)
    for (int at = 0; at < targets->count; at++)
      targets->rounds[left * (unsigned)targets->count + (unsigned)at] =
          left ? shortest_round(targets, targets->cells[at], left)
               : distance_least(to_end[targets->cells[at]]);
}

int target_tour_fewest_steps(const TargetTour *targets, const Trace *trace) {
  unsigned left = 0;
  for (int i = 0; i < targets->count; i++)
    left |= (unsigned)!trace->visits[targets->cells[i]] << i;
  return left ? shortest_round(targets, trace_end(trace)->cell, left) : 0;
}
