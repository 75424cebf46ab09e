#include "compiler/middle/model/describe.h"

#include <inttypes.h>

#include "compiler/front/value/print.h"

static const char *print(const Model *model, Value value) {
  const Board *board = model->puzzle->board;
  return print_string(model->arena, value, board ? board_style(board) : 0);
}

static bool is_own_slot(const Model *model, int slot) {
  for (int k = 0; model->layout.kind == LAYOUT_CELLS && k < model->puzzle->kinds.count; k++)
    if (model->layout.kind_slots[k] == slot)
      return true;
  return false;
}

// "tile[3]", "empty", "a1", "true"
static const char *describe_value(const Model *model, int slot, int64_t value) {
  const Puzzle *puzzle = model->puzzle;
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (model->unknown_slots[i] == slot)
      return print(model, items_get(puzzle->unknowns.items[i].domain, value));
  if (model->slots.items[slot].reads != READS_POSITION) // a measure, or the piece last moved
    return text_format(model->arena, "%" PRId64, value);
  if (model->layout.kind != LAYOUT_CELLS)
    return text_format(model->arena, "%" PRId64, value + model->layout.origin);
  const Spot *spot = model->layout.by_code[slot].items[value];
  if (is_own_slot(model, slot))
    return spot ? print(model, spot->anchor) : "no cell";
  return spot ? spot->kind->name : value ? "a piece that does not fit" : "empty";
}

const char *describe_fact(const Model *model, int slot, int64_t value) {
  return text_format(model->arena, "%s is %s%s", model->slots.items[slot].name,
                     is_own_slot(model, slot) ? "on " : "", describe_value(model, slot, value));
}
