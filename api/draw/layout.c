#include "api/draw/layout.h"

#include <math.h>

#include "compiler/meaning/board/route.h"

enum { LARGEST_WHOLE = 1 << 20, FILES = 26 };

static const double HEX_RISE = 0.8660254037844386; // from one row of hexagons to the next

// One face of a cube's net: the axis across it and its side, its place in faces, and the axes that
// run right and down on the page, negated (less one) where they run backwards.
typedef struct {
  int axis;
  bool is_high;
  int column, row, right, down;
} Face;

static const Face FACES[] = {
    {1, true, 1, 0, 0, 2},   {0, false, 0, 1, 2, ~1},  {2, true, 1, 1, 0, ~1},
    {0, true, 2, 1, ~2, ~1}, {2, false, 3, 1, ~0, ~1}, {1, false, 1, 2, 0, ~2},
};

static int64_t coordinate(Value point, int axis) {
  return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

static const Face *face_of(const Board *board, Value cell) {
  const Face *face = FACES;
  while (face + 1 < FACES + COUNT_OF(FACES) &&
         coordinate(cell, face->axis) != (face->is_high ? board->size[0] : -1))
    face++;
  return face;
}

static Place place_on_face(const Face *face, int side, const int64_t at[3]) {
  int64_t right = face->right >= 0 ? at[face->right] : side - 1 - at[~face->right];
  int64_t down = face->down >= 0 ? at[face->down] : side - 1 - at[~face->down];
  return (Place){(double)(face->column * side + right) + 0.5,
                 (double)(face->row * side + down) + 0.5};
}

static Value point_on_cube(int side, int64_t column, int64_t row) {
  for (const Face *face = FACES; face < FACES + COUNT_OF(FACES); face++) {
    if (column / side != face->column || row / side != face->row)
      continue;
    int64_t at[3] = {0}, right = column % side, down = row % side;
    at[face->axis] = face->is_high ? side : -1;
    at[face->right >= 0 ? face->right : ~face->right] = face->right >= 0 ? right : side - 1 - right;
    at[face->down >= 0 ? face->down : ~face->down] = face->down >= 0 ? down : side - 1 - down;
    return value_point(at[0], at[1], at[2]);
  }
  return UNDEFINED;
}

static void frame_points(BoardLayout *layout, Value points) {
  int64_t high[3] = {0};
  if (items_count(points))
    points_extent(points, layout->low, high);
  for (int axis = 0; axis < 3; axis++)
    layout->size[axis] = high[axis] - layout->low[axis] + 1;
}

static void frame_graph(BoardLayout *layout, Arena *arena) {
  layout->places = layout_graph(arena, layout->board);
  for (int64_t i = 0; i < items_count(layout->board->cells); i++) {
    layout->columns = (int64_t)fmax((double)layout->columns, ceil(layout->places[i].x + 0.45));
    layout->rows = (int64_t)fmax((double)layout->rows, ceil(layout->places[i].y + 0.45));
  }
  layout->width = (double)layout->columns;
  layout->height = (double)layout->rows;
}

Value layout_hex_step(int side) {
  static const int steps[][2] = {{0, 1}, {1, 0}, {1, -1}, {0, -1}, {-1, 0}, {-1, 1}};
  return value_point(steps[side % COUNT_OF(steps)][0], steps[side % COUNT_OF(steps)][1], 0);
}

Place layout_hex_offset(Value vector) {
  return (Place){vector.x + vector.y / 2.0, -vector.y * HEX_RISE};
}

Place layout_hex_corner(int side) {
  Place both = layout_hex_offset(point_add(layout_hex_step(side), layout_hex_step(side + 1)));
  return (Place){both.x / 3, both.y / 3};
}

// `cells` may be too many to look at, and then the page holds the whole parallelogram.
static void frame_hexagons(BoardLayout *layout, Value cells) {
  double left = (double)layout->low[0] + (double)layout->low[1] / 2;
  double right = left + (double)(layout->columns - 1) + (double)(layout->rows - 1) / 2;
  for (int64_t i = 0; i < items_count(cells) && items_count(cells) <= LARGEST_WHOLE; i++) {
    double x = layout_hex_offset(items_get(cells, i)).x;
    left = i ? fmin(left, x) : x;
    right = i ? fmax(right, x) : x;
  }
  layout->is_hex = true;
  layout->left = left;
  layout->width = right - left + 1;
  layout->height = ((double)layout->rows + 1.0 / 3) * HEX_RISE;
}

BoardLayout layout_new(Arena *arena, const Board *board, Values used) {
  BoardLayout layout = {.board = board, .is_table = board && board->kind != BOARD_GRAPH};
  if (!board)
    return layout;
  if (board->kind == BOARD_GRAPH) {
    frame_graph(&layout, arena);
    return layout;
  }
  for (int axis = 0; axis < 3; axis++)
    layout.size[axis] = board->size[axis] > 1 ? board->size[axis] : 1;
  double volume = (double)layout.size[0] * (double)layout.size[1] * (double)layout.size[2];
  layout.is_cropped =
      board->kind == BOARD_GRID ? volume > LARGEST_WHOLE && used.count : !board_is_finite(board);
  if (layout.is_cropped || board->kind == BOARD_PLANE)
    frame_points(&layout, layout.is_cropped ? list_from(arena, used) : board->cells);
  bool is_cube = board->kind == BOARD_CUBE;
  layout.columns = is_cube ? 4 * layout.size[0] : (layout.size[0] + 1) * layout.size[2] - 1;
  layout.rows = is_cube ? 3 * layout.size[0] : layout.size[1];
  layout.width = (double)layout.columns;
  layout.height = (double)layout.rows;
  if (board->hex)
    frame_hexagons(&layout, layout.is_cropped ? list_from(arena, used) : board->cells);
  return layout;
}

static Place place_in_box(const BoardLayout *layout, int64_t x, int64_t y, int64_t z) {
  if (layout->is_hex)
    return (Place){(double)x + (double)y / 2 - layout->left + 0.5,
                   ((double)(layout->low[1] + layout->size[1] - 1 - y) + 2.0 / 3) * HEX_RISE};
  return (Place){(double)((z - layout->low[2]) * (layout->size[0] + 1) + x - layout->low[0]) + 0.5,
                 (double)(layout->low[1] + layout->size[1] - 1 - y) + 0.5};
}

Place layout_place(const BoardLayout *layout, Value cell) {
  const Board *board = layout->board;
  if (!layout->is_table) {
    int64_t found = items_find(board->cells, cell);
    return found < 0 ? (Place){0} : layout->places[found];
  }
  if (board->kind == BOARD_CUBE)
    return place_on_face(face_of(board, cell), board->size[0], (int64_t[]){cell.x, cell.y, cell.z});
  return place_in_box(layout, cell.x, cell.y, cell.z);
}

Place layout_vector(const BoardLayout *layout, Value vector) {
  return layout->is_hex ? layout_hex_offset(vector) : (Place){vector.x, -(double)vector.y};
}

int layout_corners(const BoardLayout *layout, Place *corners) {
  int count = layout->is_hex ? 6 : layout->is_table ? 4 : 0;
  for (int i = 0; i < count; i++)
    corners[i] = layout->is_hex ? layout_hex_corner(i)
                                : (Place){i == 1 || i == 2 ? 0.5 : -0.5, i < 2 ? -0.5 : 0.5};
  return count;
}

Value layout_point(const BoardLayout *layout, int64_t column, int64_t row) {
  if (column < 0 || column >= layout->columns || row < 0 || row >= layout->rows)
    return UNDEFINED;
  if (layout->board->kind == BOARD_CUBE)
    return point_on_cube(layout->board->size[0], column, row);
  int64_t x = column % (layout->size[0] + 1), z = column / (layout->size[0] + 1);
  return x == layout->size[0]
             ? UNDEFINED
             : value_point(layout->low[0] + x, layout->low[1] + layout->rows - 1 - row,
                           layout->low[2] + z);
}

bool layout_has_cell(const BoardLayout *layout, int64_t column, int64_t row) {
  return layout_is_cell(layout, layout_point(layout, column, row));
}

bool layout_is_cell(const BoardLayout *layout, Value point) {
  if (!value_defined(point) || !board_has(layout->board, point))
    return false;
  double x = layout->board->hex ? layout_hex_offset(point).x - layout->left : 0;
  return x >= 0 && x <= layout->width - 1;
}

bool layout_shows(const BoardLayout *layout, Value cell) {
  return layout_has_cell(layout, cell.x - layout->low[0],
                         layout->low[1] + layout->rows - 1 - cell.y);
}

bool layout_encloses(const BoardLayout *layout, Value hole) {
  for (int side = 0; side < 6; side++) {
    Value at = point_add(hole, layout_hex_step(side));
    for (int64_t left = layout->rows + layout->columns; !layout_shows(layout, at);
         at = point_add(at, layout_hex_step(side)))
      if (left-- == 0)
        return false;
  }
  return true;
}

bool layout_row_span(const BoardLayout *layout, int64_t row, int64_t *first, int64_t *end) {
  for (*end = layout->columns; *end > 0 && !layout_has_cell(layout, *end - 1, row);)
    --*end;
  for (*first = 0; *first < *end && !layout_has_cell(layout, *first, row);)
    ++*first;
  return *first < *end;
}

// The second face is unfolded about the edge that it shares with the first.
static Place step_end_on_cube(const Board *board, Value from, Value to) {
  const Face *first = face_of(board, from), *second = face_of(board, to);
  int side = board->size[0];
  int64_t at[3] = {to.x, to.y, to.z};
  if (first->axis == second->axis)
    return place_on_face(second, side, at);
  int64_t beyond = first->is_high ? side - 1 - at[first->axis] : at[first->axis];
  at[second->axis] = second->is_high ? side + beyond : -1 - beyond;
  return place_on_face(first, side, at);
}

Place layout_step_end(const BoardLayout *layout, Value from, Value to) {
  const Board *board = layout->board;
  if (board->kind == BOARD_CUBE)
    return step_end_on_cube(board, from, to);
  if (!board_wraps(board))
    return layout_place(layout, to);
  Value step = route_step(board, from, to);
  return place_in_box(layout, (int64_t)from.x + step.x, (int64_t)from.y + step.y, to.z);
}

bool layout_is_lettered(const BoardLayout *layout) {
  return layout->is_table && !layout->board->solid && layout->low[0] >= 0 && layout->low[1] >= 0 &&
         layout->low[0] + layout->size[0] <= FILES;
}
