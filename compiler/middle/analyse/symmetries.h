// The symmetries of the board as maps of states, and those of them that the rules share.
//
// The first points of such a map are the slots, so map[slot] is where a slot's value goes. After
// them each slot has a point for each of its values.
#ifndef PZ_SYMMETRIES_H
#define PZ_SYMMETRIES_H

#include "base/group/permutation.h"
#include "compiler/middle/model/model.h"

// What a slot's value becomes, in the slot that it goes to.
static inline int64_t symmetry_value(const Model *model, Permutation map, int slot, int64_t value) {
  const Slot *slots = model->slots.items;
  int first = slots[slot].first_point;
  return first ? map[first + value] - slots[map[slot]].first_point : value;
}

// The identity comes first. A variable keyed by cells, or whose values are cells, moves with the
// board; a `find` does not. The slots must be packed. Of a graph that has too many maps it takes
// none, or with `takes_subgroup` some.
Permutations symmetries_of_board(Model *model, bool takes_subgroup);

// Those that map the moves onto the moves, and each condition onto itself.
Permutations symmetries_of_rules(Model *model, Permutations candidates);

// The maps if they make a group. Else the identity alone, or with `takes_subgroup` a small group
// that some of them generate.
Permutations symmetries_as_group(const Model *model, Permutations maps, bool takes_subgroup);

#endif
