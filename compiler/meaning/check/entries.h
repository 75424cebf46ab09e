// The text of routes, pieces and `find` values: entries on lines or between semicolons.
#ifndef PZ_ENTRIES_H
#define PZ_ENTRIES_H

#include "compiler/meaning/check/check.h"

// Fills in every unknown of `world` but the variables. For a play, `moves` gets what follows the
// entries. The verdict is valid if the text could be read.
Verdict entries_read(Puzzle *puzzle, const char *text, World *world, const char **moves);

// The text that entries_read() takes.
void entries_write(Puzzle *puzzle, const World *world, Text *text);

#endif
