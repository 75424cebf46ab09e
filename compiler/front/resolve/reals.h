// Makes a number whose type is real divide as one.
//
// Where ints and reals meet, as in `[1, 0.5]` or `max(n, 1.5)`, the type is real
// but a value may still be an int. Only `/` and `pow` could tell, so their first
// operand is made real, and so is an argument on its way into a def.
#ifndef PZ_REALS_H
#define PZ_REALS_H

#include "compiler/front/resolve/question.h"

// The question has been typed, with no errors.
void reals_convert(Arena *arena, Question *question);

#endif
