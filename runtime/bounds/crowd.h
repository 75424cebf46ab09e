// A lower bound for pieces that are alike, such as the boxes of a warehouse.
//
// No piece has a home of its own, so one table of a few of them serves for every
// subset: if any subset is stuck, the position is dead. Where a move takes only one
// piece, the costs of disjoint subsets add up, and so do those of the cheapest way
// to give each piece a home.
#ifndef PZ_CROWD_H
#define PZ_CROWD_H

#include "runtime/tables/state.h"

enum { LARGEST_CROWD = 32, NO_WAY = 1 << 24 };

// The first token of each table is the one that helps every move, if there is such a one.
typedef struct {
  const BitField *places;
  uint32_t place_count, helper_places;
  uint64_t value; // of a place that holds one of the crowd
  bool adds;

  const uint8_t *singles, *subsets;
  uint32_t subset_size;
  const uint8_t *const *homes; // for each home, the table of one piece that must end there
  uint32_t home_count;         // 0 if there are none
} Crowd;

// NO_WAY if no goal can be reached.
uint32_t crowd_estimate(const Crowd *crowd, const uint64_t *state, uint32_t helper);

#endif
