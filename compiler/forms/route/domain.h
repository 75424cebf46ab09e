// One route, made ready for the engines: its graph, and the demands on it.
#ifndef PZ_ROUTE_DOMAIN_H
#define PZ_ROUTE_DOMAIN_H

#include "compiler/forms/route/extents.h"
#include "compiler/middle/model/terrain.h"
#include "runtime/route/trace.h"

// Bags are dear to find, and the same for every round with as many moves on that terrain.
typedef struct {
  Bags bags;
  int terrains_made, fewest, most;
} KnownBags;

typedef struct {
  const Gauge *gauge;
  int sign; // 1 for a bound from above, -1 for one from below
} CostSource;

typedef struct {
  LIST(Cost) list;
  LIST(CostSource) sources;
  bool first_is_aim;
} DomainCosts;

typedef struct {
  const RouteSummary *summary;
  const RouteSpec *spec;
  Arena terrain_arena;
  const Terrain *terrain; // kept from one round to the next while it is large enough
  int terrains_made;
  DomainCosts costs; // on that terrain
  Demands demands;
  KnownBags known_bags;
  bool is_capped;   // it leaves out the longer routes
  bool is_endless;  // nothing bounds those
  bool lacks_cells; // the terrain is without a cell or an edge that must be used
} RouteDomain;

typedef struct {
  Arena *arena; // for the demands
  const Extents *extents;
  bool deepens;  // a long walk is worth trying short first
  int64_t slack; // how many moves past its fewest a capped route may have
} DomainOrder;

// Returns false with the budget stopped.
bool route_build_domain(RouteDomain *domain, DomainOrder order);

Route route_of_trace(const RouteDomain *domain, const Trace *trace, Arena *arena);

// demands.c: for a route of at most so many moves and steps.
void route_make_demands(RouteDomain *domain, Arena *arena, const Extents *extents, int moves,
                        int steps);

// Narrows the demands to new extents, while an engine may be running.
void route_narrow(RouteDomain *domain, Arena *arena, const Extents *extents);

// Tells each domain of its rivals among them all, and returns how many cells they have in all.
int routes_add_rivals(RouteDomain *domains, int count, Arena *arena, const Summary *summary);

// costs.c: for a new terrain.
void route_weigh_costs(RouteDomain *domain, const Summary *summary);
void route_narrow_costs(RouteDomain *domain, const Extents *extents);

// The steps that a sum with no free step leaves room for; INT64_MAX if that is more than `most`.
int64_t route_steps_within_costs(RouteDomain *domain, const Extents *extents, int64_t most);

// bags.c: for a puzzle with a lone route.
void route_add_bags(RouteDomain *domain, Puzzle *puzzle, const Summary *summary);

// reach.c: these hold for routes of any length on the domain's terrain.
// Why some cell cannot be reached, or NULL.
const char *route_out_of_reach(const RouteDomain *domain, Eval *eval);

// Whether a walk between its ends can come to a cell again.
bool route_has_loops(const RouteDomain *domain, Arena *arena);

// colour.c: why the colours of the cells rule out every route, or NULL.
const char *route_wrong_colours(const RouteDomain *domain, Arena *arena);

#endif
