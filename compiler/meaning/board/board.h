// Boards: which cells there are, and where one step leads.
#ifndef PZ_BOARD_H
#define PZ_BOARD_H

#include "compiler/front/value/collection.h"

enum { MAX_SIDE = 1 << 30, MAX_CUBE_SIDE = 1000 };

typedef enum { BOARD_GRID, BOARD_CUBE, BOARD_GRAPH, BOARD_PLANE } BoardKind;

struct Board {
  BoardKind kind;
  int size[3];   // of a grid or cube, along x, y and z
  bool wraps[3]; // of a grid
  bool solid;
  bool hex;          // see hexagons.h
  int64_t centre[2]; // of a board of hexagons, in sixths of a cell
  Value cells;       // a set; undefined on the plane
  Value holes;       // of the plane
  Value walls;       // a set of sets of two cells
  Value lines;       // of a graph
  // Each place on each line, as the point (line, place), sorted by the cell that is there.
  Value incidences;
};

Board *board_grid(Arena *arena, int width, int height, int depth);
Board *board_cube(Arena *arena, int side);
Board *board_graph(Arena *arena, Value lines);
Board *board_plane(Arena *arena);
Board *board_of_picture(Arena *arena, const Picture *picture);

Board *board_with_holes(Arena *arena, const Board *board, Value holes);
Board *board_with_walls(Arena *arena, const Board *board, Value walls);

// The part of the board that is in the set. A part of the plane is a finite board.
Board *board_within(Arena *arena, const Board *board, Value cells);

static inline bool board_is_finite(const Board *board) { return value_defined(board->cells); }
static inline bool board_wraps(const Board *board) { return board->wraps[0] || board->wraps[1]; }

// Whether a ride is one vector added again and again.
static inline bool board_is_straight(const Board *board) {
  return board->kind == BOARD_PLANE || (board->kind == BOARD_GRID && !board_wraps(board));
}

static inline Value value_board(const Board *board) {
  return (Value){.kind = VALUE_BOARD, .board = board};
}

bool board_has(const Board *board, Value cell);
bool board_has_wall(const Board *board, Value a, Value b);

// The part of `incidences` that holds a cell: from the result, and as many as `count` gets.
int64_t board_find_incidences(const Board *board, Value cell, int64_t *count);

// Brings a point round the edges that join.
Value board_wrap(const Board *board, Value point);

// Moves a cell by a vector, which turns where it passes over an edge of a cube. Returns false,
// leaving both spoilt, at a wall, a hole or the end of the board.
bool board_step(const Board *board, Value *cell, Value *vector);

// The set of cells that a shape covers from an anchor; undefined if it does not fit the board.
Value board_place(Arena *arena, const Board *board, Value shape, Value anchor);

// The square of a vector's length, where neighbours are 1 apart.
static inline double board_norm(const Board *board, Value v) {
  return (double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z +
         (board->hex ? (double)v.x * v.y : 0);
}

// The least and greatest coordinates of a set of points, which is not empty.
void points_extent(Value points, int64_t low[3], int64_t high[3]);

// The print style of its cells.
unsigned board_style(const Board *board);

#endif
