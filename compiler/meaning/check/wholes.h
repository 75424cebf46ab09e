// The text of a composite unknown: a set, an order or a partition.
#ifndef PZ_WHOLES_H
#define PZ_WHOLES_H

#include "compiler/meaning/check/check.h"
#include "compiler/meaning/puzzle/encodings.h"

// Reads its value for one key, which is undefined if it has none, into the world's array.
Verdict wholes_read(Puzzle *puzzle, const Composite *composite, Value key, const char *text,
                    World *world);
// The same for one with no keys, which may take several rows or be a picture.
Verdict wholes_read_rows(Puzzle *puzzle, const Composite *composite, Strings rows, World *world);
// An entry for each key.
void wholes_write(Puzzle *puzzle, const Composite *composite, const World *world, Text *text);

#endif
