// The independent checker: judges the text of an answer against the rules.
//
// It stands on the evaluator alone. Nothing that the stager, the kernel or an
// engine gets wrong can make it accept an answer.
#ifndef PZ_CHECK_H
#define PZ_CHECK_H

#include "compiler/meaning/puzzle/moves.h"

// Its parts live in the evaluator's scratch memory. It means nothing if the budget is spent.
typedef struct {
  bool valid;
  int step; // the one that fails, counted from 1; 0 if no one step does
  Breach breach;
  Value score; // of a valid answer
  World world; // the answer, or the position in which it failed
  bool has_world;
} Verdict;

Verdict check_answer(Puzzle *puzzle, const char *text);

// A play from some other start than the puzzle's.
Verdict check_play_from(Puzzle *puzzle, const World *start, const char *moves);

// Sees each position of a play as it is checked, with the move that led there and its notation;
// both are NULL for the start. What it sees lasts only for the call.
typedef struct {
  void (*see)(void *context, const World *position, const Move *move, const char *written);
  void *context;
} Spectator;

// The same two, before a spectator.
Verdict check_answer_before(Puzzle *puzzle, const char *text, const Spectator *spectator);
Verdict check_play_before(Puzzle *puzzle, const World *start, const char *moves,
                          const Spectator *spectator);

// Returns an invalid verdict, for the checker's own files.
PRINTF_LIKE(3) Verdict check_refuse(Puzzle *puzzle, Span span, const char *format, ...);

#endif
