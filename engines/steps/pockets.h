// Whether the cells that are left can still take the rest of a route.
//
// The free cells fall into pockets. A route that may not repeat a cell gets into
// only one of them, which must hold all that it has to visit, an end, enough cells
// and hardly any dead ends; each repeat allowed excuses a little of this. Up to 64
// cells are flooded as a word.
#ifndef PZ_POCKETS_H
#define PZ_POCKETS_H

#include "runtime/route/trace.h"

typedef struct {
  const Trace *trace;

  // For a graph of up to 64 cells.
  uint64_t *neighbours; // by cell
  uint64_t *passes;     // by arc: the two cells between which it is ridden through, or 0
  uint64_t must, ends;

  // For any graph.
  uint64_t *seen, stamp;
  int *queue;
} Pockets;

// The graph is two-way.
Pockets pockets_new(Pool *pool, const Trace *trace);

// False if no further step can lead to an answer. Adds what it costs to `work`.
bool pockets_allow(Pockets *pockets, uint64_t *work);

#endif
