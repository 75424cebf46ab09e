// Whether a play could still refute a claim: by being an answer where there is to be none, or by
// being better than the optimum. "No" is sure, and "yes" only means that it cannot be ruled out.
#ifndef PZ_PROOF_PROSPECTS_H
#define PZ_PROOF_PROSPECTS_H

#include "proof/plays/approx.h"

typedef struct {
  Approximator walk;
  Value optimum; // undefined if there is to be no answer
} Prospects;

Prospects prospects_new(Puzzle *puzzle, Arena *arena, Value optimum);

// Of a play with the world's `find` values, whose measures will be at least the world's.
bool prospects_under_way(Prospects *prospects, const World *world);

// Of one that ends at that goal. Each measure is the world's plus a multiple of its step.
bool prospects_at_goal(Prospects *prospects, const World *world, const int64_t *steps);

// Visits each start that has any, for as long as the visitor returns true. Returns whether it has
// seen them all.
typedef bool PositionVisitor(void *context, const World *world);
bool prospects_each_start(Prospects *prospects, PositionVisitor *visit, void *context);

#endif
