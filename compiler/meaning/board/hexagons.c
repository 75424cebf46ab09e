#include "compiler/meaning/board/hexagons.h"

// A square torus turns about a cell, since only that keeps all its symmetries.
Board *hexagons_from(Arena *arena, const Board *board) {
  Board *hex = arena_copy(arena, board, sizeof *board);
  bool is_square_torus = board->wraps[1] && board->size[0] == board->size[1];
  for (int axis = 0; axis < 2 && !board->hex && board->kind == BOARD_GRID; axis++)
    hex->centre[axis] = is_square_torus ? 6 * (int64_t)(board->size[axis] / 2)
                                        : 3 * (int64_t)(board->size[axis] - 1);
  hex->hex = true;
  return hex;
}

// The cells of a square whose x + y lies in a range.
static Board *band_of(Arena *arena, int side, int least, int most) {
  Values holes = {0};
  for (int y = side - 1; y >= 0; y--)
    for (int x = 0; x < side; x++)
      if (x + y < least || x + y > most)
        PUSH(arena, holes, value_point(x, y, 0));
  return hexagons_from(
      arena, board_with_holes(arena, board_grid(arena, side, side, 1), set_from(arena, holes)));
}

Board *hexagons_in_hexagon(Arena *arena, int side) {
  return band_of(arena, 2 * side - 1, side - 1, 3 * (side - 1));
}

Board *hexagons_in_triangle(Arena *arena, int side) {
  Board *board = band_of(arena, side, 0, side - 1);
  board->centre[0] = board->centre[1] = 2 * (int64_t)(side - 1);
  return board;
}

// A symmetry permutes the three pairs of parallels that enclose the points. It so keeps the
// triangle that their middle lines make, and its centre.
void hexagons_centre(Value points, int64_t centre[2]) {
  int64_t low[3], high[3];
  points_extent(points, low, high);
  int64_t least = low[0] + low[1], most = high[0] + high[1];
  if (points.items->form != ITEMS_BOX ||
      (points.items->holes.count && items_count(points) <= MAX_ITEMS)) {
    least = INT64_MAX;
    most = INT64_MIN;
    for (int64_t i = 0; i < items_count(points); i++) {
      Value point = items_get(points, i);
      int64_t sum = (int64_t)point.x + point.y;
      least = sum < least ? sum : least;
      most = sum > most ? sum : most;
    }
  }
  int64_t excess = low[0] + high[0] + low[1] + high[1] - least - most;
  for (int axis = 0; axis < 2; axis++)
    centre[axis] = 3 * (low[axis] + high[axis]) - excess;
}

void hexagons_turn(int64_t point[2], int64_t sixths, bool mirrors) {
  point[0] = mirrors ? -point[0] - point[1] : point[0];
  for (int64_t i = 0; i < (sixths % HEX_TURNS + HEX_TURNS) % HEX_TURNS; i++) {
    point[1] += point[0];
    point[0] -= point[1];
  }
}
