// Finds the position whose best play is worst: builds the whole graph of moves, and runs
// Dijkstra's algorithm backwards from every goal at once.
#ifndef PZ_HARDEST_H
#define PZ_HARDEST_H

#include "runtime/space/space.h"

typedef struct {
  // The bits of a state that are the position. The others are 0 when a play begins.
  const uint64_t *position_mask;
  // Gives what a solved state adds to the objective, or returns false to reject it.
  bool (*goal_distance)(void *context, const uint64_t *state, int64_t *distance);
  void (*on_poll)(void *context, size_t states); // after so many more
  void *context;

  int64_t *distance; // gets that of the hardest position
} Hardest;

// The states of its best play, or none if no position has a play. The caller releases them.
States hardest_search(Space *space, const Hardest *job);

#endif
