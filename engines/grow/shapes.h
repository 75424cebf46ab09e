// The symmetries of a set of cells on the plane, wherever it lies.
//
// A map that takes the set to a copy of itself takes its centroid to the copy's, which fixes the
// translation. As a rule that is not a whole one, and so no cell need be looked at.
#ifndef PZ_GROW_SHAPES_H
#define PZ_GROW_SHAPES_H

#include "compiler/forms/arrangement/problem.h"
#include "compiler/meaning/board/symmetry.h"

typedef struct {
  int x, y;
} Place;

typedef struct {
  Place *places; // by vertex
  int map_count;
  Place (*maps)[2]; // but for the identity: the images of east and north
  Place corner, extent;
  int *vertex_at; // by place in that box; -1 for none
} Shapes;

// NULL unless each member of the problem's network is a piece of one cell, and the maps take the
// links of its first vertex to links.
const Shapes *shapes_new(const Problem *problem, Symmetries maps);

// How many maps keep a set, whose places add up to `sum`. `is_in` goes by vertex.
int shapes_stabiliser(const Shapes *shapes, const int *set, int size, Place sum, const bool *is_in);

#endif
