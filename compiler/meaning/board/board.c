#include "compiler/meaning/board/board.h"

#include "compiler/front/value/picture.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/board/hexagons.h"

static Board *new_board(Arena *arena, BoardKind kind, Value cells) {
  Value none = set_from(arena, (Values){0});
  Board board = {.kind = kind, .cells = cells};
  board.holes = board.walls = board.lines = board.incidences = none;
  return arena_copy(arena, &board, sizeof board);
}

Board *board_grid(Arena *arena, int width, int height, int depth) {
  Board *board = new_board(arena, BOARD_GRID, set_box(arena, width, height, depth));
  board->size[0] = width;
  board->size[1] = height;
  board->size[2] = depth;
  board->solid = depth > 1;
  return board;
}

static bool is_spent(const Arena *arena) { return arena->budget && arena->budget->stop; }

Board *board_cube(Arena *arena, int side) {
  Values cells = {0};
  for (int u = 0; u < side && !is_spent(arena); u++)
    for (int v = 0; v < side; v++)
      for (int out = -1; out <= side; out += side + 1) {
        PUSH(arena, cells, value_point(out, u, v));
        PUSH(arena, cells, value_point(u, out, v));
        PUSH(arena, cells, value_point(u, v, out));
      }
  Board *board = new_board(arena, BOARD_CUBE, set_from(arena, cells));
  board->size[0] = board->size[1] = board->size[2] = side;
  board->solid = true;
  return board;
}

static Value cell_at(const Board *board, Value incidence) {
  return items_get(items_get(board->lines, incidence.x), incidence.y);
}

// A counting sort, so that those of one cell stay in the order of the lines.
static Value sort_incidences(Arena *arena, const Board *board, Values incidences) {
  Values sorted = {NEW_ARRAY(arena, Value, incidences.count), incidences.count, incidences.count};
  int *starts = NEW_ARRAY(arena, int, items_count(board->cells) + 1);
  int *ranks = NEW_ARRAY(arena, int, incidences.count);
  for (int i = 0; i < incidences.count; i++) {
    ranks[i] = (int)items_find(board->cells, cell_at(board, incidences.items[i]));
    starts[ranks[i] + 1]++;
  }
  for (int64_t rank = 0; rank < items_count(board->cells); rank++)
    starts[rank + 1] += starts[rank];
  for (int i = 0; i < incidences.count; i++)
    sorted.items[starts[ranks[i]]++] = incidences.items[i];
  return list_from(arena, sorted);
}

Board *board_graph(Arena *arena, Value lines) {
  Values cells = {0}, incidences = {0};
  for (int64_t i = 0; i < items_count(lines); i++)
    for (int64_t j = 0; j < items_count(items_get(lines, i)) && !is_spent(arena); j++) {
      PUSH(arena, cells, items_get(items_get(lines, i), j));
      PUSH(arena, incidences, value_point(i, j, 0));
    }
  Board *board = new_board(arena, BOARD_GRAPH, set_from(arena, cells));
  board->lines = lines;
  if (!is_spent(arena))
    board->incidences = sort_incidences(arena, board, incidences);
  return board;
}

Board *board_plane(Arena *arena) { return new_board(arena, BOARD_PLANE, UNDEFINED); }

Board *board_of_picture(Arena *arena, const Picture *picture) {
  Values holes = {0};
  for (int i = 0; i < picture_area(picture); i++)
    if (text_equal(picture->symbols[i], "#"))
      PUSH(arena, holes, picture_point(picture, i));
  Board *board = board_with_holes(arena, board_grid(arena, picture->width, picture->height, 1),
                                  set_from(arena, holes));
  board->hex = picture->hex;
  if (board->hex && items_count(board->cells))
    hexagons_centre(board->cells, board->centre);
  return board;
}

static Value joined(Arena *arena, Value a, Value b) {
  Values all = items_array(arena, a);
  values_add_items(arena, &all, b);
  return set_from(arena, all);
}

Board *board_with_holes(Arena *arena, const Board *board, Value holes) {
  Board *cut = arena_copy(arena, board, sizeof *board);
  if (board_is_finite(board))
    cut->cells = set_filter(arena, board->cells, holes, false);
  else
    cut->holes = joined(arena, board->holes, holes);
  return cut;
}

Board *board_with_walls(Arena *arena, const Board *board, Value walls) {
  Board *walled = arena_copy(arena, board, sizeof *board);
  walled->walls = joined(arena, board->walls, walls);
  return walled;
}

Board *board_within(Arena *arena, const Board *board, Value cells) {
  Board *part = arena_copy(arena, board, sizeof *board);
  part->cells = board_is_finite(board) ? set_filter(arena, cells, board->cells, true)
                                       : set_filter(arena, cells, board->holes, false);
  return part;
}

bool board_has(const Board *board, Value cell) {
  if (board_is_finite(board))
    return items_have(board->cells, cell);
  return cell.kind == VALUE_POINT && cell.z == 0 && !items_have(board->holes, cell);
}

bool board_has_wall(const Board *board, Value a, Value b) {
  if (items_count(board->walls) == 0)
    return false;
  bool ascending = value_compare(a, b) < 0;
  Items pair = {.count = 2, .stored = (Value[]){ascending ? a : b, ascending ? b : a}};
  return items_have(board->walls, (Value){.kind = VALUE_SET, .items = &pair});
}

// How many incidences are of lesser cells or, with `inclusive`, of no greater ones.
static int64_t incidences_before(const Board *board, Value cell, bool inclusive) {
  int64_t low = 0, high = items_count(board->incidences);
  while (low < high) {
    int64_t middle = low + (high - low) / 2;
    int order = value_compare(cell_at(board, items_get(board->incidences, middle)), cell);
    if (order < 0 || (inclusive && order == 0))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int64_t board_find_incidences(const Board *board, Value cell, int64_t *count) {
  int64_t first = incidences_before(board, cell, false);
  *count = incidences_before(board, cell, true) - first;
  return first;
}

static int64_t wrapped(const Board *board, int axis, int64_t coordinate) {
  int64_t size = board->size[axis];
  return board->wraps[axis] ? (coordinate % size + size) % size : coordinate;
}

Value board_wrap(const Board *board, Value point) {
  if (point.kind != VALUE_POINT || !board_wraps(board))
    return point;
  return value_point(wrapped(board, 0, point.x), wrapped(board, 1, point.y), point.z);
}

// Past an edge, what is left of the step goes down the next face.
static Value step_on_cube(int side, Value cell, Value *vector) {
  int64_t at[3] = {cell.x, cell.y, cell.z}, by[3] = {vector->x, vector->y, vector->z};
  int normal = at[0] < 0 || at[0] >= side ? 0 : at[1] < 0 || at[1] >= side ? 1 : 2, crossed = -1;
  if (by[normal] != 0)
    return UNDEFINED;
  for (int axis = 0; axis < 3; axis++) {
    at[axis] += by[axis];
    if (axis == normal || (at[axis] >= 0 && at[axis] < side))
      continue;
    if (crossed >= 0)
      return UNDEFINED;
    crossed = axis;
  }
  if (crossed >= 0) {
    int64_t beyond = at[crossed] < 0 ? -at[crossed] : at[crossed] - side + 1;
    int64_t inward = at[normal] < 0 ? 1 : -1;
    at[normal] += inward * beyond;
    by[normal] = inward * (by[crossed] < 0 ? -by[crossed] : by[crossed]);
    at[crossed] = at[crossed] < 0 ? -1 : side;
    by[crossed] = 0;
  }
  *vector = value_point(by[0], by[1], by[2]);
  return value_point(at[0], at[1], at[2]);
}

bool board_step(const Board *board, Value *cell, Value *vector) {
  Value from = *cell;
  *cell = board->kind == BOARD_CUBE ? step_on_cube(board->size[0], from, vector)
                                    : board_wrap(board, point_add(from, *vector));
  return board_has(board, *cell) && !board_has_wall(board, from, *cell);
}

Value board_place(Arena *arena, const Board *board, Value shape, Value anchor) {
  if (!board_has(board, anchor))
    return UNDEFINED;
  Values cells = items_array(arena, shape);
  for (int i = 0; i < cells.count; i++) {
    cells.items[i] = i == 0 ? anchor : board_wrap(board, point_add(anchor, cells.items[i]));
    if (i > 0 && !board_has(board, cells.items[i]))
      return UNDEFINED;
  }
  Value covered = set_from(arena, cells);
  return items_count(covered) == items_count(shape) ? covered : UNDEFINED;
}

void points_extent(Value points, int64_t low[3], int64_t high[3]) {
  const Items *items = points.items;
  bool whole_box =
      items->form == ITEMS_BOX && (items->holes.count == 0 || items->count > MAX_ITEMS);
  int64_t box[3] = {items->width, items->height, items->depth};
  for (int axis = 0; axis < 3; axis++) {
    low[axis] = whole_box ? 0 : INT32_MAX;
    high[axis] = whole_box ? box[axis] - 1 : INT32_MIN;
  }
  for (int64_t i = 0; !whole_box && i < items->count; i++) {
    Value point = items_get(points, i);
    int64_t at[3] = {point.x, point.y, point.z};
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
      high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
    }
  }
}

unsigned board_style(const Board *board) {
  return board && board->solid ? PRINT_SOLID : PRINT_PLAIN;
}
