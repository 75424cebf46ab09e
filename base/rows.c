#include "base/rows.h"

void rows_add(RowBuilder *builder, int row, int item) {
  PUSH(builder->arena, builder->rows, row);
  PUSH(builder->arena, builder->items, item);
}

// Turns a count for each row, kept two places on, into where the row before it ends.
static void accumulate(int *starts, int count) {
  for (int i = 0; i < count; i++)
    starts[i + 2] += starts[i + 1];
}

Rows rows_finish(Arena *arena, const RowBuilder *builder, int count) {
  int *starts = NEW_ARRAY(arena, int, count + 2),
      *items = NEW_ARRAY(arena, int, builder->rows.count);
  for (int i = 0; i < builder->rows.count; i++)
    starts[builder->rows.items[i] + 2]++;
  accumulate(starts, count);
  for (int i = 0; i < builder->rows.count; i++)
    items[starts[builder->rows.items[i] + 1]++] = builder->items.items[i];
  return (Rows){count, starts, items};
}

Rows rows_invert_into(Rows rows, int count, int *starts, int *items) {
  for (int i = 0; i < rows.starts[rows.count]; i++)
    starts[rows.items[i] + 2]++;
  accumulate(starts, count);
  for (int row = 0; row < rows.count; row++)
    for (const int *item = row_begin(rows, row); item < row_end(rows, row); item++)
      items[starts[*item + 1]++] = row;
  return (Rows){count, starts, items};
}

Rows rows_invert(Arena *arena, Rows rows, int count) {
  int *starts = NEW_ARRAY(arena, int, count + 2),
      *items = NEW_ARRAY(arena, int, rows.starts[rows.count]);
  return rows_invert_into(rows, count, starts, items);
}
