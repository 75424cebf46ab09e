#include "engines/lines/lines.h"

// On a flat board, the signed distance of the line from the origin, times a constant.
static int64_t offset_of(const RouteGraph *graph, const Arc *arc) {
  const int32_t *a = graph->places[arc->tail].along, *b = graph->places[arc->head].along;
  return (int64_t)a[0] * ((int64_t)b[1] - a[1]) - (int64_t)a[1] * ((int64_t)b[0] - a[0]);
}

static void cover(const Lines *lines, Line *line, int cell) {
  if (lines->target[cell] >= 0)
    targets_add(&line->covers, lines->target[cell]);
}

static void add_line(Lines *lines, const RouteGraph *graph, int first) {
  Line *line = &lines->items[lines->count];
  *line = (Line){.first_arc = first,
                 .family = graph->arcs[first].kind,
                 .offset = offset_of(graph, &graph->arcs[first])};
  cover(lines, line, graph->arcs[first].tail);
  for (int arc = first; arc != NO_ARC; arc = graph->arcs[arc].onward) {
    lines->of_arc[arc] = lines->of_arc[graph->arcs[arc].back] = lines->count;
    cover(lines, line, graph->arcs[arc].head);
  }
  lines->count++;
}

// A line is followed from its end that is read first. Leaps in a row meet, though they are
// parallel, so each gets a family of its own.
Lines lines_new(Pool *pool, const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  Lines lines = {.items = POOL_ARRAY(pool, Line, graph->arc_count / 2),
                 .family_count = graph->kind_count,
                 .words = (demands->must_visit_count + 63) / 64,
                 .of_arc = POOL_ARRAY(pool, int, graph->arc_count),
                 .target = POOL_ARRAY(pool, int, graph->cell_count)};
  if (!pool_is_whole(pool))
    return lines;
  for (int cell = 0, count = 0; cell < graph->cell_count; cell++) {
    lines.target[cell] = demands->must_visit[cell] ? count++ : -1;
    if (demands->must_visit[cell])
      targets_add(&lines.all, lines.target[cell]);
  }
  for (int arc = 0; arc < graph->arc_count; arc++) {
    const Arc *first = &graph->arcs[arc];
    if (first->tail > first->head || graph->arcs[first->back].onward != NO_ARC)
      continue;
    add_line(&lines, graph, arc);
    for (int other = graph->firsts[first->tail]; other < graph->firsts[first->tail + 1]; other++)
      if (graph->arcs[graph->arcs[other].back].kind == first->kind)
        lines.items[lines.count - 1].family = lines.family_count++;
  }
  return lines;
}
