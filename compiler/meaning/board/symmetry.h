// The maps that take a board, with its holes and walls, onto itself.
#ifndef PZ_SYMMETRY_H
#define PZ_SYMMETRY_H

#include "base/group/automorphisms.h"
#include "compiler/meaning/board/board.h"

enum { MAX_SYMMETRIES = 200000, MAX_GRAPH_POINTS = 4096 };

// Coordinate i of a point's image is sign[i] * its coordinate axis[i], plus shift[i]. On hexagons
// the third coordinate to choose from is -x - y, and z stays.
typedef struct {
  int axis[3], sign[3];
  int64_t shift[3];
  Permutation images;  // on a graph, of the cells by their numbers instead
  const Value *labels; // by set of labels: a list of their images, or undefined. NULL if none moves
  bool hex;
} Symmetry;

typedef LIST(Symmetry) Symmetries;

typedef struct {
  bool rotation, reflection, translation;
} Motions;

// The turns and mirror images about the origin: up to 8 of squares, 12 of hexagons and 48 of a
// solid. No board stands for the plane.
Symmetries symmetry_linear(Arena *arena, const Board *board, Motions motions);

// The group that the motions generate on the board, with the identity first. The plane's
// translations are left to the caller. Empty if it is larger than MAX_SYMMETRIES, or the arena's
// budget is spent.
Symmetries symmetry_group(Arena *arena, const Board *board, Motions motions);

// A coloured graph whose first vertices are a graph board's cells, and which has the same maps.
ColouredGraph symmetry_draw_graph(Arena *arena, const Board *board);

// The maps that keep a graph's lines, with the identity first. If they are more than `most`, it
// gives none, or with `takes_subgroup` as many as make a group and are soon found. A graph of
// more than MAX_GRAPH_POINTS gives none.
Symmetries symmetry_of_graph(Arena *arena, const Board *board, int most, bool takes_subgroup);

// `board` may be NULL for a linear map.
Value symmetry_apply(const Symmetry *symmetry, const Board *board, Value cell);

// A direction is neither shifted nor wrapped, and on a graph it stays as it is.
Value symmetry_turn(const Symmetry *symmetry, Value direction);

#endif
