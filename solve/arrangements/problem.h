// One arrangement question, staged and grounded: a formula, and the filters that it leaves over.
#ifndef PZ_PROBLEM_H
#define PZ_PROBLEM_H

#include "compiler/forms/formula/grounder.h"
#include "compiler/middle/stage/rulebook.h"
#include "solve/search/search.h"

// Where the unknowns are, which stays the same through a question.
typedef struct {
  Search *search;
  Puzzle *puzzle; // the search's own, or a copy with another arena or board
  Value origin;   // covered unless no cell is, to be rid of translation; else undefined
  RouteView *view;
  bool is_window; // the board is a part of the plane
} Venue;

// The part of the answers that is wanted.
typedef struct {
  Value score; // its first `fixed` values are those of the objective
  int fixed;
  Value value; // of `count by`; undefined for any
} Focus;

typedef struct {
  Search *search;
  const Venue *venue;
  Focus focus;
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
Problem *problem_stage(const Venue *venue, Focus focus);

// The term that objective `aim` makes least. NULL if it has no shape.
Term *problem_stage_aim(Problem *problem, int aim);

// Adds the rules that all that the question reads has a value. Returns false if some of that has
// no shape, so that only the evaluator can tell.
bool problem_stage_definedness(Problem *problem);

// Makes the formula. Returns false if it would be too large, or the budget is spent.
bool problem_ground(Problem *problem, bool unrolls_networks);

// Lowers the filters to the search's kernel.
void problem_lower_filters(Problem *problem);

// The same, and starts the machine, if there are any. Returns false if the budget is spent.
bool problem_start_filters(Problem *problem);

// Whether the filters that can be tested at a slot hold in a state.
bool problem_sifts(Problem *problem, uint64_t *state, int slot);

// These take the inputs that hold. The world lives in the evaluator's scratch memory.
bool problem_passes_filters(Problem *problem, const int *inputs, int count);
World problem_world(Problem *problem, const int *inputs, int count);

// Names each slot in full, for printing.
void problem_name_slots(Problem *problem);

// order.c: along the board's longest side, so that little is half done at any time.
const int *problem_order(const Problem *problem);

// Whether a few sums are all that ties the unknowns together.
bool problem_is_knapsack(const Problem *problem);

// plane.c. On the plane it finds a window that holds every answer, or stops the budget and says
// why there is none.
Venue venue_new(Search *search);
Term *venue_starts_at_origin(const Venue *venue, const Model *model);

// invariance.c: whether moving all the pieces together can change nothing that the question reads.
bool question_ignores_translation(Arena *arena, const Question *question);

// clash.c: fills in the result's `clash`, for a question that has no answer.
void clash_find(const Venue *venue);

// reuse.c: answers from the tables of the batch. Returns false if it could not.
bool reuse_solve(const Venue *venue);

// clues.c: adds what the rules that the batch does not share say, given the first input of each
// unknown. Returns false unless each speaks of one unknown.
bool clues_read(Puzzle *puzzle, const int *first_inputs, Lits *given);

// enumeration.c
bool enumeration_plan(const Venue *venue);
void enumeration_solve(const Venue *venue);
void explain_sites(Search *search, const Model *model);

#endif
