// The graph that the engines search for one route, and what its numbers stand for.
#ifndef PZ_TERRAIN_H
#define PZ_TERRAIN_H

#include "compiler/meaning/board/route.h"
#include "runtime/route/graph.h"

enum { MOST_TERRAIN_CELLS = 1 << 22 };

typedef struct {
  RouteGraph graph;
  const RouteSpec *spec;
  Value cells;   // a set
  Value vectors; // by kind; a set, which is empty on a graph board
  int64_t reach; // it holds every route of this many steps; INT64_MAX if it is the whole board
} Terrain;

typedef struct {
  const RouteSpec *spec;
  int64_t reach;                    // INT64_MAX asks for the whole board
  Value barred_cells, barred_edges; // sets
  bool reads_crossings;
} TerrainOrder;

// NULL with the arena's budget stopped.
const Terrain *terrain_new(Arena *arena, TerrainOrder order);

// -1 if the terrain has no such cell.
static inline int terrain_find(const Terrain *terrain, Value cell) {
  return (int)items_find(terrain->cells, cell);
}

// The number of an edge that is given as a set of two cells, or NO_ARC.
int terrain_find_edge(const Terrain *terrain, Value edge);

// Where a route starts, if that is fixed; else undefined.
Value terrain_start(const RouteSpec *spec);

// The same for its end.
Value terrain_end(const RouteSpec *spec);

// crossers.c
Rows terrain_crossers(Arena *arena, const Terrain *terrain);

#endif
