// Disjoint sets of small numbers, as trees (Galler and Fischer 1964).
//
// Each number has a parent, and the root that stands for a set is its own.
#ifndef PZ_FOREST_H
#define PZ_FOREST_H

#include <stdbool.h>

// It halves the path on the way.
static inline int forest_root(int *parents, int member) {
  while (parents[member] != member)
    member = parents[member] = parents[parents[member]];
  return member;
}

// The lesser root stands for both. Returns whether the sets were apart.
static inline bool forest_join(int *parents, int first, int second) {
  int a = forest_root(parents, first), b = forest_root(parents, second);
  parents[a > b ? a : b] = a > b ? b : a;
  return a != b;
}

#endif
