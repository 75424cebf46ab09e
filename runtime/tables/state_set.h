// A hash set of packed states.
//
// States are stored inline, with no pointer for an entry, because memory is what
// ends a breadth-first search. The price is that none can be removed.
#ifndef PZ_STATE_SET_H
#define PZ_STATE_SET_H

#include "base/budget.h"
#include "runtime/tables/state.h"

// Start it with the first two members.
typedef struct {
  Budget *budget;
  size_t words;
  uint64_t *entries; // all zeros marks a free one
  size_t capacity, count;
  bool has_zero;
} StateSet;

// The bytes that the set will take once `more` states are added.
size_t state_set_bytes_for(const StateSet *set, size_t more);

// Makes that room. Returns false if the budget is spent.
bool state_set_reserve(StateSet *set, size_t more);

// Adds the states, and moves those that were new to the front, in order. Returns how many those
// are; 0 if the budget is spent.
size_t state_set_add(StateSet *set, uint64_t *states, size_t count);

// The place of the first of the states that is in the set, or `count`.
size_t state_set_find(const StateSet *set, const uint64_t *states, size_t count);

// Copies up to `most` states out, from entry `*cursor` on, which starts at 0. Returns how many.
size_t state_set_read(const StateSet *set, size_t *cursor, uint64_t *states, size_t most);

void state_set_free(StateSet *set);

#endif
