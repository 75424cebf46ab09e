// Rewrites the declarations that are shorthand for plainer ones, before names are resolved.
//
// Labels become definitions, several keys become one key that is a tuple, and an unknown set, order
// or partition becomes an array (see composites.h). So no later pass has statements of its own for
// them.
#ifndef PZ_DECLARATIONS_H
#define PZ_DECLARATIONS_H

#include "compiler/front/resolve/question.h"

// Replaces `question->all`, and fills in `question->of`.
void declarations_expand(Arena *arena, Diagnostics *diags, Question *question);
// Marks the sets that `up to relabelling` permutes. `up_to` is NULL if the command line says so.
void labels_choose_permuted(Diagnostics *diags, Question *question, const Stmt *up_to);

#endif
