// Breadth-first search: every position by distance, or one play with the fewest moves.
//
// No state points to its parent. Layers are logged in order, with a note for each
// block of parents of where its children begin, so tracing a play back costs one
// block for each move.
#ifndef PZ_BREADTH_H
#define PZ_BREADTH_H

#include "runtime/plays/standing.h"
#include "runtime/plays/visited.h"
#include "runtime/tables/state_log.h"

// Gets each new state once, nearest first.
typedef void LayerVisitor(void *context, const uint64_t *states, size_t count, size_t depth);

typedef struct {
  LayerVisitor *visit;
  void *context;
  const Quotient *quotient; // to visit one state of each class; NULL for all
  uint64_t most_states;     // to reach before giving up; 0 for no limit
} Exploration;

// Returns false if it gave up.
bool breadth_explore(Space *space, Exploration job);

// The search from one end.
typedef struct Side {
  Space *space;
  bool backward;
  Visited visited;
  StateLog log;
  size_t root_count;
  size_t next, layer_end; // places in the log: what is left of the layer being expanded
  size_t depth;           // of the states being found
  States broods;          // kept only if there is a play to trace
  Growable block;

  bool seeks; // a goal, by judging states or by meeting `other`
  struct Side *other;
  bool found; // the last state in the log is what it sought
  Fence *fence;
  Exploration job;
} Side;

// Start it with the first four members, and do not move it once it has run. Costs are in moves.
typedef struct {
  Space *space;
  const States *starts;
  // Every goal state, to search from both ends; NULL to search forwards. Needs `retract`.
  const States *goals;
  // Or a lower bound on the moves. Then only states that may end within the standing's bound are
  // kept, and the search begins again each time that bound rises (Zhou and Hansen 2006).
  const Estimator *estimator;

  Standing standing;
  Side forward, backward, *side;
  Fence fence;
} Breadth;

// Goes on until its work has come to `until`, its bound has risen, or it is over.
void breadth_run(Breadth *search, uint64_t until);

void breadth_free(Breadth *search);

#endif
