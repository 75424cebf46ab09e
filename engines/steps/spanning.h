// The least that a tour in the making has yet to pay of one cost, after Held and Karp.
//
// The rest of the tour is a tree on the free cells, with a step into it and a step out. So it costs
// no less than the cheapest such tree. A price on each cell changes every tour alike, and is raised
// where the tree has more than two steps, which brings the tree closer to a tour.
#ifndef PZ_SPANNING_H
#define PZ_SPANNING_H

#include "runtime/route/trace.h"

typedef struct Spanning Spanning;

// NULL if the bound would tell nothing, or cost too much.
Spanning *spanning_new(Pool *pool, const Trace *trace, const Cost *cost);

// Takes over the prices of the step before. They depend on nothing but the route so far, so every
// worker prunes alike.
void spanning_inherit(Spanning *spanning);

// Of a cell, as the route stands.
double spanning_price(const Spanning *spanning, int cell);

// Whether the rest may cost no more than `room`. Adds what it takes to `work`.
bool spanning_allows(Spanning *spanning, double room, uint64_t *work);

#endif
