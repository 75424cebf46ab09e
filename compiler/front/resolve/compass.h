// The names of the prelude that mean something else on hexagons, or nothing.
//
// The shape of the cells is read off the board's expression and not its value, so that the board
// may itself be written with these names, and so that they stay constants.
#ifndef PZ_COMPASS_H
#define PZ_COMPASS_H

#include "compiler/front/resolve/question.h"

// For a question whose names are resolved. `uses` are the nodes that name something of the prelude.
void compass_settle(Arena *arena, Diagnostics *diags, const Question *question, Symbols prelude,
                    const Node *uses);

#endif
