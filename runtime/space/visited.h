// The states that a search has reached.
//
// It starts as a hash set, which costs only what it holds. Where states have dense
// ranks, it becomes one bit for each once that table is no longer the far larger.
#ifndef PZ_VISITED_H
#define PZ_VISITED_H

#include "runtime/parallel/exchange.h"
#include "runtime/space/space.h"
#include "runtime/tables/state_set.h"

enum { VISITED_HEADER_WORDS = 3 };

typedef struct {
  Space *space;
  StateSet sparse;
  uint64_t *bits; // NULL while it is sparse
  Growable ranks;
  uint32_t parts;       // into which the states are shared out; the set holds those of only one
  uint64_t least, most; // no rank outside these has its bit set
} Visited;

Visited visited_new(Space *space);

// As state_set_add() and state_set_find().
size_t visited_add(Visited *visited, uint64_t *states, size_t count);
size_t visited_find(Visited *visited, const uint64_t *states, size_t count);

// The part that each state belongs to, until the next call. NULL if the budget is spent.
const uint64_t *visited_owners(Visited *visited, const uint64_t *states, size_t count);

// Moves those of one part to the front, and returns how many they are.
size_t visited_keep_part(Visited *visited, int part, uint64_t *states, size_t count);

// For a checkpoint. The header must last until it is saved.
void visited_save(const Visited *visited, Exchange *exchange, uint64_t *header);

// Fills a new set with this worker's states, from the next set in each of the team's parts. If
// `is_by_hash`, the sets are not in parts, and each worker's states are those that hash to it; it
// may then get some of the others' too.
void visited_load(Visited *visited, Team *team, bool is_by_hash);

// Takes the next slice of every part, a word for each depth, and adds up those that are this
// worker's to keep.
void team_load_counts(Team *team, States *counts, Budget *budget);

void visited_free(Visited *visited);

#endif
