// What one move does to the slots of a box, as in the evaluator's effects.c.
#ifndef PZ_PROOF_CHANGES_H
#define PZ_PROOF_CHANGES_H

#include "proof/plays/approx.h"

// One slot gets a value that depends on the old value of one slot, perhaps itself.
typedef struct {
  int to, from;
  int *facts; // of `to`, by the place of the value of `from`; 0 where the move is illegal
} Change;

// Start it as all zeros.
typedef struct {
  LIST(Change) list;
  Ints lifted; // slots
} Changes;

// Adds those of a `set`, `carry`, `put` or `remove`. Returns true, or void if the move is illegal,
// or open if the box must be split first.
Approx changes_gather(Approximator *walk, const Stmt *stmt, Changes *changes);

// Empties the cells that are left, and narrows the box to where the effects are legal. Returns
// false if that is nowhere.
bool changes_complete(Approximator *walk, Changes *changes);

// NULL if the slot stays as it is.
const Change *changes_of_slot(const Changes *changes, int slot);

static inline int change_result(const Box *box, const Change *change, int fact) {
  return change->facts[fact - box->slots.items[change->from].first];
}

// Whether each tie holds after the move.
bool changes_keep_ties(const Box *box, const Changes *changes);

// Returns false unless they permute the values of the ordered slots.
bool changes_permute(const Box *box, const Changes *changes, bool *is_odd);

#endif
