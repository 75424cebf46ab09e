// How long a play or route can be, by what its rules say of the length.
//
// The length is replaced by one with a narrower range, and the constructors of
// terms do the reasoning. So any spelling of a bound is understood.
#ifndef PZ_LIMITS_H
#define PZ_LIMITS_H

#include "compiler/middle/model/model.h"

static const int64_t LIMITS_LONGEST = (int64_t)1 << 32;

// The least length from which on the condition is false; -1 if there is none.
int64_t limits_first_hopeless(Terms *terms, Term *condition, Term *length);

// The least length from which on the condition does not read it; -1 if there is none.
int64_t limits_first_irrelevant(Terms *terms, Term *condition, Term *length);

// The least that the first aim can be for an answer past any of the model's horizons; INT64_MIN
// if that is not known. With `far`, for an answer that is very far past.
int64_t limits_best_beyond(const Model *model, bool far);

#endif
