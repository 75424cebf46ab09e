// The propagators of a learner. Each takes a structure in the learner's own literals, whose arrays
// must last as long as it does.
#ifndef PZ_THEORIES_H
#define PZ_THEORIES_H

#include "runtime/formula/structures.h"
#include "runtime/learning/learner.h"

void learner_add_line(Learner *learner, RunsLine given);
void learner_add_regions(Learner *learner, SizedRegions given);

#endif
