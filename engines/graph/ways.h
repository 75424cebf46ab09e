// The best plays to each settled state of a graph: counted, listed or sampled.
//
// They use just the moves whose weight is the difference of two distances. Counts
// flow along those in topological order, and a state that this order never
// reaches lies on or after a cycle, so it has no end of them.
#ifndef PZ_WAYS_H
#define PZ_WAYS_H

#include "engines/graph/graph.h"
#include "runtime/tables/tallies.h"

typedef struct {
  Graph *graph;
  Growable firsts, targets; // the moves, grouped by the state that they leave
  Growable unseen;          // by state: moves into it that no count has come along
  Tallies plays;
  size_t longest; // of the plays to any state that has finitely many
} Ways;

Ways ways_count(Graph *graph);

static inline bool ways_are_endless(const Ways *ways, StateId id) {
  return ((const uint64_t *)ways->unseen.data)[id] > 0;
}

// Gets the states of a play, and returns whether to go on.
typedef bool TrailVisitor(void *context, const States *trail);

// Both visit sequences of states, so two moves with one effect count once. `wanted` marks the
// states in which plays are to end. The first needs them to have finitely many plays; the second
// visits the shortest `most` to each, or all if they are fewer.
void ways_list(Ways *ways, const bool *wanted, TrailVisitor *visit, void *context);
void ways_sample(Ways *ways, const bool *wanted, uint32_t most, TrailVisitor *visit, void *context);

void ways_free(Ways *ways);

#endif
