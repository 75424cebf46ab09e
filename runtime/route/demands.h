// What the rules demand of one route, in the terms that engines can search by.
//
// The compiler finds these in the rules, however they are spelt. Any other rule
// is a filter. Cells and edges that the route may not use are not in its graph.
#ifndef PZ_DEMANDS_H
#define PZ_DEMANDS_H

#include "runtime/route/graph.h"

typedef struct {
  int low, high;
  const bool *allowed; // by value up to `high`; NULL if all from `low` are
  int implied;         // the other demands allow no less than this
} Range;

static inline bool range_has(Range range, int value) {
  return range.low <= value && value <= range.high && (!range.allowed || range.allowed[value]);
}

// Whether it allows every value from `low` to its own `high` that a route can have.
static inline bool range_reaches_down(Range range, int low) {
  return (range.low <= low || range.low <= range.implied) && !range.allowed;
}

// The same up to `high`.
static inline bool range_spans(Range range, int low, int high) {
  return range_reaches_down(range, low) && high <= range.high;
}

// By place in a list of cells: where that item may be, or NULL for anywhere.
typedef struct {
  const bool **cells;
  int count;
} Waypoints;

static inline bool waypoints_allow(Waypoints waypoints, int place, int cell) {
  return place >= waypoints.count || !waypoints.cells[place] || waypoints.cells[place][cell];
}

typedef struct {
  const bool *cells;
  Range stays;
} Region;

// The bags of steps that an answer can have, as a bit set for each kind and each number up to
// `most`: the bags that have at least that many of the kind. They only prune.
typedef struct {
  const uint64_t *holding; // NULL if any bag will do
  int count, words, most;
} Bags;

// A sum over the route that may not pass `most`. A floor is a cost with every sign changed.
typedef struct {
  const double *starts, *steps; // by cell, and by arc
  double cheapest, dearest;     // of the steps
  bool is_whole;                // they are all integers
  double most;
} Cost;

// The most that rounding is taken to change a sum of costs, for its size.
static const double COST_ROUNDING = 1e-13;

static inline double cost_scale(const Cost *cost) {
  return cost->dearest > -cost->cheapest ? cost->dearest : -cost->cheapest;
}

// Pairs of cells that a path may not visit `lag` or more steps apart. On a closed path that is by
// the shorter way round, and each pair is listed both ways.
typedef struct {
  Rows earlier; // by the later cell
  int lag;
  bool spares_ends; // a pair may yet be the start and the end
} Spacing;

// Branch and bound narrows the ranges while an engine runs.
typedef struct {
  const RouteGraph *graph;
  bool closed, is_cycle;
  bool is_rooted;     // a cycle that no rule reads in order, begun only at its least stop
  bool may_turn_back; // a closed route may have just two steps
  bool distinct_edges;
  const bool *may_start, *may_end, *must_visit; // by cell
  const bool *must_use;                         // by edge; may be NULL
  int must_visit_count, must_use_count;
  Range moves, steps, repeats, crossings;
  const Cost *costs;
  int cost_count;
  bool seeks_least_cost; // of the first
  Waypoints stops, track;
  Region *regions;
  int region_count;
  Bags bags;
  const Spacing *spacings;
  int spacing_count;

  // Cells that may not both be visited. The cells of all the puzzle's routes are numbered in one
  // sequence, in which this route's begin at `first_cell`.
  Rows rivals; // by cell; may be all NULL
  int first_cell;
} Demands;

static inline bool demands_a_path(const Demands *demands) {
  return demands->repeats.high == 0 && !(demands->closed && demands->may_turn_back);
}

static inline bool demands_a_tour(const Demands *demands) {
  return demands_a_path(demands) && demands->must_visit_count == demands->graph->cell_count;
}

// Whether it asks for nothing that depends on geometry, on costs or on pairs of cells.
static inline bool demands_are_local(const Demands *demands) {
  return !demands->graph->crossers.starts && !demands->cost_count && !demands->rivals.starts &&
         !demands->spacing_count;
}

// Whether a ride's turns are left free, so that an engine may think in steps alone.
static inline bool demands_ignore_turns(const Demands *demands) {
  return !graph_rides(demands->graph) ||
         (demands->stops.count == 0 && range_spans(demands->moves, 1, demands->steps.high) &&
          (demands->graph->is_straight || !demands->closed));
}

#endif
