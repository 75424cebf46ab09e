// Makes a permutation of a problem's inputs from a map of its cells, pieces and values, and proves
// that it keeps the formula. It serves symmetries.c and up_to.c.
#ifndef PZ_FINDER_H
#define PZ_FINDER_H

#include "solve/arrangements/symmetries.h"

typedef struct {
  const Problem *problem;
  const Puzzle *puzzle;
  Arena *arena;
  const Classes *classes; // whose maps are being tried
  Keys spots;             // by kind and cells
  Ints key;
  int *images;  // of the map in hand
  bool *flips;  // by input: whether its image is negated; NULL if none may be
  int64_t work; // in literals looked at
  Permutations found;
  Orbits orbits; // of those, once there are many
} Finder;

bool finder_may_look(const Search *search, const Problem *problem);
Finder finder_new(Arena *arena, const Problem *problem);

// The input that says that a slot has a value.
int finder_input(const Finder *finder, int slot, int64_t value);

// The map in hand becomes the identity.
void finder_begin_map(Finder *finder);

// Both return false if some input has no image. The second makes a whole map, as the classes would
// map an answer.
bool finder_map_spot(Finder *finder, const Spot *spot, const Kind *kind, const int *cells);
bool finder_map_board(Finder *finder, const Classes *classes, const Symmetry *map);

bool finder_proves(Finder *finder);

// Moves the map in hand to `found`.
void finder_keep(Finder *finder);

#endif
