// The states that a search has reached.
//
// It starts as a hash set, which costs only what it holds. Where states have dense
// ranks, it becomes one bit for each once that table is no longer the far larger.
#ifndef PZ_VISITED_H
#define PZ_VISITED_H

#include "runtime/plays/space.h"
#include "runtime/tables/state_set.h"

typedef struct {
  Space *space;
  StateSet sparse;
  uint64_t *bits; // NULL while it is sparse
  Growable ranks;
} Visited;

Visited visited_new(Space *space);

// As state_set_add() and state_set_find().
size_t visited_add(Visited *visited, uint64_t *states, size_t count);
size_t visited_find(Visited *visited, const uint64_t *states, size_t count);

void visited_free(Visited *visited);

#endif
