// The longest runs that a rook can ride along.
#ifndef PZ_BOARD_LINES_H
#define PZ_BOARD_LINES_H

#include "compiler/meaning/board/board.h"

// A sorted list of lists of two cells or more. Each is in the order of the ride, from whichever end
// is read first; a ring begins at its first cell. The board is finite.
Value board_lines(Arena *arena, const Board *board);

#endif
