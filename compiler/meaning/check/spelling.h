// How people spell cells and values in an answer.
#ifndef PZ_SPELLING_H
#define PZ_SPELLING_H

#include "compiler/meaning/puzzle/puzzle.h"

// Replaces the dashes, arrows and quotes of typeset text by plain ones.
const char *spelling_normalise(Arena *arena, const char *text);

// The member of a set that `text` spells, or undefined.
Value spelling_member(Puzzle *puzzle, const char *text, Value set);

// Reads a list of cells, on the board or off it. Returns the first word that is no cell, or NULL.
const char *spelling_cells(Puzzle *puzzle, const char *text, Values *cells);

// Splits at any of the separators, but not inside brackets or quotes.
Strings spelling_split(Arena *arena, const char *text, const char *separators);

// The items of a set or a list, with or without its brackets and commas.
Strings spelling_items(Arena *arena, const char *text);
// Spells each point outside quotes as `style` does, since `(0,1)` and `a2` are one.
const char *spelling_with_chess_names(Arena *arena, const char *text, unsigned style);

#endif
