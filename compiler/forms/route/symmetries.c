#include "compiler/forms/route/symmetries.h"

#include "base/forest.h"
#include "base/group/group.h"
#include "compiler/meaning/puzzle/route_reading.h"

enum { MOST_ENTRIES = 1 << 23, MOST_MAPS_OF_A_GRAPH = 1024 };

static bool keeps_cells(const Demands *demands, Permutation images, const bool *from,
                        const bool *to) {
  for (int cell = 0; from && cell < demands->graph->cell_count; cell++)
    if (from[cell] != to[images[cell]])
      return false;
  return true;
}

static bool keeps_waypoints(const Demands *demands, Permutation images, Waypoints waypoints) {
  for (int i = 0; i < waypoints.count; i++)
    if (!keeps_cells(demands, images, waypoints.cells[i], waypoints.cells[i]))
      return false;
  return true;
}

static bool keeps_regions(const Demands *demands, Permutation images) {
  const Region *end = demands->regions + demands->region_count;
  for (const Region *from = demands->regions; from < end; from++) {
    const Region *to = demands->regions;
    while (to < end && !((to == from || (!from->stays.allowed && !to->stays.allowed &&
                                         to->stays.low == from->stays.low &&
                                         to->stays.high == from->stays.high)) &&
                         keeps_cells(demands, images, from->cells, to->cells)))
      to++;
    if (to == end)
      return false;
  }
  return true;
}

// With no images it tests whether each pair is listed both ways.
static bool keeps_pairs(const Demands *demands, Permutation images, Rows pairs) {
  for (int cell = 0; pairs.starts && cell < demands->graph->cell_count; cell++)
    for (int i = pairs.starts[cell]; i < pairs.starts[cell + 1]; i++)
      if (images ? !row_has(pairs, images[cell], images[pairs.items[i]])
                 : !row_has(pairs, pairs.items[i], cell))
        return false;
  return true;
}

static bool keeps_spacings(const Demands *demands, Permutation images) {
  for (int i = 0; i < demands->spacing_count; i++)
    if (!keeps_pairs(demands, images, demands->spacings[i].earlier))
      return false;
  return true;
}

static bool maps_arcs(const Demands *demands, bool floats, int *map) {
  const RouteGraph *graph = demands->graph;
  int first = first_arc_point(graph), first_kind = first_kind_point(graph);
  for (int i = 0; i < graph->arc_count; i++) {
    int image = graph_arc_between(graph, map[graph->arcs[i].tail], map[graph->arcs[i].head]);
    if (image == NO_ARC)
      return false;
    map[first + i] = first + image;
    if (floats)
      map[first_kind + graph->arcs[i].kind] = first_kind + graph->arcs[image].kind;
  }
  for (int i = 0; i < graph->arc_count; i++) {
    int onward = graph->arcs[i].onward, image = map[first + i] - first;
    if (graph->arcs[image].onward != (onward == NO_ARC ? NO_ARC : map[first + onward] - first) ||
        (demands->must_use &&
         demands->must_use[graph_edge(graph, i)] != demands->must_use[graph_edge(graph, image)]))
      return false;
  }
  return true;
}

static bool make_map(const RouteDomain *domain, const Board *board, const Symmetry *symmetry,
                     int *map) {
  const Demands *demands = &domain->demands;
  for (int i = 0; i < demands->graph->cell_count; i++) {
    map[i] = terrain_find(domain->terrain,
                          symmetry_apply(symmetry, board, items_get(domain->terrain->cells, i)));
    if (map[i] < 0)
      return false;
  }
  return keeps_cells(demands, map, demands->may_start, demands->may_start) &&
         keeps_cells(demands, map, demands->may_end, demands->may_end) &&
         keeps_cells(demands, map, demands->must_visit, demands->must_visit) &&
         keeps_waypoints(demands, map, demands->stops) &&
         keeps_waypoints(demands, map, demands->track) && keeps_regions(demands, map) &&
         keeps_pairs(demands, map, demands->rivals) && keeps_spacings(demands, map) &&
         maps_arcs(demands, domain->spec->floats, map);
}

// Those of a group that keep the demands, less the identity.
static Permutations maps_that_keep(RouteForm *form, const Board *board, Symmetries group) {
  const RouteGraph *graph = form->domains->demands.graph;
  Permutations kept = {0};
  bool affords = (int64_t)group.count * (graph->arc_count + graph->cell_count) <= MOST_ENTRIES;
  for (int i = 1; affords && i < group.count; i++) {
    int *map = permutation_identity(&form->round, first_kind_point(graph) + graph->kind_count + 1);
    if (make_map(form->domains, board, &group.items[i], map))
      PUSH(&form->round, kept, map);
  }
  return kept;
}

static Permutations maps_of_cells_that_keep(RouteForm *form, Permutations of_cells,
                                            bool has_identity) {
  Symmetries maps = {0};
  for (int i = has_identity - 1; i < of_cells.count; i++)
    PUSH(&form->round, maps, (Symmetry){.images = i < 0 ? NULL : of_cells.items[i]});
  return maps_that_keep(form, form->domains->spec->board, maps);
}

// A graph board may have far more symmetries than are worth listing. Those that keep the first
// start then cut the search from there, and the generators say which other starts are like it.
static Permutations maps_of_graph(RouteForm *form, Permutations *generators) {
  enum { WORK = 1 << 23 };
  const RouteDomain *domain = form->domains;
  const Board *board = domain->spec->board;
  int count = (int)items_count(board->cells), start = 0;
  while (start < domain->demands.graph->cell_count && !domain->demands.may_start[start])
    start++;
  if (count > MAX_GRAPH_POINTS || start == domain->demands.graph->cell_count)
    return (Permutations){0};
  ColouredGraph graph = symmetry_draw_graph(&form->round, board);
  Permutations found = automorphisms_find(&graph, count, count, &(int64_t){WORK});
  int64_t work = WORK;
  const Group *group =
      group_new(&form->round, count, found,
                (int)items_find(board->cells, items_get(domain->terrain->cells, start)), &work);
  *generators = maps_of_cells_that_keep(form, found, false);
  while (group_order(group) > MOST_MAPS_OF_A_GRAPH)
    group = group->stabiliser;
  return work < 0 ? (Permutations){0}
                  : maps_of_cells_that_keep(form, group_elements(&form->round, group), true);
}

static void join_orbits(int *orbits, int cells, Permutations maps) {
  for (int i = 0; i < maps.count; i++)
    for (int cell = 0; cell < cells; cell++)
      forest_join(orbits, cell, maps.items[i][cell]);
  for (int cell = 0; cell < cells; cell++)
    orbits[cell] = forest_root(orbits, cell);
}

// The engines go through all the cells for each orbit, so a large board has none. Nor has
// a route that floats, which has only one start.
static void use_all_maps(Reduction *reduction, RouteForm *form, bool of_graphs) {
  const Board *board = form->domains->spec->board;
  const RouteGraph *graph = form->domains->demands.graph;
  bool is_graph = board->kind == BOARD_GRAPH;
  if (graph->arc_count > MOST_ENTRIES / 128 || (is_graph && !of_graphs) ||
      form->summary->reading & READS_PLACES)
    return;
  Permutations generators = {0};
  reduction->maps =
      is_graph ? maps_of_graph(form, &generators)
               : maps_that_keep(form, board,
                                symmetry_group(&form->round, board,
                                               (Motions){.rotation = true, .reflection = true}));
  if (!(reduction->maps.count + generators.count) || graph->cell_count > MAX_GRAPH_POINTS ||
      form->domains->spec->floats)
    return;
  int *orbits = permutation_identity(&form->round, graph->cell_count);
  join_orbits(orbits, graph->cell_count, reduction->maps);
  join_orbits(orbits, graph->cell_count, generators);
  reduction->orbits = orbits;
}

// How many cells may be both ends of the route, and how many may be only one.
static void count_ends(const Demands *demands, int *both, int *one) {
  for (int cell = 0; cell < demands->graph->cell_count; cell++) {
    *both += demands->may_start[cell] && demands->may_end[cell];
    *one += demands->may_start[cell] != demands->may_end[cell];
  }
}

// Whether the reverse of every answer is one. `never` is set if that of none is.
static bool is_reversible(const RouteForm *form, bool *never) {
  const RouteDomain *domain = form->domains;
  const Demands *demands = &domain->demands;
  const RouteSpec *spec = domain->spec;
  int both = 0, one = 0;
  count_ends(demands, &both, &one);
  *never = both == 0 && !spec->floats;
  if (!demands->graph->is_two_way || demands->stops.count || demands->track.count ||
      form->summary->reading & READS_ORDER || !keeps_spacings(demands, NULL))
    return false;
  if (!spec->floats)
    return one == 0;
  return !value_defined(spec->to) && !domain->summary->reads_places &&
         !(form->summary->reading & READS_PLACES) &&
         items_count(spec->board->holes) + items_count(spec->board->walls) == 0;
}

static Images images_of(RouteForm *form, Permutations maps, bool reverses) {
  const Demands *demands = &form->domains->demands;
  const RouteGraph *graph = demands->graph;
  int *opposites =
      form->domains->spec->floats ? NEW_ARRAY(&form->round, int, graph->kind_count + 1) : NULL;
  for (int arc = 0; opposites && reverses && arc < graph->arc_count; arc++)
    opposites[graph->arcs[arc].kind] = graph->arcs[graph->arcs[arc].back].kind;
  int room = 2 * demands->steps.high + 2;
  return (Images){maps, reverses, opposites, NEW_ARRAY(&form->round, int, room)};
}

// Whether the keys of classes could merge routes that no map of the group relates.
static bool merges_more(const RouteForm *form) {
  unsigned up_to = form->puzzle->question->up_to;
  return up_to & UP_TO_CONGRUENCE || (up_to & UP_TO_TRANSLATION && !form->domains->spec->floats &&
                                      !board_is_finite(form->puzzle->board));
}

static Reduction reduce_classes(RouteForm *form, const Classes *classes, bool of_graphs) {
  const Question *question = form->puzzle->question;
  bool uses_maps = !(form->summary->reading & READS_PLACES);
  const Demands *demands = &form->domains->demands;
  bool never = false, asks_reversal = question->up_to & UP_TO_REVERSAL;
  bool reverses = asks_reversal && is_reversible(form, &never);
  Permutations maps =
      uses_maps ? maps_that_keep(form, form->puzzle->board, classes->group) : (Permutations){0};
  Reduction reduction = {.maps = maps,
                         .needs_no_keys = maps.count == classes->group.count - 1 &&
                                          (reverses || never || !asks_reversal) &&
                                          !merges_more(form)};
  bool is_plain_count = question->want == WANT_COUNT && reduction.needs_no_keys && maps.count == 0;
  if (is_plain_count && (!reverses || demands_a_path(demands))) {
    reduction.multiple = reverses ? 2 : 0;
    // Of the readings of a closed walk only the least is kept, which weights know nothing of.
    if (!(demands->is_cycle && demands->repeats.high))
      use_all_maps(&reduction, form, of_graphs);
    return reduction;
  }
  reduction.picks_least = (maps.count || reverses) && question->want != WANT_UNIQUE;
  reduction.needs_no_keys &= question->want != WANT_UNIQUE;
  reduction.images = images_of(form, maps, reverses);
  return reduction;
}

// Whether each cycle is met from only one of its stops, and an answer shows only its routes.
static bool has_plain_answers(const RouteForm *form) {
  const Question *question = form->puzzle->question;
  for (int i = 0; i < form->route_count; i++)
    if (form->domains[i].demands.is_rooted != form->domains[i].demands.is_cycle)
      return false;
  return !question->answer && (!question->count_by || form->summary->count_by);
}

bool reduction_is_possible(const RouteForm *form) {
  return route_form_is_lone(form) && has_plain_answers(form);
}

Reduction reduction_none(const RouteForm *form) {
  return (Reduction){.needs_no_keys = has_plain_answers(form) && !form->puzzle->question->up_to};
}

Reduction reduction_new(RouteForm *form, const Classes *classes, bool of_graphs) {
  if (classes)
    return reduce_classes(form, classes, of_graphs);
  Reduction reduction = {0};
  use_all_maps(&reduction, form, of_graphs);
  return reduction;
}
