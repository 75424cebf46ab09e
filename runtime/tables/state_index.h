// Numbers packed states in the order in which they are first seen, so that an engine can keep
// what it knows of each in plain arrays.
#ifndef PZ_STATE_INDEX_H
#define PZ_STATE_INDEX_H

#include "base/budget.h"
#include "runtime/tables/state.h"

typedef uint32_t StateId;

static const StateId NO_STATE = UINT32_MAX;

// Start it with the first two members.
typedef struct {
  Budget *budget;
  size_t words;
  Growable states;
  StateId *buckets; // a state's number plus one
  size_t capacity, count;
} StateIndex;

// The state was new if the result is the old `count`. NO_STATE if the budget is spent.
StateId state_index_add(StateIndex *index, const uint64_t *state);

// NO_STATE if it is not there.
StateId state_index_find(const StateIndex *index, const uint64_t *state);

// Hints that the state is about to be added.
void state_index_prefetch(const StateIndex *index, const uint64_t *state);

// The pointer lasts until the next state is added.
static inline const uint64_t *state_index_get(const StateIndex *index, size_t id) {
  return (const uint64_t *)index->states.data + id * index->words;
}

void state_index_free(StateIndex *index);

#endif
