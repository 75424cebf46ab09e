// Covers a set of cells by few rides: chooses the lines first, and then links them.
//
// Each choice of lines that is linked says of some lines that they are ridden and of
// others that they are not, and no two choices agree. So every route is found once,
// however many moves there are to spare.
//
// Two bounds cut the choosing. Parallel lines never meet, so at most every other move
// is in one family. And once the lines of the two best families are decided (rows and
// columns, say), the cells left have a rim, of which any other line covers little:
// that is Selfridge's proof that an n x n grid needs 2n - 2 lines.
#ifndef PZ_LINE_COVER_H
#define PZ_LINE_COVER_H

#include "runtime/route/job.h"

bool line_cover_suits(const Demands *demands);

// Finds every image of a route, whatever the job's symmetries.
void line_cover_run(RouteJob *job);

#endif
