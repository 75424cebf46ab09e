// The step view: a route as a slot for its start and one for each step.
//
// A step's value is an arc of the terrain or, past the arcs, the cell on which the
// route has ended. Any rule can be staged over these, and tested on a route in the
// making. Where the rules read only the stops of a rider, a step is a whole move, and its
// value is the stop that it reaches. The engine sees to it that the steps make a route.
#ifndef PZ_STAGE_STEPS_H
#define PZ_STAGE_STEPS_H

#include "compiler/middle/model/terrain.h"
#include "compiler/middle/stage/staged.h"

typedef struct {
  const Terrain *terrain;
  bool by_moves;
  int fewest, steps;
  int ended;                         // the first value that says so
  int start_slot;                    // the steps follow it
  int64_t *heads, *kinds, *straight; // by value; `straight` is the value that goes on, or -1
  const Staged *lists[2];            // the track and the stops, once they are staged
} RouteSlots;

typedef struct {
  RouteView view;
  RouteSlots *routes; // by route, given up to `steps`; NULL if no rule that is staged reads one
  int64_t limits;     // how many values the limit on the objective can have; 0 for no limit
  int first_slot;     // past the arrangement's; it holds that limit
} StepView;

StepView *step_view_new(Arena *arena, RouteSlots *routes, int64_t limits);

#define steps_view(puzzle, horizon) NULL

// step_reads.c
const Staged *steps_read(Stager *stager, Op op, const RouteSpec *spec, const Staged *set);

#endif
