// The order in which the inputs are decided where nothing forces another.
#include <stdlib.h>

#include "compiler/solve/arrangements/problem.h"

typedef struct {
  int64_t along[3]; // the most significant first
  int input;
} Position;

static int compare_positions(const void *first, const void *second) {
  const Position *a = first, *b = second;
  for (int i = 0; i < 3; i++)
    if (a->along[i] != b->along[i])
      return a->along[i] < b->along[i] ? -1 : 1;
  return a->input - b->input;
}

// The longest first; where they are alike, as cells are read.
static void sort_axes(Value cells, int axes[3]) {
  int64_t low[3], high[3];
  points_extent(cells, low, high);
  for (int i = 0; i < 3; i++) {
    int axis = 2 - i, j = i;
    for (; j > 0 && high[axes[j - 1]] - low[axes[j - 1]] < high[axis] - low[axis]; j--)
      axes[j] = axes[j - 1];
    axes[j] = axis;
  }
}

static void move_up_to(Position *position, Value cell, const int axes[3]) {
  int64_t coordinates[] = {cell.x, -(int64_t)cell.y, cell.z};
  Position here = {{coordinates[axes[0]], coordinates[axes[1]], coordinates[axes[2]]}, 1};
  if (!position->input || compare_positions(&here, position) < 0)
    *position = here;
}

// A slot that has no cell comes before all that have.
static Position *place_slots(const Rulebook *book) {
  const Model *model = book->model;
  const Puzzle *puzzle = model->puzzle;
  Position *positions = NEW_ARRAY(model->arena, Position, model->slots.count);
  int axes[3];
  sort_axes(puzzle->board->cells, axes);
  for (int slot = 0; slot < model->slots.count; slot++)
    positions[slot].along[0] = INT64_MIN;
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (puzzle->unknowns.items[i].key.kind == VALUE_POINT)
      move_up_to(&positions[model->unknown_slots[i]], puzzle->unknowns.items[i].key, axes);
  for (int i = 0; i < model->layout.spots.count; i++) {
    const Spot *spot = model->layout.spots.items[i];
    for (int64_t j = 0; j < items_count(spot->cells); j++)
      move_up_to(&positions[spot->slot], items_get(spot->cells, j), axes);
  }
  for (int cell = 0; book->vacancies && cell < model->layout.cell_count; cell++)
    move_up_to(&positions[book->vacancies + cell], items_get(puzzle->board->cells, cell), axes);
  return positions;
}

// Filters are tested slot by slot, and a window begins at its origin, so then the slots keep
// their order.
const int *problem_order(const Problem *problem) {
  const Model *model = problem->model;
  const Board *board = model->puzzle->board;
  int count = problem->formula->inputs, *order = NEW_ARRAY(model->arena, int, count);
  for (int i = 0; i < count; i++)
    order[i] = i + 1;
  if (problem->filters.count || value_defined(problem->venue->origin) || !board ||
      board->kind == BOARD_GRAPH || !board_is_finite(board) || items_count(board->cells) == 0 ||
      count == 0)
    return order;
  const Position *slots = place_slots(&problem->book);
  Position *inputs = NEW_ARRAY(model->arena, Position, count);
  for (int i = 0; i < count; i++) {
    inputs[i] = slots[problem->meanings[i + 1].slot];
    inputs[i].input = i + 1;
  }
  qsort(inputs, (size_t)count, sizeof(Position), compare_positions);
  for (int i = 0; i < count; i++)
    order[i] = inputs[i].input;
  return order;
}
