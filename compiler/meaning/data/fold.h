// A grid that is written on one line, perhaps among other columns, and is folded to the shape of
// the param's default.
#ifndef PZ_FOLD_H
#define PZ_FOLD_H

#include "compiler/meaning/data/reader.h"

typedef struct {
  DataValue grid;
  const char *problem; // what is wrong with a line that has the shape; else NULL
  int fields;
  bool has_shape;       // some field or run of fields is as long as a grid, though it may be bad
  bool nearly_fits;     // some field or run of fields is nearly that long
  bool is_by_cell;      // each cell is a field
  bool is_bare;         // the line could as well be one row of a larger grid
  bool has_solution;    // beside the grid
  bool may_be_solution; // the only grid among several fields has no blanks, though the default has
  int misfits[2]; // with one field too many: the odd cells if it is the last, and if the first
} Folded;

// Where the grid could stand in two places, FORMAT_GRID_FIRST or FORMAT_GRID_LAST chooses.
Folded fold_line(const Reader *reader, Arena *scratch, const char *text, DataFormat format);

#endif
