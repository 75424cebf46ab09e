// The colours of pieces and routes, the same on a terminal and on paper.
#ifndef PZ_PALETTE_H
#define PZ_PALETTE_H

#include "compiler/meaning/puzzle/puzzle.h"

// 0xRRGGBB
typedef uint32_t Colour;

// A kind that is named for a colour has it, and numbered tiles all have one.
Colour palette_of_kind(const Puzzle *puzzle, const Kind *kind);
Colour palette_of_route(int route);
Colour palette_fill(int number);

// Returns false if no colour has that name.
bool palette_find(const char *name, Colour *colour);

// Whether the kind's name says no more than its colour does.
bool palette_names_kind(const Puzzle *puzzle, const Kind *kind);

// Whether what is written on it must be white.
bool colour_is_dark(Colour colour);
Colour colour_darken(Colour colour);

// The nearest of a terminal's 256.
int colour_for_terminal(Colour colour);

#endif
