// The edge view: a path as the set of edges that it uses, which clause learning can search.
//
// Each cell's edges and ends add up to 2 if it is visited and to 0 if not, and the
// visited cells are connected. It can say nothing of the order of the cells.
#ifndef PZ_STAGE_EDGES_H
#define PZ_STAGE_EDGES_H

#include "compiler/middle/model/terrain.h"
#include "compiler/middle/stage/staged.h"

typedef struct {
  const Terrain *terrain;
  Term **uses;              // by arc
  Term **visits, **ends[2]; // by cell; the ends are the start and the finish of an open route
  Term *backwards;          // which way round a closed route goes
} RouteEdges;

typedef struct {
  RouteView view;
  RouteEdges *routes;
  bool has_direction; // a closed route and its reverse must be told apart
} EdgeView;

// NULL unless every route is a path on a finite board that can go both ways, and no rule reads the
// order of one.
RouteView *edge_view_new(Puzzle *puzzle);

// Whether the puzzle is just several paths of leapers, each from one given cell to another. Each
// set of edges is then one answer, with nothing left for the evaluator to test.
bool edges_link_given_ends(const Puzzle *puzzle);

// edge_reads.c
const Staged *edges_read(Stager *stager, Op op, const RouteSpec *spec, const Staged *set);
bool edges_read_node(Stager *stager, const Node *node, const Staged **result);

#endif
