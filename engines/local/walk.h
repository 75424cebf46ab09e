// Local search with row weights (Gao, Yao, Weise and Li 2015), for any inequalities.
//
// It keeps the cost below that of the best answer, and flips variables to mend the rows that this
// breaks. A row weighs more the longer it stays broken, which drives the walk out of local minima.
#ifndef PZ_LOCAL_WALK_H
#define PZ_LOCAL_WALK_H

#include "compiler/forms/inequalities/inequalities.h"

// A set of small numbers in no order.
typedef struct {
  int *items, *places, count;
} Pool;

typedef struct {
  int64_t slack; // negative if it is broken
  int weight;
  int heaviest; // of its literals
} RowState;

typedef struct {
  const Inequalities *system;
  Rows columns;
  const int *weights; // beside those
  RowState *rows;
  Lit *held;         // by variable
  int64_t *scores;   // by variable: how much a flip would mend, less what it would break
  uint64_t *flipped; // by variable: at which step
  bool *is_fresh;    // by variable: one of its rows has changed since then
  Pool broken, paid; // rows, and variables whose priced literal holds
  int64_t cost;
  uint64_t steps, work, random;
} LocalWalk;

// Whether no score could overflow, and each row can be made to hold.
bool local_walk_suits(const Inequalities *system);

// It begins at no cost.
LocalWalk local_walk_new(Arena *arena, const Inequalities *system, uint64_t seed);

// Takes on every cost, and then sheds in order those that no row needs. On a board that often gives
// a regular pattern, which a walk would take long to find.
void local_walk_begin_greedily(LocalWalk *walk);

// Walks until it is at an answer that costs at most `most`, which is not negative, or its work
// reaches `until`. Returns whether it is at one.
bool local_walk_seek(LocalWalk *walk, int64_t most, uint64_t until);

#endif
