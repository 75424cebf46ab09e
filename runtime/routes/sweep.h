// The order in which frontier counting takes the cells, and where each is kept meanwhile.
//
// The frontier is the cells not yet taken that have a neighbour which is. The work
// grows exponentially with its size, so several orders are tried and the narrowest kept.
#ifndef PZ_ROUTE_SWEEP_H
#define PZ_ROUTE_SWEEP_H

#include "runtime/routes/graph.h"

typedef struct {
  int *cells; // in order
  int *ranks; // by cell: its place in that order
  int *slots; // by cell: its slot while it is in the frontier; -1 if it never is
  int width;  // how many slots there are
} Sweep;

// The graph is two-way.
Sweep sweep_new(Pool *pool, const RouteGraph *graph);

#endif
