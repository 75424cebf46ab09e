// The attributes of a route, as terms over its edges.
#include "compiler/meaning/puzzle/route_reading.h"
#include "compiler/middle/stage/routes/edges.h"
#include "compiler/middle/stage/routes/features.h"

static const RouteEdges *edges_of(const Stager *stager, const RouteSpec *spec) {
  return &((const EdgeView *)stager->model->route_view)->routes[spec->id];
}

// A closed route with a start of its own stops there.
static Term *stops_on(Stager *stager, const RouteEdges *route, int cell) {
  const RouteGraph *graph = &route->terrain->graph;
  const RouteSpec *spec = route->terrain->spec;
  if (value_defined(spec->from) && terrain_find(route->terrain, spec->from) == cell)
    return route->visits[cell];
  Term *stops = route->visits[cell];
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++) {
    int opposite = graph->arcs[graph->arcs[arc].back].onward;
    if (opposite > arc)
      stops = term_and(stager->terms, stops,
                       term_not(stager->terms,
                                term_and(stager->terms, route->uses[arc], route->uses[opposite])));
  }
  return stops;
}

static Term *has_cell(Stager *stager, const RouteEdges *route, Op list, int cell) {
  return list == OP_STOPS ? stops_on(stager, route, cell) : route->visits[cell];
}

// The items of `.cells`, `.track`, `.stops` or `.edges`, as a set.
static Staged items_of(Stager *stager, const RouteEdges *route, Op list) {
  const Terrain *terrain = route->terrain;
  const RouteGraph *graph = &terrain->graph;
  Staged set = {.kind = STAGED_SET, .distinct = true, .ascending = true};
  for (int i = 0;
       i < (list == OP_EDGES ? graph->arc_count : graph->cell_count) && stager_spend(stager, 1);
       i++) {
    if (list == OP_EDGES && graph_edge(graph, i) != i)
      continue;
    Value item = list != OP_EDGES
                     ? items_get(terrain->cells, i)
                     : set_pair(stager->arena, items_get(terrain->cells, graph->arcs[i].tail),
                                items_get(terrain->cells, graph->arcs[i].head));
    Entry entry = {list == OP_EDGES ? route->uses[i] : has_cell(stager, route, list, i),
                   staged_const(stager, item)};
    PUSH(stager->arena, set.entries, entry);
  }
  return set;
}

// A closed route's track and stops have their first cell twice.
static const Staged *size_of(Stager *stager, const RouteEdges *route, Op list, int extra) {
  bool closed = route->terrain->spec->closed;
  Term *count =
      staged_count(stager, items_of(stager, route, list == OP_EDGES ? OP_TRACK : list).entries);
  return staged_int(stager,
                    term_plus(stager->terms, count,
                              extra + (closed && list != OP_CELLS_OF) - (list == OP_EDGES)));
}

// A stay has two ends, unless it is a whole cycle.
static const Staged *stays(Stager *stager, const RouteEdges *route, Value cells) {
  const Terrain *terrain = route->terrain;
  const RouteGraph *graph = &terrain->graph;
  Terms *terms = stager->terms;
  TermList inside = {0}, entries = {0};
  for (int cell = 0; cell < graph->cell_count && stager_spend(stager, 1); cell++) {
    if (!items_have(cells, items_get(terrain->cells, cell)))
      continue;
    PUSH(stager->arena, inside, route->visits[cell]);
    PUSH(stager->arena, entries, route->ends[0][cell]);
    PUSH(stager->arena, entries, route->ends[1][cell]);
    for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++)
      if (!items_have(cells, items_get(terrain->cells, graph->arcs[arc].head)))
        PUSH(stager->arena, entries, route->uses[arc]);
  }
  Term *count = term_divide(terms, TERM_DIVIDE, term_sum(terms, entries), term_const(terms, 2));
  return staged_int(stager, term_extreme(terms, TERM_MAX, count, term_any(terms, inside)));
}

static const Staged *crossings(Stager *stager, const RouteEdges *route) {
  Rows crossers = terrain_crossers(stager->arena, route->terrain);
  TermList pairs = {0};
  for (int edge = 0; edge < route->terrain->graph.arc_count && stager_spend(stager, 1); edge++)
    for (int i = crossers.starts[edge]; i < crossers.starts[edge + 1] && stager_spend(stager, 1);
         i++)
      if (crossers.items[i] > edge)
        PUSH(stager->arena, pairs,
             term_and(stager->terms, route->uses[edge], route->uses[crossers.items[i]]));
  return staged_int(stager, term_sum(stager->terms, pairs));
}

const Staged *edges_read(Stager *stager, Op op, const RouteSpec *spec, const Staged *set) {
  const RouteEdges *route = edges_of(stager, spec);
  if (op == OP_MOVES_OF)
    return size_of(stager, route, OP_STOPS, -1);
  if (op == OP_CELLS_OF)
    return staged_collection(stager, items_of(stager, route, op));
  if (op == OP_REPEATS)
    return staged_int(stager, stager->terms->zero);
  if (op == OP_ENTERS && staged_is_const(set))
    return stays(stager, route, set_of(stager->arena, eval_as_items(stager->eval, set->value)));
  if (op == OP_CROSSINGS && route->terrain->graph.is_straight && !spec->board->solid)
    return crossings(stager, route);
  return stager_stuck(stager, text_format(stager->arena, "it reads '.%s'", op_info(op)->spelling));
}

static Term *has_item(Stager *stager, const RouteEdges *route, Op list, const Staged *item) {
  if (!staged_is_const(item)) {
    const Staged *items = staged_collection(stager, items_of(stager, route, list));
    return items ? staged_member(stager, item, items) : stager->terms->zero;
  }
  int place = list == OP_EDGES
                  ? terrain_find_edge(route->terrain, set_of(stager->arena, item->value))
                  : terrain_find(route->terrain, item->value);
  return place < 0          ? stager->terms->zero
         : list == OP_EDGES ? route->uses[place]
                            : has_cell(stager, route, list, place);
}

bool edges_read_node(Stager *stager, const Node *node, const Staged **result) {
  bool asks = node->op == OP_IN || node->op == OP_NOT_IN;
  if (node->kind != NODE_OP || !(asks || node->op == OP_SIZE || node->op == OP_DISTINCT))
    return false;
  const Node *list = node_definition(node_kid(node, asks));
  const RouteSpec *spec = stage_route_of(stager, list);
  if (!spec || (asks && list->op == OP_VECTORS) ||
      (node->op == OP_DISTINCT && list->op != OP_EDGES))
    return false;
  const RouteEdges *route = edges_of(stager, spec);
  if (node->op == OP_DISTINCT) {
    *result = staged_bool(stager, stager->terms->one);
  } else if (node->op == OP_SIZE) {
    *result = list->op == OP_VECTORS ? size_of(stager, route, OP_STOPS, -1)
                                     : size_of(stager, route, list->op, 0);
  } else {
    const Staged *item = stage_node(stager, node_kid(node, 0));
    Term *has = item ? has_item(stager, route, list->op, item) : NULL;
    *result =
        has ? staged_bool(stager, node->op == OP_IN ? has : term_not(stager->terms, has)) : NULL;
  }
  return true;
}
