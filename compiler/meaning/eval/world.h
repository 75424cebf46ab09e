// Everything that an expression can read beyond constants: one position of a
// play, or one candidate answer of routes and an arrangement.
#ifndef PZ_WORLD_H
#define PZ_WORLD_H

#include "compiler/meaning/board/route.h"

typedef enum { MEASURE_MOVES, MEASURE_COST, MEASURE_PLAYS, MEASURES } Measure;

typedef struct {
  const Kind *kind;
  Value anchor;
  Value cells; // a set
} Piece;

typedef LIST(Piece) Pieces;

typedef struct {
  Value cell;
  int piece, layer;
} Cover;

// Only the pieces are stored and not the cells, so the board may be of any size.
typedef struct {
  Pieces pieces;      // by layer and anchor
  LIST(Cover) covers; // by layer and cell
  Value *values;      // of every `var` and `find`
  Route *routes;
  int64_t measures[MEASURES];
  Value last;     // the anchor of the piece that the last move's first `carry` set down
  int last_layer; // of that piece; 0 if there is none
  unsigned lacks; // in a picture of the puzzle as it is set: the READS_ flags of what is not known
} World;

// Sorts and keeps the array. Returns a cell that two pieces of a layer share, or undefined if there
// is none.
Value world_set_pieces(Arena *arena, World *world, Pieces pieces);

// The same for a move: the pieces that are not `lifted` stay, and are not sorted again.
Value world_change_pieces(Arena *arena, World *world, const bool *lifted, Pieces landed);

// NULL on an empty cell.
const Piece *world_piece_in(const World *world, int layer, Value cell);

// The same, of the pieces that have no layer.
static inline const Piece *world_piece_at(const World *world, Value cell) {
  return world_piece_in(world, 0, cell);
}

static inline bool world_moved_last(const World *world, const Piece *piece) {
  return piece->kind->layer == world->last_layer && value_equal(piece->anchor, world->last);
}

static inline bool world_same_last(const World *a, const World *b) {
  return a->last_layer == b->last_layer && value_equal(a->last, b->last);
}

// A copy of a position that outlives the original. Routes are left out.
World world_copy(Arena *arena, const World *world, int value_count);

// Compares the pieces and the first `value_count` values.
bool world_same_position(const World *a, const World *b, int value_count);

#endif
