// A detour is three edges of a square, that is, of a cycle of four cells, where one would have
// done.
//
// Paths that make none have about a thousandth of the states, and a puzzle that was made for people
// has such an answer. The key counts the edges of each square that the frontier cuts.
#ifndef PZ_FRONTIER_DETOURS_H
#define PZ_FRONTIER_DETOURS_H

#include "base/arena.h"
#include "engines/frontier/key.h"

// A square, when a cell decides one or two of its edges.
typedef struct {
  KeyField taken;
  int arcs[2]; // the second may be the first again
  int left;    // of its edges, after these
} SquareStep;

typedef LIST(SquareStep) SquareSteps;

// By rank. The fields are taken from `next`. It gives up once they do not fit in a key.
const SquareSteps *detours_plan(Arena *arena, const RouteGraph *graph, const CellOrder *order,
                                KeyField *next);

// Counts up to two arcs, of which NO_ARC is none. Returns false if they make a detour.
bool detours_count(SquareSteps steps, uint64_t *key, int first, int second);

#endif
