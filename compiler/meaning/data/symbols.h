// Turns the symbols that were read for a grid into a param's value, unless one is a stray.
#ifndef PZ_SYMBOLS_H
#define PZ_SYMBOLS_H

#include "compiler/meaning/data/data.h"

// Both return NULL, or the problem. Neither keeps a pointer to what it is given.

// `cells` has a character for each cell of the default's shape.
const char *symbols_from_cells(Arena *arena, const DataParam *param, const char *cells,
                               DataValue *grid);
const char *symbols_from_picture(Arena *arena, const DataParam *param, const Picture *picture,
                                 DataValue *grid);

// The digits of a whole number that a spreadsheet wrote as `3.0`; 0 for anything else, and for
// `3.000`, which may be three thousand.
size_t symbols_whole_part(const char *symbol);

// What an empty cell stands for.
const char *symbols_blank(const DataParam *param);

bool symbols_are_shown(const DataParam *param, char symbol);

#endif
