// A*: expands the state whose cost so far plus its lower bound is least (Hart, Nilsson and Raphael
// 1968).
//
// States wait in a list for each total, and the newest goes first. A state that is
// reached more cheaply is opened again, so the bound need only be a true one, and it
// may be improved between two slices. Where most states that are reached would never
// be expanded, they are not kept, and their parent waits in their place (Yoshizumi,
// Miura and Ishida 2000).
#ifndef PZ_BEST_FIRST_H
#define PZ_BEST_FIRST_H

#include "runtime/bounds/estimator.h"
#include "runtime/space/path.h"
#include "runtime/tables/state_log.h"
#include "runtime/tables/state_map.h"

typedef struct {
  PathStatus status;
  Space *space;
  const Estimator *estimator;
  uint32_t greed; // the bound counts this many times; past 1, the play found may not be the best
  bool rechecks;  // the bound has been improved since some states were queued

  bool defers; // successors whose total is greater than that in hand

  StateMap reached; // to a state's cost, and its parent's place in `expanded`
  StateLog expanded;
  Growable lists; // of States, by total; a record is a state and its cost
  size_t total;   // the least that may have a state waiting
  States block;
  Growable bounds;
} BestFirst;

BestFirst best_first_begin(Space *space, const Estimator *estimator, const States *starts,
                           uint32_t greed);

// Goes on until its work has come to `until`, its bound has risen, or it is over.
void best_first_run(BestFirst *search, uint64_t until);

void best_first_free(BestFirst *search);

#endif
