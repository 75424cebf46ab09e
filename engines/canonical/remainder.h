// What is left of a formula under some values of its variables, drawn as a coloured graph.
//
// The graph says all that the open inputs must still do, and names none of them. So two remainders
// with isomorphic graphs have as many answers, even where no symmetry of the whole formula takes
// one to the other. Here the graph is the proof, so no two meanings may share a colour.
#ifndef PZ_REMAINDER_H
#define PZ_REMAINDER_H

#include "base/group/automorphisms.h"
#include "compiler/forms/formula/formula.h"
#include "runtime/formula/propagator.h"

// What all the drawings of one formula share.
typedef struct {
  Formula formula;
  const bool *live;
  int *depths; // by variable: more than that of any variable that it reads
  Keys colours;
} Remainders;

typedef struct {
  ColouredGraph graph;
  int free_inputs; // that are open and not in the graph, so each doubles the answers
  uint64_t work;
} Remainder;

// Whether every part of the formula can be drawn.
bool remainders_suit(const Formula *formula);

Remainders remainders_new(Arena *arena, const Formula *formula);

// The propagator's limit on a sum is drawn too.
Remainder remainder_draw(Arena *arena, Remainders *remainders, const Propagator *propagator);

#endif
