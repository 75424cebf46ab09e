// Counts paths, cycles and tours without listing them, as Knuth's SIMPATH does.
//
// The cells are taken in turn, each deciding its edges to the later ones. Two partial
// routes that look alike at the frontier, in which cells are full and which are joined
// to which, have the same futures, and are kept as one with a count.
#ifndef PZ_FRONTIER_H
#define PZ_FRONTIER_H

#include "runtime/route/job.h"

typedef enum {
  FRONTIER_ALL,    // the census gets every route
  FRONTIER_FEWEST, // it is right only for the fewest moves, and if the job wants one, such a route
                   // is offered
  FRONTIER_MOST,
} FrontierGoal;

bool frontier_suits(const Demands *demands);

// Fills in the job's census. It gives up as soon as it foresees more than the job's most work, and
// returns false if the frontier is too wide to try.
bool frontier_count(RouteJob *job, FrontierGoal goal);

#endif
