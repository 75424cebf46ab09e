// The order in which the inputs are decided where nothing forces another.
#include <stdlib.h>

#include "compiler/forms/arrangement/problem.h"
#include "compiler/middle/model/layout.h"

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

// Undefined if there is none.
static Value last_point(Value key) {
  Value point = key.kind == VALUE_POINT ? key : UNDEFINED;
  for (int64_t i = value_has_items(key) ? items_count(key) - 1 : -1;
       i >= 0 && !value_defined(point); i--)
    point = last_point(items_get(key, i));
  return point;
}

// Among several keys, or in the place of a composite unknown, it may lie deeper.
static Value cell_of(const Unknown *unknown) {
  return unknown->symbol->stmt->composite || value_is_tuple(unknown->key) ? last_point(unknown->key)
                                                                          : unknown->key;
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
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    Value cell = cell_of(&puzzle->unknowns.items[i]);
    if (cell.kind == VALUE_POINT)
      move_up_to(&positions[model->unknown_slots[i]], cell, axes);
  }
  for (int i = 0; i < model->layout.spots.count; i++) {
    const Spot *spot = model->layout.spots.items[i];
    for (int64_t j = 0; j < items_count(spot->cells); j++)
      move_up_to(&positions[spot->slot], items_get(spot->cells, j), axes);
  }
  for (int cell = 0; book->vacancies && cell < model->layout.cell_count; cell++)
    move_up_to(&positions[book->vacancies + cell], layout_cell(model, cell), axes);
  return positions;
}

static int slot_of(const Problem *problem, Lit lit) {
  return formula_is_input(problem->formula, lit) ? problem->meanings[lit_variable(lit)].slot : -1;
}

bool problem_is_knapsack(const Problem *problem) {
  enum { MOST_SUMS = 3 };
  const Formula *formula = problem->formula;
  bool is_so =
      formula->sums.count > 0 && formula->sums.count <= MOST_SUMS && formula->networks.count == 0;
  for (int i = 0; is_so && i < formula->constraints.count; i++) {
    Lits lits = formula->constraints.items[i].lits;
    for (int j = 1; j < lits.count; j++)
      is_so &= slot_of(problem, lits.items[j]) >= 0 &&
               slot_of(problem, lits.items[j]) == slot_of(problem, lits.items[0]);
  }
  return is_so;
}

// The slots that go in the longest strides come first, since they leave the fewest remainders.
static Position *weigh_slots(const Problem *problem) {
  const Formula *formula = problem->formula;
  Position *positions = NEW_ARRAY(problem->model->arena, Position, problem->model->slots.count);
  for (const Sum *sum = formula->sums.items; sum < formula->sums.items + formula->sums.count; sum++)
    for (int i = 0; i < sum->choices.count; i++) {
      int first = sum->choices.starts[i], slot = slot_of(problem, sum->choices.items[first]);
      if (slot >= 0 && row_length(sum->choices, i) > 1 &&
          -sum->weights[first + 1] < positions[slot].along[0])
        positions[slot].along[0] = -sum->weights[first + 1];
    }
  return positions;
}

// NULL if the slots keep their order. They must where there are filters, which are tested slot by
// slot, and in a window, which begins at its origin.
static const Position *order_slots(const Problem *problem) {
  const Board *board = problem->model->puzzle->board;
  if (problem->filters.count || value_defined(problem->arrangement->origin))
    return NULL;
  if (board && board->kind != BOARD_GRAPH && board_is_finite(board) && items_count(board->cells))
    return place_slots(&problem->book);
  return problem_is_knapsack(problem) ? weigh_slots(problem) : NULL;
}

const int *problem_order(const Problem *problem) {
  const Model *model = problem->model;
  int count = problem->formula->inputs, *order = NEW_ARRAY(model->arena, int, count);
  for (int i = 0; i < count; i++)
    order[i] = i + 1;
  const Position *slots = count ? order_slots(problem) : NULL;
  if (!slots)
    return order;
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
