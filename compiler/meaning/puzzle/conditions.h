// Goals, `always`, `require` and objectives, evaluated on one world.
//
// An overflow or a limit that these meet stops the puzzle's budget, so a caller
// looks there before it trusts a "no".
#ifndef PZ_CONDITIONS_H
#define PZ_CONDITIONS_H

#include "compiler/meaning/puzzle/puzzle.h"

// Why something is not allowed. Its texts live in the evaluator's scratch memory.
typedef struct {
  const char *reason; // NULL if nothing is wrong
  Span span;
  const char *variables; // "c = a1", or empty
} Breach;

// Tests one statement in the evaluator's world. After FLOW_FAULT, see eval->fault.
Flow condition_test(Puzzle *puzzle, const Stmt *stmt);

// Whether a top-level statement stands as if it had no clauses: it has only constant, true `if`s.
bool condition_is_plain(Puzzle *puzzle, const Stmt *stmt);

// Describes how condition_test() has just failed.
Breach condition_breach(Puzzle *puzzle, const Stmt *stmt, Flow flow);

// Whether every statement of a kind holds. `breach` may be NULL.
bool conditions_hold(Puzzle *puzzle, StmtKind kind, const World *world, Breach *breach);

// The objective's values as a list; an empty one if there is no objective. Undefined rejects the
// answer, as it does from the next two.
Value conditions_score(Puzzle *puzzle, const World *world);

// The value of an `answer` or `count by`, with each route as its stops.
Value conditions_value(Puzzle *puzzle, const Stmt *stmt, const World *world);

// Negative if the first score is the better.
int conditions_compare_scores(const Puzzle *puzzle, Value a, Value b);

// The whole test of a finished candidate: the `require`s hold, and what the question reads is
// defined. Returns its score, or undefined.
Value conditions_accept(Puzzle *puzzle, const World *world, Breach *breach);

// The same, where the `require`s are known to hold.
Value conditions_accept_rest(Puzzle *puzzle, const World *world, Breach *breach);

#endif
