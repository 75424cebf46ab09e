// Routes as slots, one for each step.
#ifndef PZ_STAGE_ROUTES_H
#define PZ_STAGE_ROUTES_H

#include "compiler/stage/staged.h"

// Adds the route's slots, with the rules that its declaration makes. It has from `fewest` to
// `most` moves, where -1 is as many as the board allows. Stops the budget if it cannot be listed.
void stage_route(Model *model, const RouteSpec *spec, int64_t fewest, int64_t most);

// Whether the board alone bounds the route's length.
bool stage_route_is_bounded(const RouteSpec *spec);

// The rest is for route_reads.c. Steps count from 1, and step 0 is the start.
Term *route_takes_step(const Model *model, const RouteSlots *route, int step);
Term *route_stops_after(const Model *model, const RouteSlots *route, int step);

// The number of the cell reached, on a finite board.
Term *route_cell_after(const Model *model, const RouteSlots *route, int step);

#endif
