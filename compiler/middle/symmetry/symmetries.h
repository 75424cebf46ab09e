// The symmetries of the board as maps of states, and those of them that the rules share.
//
// The first points of such a map are the slots, so map[slot] is where a slot's value goes. After
// them each slot has a point for each of its values.
#ifndef PZ_SYMMETRIES_H
#define PZ_SYMMETRIES_H

#include "base/group/permutation.h"
#include "compiler/middle/model/model.h"

enum { MOST_MAPS = 48 }; // that are listed

// The first gives the slots their points, and both return how many there are.
int symmetries_number_points(Model *model);
int symmetries_degree(const Model *model);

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

// The map that does `first` and then `second`.
Permutation symmetries_compose(const Model *model, Permutation first, Permutation second);

// The maps if they make a group. Else the identity alone, or with `takes_subgroup` a small group
// that some of them generate.
Permutations symmetries_as_group(const Model *model, Permutations maps, bool takes_subgroup);

// The group that they generate; none if it has too many maps.
Permutations symmetries_list_group(const Model *model, Permutations generators);

// images.c: those that map the moves onto the moves, and each condition onto itself. With
// `looks_inside` they may also rename values that are compared or chosen, and move lone pieces.
Permutations symmetries_of_rules(Model *model, Permutations candidates, bool looks_inside);

// A term that stands for a list of terms, and is never evaluated. An update is a slot and a value.
typedef enum { BUNDLE_NONE, BUNDLE_SET, BUNDLE_LIST, BUNDLE_UPDATE } Bundle;

static inline Bundle symmetries_bundle_of(const Term *term) {
  return term->op == TERM_WHICH && term->low < 0 ? (Bundle)term->value : BUNDLE_NONE;
}

// All the rules in one bundle. It is that of the identity only if the map is a symmetry.
Term *symmetries_image_of_rules(Model *model, Permutation map, bool looks_inside);

// The narrow slot that a term is, but for a constant; else -1.
int symmetries_named_slot(const Model *model, const Term *term);

// Whether it is an equality of two tables, each of one slot, and not just of the two slots.
bool symmetries_is_matching(const Model *model, const Term *term);

// For an equality of values that can be renamed, a slot that has them; else -1.
int symmetries_compared_slot(const Model *model, const Term *term);

#endif
