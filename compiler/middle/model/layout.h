// Where the unknowns and pieces of a puzzle go in a state.
#ifndef PZ_LAYOUT_H
#define PZ_LAYOUT_H

#include "compiler/middle/model/model.h"

// The cells that a play's pieces may reach are guessed, and staging finds out if they stray.
typedef enum {
  REACH_BY_MOVEMENT, // a lone piece has its own slot, for the cells that it can reach alone
  REACH_ANYWHERE,    // likewise, for every cell
  REACH_SHARED,      // every kind shares the cells' slots
} Reach;

void layout_unknowns(Model *model);

// Each returns false, having added no slot, if it does not suit the puzzle.
bool layout_cells(Model *model, Reach reach);
bool layout_each_spot(Model *model); // by cells too, with a slot of its own for each spot
bool layout_coordinates(Model *model);
bool layout_boxed(Model *model);

// The number of a cell in a layer, or -1 off the board; and the cell that a number stands for.
int layout_cell_number(const Model *model, int layer, Value cell);
Value layout_cell(const Model *model, int number);

// NULL if the layout has no such spot.
const Spot *layout_find_spot(const Layout *layout, const Kind *kind, int anchor_cell);

// Whether the spot is a piece of one cell in that cell's slot. Such pieces move by copying slots.
bool layout_is_plain(const Layout *layout, const Spot *spot);

// The condition that one of these spots is taken.
Term *layout_any_present(const Model *model, Spots spots);

// A cell as a value of the slot for `plays`, in which 0 is no cell.
int64_t layout_cell_code(const Model *model, int layer, Value cell);

#endif
