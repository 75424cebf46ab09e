// A bound on the steps that a route still needs where it must visit a few scattered cells: the
// shortest round of those that are left, from a table over their subsets (Held and Karp).
#ifndef PZ_ERRANDS_H
#define PZ_ERRANDS_H

#include "runtime/route/trace.h"

enum { MOST_ERRANDS = 12 };

// Distances are in steps, and cells that the route has used are no obstacle.
typedef struct {
  int count; // 0 if the bound would tell nothing
  int cells[MOST_ERRANDS];
  Distance *distances[MOST_ERRANDS]; // to each, by cell
  int *rounds; // by subset and errand: from that one, by way of the subset, to the end
} Errands;

Errands errands_new(Pool *pool, const Ruler *ruler, const Demands *demands);

// Fills in the rounds. `to_end` is by cell.
void errands_plan(Errands *errands, const Distance *to_end);

// 0 if none is left.
int errands_fewest_steps(const Errands *errands, const Trace *trace);

#endif
