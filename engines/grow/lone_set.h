// Reads from a formula that its answers are just the connected sets of some sizes.
#ifndef PZ_GROW_LONE_SET_H
#define PZ_GROW_LONE_SET_H

#include "compiler/forms/formula/formula.h"
#include "runtime/formula/propagator.h"

typedef struct {
  int least, most;
} Sizes;

// By input, the literal that makes it a member. NULL unless there is one network, with no link that
// can close, and each input is one of its members.
const Lit *members_of_lone_set(const Formula *formula);

// For such a formula: whether all that is left of it is that the set is connected, has the members
// that hold and none that fail, and has one of these sizes. It stays so as more is assumed.
bool only_sizes_are_left(const Propagator *propagator, const Lit *member_of, Sizes *sizes);

#endif
