// Depth-first search that remembers where it has been: any one play, however long.
#ifndef PZ_DEPTH_H
#define PZ_DEPTH_H

#include "runtime/space/space.h"

// The states from a start to a goal, or none. The caller releases them.
States depth_search(Space *space);

#endif
