// One arrangement question, staged and grounded: a formula, and the filters that it leaves over.
#ifndef PZ_PROBLEM_H
#define PZ_PROBLEM_H

#include "compiler/forms/ground/grounder.h"
#include "compiler/middle/stage/rulebook.h"

// What every problem of one question is made from.
typedef struct {
  Puzzle *puzzle;  // the question's own, or a copy with another arena or board
  RouteView *view; // of its routes; NULL if it has none
  bool is_window;  // the board is a part of the plane
  Value origin;    // covered unless no cell is, to be rid of translation; else undefined
  bool omits_implied, bounds_components, lists_exceptions;
} Arrangement;

// The part of the answers that is wanted.
typedef struct {
  Value score; // its first `fixed` values are those of the objective
  int fixed;
  Value value; // of `count by`; undefined for any
} Focus;

typedef struct {
  const Arrangement *arrangement;
  Focus focus;
  bool keeps_structures; // may be set before it is grounded
  Rulebook book;
  Model *model;
  Grounder *grounder;
  Formula *formula;
  const Meaning *meanings; // by input
  TermList filters;        // the rules that the kernel tests
  const int *order;        // the inputs along the board
  uint64_t *state;         // a packed state, and a word for the kernel's level
  uint64_t *sifted;        // what the kernel gives back
} Problem;

// Stages the rules. NULL if pieces have too many places, or the budget is spent.
Problem *problem_stage(const Arrangement *arrangement, Focus focus);

// The term that objective `aim` makes least. NULL if it has no shape.
Term *problem_stage_aim(Problem *problem, int aim);

// Adds the rules that all that the question reads has a value. Returns false if some of that has
// no shape, so that only the evaluator can tell.
bool problem_stage_definedness(Problem *problem);

// Makes the formula. Returns false if it would be too large, or the budget is spent.
bool problem_ground(Problem *problem);

// These take the inputs that hold. The state lasts until the next call, and the world lives in the
// evaluator's scratch memory.
uint64_t *problem_state(Problem *problem, const int *inputs, int count);
World problem_world(Problem *problem, const int *inputs, int count);

// Names each slot in full, for printing.
void problem_name_slots(Problem *problem);

// order.c: along the board's longest side, so that little is half done at any time.
const int *problem_order(const Problem *problem);

// Whether a few sums are all that ties the unknowns together.
bool problem_is_knapsack(const Problem *problem);

// plane.c. On the plane it finds a window that holds every answer, or stops the budget and says
// why there is none.
Arrangement arrangement_new(Puzzle *puzzle);
Term *arrangement_starts_at_origin(const Arrangement *arrangement, const Model *model);

// invariance.c: whether moving all the pieces together can change nothing that the question reads.
bool question_ignores_translation(Arena *arena, const Question *question);

#endif
