// Boards: which cells there are, and where one step leads.
#ifndef PZ_LOOPED_BOARD_H
#define PZ_LOOPED_BOARD_H

#include "runtime/looped/items.h"

// A board with more cells than the first has no tables, and one with more than the second no sets
// of bits.
enum { SMALL_BOARD = 1 << 16, MOST_SET_BITS = 1024 };

// A copy to be changed. The word 0 is the plane.
static inline Board *copy_board(Env *env, Word board) {
  Board *copy = take(env, sizeof(Board));
  *copy = board ? *(const Board *)address_in(board) : (Board){.is_plane = true};
  return copy;
}

static inline Word plane(Env *env) { return word_for(copy_board(env, 0)); }

static inline Word grid(Env *env, Word width, Word height) {
  if (width < 1 || height < 1)
    return undefined(env);
  Board *board = take(env, sizeof(Board));
  *board = (Board){.width = width, .height = height, .depth = 1};
  board->corner = point(env, 0, height - 1, 0);
  board->area = (x_of(point(env, width - 1, 0, 0)) + 1) * height;
  return word_for(board);
}

static inline Word solid_grid(Env *env, Word width, Word height, Word depth) {
  Board *board = copy_board(env, grid(env, width, height));
  board->depth = depth < 1 ? undefined(env) : z_of(point(env, 0, 0, depth - 1)) + 1;
  board->area *= board->depth;
  board->is_solid = true;
  return word_for(board);
}

static inline Word cylinder(Env *env, Word width, Word height) {
  Board *board = copy_board(env, grid(env, width, height));
  board->wraps_x = !board->is_plane;
  return word_for(board);
}

static inline Word torus(Env *env, Word width, Word height) {
  Board *board = copy_board(env, cylinder(env, width, height));
  board->wraps_y = board->wraps_x;
  return word_for(board);
}

// Its cells lie round the points from 0 to side - 1.
static inline Word cube(Env *env, Word side) {
  Word outer = side < 1 ? 0 : add(env, side, 2);
  Board *board = copy_board(env, solid_grid(env, outer, outer, outer));
  board->corner = point(env, -1, outer - 2, -1);
  board->is_cube = true;
  return word_for(board);
}

static inline Word graph_on(Env *env, List lines, Set points) {
  Board *board = take(env, sizeof(Board));
  *board = (Board){.lines = word_for(copy_of(env, lines)), .points = points, .area = size(points)};
  return word_for(board);
}

static inline Word graph(Env *env, List lines, bool of_texts) {
  List points = new_list(env, of_texts);
  for (Word i = 0; i < size(lines); i++)
    push_all(env, points, item(lines, i));
  return graph_on(env, lines, make_set(points));
}

static inline Word with_holes(Env *env, Word whole, List holes) {
  Board *board = copy_board(env, whole);
  board->holes = make_set(joined(env, board->holes, holes));
  return word_for(board);
}

static inline Word with_walls(Env *env, Word whole, List pairs) {
  Board *board = copy_board(env, whole);
  List walls = joined(env, board->walls, new_list(env, true));
  for (Word i = 0; i < size(pairs); i++)
    push(env, walls, as_set(env, item(pairs, i)));
  board->walls = make_set(walls);
  return word_for(board);
}

// -1 outside the box.
static inline Word cell_number(const Env *env, Word cell) {
  const Board *board = &env->board;
#if USES(graph)
  if (board->lines)
    return place_of(board->points, cell);
#endif
  uint64_t offset = (uint64_t)(cell - board->corner);
  Word x = offset % FIELD, row = offset / FIELD % FIELD, z = (Word)(offset / FIELD / FIELD);
  return x < board->width && row < board->height && z < board->depth
             ? (z * board->height + row) * board->width + x
             : -1;
}

static inline Word numbered_cell(const Env *env, Word number) {
  const Board *board = &env->board;
#if USES(graph)
  if (board->lines)
    return item(board->points, number);
#endif
  Word row = number / board->width;
  return board->corner + (row / board->height * FIELD + row % board->height) * FIELD +
         number % board->width;
}

// Which coordinates of a point lie outside a cube, a bit for each.
static inline int outer_axes(const Env *env, Point p) {
  Word side = env->board.width - 2;
  return (x_of(p) < 0 || x_of(p) >= side) | (y_of(p) < 0 || y_of(p) >= side) << 1 |
         (z_of(p) < 0 || z_of(p) >= side) << 2;
}

static inline bool on_board(const Env *env, Word cell) {
  Word number = cell_number(env, cell);
#if USES(TABLES)
  if (env->board.is_cell)
    return number >= 0 && env->board.is_cell[number];
#endif
#if USES(cube)
  if (env->board.is_cube && __builtin_popcount((unsigned)outer_axes(env, cell)) != 1)
    return false;
#endif
#if USES(with_holes) || USES(picture_board) || USES(hexagon_board) || USES(triangle_board)
  if (place_of(env->board.holes, cell) >= 0)
    return false;
#endif
  return env->board.is_plane ? z_of(cell) == 0 : number >= 0;
}

static inline bool cells_are_texts(const Env *env) {
  return items_in(env->board.points)->is_nested;
}

static inline void tabulate_board(Env *env) {
  Board *board = &env->board;
  bool *is_cell = take_zeros(env, board->area, sizeof(bool));
  board->cell_at = take_zeros(env, board->area, sizeof(Word));
  for (Word number = 0; number < board->area; number++) {
    board->cell_at[number] = numbered_cell(env, number);
    is_cell[number] = on_board(env, board->cell_at[number]);
  }
  board->is_cell = is_cell;
  board->set_words = board->area <= MOST_SET_BITS ? board->area / 64 + 1 : 0;
  env->owners = take_zeros(env, board->area, sizeof(Word));
  env->claims = take_zeros(env, board->area, sizeof(Word));
}

static inline void set_board(Env *env, Word board) {
  env->board = *copy_board(env, board);
#if USES(TABLES)
  if (!env->board.is_plane && env->board.area <= SMALL_BOARD)
    tabulate_board(env);
#endif
#if USES(with_walls)
  for (Word i = 0; i < size(env->board.walls); i++) {
    Set wall = item(env->board.walls, i);
    if (size(wall) != 2 || !on_board(env, item(wall, 0)) || !on_board(env, item(wall, 1)))
      undefined(env);
  }
#endif
}

static inline bool has_wall(const Env *env, Word a, Word b) {
  if (!size(env->board.walls))
    return false;
  bool ascends = compare(a, b, cells_are_texts(env)) < 0;
  Items pair = {.count = 2, .item = (Word[]){ascends ? a : b, ascends ? b : a}};
  pair.is_nested = cells_are_texts(env);
  return place_of(env->board.walls, word_for(&pair)) >= 0;
}

// Brings a point round the edges that join.
static inline Point wrapped(Env *env, Point p) {
  const Board *board = &env->board;
  if (!board->wraps_x)
    return p;
  return point(env, modulo(env, x_of(p), board->width),
               board->wraps_y ? modulo(env, y_of(p), board->height) : y_of(p), z_of(p));
}

// Past an edge, what is left of the step goes down the next face.
static inline bool step_on_cube(Env *env, Point *cell, Point *vector) {
  int normal = outer_axes(env, *cell) / 2;
  Word side = env->board.width - 2, by[3] = {x_of(*vector), y_of(*vector), z_of(*vector)};
  *cell = plus(env, *cell, *vector);
  Word at[3] = {x_of(*cell), y_of(*cell), z_of(*cell)};
  int crossed = outer_axes(env, *cell) & ~(1 << normal), axis = crossed / 2;
  if (by[normal] || !crossed || crossed & (crossed - 1))
    return !by[normal] && !crossed;
  Word inward = at[normal] < 0 ? 1 : -1;
  at[normal] += inward * (at[axis] < 0 ? -at[axis] : at[axis] - side + 1);
  by[normal] = inward * greater(by[axis], -by[axis]);
  at[axis] = at[axis] < 0 ? -1 : side;
  by[axis] = 0;
  *cell = point(env, at[0], at[1], at[2]);
  *vector = point(env, by[0], by[1], by[2]);
  return true;
}

// Returns false at a wall, a hole or the end of the board. The vector turns with a cube's surface.
static inline bool take_step(Env *env, Point *cell, Point *vector) {
  Point from = *cell;
#if USES(cube)
  if (env->board.is_cube)
    return step_on_cube(env, cell, vector) && on_board(env, *cell) && !has_wall(env, from, *cell);
#endif
  *cell = wrapped(env, plus(env, from, *vector));
  return on_board(env, *cell) && !has_wall(env, from, *cell);
}

// Mirrors left to right if asked, and then turns anticlockwise, about the origin.
static inline void turn_by_sixths(Word *x, Word *y, Word sixths, bool mirrors) {
  *x = mirrors ? -*x - *y : *x;
  for (; sixths > 0; sixths--) {
    *y += *x;
    *x -= *y;
  }
}

static inline Point turned_hexagon(Env *env, Point p, Word sixths, bool mirrors) {
  Word x = 6 * x_of(p) - env->board.centre_x, y = 6 * y_of(p) - env->board.centre_y;
  turn_by_sixths(&x, &y, modulo(env, sixths, 6), mirrors);
  x += env->board.centre_x;
  y += env->board.centre_y;
  return x % 6 || y % 6 ? undefined(env) : wrapped(env, point(env, x / 6, y / 6, z_of(p)));
}

// About the board's centre, in doubled coordinates so that a centre between cells is exact.
static inline Point turned(Env *env, Point p, Word quarters, bool mirrors) {
  const Board *board = &env->board;
#if USES(hex_board) || USES(hexagon_board) || USES(triangle_board) || USES(hex_picture)
  if (board->is_hex)
    return turned_hexagon(env, p, quarters, mirrors);
#endif
  Word extra = board->is_plane ? 0 : board->is_cube ? 3 : 1;
  Word centre_x = board->width - extra, centre_y = board->height - extra;
  Word x = (2 * x_of(p) - centre_x) * (mirrors ? -1 : 1), y = 2 * y_of(p) - centre_y;
  for (Word i = modulo(env, quarters, 4); i > 0; i--) {
    Word old_x = x;
    x = -y;
    y = old_x;
  }
  return board->lines || (x + centre_x) % 2
             ? undefined(env)
             : point(env, (x + centre_x) / 2, (y + centre_y) / 2, z_of(p));
}

static inline Set all_turned(Env *env, List points, Word quarters, bool mirrors) {
  Items *copy = copy_of(env, points);
  for (Word i = 0; i < copy->count; i++)
    copy->item[i] = turned(env, copy->item[i], quarters, mirrors);
  return env->board.lines ? undefined(env) : make_set(word_for(copy));
}

#endif
