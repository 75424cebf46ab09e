// Looks for one tour of a graph of any size. Failing proves nothing.
//
// The path goes to the neighbour with the fewest exits (Warnsdorff). Where it is
// stuck, its end is joined to an earlier cell and the part after that is turned
// round, which gives it a new end (Pósa); such rotations are steered towards a cell
// that is still free. Regions that may be entered only once are finished in turn.
#ifndef PZ_ROTOR_H
#define PZ_ROTOR_H

#include "runtime/route/job.h"

// Ends when the job is over, or after a few attempts. The graph is two-way.
void rotor_run(RouteJob *job);

#endif
