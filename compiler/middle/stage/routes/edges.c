#include "compiler/middle/stage/routes/edges.h"

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/middle/term/structure.h"

enum { MOST_EDGES = 1 << 21 };

// The slot is named after one or two cells; -1 is none.
static Term *add_bool(Model *model, const RouteEdges *route, const char *what, int cell,
                      int other) {
  const Terrain *terrain = route->terrain;
  Text name = {.arena = model->arena};
  text_add(&name, "%s %s", terrain->spec->name, what);
  for (int i = 0; i < 2 && (i ? other : cell) >= 0; i++) {
    text_add_bytes(&name, i ? "-" : " ", 1);
    print_value(&name, items_get(terrain->cells, i ? other : cell),
                board_style(terrain->spec->board));
  }
  return model_slot(model, model_add_slot(model, text_string(&name), 2, READS_ROUTE));
}

static void add_rule(Model *model, Term *rule) { PUSH(model->arena, model->rules, rule); }

static void add_end(Model *model, RouteEdges *route, int side) {
  const RouteSpec *spec = route->terrain->spec;
  Value fixed = side ? spec->to : spec->from;
  int count = route->terrain->graph.cell_count;
  int place = value_defined(fixed) ? terrain_find(route->terrain, fixed) : -1;
  Term **ends = route->ends[side] = NEW_ARRAY(model->arena, Term *, count);
  for (int cell = 0; cell < count; cell++)
    ends[cell] = spec->closed || value_defined(fixed)
                     ? term_const(model->terms, !spec->closed && cell == place)
                     : add_bool(model, route, side ? "ends on" : "starts on", cell, -1);
  if (!spec->closed)
    add_rule(model, term_is(model->terms, term_sum(model->terms, (TermList){ends, count, 0}), 1));
}

// Said as two bounds and an exclusion, a degree propagates better than as one sum.
static void add_degree(Model *model, const RouteEdges *route, int cell) {
  const RouteGraph *graph = &route->terrain->graph;
  Terms *terms = model->terms;
  TermList parts = {0};
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++)
    PUSH(model->arena, parts, route->uses[arc]);
  for (int side = 0; side < 2; side++)
    PUSH(model->arena, parts, route->ends[side][cell]);
  Term *degree = term_sum(terms, parts), *visit = route->visits[cell];
  add_rule(model, term_at_most(terms, degree, term_const(terms, 2)));
  add_rule(model, term_implies(terms, visit, term_at_most(terms, term_const(terms, 2), degree)));
  for (int i = 0; i < parts.count; i++)
    add_rule(model, term_implies(terms, parts.items[i], visit));
}

static void add_closing(Model *model, RouteEdges *route, TermList visits) {
  const RouteSpec *spec = route->terrain->spec;
  int home = spec->is_cycle ? -1 : terrain_find(route->terrain, spec->from);
  bool comes_home = home >= 0 && (!value_defined(spec->to) || value_equal(spec->to, spec->from));
  add_rule(model, spec->is_cycle ? term_any(model->terms, visits)
                  : comes_home   ? visits.items[home]
                                 : model->terms->zero);
  if (((const EdgeView *)model->route_view)->has_direction)
    route->backwards = add_bool(model, route, "goes backwards", -1, -1);
}

static void add_route(Model *model, RouteEdges *route) {
  const RouteGraph *graph = &route->terrain->graph;
  const RouteSpec *spec = route->terrain->spec;
  route->uses = NEW_ARRAY(model->arena, Term *, graph->arc_count);
  route->visits = NEW_ARRAY(model->arena, Term *, graph->cell_count);
  route->backwards = model->terms->zero;
  Links links = {0};
  for (int cell = 0; cell < graph->cell_count; cell++) {
    route->visits[cell] =
        spec->covers_board ? model->terms->one : add_bool(model, route, "visits", cell, -1);
    for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++) {
      bool is_new = graph_edge(graph, arc) == arc;
      route->uses[arc] = is_new ? add_bool(model, route, "uses", cell, graph->arcs[arc].head)
                                : route->uses[graph->arcs[arc].back];
      if (is_new)
        PUSH(model->arena, links, (Link){cell, graph->arcs[arc].head, route->uses[arc]});
    }
  }
  add_end(model, route, 0);
  add_end(model, route, 1);
  for (int cell = 0; cell < graph->cell_count; cell++)
    add_degree(model, route, cell);
  TermList visits = {route->visits, graph->cell_count, 0};
  if (spec->closed)
    add_closing(model, route, visits);
  add_rule(model, term_network(model->terms, visits, links));
}

static void add_slots(Model *model) {
  for (int i = 0; i < model->puzzle->routes.count && !budget_spent(model->puzzle->budget); i++)
    add_route(model, &((EdgeView *)model->route_view)->routes[i]);
}

static bool holds(const Model *model, const uint64_t *state, const Term *truth) {
  return term_is_const(truth) ? truth->value : model_get(model, state, (int)truth->value);
}

// The least cell of a cycle on a straight board is a stop.
static int first_cell(const Model *model, const RouteEdges *route, const uint64_t *state) {
  const RouteSpec *spec = route->terrain->spec;
  if (value_defined(spec->from))
    return terrain_find(route->terrain, spec->from);
  int cell = 0;
  while (cell + 1 < route->terrain->graph.cell_count &&
         !holds(model, state, (spec->closed ? route->visits : route->ends[0])[cell]))
    cell++;
  return cell;
}

// It ends on any state, since a site may be called before the edges make a route.
static Route decode(const Model *model, Arena *arena, const RouteSpec *spec,
                    const uint64_t *state) {
  const RouteEdges *route = &((const EdgeView *)model->route_view)->routes[spec->id];
  const RouteGraph *graph = &route->terrain->graph;
  int start = first_cell(model, route, state), skipped = holds(model, state, route->backwards);
  Route decoded = {.spec = spec};
  for (int cell = start, last = NO_ARC; cell >= 0;) {
    bool has_ended = (last != NO_ARC && cell == start) || decoded.track.count >= graph->cell_count;
    int next = NO_ARC;
    for (int arc = graph->firsts[cell];
         arc < graph->firsts[cell + 1] && next == NO_ARC && !has_ended; arc++)
      if (graph->arcs[arc].back != last && holds(model, state, route->uses[arc]) && skipped-- <= 0)
        next = arc;
    PUSH(arena, decoded.track, items_get(route->terrain->cells, cell));
    if (last == NO_ARC || next == NO_ARC || graph->arcs[last].onward != next)
      PUSH(arena, decoded.stops, items_get(route->terrain->cells, cell));
    cell = next == NO_ARC ? -1 : graph->arcs[next].head;
    last = next;
  }
  return decoded;
}

// The members of a family often share one.
static const Terrain *terrain_of(Puzzle *puzzle, const RouteSpec *spec, const Terrain *before) {
  if (before && before->spec->board == spec->board && before->spec->movement == spec->movement) {
    Terrain *same = arena_copy(puzzle->arena, before, sizeof *before);
    same->spec = spec;
    return same;
  }
  Value none = set_from(puzzle->arena, (Values){0});
  return terrain_new(puzzle->arena, (TerrainOrder){spec, INT64_MAX, none, none, false});
}

RouteView *edge_view_new(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  EdgeView *view = NEW(puzzle->arena, EdgeView);
  *view = (EdgeView){.view = {add_slots, edges_read, edges_read_node, decode},
                     .routes = NEW_ARRAY(puzzle->arena, RouteEdges, puzzle->routes.count),
                     .has_direction = question->answer || !(question->up_to & UP_TO_REVERSAL)};
  if (route_reading_of_question(puzzle->arena, question) & READS_ORDER)
    return NULL;
  const Terrain *terrain = NULL;
  for (int i = 0, edges = 0; i < puzzle->routes.count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    if (spec->repeats_cells || !board_is_finite(spec->board) ||
        items_count(spec->board->cells) == 0 ||
        items_count(spec->board->cells) > (spec->movement->stroke ? 1024 : MOST_EDGES / 32))
      return NULL;
    terrain = view->routes[spec->id].terrain = terrain_of(puzzle, spec, terrain);
    if (!terrain || !terrain->graph.is_two_way ||
        (graph_rides(&terrain->graph) && !terrain->graph.is_straight) ||
        (edges += terrain->graph.arc_count / 2) > MOST_EDGES)
      return NULL;
  }
  return &view->view;
}

bool edges_link_given_ends(const Puzzle *puzzle) {
  bool links = puzzle->routes.count > 1 && !puzzle->unknowns.count && !puzzle->kinds.count;
  for (int i = 0; links && i < puzzle->routes.count; i++) {
    const RouteSpec *spec = puzzle->routes.items[i];
    links = !spec->closed && !spec->covers_board && !movement_rides(spec->movement) &&
            value_defined(spec->from) && value_defined(spec->to);
  }
  return links;
}
