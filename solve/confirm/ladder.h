// The methods of one engine, from the likeliest to finish to the most independent.
//
// Each time that a method finishes, the next goes without one more thing that it shared with the
// first search: the symmetry, the other optimisations, the back end, and the unrolling.
//
// An engine that did all of the first search may be the only one that can, and then not without all
// its optimisations. So it has a second ladder, which drops them one by one and keeps only those
// that it cannot finish without.
#ifndef PZ_LADDER_H
#define PZ_LADDER_H

#include "solve/confirm/sharing.h"

enum { LADDER_GROWTH = 4 }; // of an allowance

typedef struct {
  SolveOptions options; // of the method that is due
  double allowance, share;
  bool is_far; // from its end, to judge by its last turn
  bool is_over;

  int rung; // the next
  bool needs_symmetry;

  bool drops_singly;
  uint64_t on_trial, untried, deferred; // optimisations
  Usage whole;                          // of the search with all of them
} Ladder;

typedef LIST(Ladder) Ladders;

// For each engine that may suit. `options` are those of the first search, and have its usage.
Ladders ladders_new(const Puzzle *puzzle, const SolveOptions *options);

// These move on from the method that was due. The first says whether its agreement is worth
// anything.
bool ladder_take_agreement(Ladder *ladder, const Usage *first, const Usage *second,
                           bool has_finished);
void ladder_take_failure(Ladder *ladder, const Usage *first, const Usage *second, Stop stop);

#endif
