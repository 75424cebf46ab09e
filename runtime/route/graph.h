// The steps that a route may take, as a graph on numbered cells.
//
// An arc is one step; a ride is a chain of arcs. Every engine for routes works on
// this, so none of them knows a board or a movement. The plane, or a huge board, is
// the part of it that a route of bounded length can reach.
#ifndef PZ_ROUTE_GRAPH_H
#define PZ_ROUTE_GRAPH_H

#include <limits.h>
#include <stdint.h>

#include "base/pool.h"
#include "base/rows.h"

enum { NO_ARC = -1, FAR = INT_MAX / 4 };

typedef struct {
  int tail, head;
  int onward; // the arc by which a ride goes straight on, or NO_ARC
  int back;   // the arc from the head to the tail, or NO_ARC
  int kind;   // arcs of one kind have one vector
} Arc;

typedef struct {
  int32_t along[3];
} Place;

// Cells and kinds are numbered in reading order, and arcs by their tails and then their heads.
typedef struct {
  int cell_count, arc_count, kind_count;
  const int *firsts; // by cell, and one more: its first arc
  const Arc *arcs;
  const Place *places;   // by cell; NULL if cells are not points
  const double *lengths; // by kind
  const int *order;      // the cells, with every arc leading onward; NULL if there is a loop
  Rows crossers;         // by edge: those that it crosses, if a rule reads that
  int longest_ride;      // in steps; 1 if nothing rides
  bool is_two_way;       // every step and every ride can be made backwards
  bool is_straight;      // rides follow straight lines, and so never come round
} RouteGraph;

// An edge goes by the number of the first of its arcs.
static inline int graph_edge(const RouteGraph *graph, int arc) {
  int back = graph->arcs[arc].back;
  return back != NO_ARC && back < arc ? back : arc;
}

static inline int graph_degree(const RouteGraph *graph, int cell) {
  return graph->firsts[cell + 1] - graph->firsts[cell];
}

static inline bool graph_rides(const RouteGraph *graph) { return graph->longest_ride > 1; }

// NO_ARC if there is none.
int graph_arc_between(const RouteGraph *graph, int tail, int head);

// Gives the graph its arcs, whose `onward` is still the cell after the head, or -1. Fills in that,
// `back` and what follows from them. `scratch` is false for each arc.
void graph_link(RouteGraph *graph, Arc *arcs, bool *scratch);

// The fewest steps by which a cell reaches some goal, for an even and an odd number; or FAR.
typedef struct {
  int steps[2];
} Distance;

// Measures distances to one set of goals after another.
typedef struct {
  const RouteGraph *graph;
  int *entry_firsts, *entries; // by cell: the arcs into it
  int *behind;                 // by arc: the one whose `onward` it is
  int *queue;
} Ruler;

Ruler ruler_new(Pool *pool, const RouteGraph *graph);
void ruler_steps(const Ruler *ruler, const bool *goals, Distance *distances);

// The same in moves, where a ride of any length is one.
void ruler_moves(const Ruler *ruler, const bool *goals, int *moves);

static inline int distance_least(Distance distance) {
  return distance.steps[0] < distance.steps[1] ? distance.steps[0] : distance.steps[1];
}

#endif
