// Looks for one tour of a graph of any size. Failing proves nothing.
//
// The path goes to the neighbour with the fewest exits (Warnsdorff). Where it is
// stuck, its end is joined to an earlier cell and the part after that is turned
// round, which gives it a new end (Pósa); such rotations are steered towards a cell
// that is still free. Regions that may be entered only once are finished in turn.
#ifndef PZ_ROTATION_H
#define PZ_ROTATION_H

#include "runtime/route/job.h"

bool rotation_suits(const Demands *demands);

// Ends when the job is over, or after a few attempts.
void rotation_run(RouteJob *job);

#endif
