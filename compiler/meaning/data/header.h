// The line of a table that names its columns after params.
#ifndef PZ_HEADER_H
#define PZ_HEADER_H

#include "compiler/meaning/data/reader.h"

typedef struct {
  const char *name;
  const DataParam *param; // NULL for a column that is passed over
  int axis;               // for one coordinate of a point, as in `to_x`; else -1
  bool is_label;          // `id`, `note` and the like
} Column;

typedef struct {
  LIST(Column) columns; // none if the line is no header
  char delimiter;
  int named;   // columns with a param
  int unknown; // columns that have none, and are no label
} Header;

Header header_read(const Reader *reader, Arena *arena, Lines lines, int i);

// NULL, or why the rows below cannot be read.
const char *header_problem(const Reader *reader, const Header *header);

// How many fields a column takes where its value is spread over several: -1 for all that are left.
int header_column_width(const Column *column);

#endif
