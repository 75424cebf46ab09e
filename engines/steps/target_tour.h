// A bound on the steps that a route still needs where it must visit a few scattered cells: the
// shortest round of those that are left, from a table over their subsets (Held and Karp).
#ifndef PZ_TARGET_TOUR_H
#define PZ_TARGET_TOUR_H

#include "runtime/route/trace.h"

enum { MOST_TARGETS = 12 };

// Distances are in steps, and cells that the route has used are no obstacle.
typedef struct {
  int count; // 0 if the bound would tell nothing
  int cells[MOST_TARGETS];
  Distance *distances[MOST_TARGETS]; // to each, by cell
  int *rounds; // by subset and target: from that one, by way of the subset, to the end
} TargetTour;

TargetTour target_tour_new(Pool *pool, const Ruler *ruler, const Demands *demands);

// Fills in the rounds. `to_end` is by cell.
void target_tour_plan(TargetTour *targets, const Distance *to_end);

// 0 if none is left.
int target_tour_fewest_steps(const TargetTour *targets, const Trace *trace);

#endif
