// The automorphisms of a graph with coloured vertices, by nauty (McKay and Piperno 2014).
//
// Whatever has symmetries to be found is drawn as such a graph. Any thread may search one.
#ifndef PZ_AUTOMORPHISMS_H
#define PZ_AUTOMORPHISMS_H

#include <stdint.h>

#include "base/group/permutation.h"

// Start it as {.arena = ...}. No edge may be a loop, or come twice.
typedef struct {
  Arena *arena;
  LIST(uint64_t) colours; // by vertex
  LIST(int) ends;         // two for each edge
} ColouredGraph;

static inline int coloured_add_vertex(ColouredGraph *coloured, uint64_t colour) {
  PUSH(coloured->arena, coloured->colours, colour);
  return coloured->colours.count - 1;
}

static inline void coloured_add_edge(ColouredGraph *coloured, int a, int b) {
  PUSH(coloured->arena, coloured->ends, a);
  PUSH(coloured->arena, coloured->ends, b);
}

// The vertices by colour, and by number within each.
int *coloured_order(Arena *arena, int count, const uint64_t *colours);

// Generators of the group, as they act on the first `degree` vertices, whose colours no other
// vertex may have. Each node of the search takes the graph's size from `work`. That ends negative,
// and they generate only a subgroup, if it runs out, the arena's budget does, or `most` are found.
Permutations automorphisms_find(const ColouredGraph *coloured, int degree, int most, int64_t *work);

typedef struct {
  int *words; // equal for two graphs just when those are isomorphic, colours and all
  int count;
  double group_order; // roughly
} CanonicalForm;

// All zeros if the work runs out, as above. The words are packed, since many may be kept.
CanonicalForm automorphisms_canonical_form(const ColouredGraph *coloured, int64_t *work);

#endif
