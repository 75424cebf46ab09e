// Breadth-first search: every position by distance, or one play with the fewest moves.
//
// No state points to its parent. Layers are logged in order, with a note for each
// block of parents of where its children begin, so tracing a play back costs one
// block for each move.
#ifndef PZ_BREADTH_H
#define PZ_BREADTH_H

#include "runtime/plays/space.h"

// Gets each new state once, nearest first.
typedef void LayerVisitor(void *context, const uint64_t *states, size_t count, size_t depth);

void breadth_explore(Space *space, LayerVisitor *visit, void *context);

typedef struct {
  // Every goal state, to search from both ends; NULL to search forwards. Needs `retract`.
  const States *goals;
  uint64_t most_states; // to reach before giving up; 0 for no limit

  States trail; // from start to goal, if there is a play; the caller releases it
  bool gave_up;
  size_t fewest_possible; // moves, as far as the search got
} Shortest;

void breadth_shortest(Space *space, Shortest *job);

#endif
