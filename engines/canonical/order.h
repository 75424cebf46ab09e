// An array may be filled by rows or by columns, and few remainders are left by only one of the two:
// for a block design, the lines that its rules compare in pairs.
#ifndef PZ_CANONICAL_ORDER_H
#define PZ_CANONICAL_ORDER_H

#include "compiler/forms/arrangement/problem.h"

// The inputs, in the problem's own order unless another settles its constraints clearly sooner.
const int *canonical_order(Arena *arena, const Problem *problem);

#endif
