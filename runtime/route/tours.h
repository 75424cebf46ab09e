// Finds every tour by deciding edges, not steps, as Knuth's SSHAM does.
//
// A cell with two edges left must use both, a cell that uses two can use no other,
// and no edge may close a loop early. One choice often forces many more, anywhere
// on the board. An open tour is a cycle through one extra cell, which is joined to
// every cell where the tour may start or end.
#ifndef PZ_TOURS_H
#define PZ_TOURS_H

#include "runtime/route/job.h"

bool tours_suit(const Demands *demands);

// Finds every image of a tour, whatever the job's symmetries.
void tours_run(RouteJob *job);

#endif
