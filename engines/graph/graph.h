// The general engine for plays: Dijkstra's algorithm over numbered states.
//
// A distance has a word for each objective, and none if there is no objective. It
// keeps every state that it reaches, so that ways.h can go on to count and list
// the best plays.
#ifndef PZ_GRAPH_H
#define PZ_GRAPH_H

#include "runtime/space/space.h"
#include "runtime/tables/queue.h"

typedef struct {
  StateId parent;
  bool settled;
  uint8_t judgement; // once it is settled
} Vertex;

typedef struct {
  Space *space;
  StateIndex states; // the starts come first
  Growable vertices, distances, sum;
  Queue queue;
} Graph;

typedef struct {
  // The distance of a start, if it is not zero.
  void (*start_distance)(void *context, const uint64_t *state, int64_t *distance);
  // Asked before each state is settled; false ends the search.
  bool (*is_worthwhile)(void *context, const int64_t *distance);
  void (*on_solved)(void *context, StateId id, const uint64_t *state, const int64_t *distance);
  void *context;
  Fence *fence; // NULL to keep every state
} GraphVisitor;

Graph graph_search(Space *space, GraphVisitor visitor);

static inline Vertex *graph_vertex(const Graph *graph, size_t id) {
  return (Vertex *)graph->vertices.data + id;
}
static inline int64_t *graph_distance(const Graph *graph, size_t id) {
  return (int64_t *)graph->distances.data + id * graph->space->weights;
}

// The states of one best play to a settled state. The caller releases them.
States graph_trail(const Graph *graph, StateId id);

void graph_free(Graph *graph);

#endif
