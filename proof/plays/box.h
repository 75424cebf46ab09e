// A set of positions that is never listed: each slot may have any of some values.
//
// The slots are the unknowns, and then the cells of each layer. A fact says that one slot has one
// value. Facts are numbered from 1, slot by slot.
#ifndef PZ_PROOF_BOX_H
#define PZ_PROOF_BOX_H

#include "base/ints.h"
#include "compiler/meaning/puzzle/puzzle.h"

// Wherever the first fact holds, so does the second.
typedef struct {
  int from, to;
} Tie;

typedef struct {
  Value domain; // of a cell: `empty`, and then the kinds
  int first;    // fact
  int size;     // 0 if it has too many values to tell apart
  int left;     // how many are possible
  bool is_ordered;
} BoxSlot;

typedef struct {
  Puzzle *puzzle;
  Arena *arena;
  LIST(BoxSlot) slots;
  Ints slot_of; // by fact
  bool *is_out; // by fact
  Ints trail;   // the facts that are out, the latest last

  // What the box takes for granted. Whoever adds to these must show that they always hold.
  Ints ordered; // slots of one domain, whose values all differ
  LIST(Tie) ties;
} Box;

// It holds every position. Returns false if the board has no end, a piece covers several cells, or
// there would be too many facts.
bool box_begin(Box *box, Puzzle *puzzle, Arena *arena);

// Returns false if the slot is ordered already, or has another domain than those that are.
bool box_order(Box *box, int slot);

// These narrow it, and return false if no position is left.
bool box_fix(Box *box, int fact);
bool box_exclude(Box *box, int fact);

// Widens it again, to when the trail was that long.
void box_undo(Box *box, int mark);

// -1 if the board has no such cell.
int box_cell_slot(const Box *box, int layer, Value cell);

// The fact that the slot has that value; 0 if there is none.
int box_fact(const Box *box, int slot, Value value);
int box_fact_in(const Box *box, int slot, const World *world);
Value box_value(const Box *box, int fact);

// The slot's first possible fact after another, which may be 0. Returns 0 if there is none.
int box_next(const Box *box, int slot, int after);

static inline const BoxSlot *box_slot_of(const Box *box, int fact) {
  return &box->slots.items[box->slot_of.items[fact]];
}

#endif
