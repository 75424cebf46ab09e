// Rules that a formula may keep whole, for a search that has a propagator for each.
#ifndef PZ_STRUCTURES_H
#define PZ_STRUCTURES_H

#include "runtime/formula/literal.h"

enum { LONGEST_LINE = 1000 };

// The runs of true among the cells have just these lengths, and there is room for them.
typedef struct {
  int length, run_count;
  const Lit *cells;
  const int64_t *runs;
} RunsLine;

// `lit` holds just when the two vertices are in one region.
typedef struct {
  int a, b;
  Lit lit;
} Joint;

// The open arcs cut a graph into regions. The formula's clauses say that each vertex has exactly
// one of its sizes, and that an open arc has the same size at both ends.
typedef struct {
  Rows neighbours; // by vertex
  const Lit *open; // beside neighbours.items
  Rows sizes;      // by vertex: that its region has 1, 2 and so on vertices
  const Joint *joints;
  int joint_count;
} SizedRegions;

#endif
