#include "runtime/route/graph.h"

int graph_arc_between(const RouteGraph *graph, int tail, int head) {
  for (int low = graph->firsts[tail], high = graph->firsts[tail + 1]; low < high;) {
    int middle = low + (high - low) / 2;
    if (graph->arcs[middle].head == head)
      return middle;
    if (graph->arcs[middle].head < head)
      low = middle + 1;
    else
      high = middle;
  }
  return NO_ARC;
}

// Each ride is walked once. One that comes round is as long as any can be.
static int longest_ride(const RouteGraph *graph, bool *is_later) {
  for (int arc = 0; arc < graph->arc_count; arc++)
    if (graph->arcs[arc].onward != NO_ARC)
      is_later[graph->arcs[arc].onward] = true;
  int longest = 1, walked = 0;
  for (int first = 0; first < graph->arc_count; first++) {
    int length = 0;
    for (int arc = first; !is_later[first] && arc != NO_ARC && length <= graph->arc_count;
         arc = graph->arcs[arc].onward)
      length++;
    longest = length > longest ? length : longest;
    walked += length;
  }
  return walked == graph->arc_count ? longest : graph->arc_count;
}

void graph_link(RouteGraph *graph, Arc *arcs, bool *scratch) {
  graph->arcs = arcs;
  for (Arc *arc = arcs; arc < arcs + graph->arc_count; arc++) {
    arc->back = graph_arc_between(graph, arc->head, arc->tail);
    arc->onward = arc->onward < 0 ? NO_ARC : graph_arc_between(graph, arc->head, arc->onward);
  }
  graph->is_two_way = true;
  for (int i = 0; i < graph->arc_count; i++) {
    int returning = arcs[i].onward == NO_ARC ? NO_ARC : arcs[arcs[i].onward].back;
    graph->is_two_way &=
        arcs[i].back != NO_ARC && (arcs[i].onward == NO_ARC ||
                                   (returning != NO_ARC && arcs[returning].onward == arcs[i].back));
  }
  graph->longest_ride = longest_ride(graph, scratch);
}

Ruler ruler_new(Pool *pool, const RouteGraph *graph) {
  Ruler ruler = {.graph = graph,
                 .entry_firsts = POOL_ARRAY(pool, int, graph->cell_count + 2),
                 .entries = POOL_ARRAY(pool, int, graph->arc_count),
                 .behind = POOL_ARRAY(pool, int, graph->arc_count),
                 .queue = POOL_ARRAY(pool, int, 2 * graph->cell_count)};
  if (!pool_is_whole(pool))
    return ruler;
  for (int arc = 0; arc < graph->arc_count; arc++) {
    ruler.entry_firsts[graph->arcs[arc].head + 2]++;
    ruler.behind[arc] = NO_ARC;
  }
  for (int cell = 0; cell < graph->cell_count; cell++)
    ruler.entry_firsts[cell + 2] += ruler.entry_firsts[cell + 1];
  for (int arc = 0; arc < graph->arc_count; arc++) {
    ruler.entries[ruler.entry_firsts[graph->arcs[arc].head + 1]++] = arc;
    if (graph->arcs[arc].onward != NO_ARC)
      ruler.behind[graph->arcs[arc].onward] = arc;
  }
  return ruler;
}

void ruler_steps(const Ruler *ruler, const bool *goals, Distance *distances) {
  int count = 0;
  for (int cell = 0; cell < ruler->graph->cell_count; cell++) {
    distances[cell] = (Distance){{goals[cell] ? 0 : FAR, FAR}};
    if (goals[cell])
      ruler->queue[count++] = 2 * cell;
  }
  for (int done = 0; done < count; done++) {
    int cell = ruler->queue[done] / 2, parity = ruler->queue[done] % 2;
    for (int i = ruler->entry_firsts[cell]; i < ruler->entry_firsts[cell + 1]; i++) {
      int before = ruler->graph->arcs[ruler->entries[i]].tail;
      if (distances[before].steps[!parity] != FAR)
        continue;
      distances[before].steps[!parity] = distances[cell].steps[parity] + 1;
      ruler->queue[count++] = 2 * before + !parity;
    }
  }
}

// A ride is followed back only to a cell that is as near, from which it is followed anyway.
void ruler_moves(const Ruler *ruler, const bool *goals, int *moves) {
  const Arc *arcs = ruler->graph->arcs;
  int count = 0;
  for (int cell = 0; cell < ruler->graph->cell_count; cell++) {
    moves[cell] = goals[cell] ? 0 : FAR;
    if (goals[cell])
      ruler->queue[count++] = cell;
  }
  for (int done = 0; done < count; done++) {
    int cell = ruler->queue[done];
    for (int i = ruler->entry_firsts[cell]; i < ruler->entry_firsts[cell + 1]; i++)
      for (int arc = ruler->entries[i]; arc != NO_ARC && moves[arcs[arc].tail] > moves[cell];
           arc = ruler->behind[arc])
        if (moves[arcs[arc].tail] == FAR) {
          moves[arcs[arc].tail] = moves[cell] + 1;
          ruler->queue[count++] = arcs[arc].tail;
        }
  }
}
