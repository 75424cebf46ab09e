// The general engine: depth-first search, a step at a time.
//
// It serves every route. While a symmetry still maps the route so far onto itself,
// only the first of the steps that it makes alike is tried, and stands for them all.
#ifndef PZ_WALK_H
#define PZ_WALK_H

#include "runtime/route/job.h"

typedef struct Walker Walker;

// NULL if memory is short. One walker can search again and again, as other routes bar its cells.
Walker *walker_new(Pool *pool, RouteJob *job);
void walker_run(Walker *walker);

// About how much work a whole run would be, from random probes (Knuth, 1975).
double walker_estimate(Walker *walker);

#endif
