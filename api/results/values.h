// An answer as data: what it finds, places, routes and moves.
//
// It is read back from the answer's text, as the checker reads it. So it is the answer that was
// checked, whichever engine or process found it, and costs no more than that check did.
#ifndef PZ_VALUES_H
#define PZ_VALUES_H

#include "api/tree/tree.h"
#include "compiler/meaning/puzzle/puzzle.h"

// The checker must have accepted the text. `start` is NULL for the puzzle's own. It may be called
// in the midst of a search, and heeds no limit.
pz_value values_of(Arena *arena, Puzzle *puzzle, const World *start, const char *text);

#endif
