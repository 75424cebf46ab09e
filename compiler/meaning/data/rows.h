// One grid from its rows, whose cells may stand between spaces, tabs, commas, semicolons or bars.
#ifndef PZ_ROWS_H
#define PZ_ROWS_H

#include "compiler/meaning/data/reader.h"

// `param` is the one that the grid is for, or NULL. Returns NULL, with the culprit in `bad_row`, if
// they make none.
const Picture *grid_from_rows(Arena *arena, Strings rows, const DataParam *param, int *bad_row,
                              const char **problem);

// A board that is not a rectangle may be drawn with spaces round it, which stand for no cell.
// Returns NULL if the rows are no such drawing, and then sets `problem` only if it is too large.
const Picture *grid_from_outline(const Reader *reader, Strings rows, const char **problem);

// Whether the character is in some symbol of the default, and so separates nothing.
bool grid_uses_char(const DataParam *param, char c);

#endif
