// The pairs of moves that a depth-first search for one best play can leave out.
//
// A pair is redundant if, wherever it is legal, some other sequence is too, leads
// to the same state, weighs no more, and is shorter or else first in the order of
// the moves. The first of the best plays in that one order then has no such pair,
// which is what makes the rules sound together (Burch and Holte 2012).
#ifndef PZ_PAIRS_H
#define PZ_PAIRS_H

#include "compiler/middle/model/model.h"
#include "engines/ida/deepening.h"

typedef struct {
  Pairs pairs;
  int undoing, merging, commuting; // how many pairs are redundant for each reason
} Redundancy;

Redundancy pairs_find(Model *model, const Aim *aim);

// The work that that takes, in about nanoseconds.
uint64_t pairs_effort(const Model *model);

#endif
