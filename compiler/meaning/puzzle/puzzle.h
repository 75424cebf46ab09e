// A question with values for its params: the board, the kinds, the unknowns and the start.
//
// This folder gives the statements their meaning, through the evaluator alone.
// The checker uses nothing further down the pipeline.
#ifndef PZ_PUZZLE_H
#define PZ_PUZZLE_H

#include "compiler/meaning/eval/eval.h"

// One `var` or `find`, or one item of an array of them.
typedef struct {
  const Symbol *symbol;
  Value key;    // undefined outside an array
  Value domain; // a set
} Unknown;

typedef struct {
  Arena *arena;
  Diagnostics *diags;
  Budget *budget;
  const Question *question;
  Eval *eval;
  const Board *board; // NULL if there is none
  LIST(const Kind *) kinds;
  LIST(Unknown) unknowns; // in the order of a world's values
  LIST(const RouteSpec *) routes;
  Sense **senses;                    // by symbol id, of each unknown, piece and route
  Sense *answer_sense, *table_sense; // of `answer E` and `count by E`
  bool kinds_move;                   // some family's indexes hold cells or directions
  int find_count;
  bool start_varies; // with the `find` values
  World sample;      // the start of a play; for other puzzles any world, legal or not
  const struct KeptPlay *kept_play; // see moves.h; mostly NULL
} Puzzle;

// Params may be bound through `eval` before puzzle_elaborate().
Puzzle *puzzle_new(Arena *arena, Diagnostics *diags, Budget *budget, const Question *question);
void puzzle_free(Puzzle *puzzle);

// Returns false after an error, or with the budget spent.
bool puzzle_elaborate(Puzzle *puzzle);

// Evaluates a constant to keep, and reports its fault if it has one.
Value puzzle_constant(Puzzle *puzzle, const Node *node);

// "peg[3]"
const char *puzzle_unknown_name(const Puzzle *puzzle, int unknown);

static inline const Sense *puzzle_value_sense(const Puzzle *puzzle, int unknown) {
  const Sense *sense = puzzle->senses[puzzle->unknowns.items[unknown].symbol->id];
  return sense->key ? sense->item : sense;
}

// What a picture's symbol stands for: a kind, `empty`, or `wall` for `#`. NULL, with a fault, if
// it is none of them.
const Kind *puzzle_kind_of_symbol(Puzzle *puzzle, const char *symbol);

// Whether the picture of a start or a goal can lie on the board. If not, there is a fault.
bool puzzle_suits_picture(Puzzle *puzzle, const Picture *picture);

// Completes a world that holds the `find` values. Returns false with a fault.
bool puzzle_start(Puzzle *puzzle, World *world);

#endif
