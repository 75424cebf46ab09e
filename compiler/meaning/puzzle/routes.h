// What a route's declaration demands of it, and how a cycle is read.
#ifndef PZ_ROUTES_H
#define PZ_ROUTES_H

#include "compiler/meaning/puzzle/conditions.h"

// Tests a route whose track is made of legal steps. `step` is the move at fault, or 0.
Breach routes_test(Puzzle *puzzle, const Route *route, int *step);

// The route moved so that it starts at the origin.
Route routes_from_origin(Arena *arena, const Route *route);

// As conditions_accept(), but each cycle is begun at the stop where it does best, and
// `world->routes` is left so. The choice does not depend on where the cycle began before.
Value routes_accept(Puzzle *puzzle, World *world, Breach *breach);

// The same for a search, which has its own test of the `require`s.
typedef bool Requirements(void *context, const World *world);
Value routes_accept_by(Puzzle *puzzle, World *world, Requirements *are_met, void *context);

#endif
