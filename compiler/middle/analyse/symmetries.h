// The symmetries of the board as maps of states, and those of them that the rules share.
#ifndef PZ_SYMMETRIES_H
#define PZ_SYMMETRIES_H

#include "compiler/middle/model/model.h"

typedef struct {
  int *slots;       // where each slot's value goes
  int64_t **values; // by slot: what each value becomes; NULL if it stays
} SlotMap;

typedef LIST(SlotMap) SlotMaps;

static inline int64_t slot_map_value(const SlotMap *map, int slot, int64_t value) {
  return map->values[slot] ? map->values[slot][value] : value;
}

// The identity comes first. A variable keyed by cells, or whose values are cells, moves with the
// board; a `find` does not. The slots must be packed.
SlotMaps symmetries_of_board(Model *model);

// Those that map the moves onto the moves, and each condition onto itself.
SlotMaps symmetries_of_rules(Model *model, SlotMaps candidates);

// The maps if they make a group; else the identity alone.
SlotMaps symmetries_if_closed(const Model *model, SlotMaps maps);

#endif
