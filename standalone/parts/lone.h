// Breadth-first search for one leaper on a grid, a tile of 8 x 8 cells at a time.
#ifndef PZ_PARTS_LONE_H
#define PZ_PARTS_LONE_H

#include "runtime/looped/movement.h"
#include "standalone/parts/output.h"
#include "standalone/parts/rules.h"

typedef struct {
  uint64_t seen, layers[2]; // a bit for each cell: reached at all, and just now, by parity of moves
} Tile;

// The part of a leap that goes from these cells of a tile to one other tile.
typedef struct {
  uint64_t from;
  Word tiles, bits; // that it adds
} Shift;

typedef struct {
  Word margin, columns; // in tiles
  Tile *tiles;
  VECTOR(Shift) shifts;
  Words layers[2];  // the tiles that have cells in them
  uint32_t *depths; // by cell: 1 + its moves
} Search;

static inline void enter(Env *env, Search *search, Word number, uint64_t cells, Word moves) {
  Tile *tile = &search->tiles[number];
  if ((cells &= ~tile->seen) && !tile->layers[moves & 1])
    APPEND(env, search->layers[moves & 1], number);
  tile->seen |= cells;
  tile->layers[moves & 1] |= cells;
}

#if USES(PRINTS_ANSWER)
static inline void write_leaps(Env *env, const Search *search, const Strides *leaps, Word moves) {
  Point *cells = take_zeros(env, moves + 1, sizeof(Point));
  cells[moves] = env->lone_cell;
  for (Word i = moves; i > 0; i--)
    for (const Point *leap = leaps->vectors; leap < leaps->vectors + leaps->count; leap++)
      if (cell_number(env, cells[i] - *leap) >= 0 &&
          search->depths[cell_number(env, cells[i] - *leap)] == i)
        cells[i - 1] = cells[i] - *leap;
  for (Word i = 0; i < 2 * moves; i++) {
    put_text(env, &solver_of(env)->result.answer, !i ? "" : i % 2 ? "-" : " ");
    put_point(env, &solver_of(env)->result.answer, cells[(i + 1) / 2], false);
  }
}
#endif

// Puts the piece there, and returns whether that is on the board.
static inline bool stands_on(Env *env, Word x, Word y) {
  env->lone_cell = x - y * FIELD;
#if USES(SCRATCH) || USES(is_current) || USES(scratch_mark)
  new_position(env);
#endif
#if USES(with_holes)
  if (place_of(env->board.holes, env->lone_cell) >= 0)
    return false;
#endif
  return (uint64_t)x < (uint64_t)env->board.width && (uint64_t)y < (uint64_t)env->board.height;
}

// Returns whether it has met the goal, with the piece left there.
static inline bool take_tile(Env *env, Search *search, Word number, Word moves) {
  uint64_t cells = search->tiles[number].layers[moves & 1];
  Word x = 8 * (number % search->columns - search->margin);
  Word y = 8 * (number / search->columns - search->margin);
  search->tiles[number].layers[moves & 1] = 0;
  for (uint64_t rest = cells; rest; rest &= rest - 1)
#if USES(is_allowed)
    if (!stands_on(env, x + (__builtin_ctzll(rest) & 7), y + (__builtin_ctzll(rest) >> 3)) ||
        !holds(env, is_allowed(env)))
#else
    if (!stands_on(env, x + (__builtin_ctzll(rest) & 7), y + (__builtin_ctzll(rest) >> 3)))
#endif
      cells ^= rest & -rest;
    else if (holds(env, is_goal(env)))
      return true;
#if USES(PRINTS_ANSWER)
    else
      search->depths[cell_number(env, env->lone_cell)] = (uint32_t)moves + 1;
#endif
  const Shift *shifts = search->shifts.item;
  for (Word i = 0; i < search->shifts.count; i++) {
    uint64_t part = cells & shifts[i].from, by = (uint64_t)shifts[i].bits;
    if (part)
      enter(env, search, number + shifts[i].tiles, part << by | part >> -by % 64, moves + 1);
  }
  return false;
}

static inline void add_leap(Env *env, Search *search, Word dx, Word dy) {
  for (int part = 0; part < 4; part++) {
    Shift shift = {.tiles = ((dy >> 3) + part / 2) * search->columns + (dx >> 3) + part % 2};
    shift.bits = (8 * dy + (dx & 7) - 8 * (part % 2)) & 63;
    for (int i = 0; i < 64; i++)
      shift.from |= (uint64_t)((i / 8 + (dy & 7)) / 8 * 2 + (i % 8 + (dx & 7)) / 8 == part) << i;
    APPEND(env, search->shifts, shift);
  }
}

// Lasting memory begins as zeros, which cost nothing until they are written.
void search(Env *env) {
  Result *result = &solver_of(env)->result;
  const Strides *leaps = address_in(env->lone_movement);
  Word x = x_of(env->lone_cell), y = y_of(env->lone_cell), margin = 0, *moves = &result->moves;
  for (const Point *leap = leaps->vectors; leap < leaps->vectors + leaps->count; leap++)
    margin = greater(margin, greater(llabs(x_of(*leap)), llabs(y_of(*leap))) / 8 + 1);
  Word columns = env->board.width / 8 + 2 * margin + 1, rows = env->board.height / 8 + 2 * margin;
  Search search = {.margin = margin, .columns = columns};
  search.tiles = take(env, sizeof(Tile) * (size_t)(columns * (rows + 1)));
#if USES(PRINTS_ANSWER)
  search.depths = take(env, (size_t)env->board.area * sizeof(uint32_t));
#endif
  for (const Point *leap = leaps->vectors; leap < leaps->vectors + leaps->count; leap++)
    if (!z_of(*leap))
      add_leap(env, &search, x_of(*leap), y_of(*leap));
  if (z_of(env->lone_cell) || !stands_on(env, x, y))
    refuse(env, "the piece starts off the board");
  enter(env, &search, (y / 8 + margin) * columns + x / 8 + margin, 1ULL << (y % 8 * 8 + x % 8), 0);
  for (Words *layer; !result->is_solved && (layer = &search.layers[*moves & 1])->count;)
    if (!(result->is_solved = take_tile(env, &search, layer->item[--layer->count], *moves)))
      *moves += !layer->count;
#if USES(PRINTS_ANSWER)
  if (result->is_solved)
    write_leaps(env, &search, leaps, result->moves);
#endif
}

#endif
