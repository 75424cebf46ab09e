// Permutations of the points from 0 to before some degree, and their orbits.
//
// Every symmetry that a search uses is one of these. Its user says what the points stand for, and
// so knows the degree: a formula's variables, a play's slots and values, a route's cells and arcs.
#ifndef PZ_PERMUTATION_H
#define PZ_PERMUTATION_H

#include "base/arena.h"

typedef const int *Permutation; // the image of each point
typedef LIST(Permutation) Permutations;

int *permutation_identity(Arena *arena, int degree);

// The least point that it moves; -1 for the identity.
int permutation_first_moved(Permutation permutation, int degree);

// Orbit i is points[starts[i]] to before points[starts[i + 1]].
typedef struct {
  int count;
  int *starts, *points;
  int *of; // by point: its orbit, or -1 if that has no seed
} Orbits;

// The orbits of the seeds, numbered as those meet them. Each begins with its first seed.
Orbits orbits_find(Arena *arena, int degree, Permutations generators, const int *seeds, int count);

static inline int orbit_size(Orbits orbits, int orbit) {
  return orbits.starts[orbit + 1] - orbits.starts[orbit];
}

#endif
