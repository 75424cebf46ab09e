// Counts the ways to finish a tour of up to 64 cells.
//
// How a tour can go on depends only on where it is and on the set of cells left,
// so counts are remembered by those two (Bellman, Held and Karp), in a cache that
// forgets. A neighbour with one other exit is entered now or ends the tour.
#ifndef PZ_SUBSETS_H
#define PZ_SUBSETS_H

#include "runtime/route/job.h"

typedef struct Subsets Subsets;

// NULL if the job is no such count.
Subsets *subsets_new(Pool *pool, RouteJob *job);

// Adds the tours that begin with the job's trace to its census.
void subsets_count(Subsets *subsets, uint64_t weight);

#endif
