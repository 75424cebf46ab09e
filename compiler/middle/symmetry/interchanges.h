// The parts of a position that can be permuted in every way: tubes, pegs, colours or variables.
//
// A part is some slots, some values of other slots, or both. The group is never listed: exchanges
// are guessed, and two generators are then proved to be symmetries of the rules.
#ifndef PZ_INTERCHANGES_H
#define PZ_INTERCHANGES_H

#include "compiler/middle/symmetry/symmetries.h"
#include "runtime/space/sorter.h"

typedef struct {
  int parts, size;
  const int *points;       // `size` for each part, in the same order; the first part's ascend
  Permutations generators; // an exchange of two parts, and a cycle of all if they are more
} Interchange;

// No two move the same point, so each can be sorted alone.
typedef struct Interchanges {
  Interchange *items;
  int count, capacity;
} Interchanges;

// Those that keep the pieces of the start, or with `fixes_start` the position itself. Of two that
// overlap it takes the one with more parts. The slots must be packed.
Interchanges interchanges_find(Model *model, const uint64_t *start, bool fixes_start);

// Of the group that they generate, roughly.
double interchanges_order(Interchanges all);

Sorter interchange_sorter(const Model *model, const Interchange *interchange);

// A line for --explain.
const char *interchange_describe(const Model *model, const Interchange *interchange);

#endif
