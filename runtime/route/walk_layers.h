// Counts walks a move at a time, keeping for each cell only how many have got there.
#ifndef PZ_WALK_LAYERS_H
#define PZ_WALK_LAYERS_H

#include "runtime/route/job.h"

// Whether the route's future depends only on where it is and how many moves it has made.
bool walk_layers_suit(const Demands *demands);

// Fills in the job's census.
void walk_layers_count(RouteJob *job);

#endif
