// The group of `up to relabelling`: every permutation of each set of labels that it names.
//
// It is far too large to list. Exchanges of two labels of one set generate it.
#ifndef PZ_RELABELLING_H
#define PZ_RELABELLING_H

#include <gmp.h>

#include "base/group/automorphisms.h"
#include "compiler/meaning/puzzle/puzzle.h"

// The labels of each set that is permuted, in order.
Values relabelling_sets(Puzzle *puzzle);
// Multiplies `order` by that of the group.
void relabelling_scale_order(Puzzle *puzzle, mpz_t order);
// The value with its labels replaced, wherever they occur: see Symmetry. Undefined if it holds a
// piece whose family lacks the image of its index.
Value relabelling_apply(Puzzle *puzzle, const Value *images, Value value);
// What stands for a cell of a graph in a value that is to be made canonical.
Value relabelling_mark(Puzzle *puzzle, Value cell);
// Something that two values have in common just if a relabelling takes one to the other, together
// with an automorphism of `board` on the marked cells. That may be NULL if there are none. It is
// good only for comparing, and means nothing if the budget is spent.
Value relabelling_canonical(Puzzle *puzzle, const ColouredGraph *board, Value value);

#endif
