// Counts plays a move at a time, keeping only two layers of states with their counts.
//
// It counts either the plays with the fewest moves, or all plays where no
// position can come back; otherwise it would not end. In a quotient, a state's
// count is that of its whole class: every member has the same moves into each other class.
#ifndef PZ_LAYERS_H
#define PZ_LAYERS_H

#include "runtime/space/space.h"
#include "runtime/tables/tallies.h"

// Gets a solved state, and how many plays of that many moves end there. Returns whether they count.
typedef bool EndingVisitor(void *context, const uint64_t *state, size_t moves, const mpz_t plays);

typedef struct {
  bool only_shortest;
  EndingVisitor *visit;
  // Told the size of each layer. It may return a quotient, in which the count is to go on.
  const Quotient *(*on_layer)(void *context, size_t moves, size_t states);
  void *context;
  const Quotient *quotient; // by symmetry alone; NULL for none
  Fence *fence;             // in moves; NULL for none

  // With a team, each worker keeps and visits only the states that hash to it. What a visitor keeps
  // is not in a checkpoint, so it should go by `ended`.
  Team *team;     // NULL to work alone
  Tallies *ended; // by moves: this worker's plays that count; may be NULL without a team
} Counting;

void layers_count(Space *space, Counting job);

#endif
