// Decides how long a route may be in one round, and how much of the board it needs for that.
#include "compiler/forms/route/domain.h"

#include "base/arithmetic.h"

// A smaller board is taken whole, though a route may reach only some of it.
enum { SMALL_BOARD = 1 << 16, MOST_STEPS = 1 << 22, WORTH_DEEPENING = 16 };

static bool make_terrain(RouteDomain *domain, DomainOrder order, int64_t reach) {
  if (domain->terrain && domain->terrain->reach >= reach)
    return true;
  const RouteSummary *summary = domain->summary;
  Arena *arena = order.arena;
  arena_free(&domain->terrain_arena);
  domain->terrain_arena = (Arena){.budget = arena->budget};
  domain->terrains_made++;
  domain->terrain = terrain_new(
      &domain->terrain_arena,
      (TerrainOrder){domain->spec, reach, set_of(arena, list_from(arena, summary->barred_cells)),
                     set_of(arena, list_from(arena, summary->barred_edges)),
                     summary->reads_crossings});
  if (domain->terrain)
    route_weigh_costs(domain, order.extents->summary);
  return domain->terrain;
}

static bool takes_whole_board(const RouteDomain *domain, Extent steps, bool deepens) {
  const RouteSpec *spec = domain->spec;
  int64_t cells = board_is_finite(spec->board) ? items_count(spec->board->cells) : INT64_MAX;
  return cells <= SMALL_BOARD || !value_defined(terrain_start(spec)) ||
         (cells <= MOST_TERRAIN_CELLS &&
          (movement_rides(spec->movement) || steps.low >= cells / 2 ||
           (!deepens && steps.high >= cells)));
}

// Each use of an edge after its first is a crossing.
static int64_t most_steps_on_terrain(RouteDomain *domain, Arena *arena, const Extents *extents) {
  const RouteGraph *graph = &domain->terrain->graph;
  Features features = domain->summary->features;
  int64_t edges = 0, most = INT64_MAX;
  for (int arc = 0; arc < graph->arc_count; arc++)
    edges += graph_edge(graph, arc) == arc;
  for (int i = 0; i < features.count; i++)
    if (features.items[i]->kind == FEATURE_CROSSINGS)
      most = edges + extents->counts[features.items[i]->id].high;
  most = domain->summary->distinct_edges ? edges : most;
  most = int_min(most, route_steps_within_costs(domain, extents, MOST_STEPS));
  if (most < GREATEST_COUNT / 2 || !domain->spec->repeats_cells)
    return most;
  route_make_demands(domain, arena, extents, 0, 0);
  return route_has_loops(domain, arena) ? INT64_MAX : graph->cell_count;
}

// How long a route may be.
typedef struct {
  Extent moves, steps;
  int64_t ride; // the most steps in a move; 0 if that is not known
  bool roams;   // it is bounded only by its moves, which may be far more than it needs
} Stretch;

static void tie_steps_to_moves(Stretch *stretch) {
  if (stretch->ride && stretch->moves.high < GREATEST_COUNT / stretch->ride)
    stretch->steps.high = int_min(stretch->steps.high, stretch->moves.high * stretch->ride);
  if (stretch->ride && stretch->moves.low < stretch->steps.low / stretch->ride)
    stretch->moves.low = stretch->steps.low / stretch->ride;
  stretch->moves.high = int_min(stretch->moves.high, stretch->steps.high);
}

// `is_whole` says that the domain has the whole board for its terrain.
static Stretch measure(RouteDomain *domain, DomainOrder order, bool is_whole) {
  const Extent *counts = order.extents->counts;
  const RouteSummary *summary = domain->summary;
  Stretch stretch = {counts[summary->moves->id], counts[summary->steps->id],
                     !movement_rides(domain->spec->movement), true};
  if (is_whole) {
    int64_t most = most_steps_on_terrain(domain, order.arena, order.extents);
    stretch.steps.high = int_min(stretch.steps.high, most);
    stretch.ride = domain->terrain->graph.longest_ride;
    stretch.roams = most >= GREATEST_COUNT / 2 && !extent_is_bounded(counts[summary->repeats->id]);
  }
  tie_steps_to_moves(&stretch);
  return stretch;
}

// Where a ride may be of any length, it is the steps that are capped.
static void cap(RouteDomain *domain, DomainOrder order, Stretch *stretch) {
  Extent *capped = stretch->ride ? &stretch->moves : &stretch->steps;
  int64_t room = capped->high - capped->low;
  domain->is_endless = !extent_is_bounded(stretch->steps);
  domain->is_capped =
      room > order.slack &&
      (domain->is_endless || (stretch->roams && order.deepens && room > WORTH_DEEPENING));
  if (domain->is_capped)
    capped->high = capped->low + order.slack;
  tie_steps_to_moves(stretch);
}

bool route_build_domain(RouteDomain *domain, DomainOrder order) {
  Budget *budget = order.arena->budget;
  bool is_whole =
      takes_whole_board(domain, order.extents->counts[domain->summary->steps->id], order.deepens);
  if (is_whole && !make_terrain(domain, order, INT64_MAX))
    return false;
  Stretch stretch = measure(domain, order, is_whole);
  cap(domain, order, &stretch);
  if (stretch.steps.high > MOST_STEPS)
    budget_stop(budget, STOP_TOO_LARGE, "a route may have 4 million steps at most");
  if (budget->stop || !make_terrain(domain, order, stretch.steps.high))
    return false;
  route_make_demands(domain, order.arena, order.extents, (int)stretch.moves.high,
                     (int)stretch.steps.high);
  return !budget_spent(budget);
}

Route route_of_trace(const RouteDomain *domain, const Trace *trace, Arena *arena) {
  Route route = {.spec = domain->spec};
  for (int i = 0; i <= trace->steps; i++) {
    Value cell = items_get(domain->terrain->cells, trace->marks[i].cell);
    PUSH(arena, route.track, cell);
    if (i == trace->steps || trace->marks[i + 1].arc != trace->marks[i].onward)
      PUSH(arena, route.stops, cell);
  }
  return route;
}
