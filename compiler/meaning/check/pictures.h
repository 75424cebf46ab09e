// The picture in an answer: as it is typed, saved from a spreadsheet, or copied from pz's output.
#ifndef PZ_PICTURES_H
#define PZ_PICTURES_H

#include "compiler/meaning/puzzle/puzzle.h"

// One line is folded to the board's shape. NULL if the rows make no picture.
const Picture *pictures_read(Puzzle *puzzle, Strings rows);

// What the rows of a picture must be, for a message.
const char *pictures_rule(const Puzzle *puzzle);

// Writes an array over cells as a picture that reads back the same. Returns false, having written
// nothing, if there is none. Unless it is `alone` in its answer, its name comes first.
bool pictures_write(Puzzle *puzzle, const Symbol *array, const World *world, bool alone,
                    Text *text);

#endif
