// One sweep of a frontier over all the paths of a linkage (Yoshinaka and others, "Finding all
// solutions and instances of Numberlink and Slitherlink by ZDDs", 2012).
//
// It is as for one route, but the mate of a cell may be an end of any path, and two ends may be
// joined only if they are of the same one.
#ifndef PZ_FRONTIER_LINKS_H
#define PZ_FRONTIER_LINKS_H

#include "compiler/forms/arrangement/linkage.h"
#include "engines/frontier/detours.h"
#include "runtime/tables/layer.h"

// What is kept of the choices that led to a state.
typedef enum { KEEP_NO_WAY, KEEP_FIRST_WAY, KEEP_LAST_WAY } Ways;

// The caller fills in the first part.
typedef struct {
  const Linkage *linkage;
  CellOrder order;
  Ways ways;
  bool avoids_detours;

  Arena arena;
  const SquareSteps *squares; // by rank; NULL unless it avoids detours
  KeyField mates[WIDEST_FRONTIER];
  RecordShape shape;
  FrontierLayer now, next;
  int rank;
  uint64_t states; // that have been taken

  // A way has the latest choices in its low half, and in its high half the place in `archive` of
  // the way before them.
  Growable archive;
  size_t archived;
  uint64_t latest_range;
} LinkSweep;

// Returns false if the frontier is too wide, or the budget is spent. It is to be closed even so.
bool links_open(LinkSweep *sweep, Budget *budget);
void links_close(LinkSweep *sweep);

// Takes the next cell. Returns false if the budget is spent.
bool links_advance(LinkSweep *sweep);

static inline bool links_are_done(const LinkSweep *sweep) {
  return sweep->rank == sweep->linkage->graph->cell_count || sweep->now.count == 0;
}

// These are for one that is done, and has a state left. The count has `shape.count_words` words,
// and stops soon after 2 if ways are kept. The second marks the arcs of the way that was kept.
const uint64_t *links_count(const LinkSweep *sweep);
void links_trace(const LinkSweep *sweep, bool *is_taken);

#endif
