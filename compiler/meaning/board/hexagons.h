// Boards of hexagons.
//
// Their cells are points whose x runs east and y north-east, so each is a grid or the plane, and
// only what turns or measures has to know the difference.
#ifndef PZ_HEXAGONS_H
#define PZ_HEXAGONS_H

#include "compiler/meaning/board/board.h"

enum { MAX_HEXAGON_SIDE = 1000, HEX_TURNS = 6 };

// The same points as hexagons. The board is a flat grid or the plane.
Board *hexagons_from(Arena *arena, const Board *board);

Board *hexagons_in_hexagon(Arena *arena, int side);
Board *hexagons_in_triangle(Arena *arena, int side);

// The point that every symmetry of these points keeps, in sixths of a cell. They are not empty.
void hexagons_centre(Value points, int64_t centre[2]);

// Mirrors left to right if asked, and then turns anticlockwise by sixths, about the origin.
void hexagons_turn(int64_t point[2], int64_t sixths, bool mirrors);

#endif
