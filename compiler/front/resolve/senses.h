// Tells cells from directions and plain numbers, by where they come from.
//
// `cells`, `d4` and a cell plus a step are cells. `north` and the difference of two cells are
// directions. `(0, 1)`, and `3` on a graph, say nothing; for a declaration that is written so, the
// uses that the rules make of it are noted, and puzzle/up_to.c weighs them with its values.
#ifndef PZ_SENSES_H
#define PZ_SENSES_H

#include "compiler/front/resolve/question.h"

// Sets `sense` on the symbols and the `write` statements. The question has no errors.
void senses_mark(Arena *arena, Question *question);

// The sense of an expression that is outside every loop. `declared` has that of each unknown and
// family, by symbol id. Under `translates`, a difference of cells is mixed: it may be meant as a
// direction, or as a cell of a figure that has been shifted home.
Sense *senses_of(Arena *arena, const Question *question, Sense *const *declared, const Node *node,
                 bool translates);

#endif
