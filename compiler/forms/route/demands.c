// Turns the facts about a route into demands on its terrain.
#include "base/arithmetic.h"
#include "compiler/forms/route/spacing.h"
#include "compiler/meaning/puzzle/route_reading.h"

static Term *fact_on(const Extents *extents, const Feature *feature) {
  return extents->summary->facts[feature->id];
}

static bool *cells_that_fit(const RouteDomain *domain, Arena *arena, const Extents *extents,
                            const Feature *place, const bool *among) {
  const Terrain *terrain = domain->terrain;
  bool *fit = NEW_ARRAY(arena, bool, terrain->graph.cell_count);
  for (int i = 0; i < terrain->graph.cell_count; i++) {
    Value cell = items_get(terrain->cells, i);
    int64_t values[3] = {(int64_t)cell.x - INT32_MIN, (int64_t)cell.y - INT32_MIN,
                         (int64_t)cell.z - INT32_MIN};
    if (!place->terms[1])
      values[0] = items_find(domain->spec->board->cells, cell);
    fit[i] = (!among || among[i]) &&
             summary_evaluate(extents->summary, fact_on(extents, place), place, values);
  }
  return fit;
}

// Every cell if `only` is undefined.
static bool *cells_that_are(const RouteDomain *domain, Arena *arena, Value only) {
  int count = domain->terrain->graph.cell_count;
  int place = value_defined(only) ? terrain_find(domain->terrain, only) : -1;
  bool *cells = NEW_ARRAY(arena, bool, count);
  for (int i = 0; i < count; i++)
    cells[i] = !value_defined(only) || i == place;
  return cells;
}

static void add_waypoint(Waypoints *waypoints, Arena *arena, int place, const bool *cells) {
  if (place >= waypoints->count) {
    const bool **longer = NEW_ARRAY(arena, const bool *, place + 1);
    for (int i = 0; i < waypoints->count; i++)
      longer[i] = waypoints->cells[i];
    *waypoints = (Waypoints){longer, place + 1};
  }
  waypoints->cells[place] = cells;
}

// A place past the longest route needs no waypoint: the rule that reads it bounds the moves too.
static void add_place(RouteDomain *domain, Arena *arena, const Extents *extents,
                      const Feature *place) {
  Demands *demands = &domain->demands;
  int64_t number = place->key.number;
  if (term_is_true(fact_on(extents, place)) || number > demands->steps.high)
    return;
  const bool **end = number == 0 ? &demands->may_start : &demands->may_end;
  if (number <= 0) {
    *end = cells_that_fit(domain, arena, extents, place, *end);
    return;
  }
  // A rider that has no room to ride is a leaper, whose stops are its track.
  Waypoints *list = place->kind == FEATURE_STOP && graph_rides(demands->graph) ? &demands->stops
                                                                               : &demands->track;
  const bool *among = number < list->count ? list->cells[number] : NULL;
  add_waypoint(list, arena, (int)number, cells_that_fit(domain, arena, extents, place, among));
}

static void add_region(RouteDomain *domain, Arena *arena, Value cells) {
  const Terrain *terrain = domain->terrain;
  bool *inside = NEW_ARRAY(arena, bool, terrain->graph.cell_count);
  for (int i = 0; i < terrain->graph.cell_count; i++)
    inside[i] = items_have(cells, items_get(terrain->cells, i));
  domain->demands.regions[domain->demands.region_count++] =
      (Region){inside, {.high = domain->demands.steps.high + 1}};
}

static void add_musts(RouteDomain *domain, Arena *arena) {
  const RouteSummary *summary = domain->summary;
  const Terrain *terrain = domain->terrain;
  Demands *demands = &domain->demands;
  bool covers = domain->spec->covers_board;
  bool *cells = NEW_ARRAY(arena, bool, terrain->graph.cell_count);
  bool *edges = summary->must_use.count ? NEW_ARRAY(arena, bool, terrain->graph.arc_count) : NULL;
  domain->lacks_cells =
      covers && terrain->graph.cell_count != items_count(domain->spec->board->cells);
  demands->must_visit_count = covers ? terrain->graph.cell_count : summary->must_visit.count;
  for (int i = 0; i < demands->must_visit_count; i++) {
    int cell = covers ? i : terrain_find(terrain, summary->must_visit.items[i]);
    domain->lacks_cells |= cell < 0;
    if (cell >= 0)
      cells[cell] = true;
  }
  for (int i = 0; edges && i < summary->must_use.count; i++) {
    int arc = terrain_find_edge(terrain, summary->must_use.items[i]);
    domain->lacks_cells |= arc == NO_ARC;
    if (arc != NO_ARC)
      edges[graph_edge(&terrain->graph, arc)] = true;
  }
  demands->must_visit = cells;
  demands->must_use = edges;
  demands->must_use_count = summary->must_use.count;
}

// On the plane a cycle's first stop also says where it lies. A walk that covers cells by rides is
// found by its lines, whatever their order, so there the evaluator tries the other first stops.
static bool may_be_rooted(const RouteDomain *domain, const Summary *summary) {
  const RouteSpec *spec = domain->spec;
  Features features = domain->summary->features;
  for (int i = 0; i < features.count; i++)
    if (features.items[i]->kind >= FEATURE_STOP)
      return false;
  bool is_placed =
      domain->summary->reads_places || summary->reading & READS_PLACES ||
      (spec->floats && items_count(spec->board->holes) + items_count(spec->board->walls));
  bool covers = spec->repeats_cells && movement_rides(spec->movement) &&
                domain->summary->must_visit.count && summary->model->puzzle->routes.count == 1 &&
                (summary->aim || !summary->model->puzzle->question->objective);
  return spec->is_cycle && (covers || !(summary->reading & READS_ORDER)) &&
         !(spec->floats && is_placed);
}

void route_make_demands(RouteDomain *domain, Arena *arena, const Extents *extents, int moves,
                        int steps) {
  const RouteSpec *spec = domain->spec;
  Features features = domain->summary->features;
  domain->demands =
      (Demands){.graph = &domain->terrain->graph,
                .closed = spec->closed,
                .is_cycle = spec->is_cycle,
                .is_rooted = may_be_rooted(domain, extents->summary),
                .may_turn_back = spec->repeats_cells,
                .distinct_edges = domain->summary->distinct_edges,
                .may_start = cells_that_are(domain, arena, terrain_start(spec)),
                .may_end = cells_that_are(domain, arena,
                                          value_defined(spec->to) ? spec->to : terrain_end(spec)),
                .moves.high = moves,
                .steps.high = steps,
                .repeats.high = steps,
                .crossings.high = FAR,
                .costs = domain->costs.list.items,
                .cost_count = domain->costs.list.count,
                .seeks_least_cost = domain->costs.first_is_aim,
                .regions = NEW_ARRAY(arena, Region, features.count)};
  add_musts(domain, arena);
  spacing_make_demands(domain, arena);
  for (int i = 0; i < features.count; i++)
    if (features.items[i]->kind == FEATURE_STAYS)
      add_region(domain, arena, features.items[i]->key);
    else if (features.items[i]->kind >= FEATURE_STOP)
      add_place(domain, arena, extents, features.items[i]);
  route_narrow(domain, arena, extents);
}

static void narrow_range(Range *range, Arena *arena, const Extents *extents, const Feature *count) {
  enum { LONGEST_TABLE = 1 << 24 };
  Extent extent = extents->counts[count->id];
  extent = (Extent){int_min(extent.low, FAR), int_min(extent.high, range->high)};
  *range = (Range){(int)extent.low, (int)extent.high, NULL,
                   (int)int_min(extents->implied[count->id], FAR)};
  Term *rule = extents_rule_of(extents, count);
  if (extent.low > extent.high || term_is_true(extents_assume(extents, rule, count, extent)))
    return;
  // Only crossings can be so many, and a route that has that many is past any search.
  range->high = (int)int_min(range->high, LONGEST_TABLE);
  bool *allowed = NEW_ARRAY(arena, bool, range->high + 1);
  for (int64_t value = range->low; value <= range->high; value++)
    allowed[value] = summary_evaluate(extents->summary, rule, count, (int64_t[3]){value});
  range->allowed = allowed;
}

static Range range_of_both(Arena *arena, Range a, Range b) {
  Range both = {a.low > b.low ? a.low : b.low, (int)int_min(a.high, b.high), NULL,
                a.implied > b.implied ? a.implied : b.implied};
  bool *allowed = (a.allowed || b.allowed) && both.low <= both.high
                      ? NEW_ARRAY(arena, bool, both.high + 1)
                      : NULL;
  for (int value = both.low; allowed && value <= both.high; value++)
    allowed[value] = range_has(a, value) && range_has(b, value);
  both.allowed = allowed;
  return both;
}

// Steps that enter a cell again are those that the cells to be visited leave over.
static int most_repeats(const Demands *demands) {
  int over = demands->steps.high + 1 - demands->closed - demands->must_visit_count;
  return over > 0 ? over : 0;
}

void route_narrow(RouteDomain *domain, Arena *arena, const Extents *extents) {
  const RouteSummary *summary = domain->summary;
  Demands *demands = &domain->demands;
  int64_t steps = demands->steps.high;
  demands->crossings.high = (int)int_min(demands->crossings.high, steps * steps / 2);
  narrow_range(&demands->moves, arena, extents, summary->moves);
  narrow_range(&demands->steps, arena, extents, summary->steps);
  if (summary->steps != summary->moves && !graph_rides(demands->graph))
    demands->moves = demands->steps = range_of_both(arena, demands->moves, demands->steps);
  else if (summary->steps != summary->moves && demands->moves.low > demands->steps.implied)
    demands->steps.implied = demands->moves.low;
  demands->repeats.high = (int)int_min(demands->repeats.high, most_repeats(demands));
  narrow_range(&demands->repeats, arena, extents, summary->repeats);
  for (int i = 0, region = 0; i < summary->features.count; i++) {
    const Feature *feature = summary->features.items[i];
    if (feature->kind == FEATURE_CROSSINGS || feature->kind == FEATURE_STAYS)
      narrow_range(feature->kind == FEATURE_STAYS ? &demands->regions[region++].stays
                                                  : &demands->crossings,
                   arena, extents, feature);
  }
  route_narrow_costs(domain, extents);
}

static int number_among_all(const RouteDomain *domains, const Feature *visit) {
  const RouteDomain *domain = &domains[visit->route->id];
  int cell = terrain_find(domain->terrain, visit->key);
  return cell < 0 ? -1 : domain->demands.first_cell + cell;
}

int routes_add_rivals(RouteDomain *domains, int count, Arena *arena, const Summary *summary) {
  int cells = 0;
  for (int i = 0; i < count; cells += domains[i++].terrain->graph.cell_count)
    domains[i].demands.first_cell = cells;
  int *firsts = NEW_ARRAY(arena, int, cells + 2),
      *items = NEW_ARRAY(arena, int, 2 * summary->rivalries.count);
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < 2 * summary->rivalries.count; i++) {
      Rivalry pair = summary->rivalries.items[i / 2];
      const Feature *own = i % 2 ? pair.a : pair.b;
      int cell = number_among_all(domains, own),
          rival = number_among_all(domains, i % 2 ? pair.b : pair.a);
      if (cell < 0 || rival < 0)
        continue;
      Demands *demands = &domains[own->route->id].demands;
      demands->rivals = (Rows){demands->graph->cell_count, firsts + demands->first_cell, items};
      if (pass == 0)
        firsts[cell + 2]++;
      else
        items[firsts[cell + 1]++] = rival;
    }
    for (int cell = 0; pass == 0 && cell < cells; cell++)
      firsts[cell + 2] += firsts[cell + 1];
  }
  return cells;
}
