// Moves that are plain enough to be made from a table, with no branch and no kernel.
//
// Each needs some bits of a one-word state to be so and some cells of a bitboard to
// be free, and flips fixed bits. That covers blocks that slide and pegs that jump,
// where the kernel's branches could not be foreseen. Its successors
// come in another order than the kernel's, so every back end uses it.
#ifndef PZ_SWITCHBOARD_H
#define PZ_SWITCHBOARD_H

#include "runtime/tables/state.h"

typedef struct {
  uint64_t mask, bits; // of the state
  uint64_t free;       // cells
  uint64_t flipped;
} Switch;

// A slot, and what goes with each of its values. The moves that need no one value of any slot are
// on a bank whose field is empty.
typedef struct {
  BitField field;
  const uint64_t *covers; // its cells of the bitboard
  const Switch *switches; // `width` for each value, filled up with some that never fit
  size_t width;
  uint64_t flipped; // by any of them
  bool tests_state; // beyond the field; else only their cells tell whether they fit
} Bank;

typedef struct Switchboard {
  const Bank *banks;
  size_t bank_count;
  size_t width; // of all banks together
} Switchboard;

// Returns the number of successors. `out` has room for the board's width for each state, and one.
size_t switchboard_expand(const Switchboard *board, const uint64_t *states, size_t count,
                          uint64_t *out);

// False only if no move leads from the one state to the other.
bool switchboard_may_lead(const Switchboard *board, uint64_t from, uint64_t to);

#endif
