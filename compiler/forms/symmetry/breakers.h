// Clauses that some least answer of each orbit obeys, so that a search meets few of the others.
//
// An answer, read along the order, must come no later than its image under a symmetry (Crawford,
// Ginsberg, Luks and Roy 1996). That is so for any set of symmetries, and does most good for those
// that move little: exchanges of two rows, two values or two points.
#ifndef PZ_BREAKERS_H
#define PZ_BREAKERS_H

#include "base/group/permutation.h"
#include "compiler/forms/formula/formula.h"

// Literals that must all hold, for the generators and for the exchanges in their group. Their gates
// are added to the formula, but they are not. `is_thorough` takes every exchange, and so leaves
// fewer answers at more cost for each.
Lits breakers_make(Formula *formula, const int *order, Permutations generators, bool is_thorough);

#endif
