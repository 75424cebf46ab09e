// The moves of a position, straight from the rules.
#ifndef PZ_MOVES_H
#define PZ_MOVES_H

#include "compiler/meaning/puzzle/conditions.h"

typedef struct {
  const Stmt *rule;
  Value *arguments;
  bool *is_vector; // by argument
  int carries;
  Value from, to;               // of the first `carry`
  const Kind *piece;            // that it lifts
  const char *written;          // by `write`, or NULL
  const char *written_as_cells; // the same with chess names for vectors, if that differs
  World after;                  // at rest, with the measures brought up to date
  Breach breach;                // why it is illegal
} Move;

typedef LIST(Move) Moves;

// What moves_legal() gave along one play, by the number of moves made. While a puzzle points to
// this, those worlds are not worked out again, so a play that was just written is cheap to check.
typedef struct {
  World world;
  Moves legal;
} KeptMoves;

typedef struct KeptPlay {
  LIST(KeptMoves) steps;
} KeptPlay;

// The legal moves, in the order of the rules and their parameters.
Moves moves_legal(Puzzle *puzzle, const World *world);

// The illegal ones too, each with as much of its notation as can be worked out.
Moves moves_all(Puzzle *puzzle, const World *world);

// Runs a rule's statements once, to report faults that no position could avoid.
void moves_probe(Puzzle *puzzle, const Stmt *rule, const World *world);

#endif
