#include "compiler/middle/model/terrain.h"

#include <math.h>
#include <stdlib.h>

#include "compiler/meaning/board/lattice.h"
#include "runtime/tables/state_index.h"

enum { MOST_ARCS = 1 << 25, CELLS_BETWEEN_POLLS = 1024 };

// One step from a cell, and where a ride would go next.
typedef struct {
  Value head, beyond;
} Step;

typedef LIST(Step) Steps;

typedef struct {
  Arena *arena;
  Arena scratch;
  Budget *budget;
  TerrainOrder order;
  const Board *board;
  Strides strides;
  bool has_only_strides;
  Terrain *terrain;
  LIST(Arc) arcs; // `onward` is a cell until graph_link()
  StateIndex kinds;
  Values vectors;
} Builder;

Value terrain_start(const RouteSpec *spec) {
  return spec->floats ? value_point(0, 0, 0) : spec->from;
}

Value terrain_end(const RouteSpec *spec) { return spec->closed ? terrain_start(spec) : spec->to; }

static Steps steps_by_strides(Builder *builder, Value cell) {
  Steps steps = {0};
  for (int i = 0; i < builder->strides.count; i++) {
    Value vector = builder->strides.items[i].vector, head = cell;
    if (!board_step(builder->board, &head, &vector) || value_equal(head, cell))
      continue;
    Value beyond = head;
    bool goes_on = builder->strides.items[i].rides &&
                   board_step(builder->board, &beyond, &vector) && !value_equal(beyond, cell);
    PUSH(&builder->scratch, steps, (Step){head, goes_on ? beyond : UNDEFINED});
  }
  return steps;
}

static Steps steps_from(Builder *builder, Value cell) {
  if (builder->has_only_strides)
    return steps_by_strides(builder, cell);
  Rays rays =
      movement_ray_starts(&builder->scratch, builder->board, builder->order.spec->movement, cell);
  if (rays.endless)
    budget_stop(builder->budget, STOP_TOO_LARGE,
                "a route has too many moves from one cell; give it a 'within'");
  Steps steps = {0};
  for (int i = 0; i < rays.list.count; i++) {
    Values ray = rays.list.items[i].cells;
    PUSH(&builder->scratch, steps, (Step){ray.items[0], ray.count > 1 ? ray.items[1] : UNDEFINED});
  }
  return steps;
}

static bool is_new_point(StateIndex *index, Value point, StateId *id) {
  uint64_t words[] = {(uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y, (uint32_t)point.z};
  size_t known = index->count;
  *id = state_index_add(index, words);
  return *id == known;
}

static bool may_go_on(Builder *builder, int64_t cells) {
  if (cells > MOST_TERRAIN_CELLS || builder->arcs.count > MOST_ARCS)
    budget_stop(builder->budget, STOP_TOO_LARGE,
                "a route may range over 4 million cells and 32 million steps at "
                "most; bound its moves or give it a 'within'");
  return !(cells % CELLS_BETWEEN_POLLS ? builder->budget->stop != STOP_NONE
                                       : budget_spent(builder->budget));
}

// The cells from which a route that has got there can still end in time.
static Value cells_within_reach(Builder *builder) {
  const RouteSpec *spec = builder->order.spec;
  Lattice lattice = lattice_new(builder->arena, builder->board, spec->movement);
  Value end = terrain_end(spec);
  StateIndex seen = {.budget = builder->budget, .words = 2};
  StateId id;
  Values cells = {0};
  if (board_has(builder->board, terrain_start(spec)) &&
      is_new_point(&seen, terrain_start(spec), &id))
    PUSH(builder->arena, cells, terrain_start(spec));
  int64_t left = builder->order.reach;
  for (int done = 0, layer_end = 0; done < cells.count && may_go_on(builder, done); done++) {
    if (done == layer_end && left-- == 0)
      break;
    layer_end = done == layer_end ? cells.count : layer_end;
    ArenaMark mark = arena_mark(&builder->scratch);
    Steps steps = steps_from(builder, cells.items[done]);
    for (const Step *step = steps.items; step < steps.items + steps.count; step++)
      if (is_new_point(&seen, step->head, &id) &&
          (!value_defined(end) || lattice_fewest_steps(&lattice, step->head, end) <= left))
        PUSH(builder->arena, cells, step->head);
    arena_release(&builder->scratch, mark);
  }
  state_index_free(&seen);
  return set_from(builder->arena, cells);
}

static int kind_of(Builder *builder, Value tail, Value head) {
  if (builder->board->kind == BOARD_GRAPH)
    return 0;
  Value vector = route_step(builder->board, tail, head);
  StateId id;
  if (is_new_point(&builder->kinds, vector, &id))
    PUSH(builder->arena, builder->vectors, vector);
  return id == NO_STATE ? 0 : (int)id;
}

// Arcs come in the order of their heads. Two rays may begin with the same step, which is one arc.
static void add_arc(Builder *builder, int first, Arc arc) {
  Arc *same = builder->arcs.count > first ? &builder->arcs.items[builder->arcs.count - 1] : NULL;
  if (same && same->head == arc.head) {
    if (arc.onward >= 0 && same->onward >= 0 && same->onward != arc.onward)
      budget_stop(builder->budget, STOP_UNDECIDED,
                  "routes cannot be found where a ride goes straight on in two ways");
    same->onward = arc.onward >= 0 ? arc.onward : same->onward;
    return;
  }
  PUSH(builder->arena, builder->arcs, arc);
}

static int compare_heads(const void *a, const void *b) {
  return value_compare(((const Step *)a)->head, ((const Step *)b)->head);
}

static void add_arcs_from(Builder *builder, int tail) {
  ArenaMark mark = arena_mark(&builder->scratch);
  Value cell = items_get(builder->terrain->cells, tail), barred = builder->order.barred_edges;
  Steps steps = steps_from(builder, cell);
  if (steps.count > 1)
    qsort(steps.items, (size_t)steps.count, sizeof(Step), compare_heads);
  for (int i = 0, first = builder->arcs.count; i < steps.count; i++) {
    Step step = steps.items[i];
    int head = terrain_find(builder->terrain, step.head);
    if (head < 0 ||
        (items_count(barred) && items_have(barred, set_pair(&builder->scratch, cell, step.head))))
      continue;
    int beyond = value_defined(step.beyond) ? terrain_find(builder->terrain, step.beyond) : -1;
    add_arc(builder, first, (Arc){tail, head, beyond, NO_ARC, kind_of(builder, cell, step.head)});
  }
  arena_release(&builder->scratch, mark);
}

// Kahn's algorithm. NULL if some walk comes back to a cell.
static const int *order_cells(Builder *builder) {
  const RouteGraph *graph = &builder->terrain->graph;
  if (graph->arc_count && graph->arcs->back != NO_ARC)
    return NULL;
  int *order = NEW_ARRAY(builder->arena, int, graph->cell_count + 1), count = 0;
  int *entries = NEW_ARRAY(&builder->scratch, int, graph->cell_count);
  for (int arc = 0; arc < graph->arc_count; arc++)
    entries[graph->arcs[arc].head]++;
  for (int cell = 0; cell < graph->cell_count; cell++)
    if (entries[cell] == 0)
      order[count++] = cell;
  for (int done = 0; done < count; done++)
    for (int arc = graph->firsts[order[done]]; arc < graph->firsts[order[done] + 1]; arc++)
      if (--entries[graph->arcs[arc].head] == 0)
        order[count++] = graph->arcs[arc].head;
  return count == graph->cell_count ? order : NULL;
}

static void add_geometry(Builder *builder) {
  Terrain *terrain = builder->terrain;
  RouteGraph *graph = &terrain->graph;
  Values met = items_array(&builder->scratch, list_from(&builder->scratch, builder->vectors));
  terrain->vectors = set_from(builder->arena, builder->vectors);
  if (builder->board->kind == BOARD_GRAPH)
    return;
  int *kinds = NEW_ARRAY(&builder->scratch, int, met.count);
  double *lengths = NEW_ARRAY(builder->arena, double, met.count);
  for (int i = 0; i < met.count; i++) {
    kinds[i] = (int)items_find(terrain->vectors, met.items[i]);
    lengths[kinds[i]] = sqrt(board_norm(builder->board, met.items[i]));
  }
  for (int arc = 0; arc < graph->arc_count; arc++)
    builder->arcs.items[arc].kind = kinds[builder->arcs.items[arc].kind];
  Place *places = NEW_ARRAY(builder->arena, Place, graph->cell_count);
  for (int cell = 0; cell < graph->cell_count; cell++) {
    Value point = items_get(terrain->cells, cell);
    places[cell] = (Place){{point.x, point.y, point.z}};
  }
  graph->kind_count = met.count;
  graph->lengths = lengths;
  graph->places = places;
  graph->is_straight = builder->board->kind != BOARD_CUBE && !board_wraps(builder->board);
}

static void build(Builder *builder) {
  Terrain *terrain = builder->terrain;
  RouteGraph *graph = &terrain->graph;
  Value cells = terrain->reach == INT64_MAX ? builder->board->cells : cells_within_reach(builder);
  if (!may_go_on(builder, items_count(cells)))
    return;
  Value barred = builder->order.barred_cells;
  Value kept = items_count(barred) ? set_filter(builder->arena, cells, barred, false) : cells;
  graph->cell_count = (int)items_count(kept);
  terrain->cells = kept;
  int *firsts = NEW_ARRAY(builder->arena, int, graph->cell_count + 1);
  for (int cell = 0; cell < graph->cell_count && may_go_on(builder, cell); cell++) {
    add_arcs_from(builder, cell);
    firsts[cell + 1] = builder->arcs.count;
  }
  if (builder->budget->stop)
    return;
  graph->firsts = firsts;
  graph->arc_count = builder->arcs.count;
  graph_link(graph, builder->arcs.items, NEW_ARRAY(&builder->scratch, bool, graph->arc_count));
  graph->order = order_cells(builder);
  add_geometry(builder);
  if (builder->order.reads_crossings)
    graph->crossers = terrain_crossers(builder->arena, terrain);
}

const Terrain *terrain_new(Arena *arena, TerrainOrder order) {
  const Board *board = order.spec->board;
  const Movement *movement = order.spec->movement;
  Builder builder = {.arena = arena,
                     .scratch.budget = arena->budget,
                     .budget = arena->budget,
                     .order = order,
                     .board = board,
                     .has_only_strides =
                         board->kind != BOARD_GRAPH && !movement->stroke && !movement->links.count,
                     .terrain = NEW(arena, Terrain),
                     .kinds = {.budget = arena->budget, .words = 2}};
  if (builder.has_only_strides)
    builder.strides = movement_strides(arena, board, movement);
  *builder.terrain = (Terrain){.spec = order.spec, .reach = order.reach};
  build(&builder);
  state_index_free(&builder.kinds);
  arena_free(&builder.scratch);
  return arena->budget->stop ? NULL : builder.terrain;
}

int terrain_find_edge(const Terrain *terrain, Value edge) {
  int a = items_count(edge) == 2 ? terrain_find(terrain, items_get(edge, 0)) : -1;
  int b = a < 0 ? -1 : terrain_find(terrain, items_get(edge, 1));
  if (b < 0)
    return NO_ARC;
  int arc = graph_arc_between(&terrain->graph, a, b);
  return arc == NO_ARC ? graph_arc_between(&terrain->graph, b, a) : arc;
}
