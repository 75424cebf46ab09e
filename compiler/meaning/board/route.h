// One route on a board, and its geometry.
//
// A route is known by its track. The stops follow: they are the ends, and
// every cell of the track where a ride does not go straight on.
#ifndef PZ_ROUTE_H
#define PZ_ROUTE_H

#include "compiler/meaning/board/movement.h"

typedef struct {
  const RouteSpec *spec;
  Values track, stops;
} Route;

// Each cell of `track` is one step of the route's movement from the one before.
Route route_from_track(Arena *arena, const RouteSpec *spec, Values track);

// The same cycle, begun at another place in its track.
Route route_begun_at(Arena *arena, const Route *route, int place);

// Whether a ride goes straight through that place of the track, taken round a closed route.
bool route_passes_through(Arena *arena, const Route *route, int place);

// The displacement of one step; the short way round on a board that wraps.
Value route_step(const Board *board, Value from, Value to);

Values route_vectors(Arena *arena, const Route *route);
Values route_edges(Arena *arena, const Route *route);
int64_t route_repeats(Arena *arena, const Route *route);
int64_t route_enters(const Route *route, Value cells);

// Whether the segments ab and cd share a point that is inside both.
bool route_steps_cross(Value a, Value b, Value c, Value d);

// These need a board of points, and the last two a flat one.
double route_length(const Route *route);
int64_t route_crossings(const Route *route);
int64_t route_symmetries(Arena *arena, const Route *route);

#endif
