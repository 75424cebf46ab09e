// The maps of `up to` where they are many, as a group that is never listed.
//
// It is a group that permutes some points, times the few motions of a board that is no graph. The
// points are the cells of a graph, and then the labels of each set that is permuted.
#ifndef PZ_PERMUTED_H
#define PZ_PERMUTED_H

#include "base/group/conjugacy.h"
#include "compiler/meaning/board/symmetry.h"
#include "compiler/meaning/puzzle/puzzle.h"

typedef struct {
  int cell_count;      // 0 unless a graph's maps are wanted
  ColouredGraph board; // that graph
  Values label_sets;
  int set_count; // of the question, permuted or not
  const Conjugacy *conjugacy;
  double class_count; // of that
  Symmetries motions; // the identity first, here and below
  Symmetries board_generators, generators;
} Permuted;

// `maps` are the board's, or none if they are too many to list. NULL if there are no points, or
// even this is too much to keep.
Permuted *permuted_new(Puzzle *puzzle, Symmetries maps);

void permuted_order(const Permuted *permuted, mpz_t order);

// The map that makes a motion and permutes the points. It keeps `points`.
Symmetry permuted_map(Arena *arena, const Permuted *permuted, int motion, Permutation points);

#endif
