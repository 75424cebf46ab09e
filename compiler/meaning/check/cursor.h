// Walks through the text of a play, past its punctuation and round its repeats.
//
// Repeats are the run lengths of Sokoban solutions: `3u` for one move and `4(ul)` for a group.
#ifndef PZ_CURSOR_H
#define PZ_CURSOR_H

#include "compiler/meaning/check/notation.h"

typedef struct {
  const char *body;
  long left;     // times, with this one
  bool is_group; // else it is one move
  int moves;     // the cursor's, when this round began
} Repeat;

// Start it as {.at = text}.
typedef struct {
  const char *at;
  Repeat repeats[16];
  int depth, moves;
} Cursor;

// Goes on to where one of the moves is written, or to the end, or to something that is no move.
Match cursor_find_move(Cursor *cursor, Puzzle *puzzle, Moves moves);

void cursor_pass_move(Cursor *cursor, Match match);

#endif
