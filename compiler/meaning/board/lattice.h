// What a route's steps can add up to, where the board neither wraps nor folds.
//
// These need no search and no graph, so they hold on the plane too.
#ifndef PZ_LATTICE_H
#define PZ_LATTICE_H

#include "compiler/meaning/board/movement.h"

enum { MOST_BEARINGS = 48 };

// How far one step can go along a direction: a dot product, at least and at most.
typedef struct {
  int x, y;
  int64_t least, most;
} Bearing;

typedef struct {
  Strides strides;
  bool is_known; // the movement is just its strides, and the board adds them as vectors
  Bearing bearings[MOST_BEARINGS];
  int bearing_count;
} Lattice;

Lattice lattice_new(Arena *arena, const Board *board, const Movement *movement);

// Bounds on the steps between two points. INT64_MAX stands for no route, and for no bound.
int64_t lattice_fewest_steps(const Lattice *lattice, Value from, Value to);
int64_t lattice_most_steps(const Lattice *lattice, Value from, Value to);

// Whether the offset between two points is a whole combination of the strides.
bool lattice_joins(const Lattice *lattice, Value from, Value to);

// Whether each stride has its opposite.
bool lattice_is_two_way(const Lattice *lattice);

// 0, 1 or 2: the dimension of what the strides span in the plane.
int lattice_rank(const Lattice *lattice);

#endif
