// Staging of goals, `always`, `require` and objectives.
#ifndef PZ_STAGE_CONDITIONS_H
#define PZ_STAGE_CONDITIONS_H

#include "compiler/stage/staged.h"

// That every statement of a kind holds, but for those that read any of `skipped`. What cannot be
// staged becomes a site.
Term *stage_conditions(Stager *stager, StmtKind kind, unsigned skipped);

// Fills in each aim's `whole` and `may_fail`.
void stage_aims(Stager *stager);

#endif
