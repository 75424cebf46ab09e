// Whether a route in the making can still be finished: by its distance from the end, its next
// waypoint and the cells that it must visit, by the cells left against the moves left, by the
// costs still to pay, and by the pockets of free cells.
//
// Each test only rules out routes that have no answer below them, so all of them
// preserve every answer.
#ifndef PZ_LOOKAHEAD_H
#define PZ_LOOKAHEAD_H

#include "engines/steps/cost_to_go.h"
#include "engines/steps/pockets.h"
#include "engines/steps/spanning.h"
#include "engines/steps/target_tour.h"

// How often a dear test was made after some number of steps, and how often that paid.
typedef struct {
  uint32_t chances, looks, cuts;
} Yield;

typedef struct {
  const Trace *trace;
  Ruler ruler;
  bool *goals;
  Distance *to_end;
  int *moves_to_end;      // if the graph rides
  Distance **to_waypoint; // by place in the track; NULL if no later place has a table
  int *waypoint_after;    // by place in the track
  int *due;               // by cell: the place in the track that only it can fill, or 0
  CostToGo *to_go;        // by cost
  Spanning *spanning;     // for the first cost; may be NULL
  Yield *tree_yields;     // by step
  TargetTour targets;
  Pockets pockets;
  Yield *yields; // by step; NULL if pockets can tell nothing
} Lookahead;

Lookahead lookahead_new(Pool *pool, const Trace *trace);

// Call it after each trace_start().
void lookahead_start(Lookahead *ahead);

// False if no further step can lead to an answer. Adds what it costs to `work`.
bool lookahead_allows(Lookahead *ahead, uint64_t *work);

#endif
