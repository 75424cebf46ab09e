// Counts plays a move at a time, keeping only two layers of states with their counts.
//
// It counts either the plays with the fewest moves, or all plays where no
// position can come back; otherwise it would not end.
#ifndef PZ_LAYERS_H
#define PZ_LAYERS_H

#include <gmp.h>

#include "runtime/plays/space.h"

// Gets a solved state, and how many plays of that many moves end there. Returns whether they count.
typedef bool EndingVisitor(void *context, const uint64_t *state, size_t moves, const mpz_t plays);

void layers_count(Space *space, bool only_shortest, EndingVisitor *visit, void *context);

#endif
