// Lists of numbers, end to end: list i is items[starts[i]] to before items[starts[i + 1]].
#ifndef PZ_ROWS_H
#define PZ_ROWS_H

#include "base/ints.h"

typedef struct {
  int count;
  const int *starts, *items;
} Rows;

static inline const int *row_begin(Rows rows, int i) { return rows.items + rows.starts[i]; }
static inline const int *row_end(Rows rows, int i) { return rows.items + rows.starts[i + 1]; }
static inline int row_length(Rows rows, int i) { return rows.starts[i + 1] - rows.starts[i]; }

static inline bool row_has(Rows rows, int i, int item) {
  return ints_have(row_begin(rows, i), row_length(rows, i), item);
}

// Builds Rows from pairs that come in any order. Start it as {.arena = ...}.
typedef struct {
  Arena *arena;
  Ints rows, items;
} RowBuilder;

void rows_add(RowBuilder *builder, int row, int item);

// The items of a row stay in the order in which they were added.
Rows rows_finish(Arena *arena, const RowBuilder *builder, int count);

// For each item below `count`, the rows that have it.
Rows rows_invert(Arena *arena, Rows rows, int count);

// The same in the caller's memory: `count + 2` zeros, and room for the items.
Rows rows_invert_into(Rows rows, int count, int *starts, int *items);

#endif
