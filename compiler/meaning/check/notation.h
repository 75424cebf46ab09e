// How a move is written, and which move a piece of text means.
#ifndef PZ_NOTATION_H
#define PZ_NOTATION_H

#include "compiler/meaning/puzzle/moves.h"

// The usual notation if that tells it from the other legal moves, else the full one.
const char *notation_of(Puzzle *puzzle, Moves legal, const Move *move);

// name(a,b)
const char *notation_full(Puzzle *puzzle, const Move *move);

typedef struct {
  const Move *move;  // NULL if none is written there
  const Move *rival; // another that fits as well and leads elsewhere
  const char *end;   // where the next move's text may begin
} Match;

// The move whose spelling best fits the start of `text`.
Match notation_match(Puzzle *puzzle, Moves moves, const char *text);

#endif
