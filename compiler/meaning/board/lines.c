#include "compiler/meaning/board/lines.h"

#include "compiler/meaning/board/movement.h"

typedef struct {
  Arena *arena;
  const Board *board;
  Strides steps;
  bool *is_ridden; // by cell and step
  Values found;
} Liner;

// A ring is read from its least cell, the way that gives the lesser list.
static void add_line(Liner *liner, Values cells, bool is_ring) {
  int first = 0;
  for (int i = 1; is_ring && i < cells.count; i++)
    first = value_compare(cells.items[i], cells.items[first]) < 0 ? i : first;
  Values forward = {0}, backward = {0};
  for (int i = 0; i < cells.count; i++) {
    PUSH(liner->arena, forward, cells.items[(first + i) % cells.count]);
    PUSH(liner->arena, backward, cells.items[(first + cells.count - i - !is_ring) % cells.count]);
  }
  Value a = list_from(liner->arena, forward), b = list_from(liner->arena, backward);
  if (cells.count > 1)
    PUSH(liner->arena, liner->found, value_compare(a, b) < 0 ? a : b);
}

static Value opposite(Value step) { return point_subtract(value_point(0, 0, 0), step); }

static bool *is_ridden(const Liner *liner, Value cell, Value step) {
  int i = 0;
  while (!value_equal(liner->steps.items[i].vector, step))
    i++;
  return &liner->is_ridden[items_find(liner->board->cells, cell) * liner->steps.count + i];
}

// Goes to the end of the line, or once round it. Returns whether it is a ring.
static bool ride(Liner *liner, Value *cell, Value *step, Values *cells) {
  for (Value start = *cell, next = start, turned = *step;; *cell = next, *step = turned) {
    PUSH(liner->arena, *cells, *cell);
    *is_ridden(liner, *cell, *step) = *is_ridden(liner, *cell, opposite(*step)) = true;
    bool goes_on = board_step(liner->board, &next, &turned);
    if (!goes_on || value_equal(next, start))
      return goes_on;
  }
}

static void add_line_through(Liner *liner, Value cell, Value step) {
  Values there = {0}, back = {0};
  if (ride(liner, &cell, &step, &there)) {
    add_line(liner, there, true);
    return;
  }
  step = opposite(step);
  ride(liner, &cell, &step, &back);
  add_line(liner, back, false);
}

static void add_parts_of(Liner *liner, Value line) {
  Values run = {0};
  for (int64_t i = 0; i <= items_count(line); i++) {
    Value cell = i < items_count(line) ? items_get(line, i) : UNDEFINED;
    bool is_cell = value_defined(cell) && board_has(liner->board, cell);
    if (run.count && (!is_cell || board_has_wall(liner->board, run.items[run.count - 1], cell))) {
      bool is_ring = run.count > 1 && value_equal(run.items[0], run.items[run.count - 1]);
      run.count -= is_ring;
      add_line(liner, run, is_ring);
      run.count = 0;
    }
    if (is_cell)
      PUSH(liner->arena, run, cell);
  }
}

Value board_lines(Arena *arena, const Board *board) {
  Liner liner = {.arena = arena, .board = board};
  for (int64_t i = 0; i < items_count(board->lines); i++)
    add_parts_of(&liner, items_get(board->lines, i));
  if (board->kind != BOARD_GRAPH)
    liner.steps = movement_strides(arena, board, &MOVEMENT_WAZIR);
  int64_t count = items_count(board->cells) * liner.steps.count;
  liner.is_ridden = NEW_ARRAY(arena, bool, count);
  for (int64_t i = 0; i < count; i++)
    if (!liner.is_ridden[i])
      add_line_through(&liner, items_get(board->cells, i / liner.steps.count),
                       liner.steps.items[i % liner.steps.count].vector);
  return list_from(arena, items_array(arena, set_from(arena, liner.found)));
}
