// Whether a permutation of the inputs takes a formula onto itself.
//
// The test is by structure: every constraint must become one that the formula has. So a "yes" is
// a proof that answers map to answers, and a "no" only costs speed.
#ifndef PZ_AUTOMORPHISM_H
#define PZ_AUTOMORPHISM_H

#include "compiler/forms/formula/formula.h"

// `images` has the input that each one becomes, by variable. The objective must stay as it is.
bool formula_is_automorphism(const Formula *formula, const int *images);

#endif
