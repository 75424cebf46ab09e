// Pictures of hexagons, whose rows are set off by half a cell from each other.
//
// Such a picture is kept as the parallelogram that holds it, with `#` in the places outside it.
#ifndef PZ_HEX_PICTURE_H
#define PZ_HEX_PICTURE_H

#include "compiler/front/value/picture.h"

typedef struct {
  const Picture *model; // whose shape rows take if they are not indented; or NULL
  const char *gap;      // what a place between two symbols of a row shows; `#` if NULL
  int64_t most_cells;   // MAX_ITEMS if 0
} HexReading;

// Symbols that stand in columns are placed by those. Else each row is one run of cells, placed by
// its length and indentation. Returns NULL, with the culprit in `bad_row`, if that leaves doubt.
const Picture *hex_picture_from_rows(Arena *arena, Strings rows, HexReading reading, int *bad_row,
                                     const char **problem);

// How many places a row has from its first cell to its last. `first` gets the x of the first.
int hex_picture_span(const Picture *picture, int row, int *first);

// The model's rows, from first cell to last, filled with these symbols. NULL unless they are as
// many.
const Picture *hex_picture_fill(Arena *arena, const Picture *model, Strings symbols);

// Its rows, indented. Unless it is to be `whole`, they end at their first and last cells.
Strings hex_picture_rows(Arena *arena, const Picture *picture, bool whole);

#endif
