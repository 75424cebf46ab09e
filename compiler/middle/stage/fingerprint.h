// A value as a few words, by which a kernel can tell that it has come up before.
#ifndef PZ_FINGERPRINT_H
#define PZ_FINGERPRINT_H

#include "compiler/middle/stage/staged.h"

// States with the same words give the expression the same value, or both leave it undefined. The
// converse need not hold. Empty if it has no shape, or would take too many words.
TermList stage_fingerprint(Stager *stager, const Node *node);

// If the expression is an int wherever it is defined: its value, and then whether it is. Else
// empty. This is a fingerprint too.
TermList stage_int_fingerprint(Stager *stager, const Node *node);

#endif
