// Counts the connected sets that have a given vertex, by Redelmeier's method.
//
// A set grows by a vertex from a list of untried neighbours, and each vertex that has been tried is
// barred from all later sets at that level, so no set comes twice. The last two levels are not
// visited: their sets are counted from the lengths of the lists.
#ifndef PZ_GROW_H
#define PZ_GROW_H

#include "engines/grow/lone_set.h"
#include "engines/grow/shapes.h"

typedef struct {
  int first, next, end; // in the list of untried vertices
} GrowLevel;

typedef struct {
  Traversal *traversal;
  Rows neighbours;
  const Shapes *shapes; // if not NULL, each set counts as often as it has symmetries
  Sizes sizes;
  bool *is_barred, *is_needed, *is_in; // by vertex
  int *untried, *set;
  GrowLevel *levels; // by the size of the set
  int size, missing; // of the vertices that are needed
  Place sum;
} Grow;

Grow grow_new(Arena *arena, Rows neighbours, const Shapes *shapes, Traversal *traversal);

// The set must have the members that hold, of which the root is one, and none that fail.
void grow_start(Grow *grow, const Propagator *propagator, int root, Sizes sizes);

// Adds to the count as it goes.
Outcome grow_run(Grow *grow, uint64_t work, uint64_t *count);

// How much of the search is done.
double grow_share(const Grow *grow);

#endif
