// Boards of hexagons, whose x runs east and y north-east.
#ifndef PZ_LOOPED_HEXAGONS_H
#define PZ_LOOPED_HEXAGONS_H

#include "runtime/looped/board.h"

// Its centre is given in sixths of a cell.
static inline Word hexagons_about(Env *env, Word flat, Word x, Word y) {
  Board *board = copy_board(env, flat);
  board->is_hex = true;
  board->centre_x = x;
  board->centre_y = y;
  return board->lines || board->is_solid ? undefined(env) : word_for(board);
}

static inline Word hex_board(Env *env, Word flat) {
  const Board *board = copy_board(env, flat);
  if (board->is_hex)
    return flat;
  if (board->is_plane || (board->wraps_y && board->width == board->height))
    return hexagons_about(env, flat, board->width / 2 * 6, board->height / 2 * 6);
  return hexagons_about(env, flat, 3 * (board->width - 1), 3 * (board->height - 1));
}

// The cells of a square whose x + y lies in a range.
static inline Word band_of(Env *env, Word side, Word least, Word most) {
  List holes = new_list(env, false);
  for (Word y = 0; y < side; y++)
    for (Word x = 0; x < side; x++)
      if (x + y < least || x + y > most)
        push(env, holes, point(env, x, y, 0));
  return with_holes(env, grid(env, side, side), holes);
}

static inline Word hexagon_board(Env *env, Word side) {
  return side < 1 || side > 1000
             ? undefined(env)
             : hex_board(env, band_of(env, 2 * side - 1, side - 1, 3 * (side - 1)));
}

static inline Word triangle_board(Env *env, Word side) {
  return side < 1 || side > 1000
             ? undefined(env)
             : hexagons_about(env, band_of(env, side, 0, side - 1), 2 * side - 2, 2 * side - 2);
}

// Its centre is that of the triangle between the middles of its extents in x, y and x + y.
static inline Word hexagons_round(Env *env, Word flat, List cells) {
  Word ends[3] = {0};
  for (int axis = 0; axis < 3 && size(cells); axis++) {
    Word low = INT64_MAX, high = INT64_MIN;
    for (Word i = 0; i < size(cells); i++) {
      Word along = (axis != 1) * x_of(item(cells, i)) + (axis != 0) * y_of(item(cells, i));
      low = lesser(low, along);
      high = greater(high, along);
    }
    ends[axis] = low + high;
  }
  Word excess = ends[0] + ends[1] - ends[2];
  return hexagons_about(env, flat, 3 * ends[0] - excess, 3 * ends[1] - excess);
}

#endif
