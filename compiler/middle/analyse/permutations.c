// Finds the slots whose contents the moves only permute, whether they hold pieces or variables.
#include <string.h>

#include "compiler/middle/analyse/outline.h"

// An update of a cell that is neither a copy nor a constant has no source, and so fails.
static int source_of(const Model *model, const Action *action, const Term *value, const int *to) {
  for (int i = 0; i < action->updates.count; i++) {
    int slot = action->updates.items[i].slot;
    if (to[i] == action->updates.items[i].slot &&
        (value->op == TERM_SLOT
             ? value->value == slot
             : term_is_const(value) && model_value_before(model, action, slot) == value->value))
      return i;
  }
  return -1;
}

// A content that has not been claimed is marked as staying. Copies claim theirs first.
const int *permutations_of_action(Model *model, const SlotRole *roles, const Action *action) {
  int count = action->updates.count, *to = NEW_ARRAY(model->arena, int, count);
  for (int i = 0; i < count; i++)
    to[i] = roles[action->updates.items[i].slot] == ROLE_CELL ? action->updates.items[i].slot : -1;
  for (int constants = 0; constants < 2; constants++)
    for (int i = 0; i < count; i++) {
      Update update = action->updates.items[i];
      if (roles[update.slot] != ROLE_CELL || term_is_const(update.value) != constants)
        continue;
      int source = source_of(model, action, update.value, to);
      if (source < 0 || source == i)
        return NULL;
      to[source] = update.slot;
    }
  return to;
}

static bool all_permute(Model *model, const SlotRole *roles, Actions actions) {
  for (int i = 0; i < actions.count; i++)
    if (!permutations_of_action(model, roles, &actions.items[i]))
      return false;
  return true;
}

static void mark(SlotRole *roles, int64_t slot) {
  if (slot >= 0 && roles[slot] == ROLE_VARIABLE)
    roles[slot] = ROLE_CELL;
}

static void mark_copied(SlotRole *roles, Actions actions) {
  for (int i = 0; i < actions.count; i++)
    for (int j = 0; j < actions.items[i].updates.count; j++) {
      Update update = actions.items[i].updates.items[j];
      if (update.value->op == TERM_SLOT) {
        mark(roles, update.slot);
        mark(roles, update.value->value);
      }
    }
}

void permutations_find_cells(Model *model, SlotRole *roles) {
  size_t bytes = sizeof *roles * (size_t)model->slots.count;
  for (int with_copied = 1; with_copied >= 0; with_copied--) {
    SlotRole *tried = arena_copy(model->arena, roles, bytes);
    for (int cell = 0; model->layout.kind == LAYOUT_CELLS && cell < model->layout.cell_count;
         cell++)
      mark(tried, model->layout.cell_slots[cell]);
    if (with_copied) {
      mark_copied(tried, model->moves);
      mark_copied(tried, model->reactions);
    }
    if (all_permute(model, tried, model->moves) && all_permute(model, tried, model->reactions)) {
      memcpy(roles, tried, bytes);
      return;
    }
  }
}
