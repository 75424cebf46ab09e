// Lists the edges that cross each edge of a terrain. An edge crosses itself, if it is used twice.
#include <stdlib.h>

#include "compiler/middle/model/terrain.h"

enum { MOST_CROSSINGS = 1 << 26 };

static Value point_of(const RouteGraph *graph, int cell) {
  const int32_t *along = graph->places[cell].along;
  return value_point(along[0], along[1], 0);
}

static bool do_cross(const RouteGraph *graph, const Arc *a, const Arc *b, int64_t span) {
  return llabs((int64_t)graph->places[a->tail].along[0] - graph->places[b->tail].along[0]) <=
             span &&
         route_steps_cross(point_of(graph, a->tail), point_of(graph, a->head),
                           point_of(graph, b->tail), point_of(graph, b->head));
}

static int64_t height_of(const RouteGraph *graph, int arc) {
  return graph->places[graph->arcs[arc].tail].along[1];
}

// Arcs are in rows from the top, so those that are near enough to meet one lie together.
Rows terrain_crossers(Arena *arena, const Terrain *terrain) {
  const RouteGraph *graph = &terrain->graph;
  int64_t span = 0;
  for (int kind = 0; kind < graph->kind_count; kind++) {
    Value vector = items_get(terrain->vectors, kind);
    int64_t reach = 2 * (llabs(vector.x) > llabs(vector.y) ? llabs(vector.x) : llabs(vector.y));
    span = reach > span ? reach : span;
  }
  int *firsts = NEW_ARRAY(arena, int, graph->arc_count + 1);
  LIST(int) items = {0};
  for (int arc = 0, first = 0; arc < graph->arc_count && !budget_spent(arena->budget); arc++) {
    while (height_of(graph, first) > height_of(graph, arc) + span)
      first++;
    for (int other = first; graph_edge(graph, arc) == arc && other < graph->arc_count &&
                            height_of(graph, other) >= height_of(graph, arc) - span;
         other++)
      if (graph_edge(graph, other) == other &&
          do_cross(graph, &graph->arcs[arc], &graph->arcs[other], span))
        PUSH(arena, items, other);
    firsts[arc + 1] = items.count;
    if (items.count > MOST_CROSSINGS)
      budget_stop(arena->budget, STOP_TOO_LARGE,
                  "a route's steps cross in more than 64 million ways");
  }
  return (Rows){graph->arc_count, firsts, items.items};
}
