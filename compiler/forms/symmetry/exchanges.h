// The exchanges in a group: its elements that swap two rows, two values or two points.
//
// nauty's generators have a few of them, and the rest are their conjugates. Here a permutation is
// kept as its moves: the points that it moves, ascending, each followed by its image.
#ifndef PZ_FORMULA_EXCHANGES_H
#define PZ_FORMULA_EXCHANGES_H

#include "base/group/permutation.h"
#include "base/keys.h"

// The conjugates of a generator, which is the first of them.
typedef struct {
  int first, end; // among the moves
} ExchangeClass;

typedef struct {
  Keys moves;
  // One for each generator that is in no earlier one. It has only the generator unless that is its
  // own inverse, and has few conjugates.
  LIST(ExchangeClass) classes;
} GroupExchanges;

// `work` is counted in points.
GroupExchanges group_exchanges_find(Arena *arena, int degree, Permutations generators,
                                    int64_t work);

// A guess at what the exchanges exchange, such as the rows of a matrix: disjoint sets of points,
// each in ascending order. There may be none.
Keys group_exchanges_lines(const GroupExchanges *exchanges, int degree, Permutations generators);

#endif
