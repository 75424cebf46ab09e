// The layers that pieces lie in. Their names are apart from all others, so `floor` may be both a
// layer and a set of cells.
#ifndef PZ_LAYERS_H
#define PZ_LAYERS_H

#include "compiler/front/resolve/question.h"

// Lists the layers that the pieces are declared in.
void layers_declare(Arena *arena, Question *question);

// Turns a layer's name into its number, from 1.
void layers_resolve(Diagnostics *diags, const Question *question, Node *name);

// Whether some rule has such an effect that may act in the layer.
bool layers_have_effect(const Question *question, int layer, StmtKind effect);

#endif
