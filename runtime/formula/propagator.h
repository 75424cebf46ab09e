// Assigns literals of a formula, and finds what follows: by clauses, by at-most-one constraints,
// by the bounds of sums, and by flooding networks.
//
// Clauses keep counters and no watches. That costs a little, but tells the search at once which
// clause has the fewest literals left, and tells the memo which are still open.
#ifndef PZ_PROPAGATOR_H
#define PZ_PROPAGATOR_H

#include "runtime/formula/traversal.h"

// `lit` holds just when the sum reaches `bound`.
typedef struct {
  int64_t bound;
  Lit lit;
} Threshold;

typedef struct {
  Sum sum;
  const Threshold *thresholds;
  int threshold_count;
  int first_choice; // among those of all the sums
} BoundedSum;

typedef struct {
  int variables, inputs;
  const int *order; // of the inputs
  Rows implied;     // by literal. Those of LIT_TRUE hold in every answer
  Rows clauses, clauses_of;
  int item_count; // the first clauses have only inputs that hold, and are worth branching on
  // Where many other clauses have three literals: by literal, the two that each leaves once it
  // holds, and `clauses_of` without them. Else both have no rows.
  Rows pairs_left, others_of;
  Rows singles, singles_of;
  const BoundedSum *sums;
  const Network *networks;
  int sum_count, choice_count, network_count, largest_network;
  Rows readers; // by variable: the sums that read it, and the networks, numbered after them
} Circuit;

typedef struct {
  int open;      // literals that are not false
  Lit satisfier; // the first that held; LIT_TRUE for none
} ClauseState;

// The first and last literals of a choice that can still hold, as last seen.
typedef struct {
  int first, last;
} Ends;

typedef struct {
  const Circuit *circuit;
  Traversal *traversal;
  Growable memory;
  int8_t *values; // by literal: 1 if it holds, -1 if it does not, else 0
  Lit *trail;
  int assigned, processed;
  ClauseState *clauses;
  Rows counted_of, pairs_left; // the circuit's
  uint64_t *residue; // a bit for each variable that has a value, then for each clause that holds
  Ends *ends;        // by choice
  uint64_t *seen_at; // by sum: `undoings` when its ends were found
  uint64_t undoings;
  int *woken, woken_count;
  bool *is_woken;
  int *flooded, *queue; // by vertex
  int flood;            // the mark of the last flood

  const int *twins; // if not NULL, by input: one that must be equal to it
  int limited;      // a sum that must lie from `least` to `most`; -1 for none
  int64_t least, most;
} Propagator;

bool propagator_open(Propagator *propagator, const Circuit *circuit, Traversal *traversal);
void propagator_close(Propagator *propagator);

// For a search that reads neither the residue nor the state of any clause but an item. Clauses of
// three literals then need no counters, and cost nothing when they come to hold. Call it first.
void propagator_drop_residue(Propagator *propagator);

// Each returns false at a contradiction. What it has assigned stays until it is undone.
bool propagator_start(Propagator *propagator, const Lit *given, int count);
bool propagator_assume(Propagator *propagator, Lit lit);
void propagator_undo(Propagator *propagator, int assigned);

static inline int propagator_residue_words(const Circuit *circuit) {
  return (circuit->variables + circuit->clauses.count + 63) / 64;
}

// The first place in the order, from this one on, whose input has no value.
static inline int propagator_first_open(const Propagator *propagator, int place) {
  const Circuit *circuit = propagator->circuit;
  while (place < circuit->inputs && propagator->values[lit_of(circuit->order[place])])
    place++;
  return place;
}

// For sums.c and floods.c.
static inline bool propagator_set(Propagator *propagator, Lit lit) {
  if (propagator->values[lit])
    return propagator->values[lit] > 0;
  propagator->values[lit] = 1;
  propagator->values[lit_not(lit)] = -1;
  propagator->trail[propagator->assigned++] = lit;
  return true;
}

bool propagate_sum(Propagator *propagator, int number);
bool propagate_network(Propagator *propagator, const Network *network);

// An undecided member that would join what a connected network has so far; NO_LIT if none.
Lit network_frontier(Propagator *propagator, const Network *network);

#endif
