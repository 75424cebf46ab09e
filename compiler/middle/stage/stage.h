// From an elaborated puzzle to its model.
//
// Staging never fails for want of a technique: what has no shape is left to the
// looped form. Each function returns NULL only with the budget stopped.
#ifndef PZ_STAGE_H
#define PZ_STAGE_H

#include "compiler/middle/model/model.h"

// A brief one gives up after about a twentieth of a second.
typedef enum { UNROLL_FULLY, UNROLL_BRIEFLY, UNROLL_NOT } Unrolling;

typedef struct {
  int64_t horizon;              // the limit for each length that has none of its own
  int64_t too_many_moves;       // no play has this many; 0 if that is not known
  bool ignores_measures;        // drops the objective and each `require` that reads a measure
  bool is_for_runs;             // counts what the objective reads, and stages the opening
  Unrolling unrolling;          // of the rules; only a play's can be brief
  bool splits_cases;            // see stage_rule()
  bool favours_cells;           // over slots for lone pieces, where no rule reads the position
  struct RouteView *route_view; // for a puzzle with routes
} StageOptions;

// The slots are not yet packed: see analyse.h.
Model *stage_play(Puzzle *puzzle, StageOptions options);
Model *stage_arrangement(Puzzle *puzzle, StageOptions options);

#endif
