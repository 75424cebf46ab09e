// Finds a linkage in the rules: paths between given ends that share no cell, where all else that is
// said is whether each cell must, may or may not be used.
#ifndef PZ_LINKAGE_H
#define PZ_LINKAGE_H

#include "compiler/forms/arrangement/problem.h"
#include "runtime/route/graph.h"

typedef struct {
  bool may_be_used, may_be_empty;
  int path; // that ends here, from 1; else 0
} LinkageCell;

typedef struct {
  const RouteGraph *graph;
  const LinkageCell *cells;
  int paths;
} Linkage;

// NULL if the problem is no such thing.
const Linkage *linkage_find(const Problem *problem);

// The inputs that hold where the paths take just these arcs, each of them both ways.
Ints linkage_inputs(const Problem *problem, const Linkage *linkage, const bool *is_taken);

#endif
