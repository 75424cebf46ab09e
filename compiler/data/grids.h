// DATA files of plain grids: one to a line, among other columns, or in blocks.
#ifndef PZ_GRIDS_H
#define PZ_GRIDS_H

#include "compiler/base/source.h"
#include "compiler/value/picture.h"

typedef struct {
  const Picture *picture; // NULL for a bad instance
  const char *problem;
  Span span; // its first line, or the bad one
} Grid;

typedef LIST(Grid) Grids;

// `usual` is the param's default, whose shape a grid on one line is folded to.
Grids grids_read(Arena *arena, const Source *source, const Picture *usual);

#endif
