// Routes as slots, one for each step.
#ifndef PZ_STAGE_ROUTES_H
#define PZ_STAGE_ROUTES_H

#include "compiler/stage/staged.h"

// A route as its steps. A step's value is an arc from one cell to the next or, past the arcs, the
// cell on which the route has ended. The plane counts as one cell with an arc for each direction.
typedef struct {
  const RouteSpec *spec;
  int start_slot, first_slot, steps;
  int64_t fewest;  // steps
  TermList places; // on the plane: x and y after each step
  int arc_count;
  int64_t *heads;    // by value: the cell reached
  int64_t *straight; // by value: the value that would go straight on, or -1
  Values vectors;    // by value
} RouteSlots;

typedef struct {
  RouteView view;
  int64_t horizon;
  Term **lengths;
  LIST(RouteSlots) routes;
} StepView;

// NULL if the puzzle has no routes.
RouteView *steps_view(Puzzle *puzzle, int64_t horizon);
const RouteSlots *steps_of(const Model *model, const RouteSpec *spec);
const Staged *steps_read(Stager *stager, Op op, const RouteSpec *spec, const Staged *set);

// The rest is for route_reads.c. Steps count from 1, and step 0 is the start.
Term *route_takes_step(const Model *model, const RouteSlots *route, int step);
Term *route_stops_after(const Model *model, const RouteSlots *route, int step);

// The number of the cell reached, on a finite board.
Term *route_cell_after(const Model *model, const RouteSlots *route, int step);

#endif
