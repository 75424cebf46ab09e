// Boards as text.
#ifndef PZ_DRAW_H
#define PZ_DRAW_H

#include "compiler/puzzle/puzzle.h"

// For a person: indented lines with the cells' names round them. Pieces, the stops of routes and
// arrays over cells are drawn; on a graph or a large board they are listed. `shows_finds` is false
// before an answer has given those their values.
const char *draw_world(Puzzle *puzzle, const World *world, bool shows_finds);
const char *draw_picture(Puzzle *puzzle, const Picture *picture);

// A position as the rows of a data file, then a line for each variable.
const char *draw_plainly(Puzzle *puzzle, const World *world);

// Prints words, beginning a new indented line where one grows long.
void draw_wrapped(const char *text);

#endif
