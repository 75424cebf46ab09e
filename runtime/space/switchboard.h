// Moves that are plain enough to be made from a table, with no branch and no kernel.
//
// Each needs some bits of a one-word state to be so and some cells of a bitboard to
// be free, and flips fixed bits. That covers blocks that slide and pegs that jump,
// and is about as fast as native code from the first instant, which is what counts in
// a batch whose instances are over before a compiler could start. Its successors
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
} Bank;

typedef struct {
  const Bank *banks;
  size_t bank_count;
  size_t width; // of all banks together
} Switchboard;

// Returns the number of successors. `out` has room for the board's width for each state, and one.
size_t switchboard_expand(const Switchboard *board, const uint64_t *states, size_t count,
                          uint64_t *out);

#endif
