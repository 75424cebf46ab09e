// The permutations of the inputs that take a formula onto itself, objective and all.
#ifndef PZ_AUTOMORPHISM_H
#define PZ_AUTOMORPHISM_H

#include "base/group/permutation.h"
#include "compiler/forms/formula/formula.h"

// The test is by structure: every constraint must become one that the formula has. So a "yes" is
// a proof that answers map to answers, and a "no" only costs speed.
bool formula_is_automorphism(const Formula *formula, Permutation images);

// The same for a map that may negate: by variable, the literal that it becomes.
bool formula_is_kept_by(const Formula *formula, const Lit *images);

// formula_graph.c: generators, found by nauty and proved by the first test. It may do a few times
// that work, once it has seen that the group is large.
Permutations formula_automorphisms(Arena *arena, const Formula *formula, int64_t work);

#endif
