// Guesses which slots and values the rules take alike, by colour refinement on the graph of terms.
//
// The points are those of symmetries.h. Slots that are copied or compared with each other share one
// set of points for their values. A guess costs a few passes over the graph, and must be proved.
#ifndef PZ_LIKENESS_H
#define PZ_LIKENESS_H

#include "compiler/middle/symmetry/symmetries.h"

typedef struct Likeness Likeness;

// `rules` is from symmetries_image_of_rules(). Only maps that keep the pieces of `start` are
// guessed, or with `fixes_start` the position itself. Passes are paid for from `work`.
Likeness *likeness_new(Arena *arena, const Model *model, const Term *rules, const uint64_t *start,
                       bool fixes_start, int64_t *work);

// By point. A symmetry takes a point to one of the same colour.
const uint64_t *likeness_colours(const Likeness *likeness);

// A map that exchanges two points of one colour, and as few others as it seems to need. NULL if
// there seems to be none, or they are values that never arise, or the work has run out.
Permutation likeness_exchange(Likeness *likeness, int a, int b);

#endif
