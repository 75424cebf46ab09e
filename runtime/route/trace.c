#include "runtime/route/trace.h"

Trace trace_new(Pool *pool, const Demands *demands, int *bars) {
  const RouteGraph *graph = demands->graph;
  bool reads_edges = demands->distinct_edges || demands->must_use;
  Trace trace = {.demands = demands,
                 .graph = graph,
                 .steps = -1,
                 .marks = POOL_ARRAY(pool, Mark, demands->steps.high + 2),
                 .visits = POOL_ARRAY(pool, int, graph->cell_count),
                 .barred = bars + demands->first_cell,
                 .uses = reads_edges ? POOL_ARRAY(pool, int, graph->arc_count) : NULL,
                 .crossed = graph->crossers.starts ? POOL_ARRAY(pool, int, graph->arc_count) : NULL,
                 .entries = POOL_ARRAY(pool, int, demands->region_count),
                 .unvisited = POOL_ARRAY(pool, int, demands->region_count)};
  trace.bars = bars;
  trace.paid = POOL_ARRAY(pool, double, (size_t)(demands->steps.high + 2) * demands->cost_count);
  if (demands->spacing_count) {
    trace.places = POOL_ARRAY(pool, int, graph->cell_count);
    trace.deadlines = POOL_ARRAY(pool, int, demands->steps.high + 2);
  }
  if (demands->bags.holding) {
    trace.made = POOL_ARRAY(pool, int, graph->kind_count);
    trace.bags_left = POOL_ARRAY(pool, uint64_t, (demands->steps.high + 1) * demands->bags.words);
  }
  for (int i = 0; pool_is_whole(pool) && i < demands->region_count; i++)
    for (int cell = 0; cell < graph->cell_count; cell++)
      trace.unvisited[i] += demands->regions[i].cells[cell] && demands->must_visit[cell];
  return trace;
}

static void add_to_each(Rows lists, int index, int *counts, int amount) {
  for (int i = lists.starts[index]; i < lists.starts[index + 1]; i++)
    counts[lists.items[i]] += amount;
}

// Makes or unmakes a mark, whose cell's `visits` leave it out.
static void book(Trace *trace, const Mark *mark, int amount) {
  const Demands *demands = trace->demands;
  bool is_wanted = !trace->visits[mark->cell] && demands->must_visit[mark->cell];
  for (int i = 0; i < demands->region_count; i++) {
    const bool *inside = demands->regions[i].cells;
    if (inside[mark->cell] && mark->arc != NO_ARC && !inside[mark[-1].cell])
      trace->entries[i] += amount;
    if (inside[mark->cell] && is_wanted)
      trace->unvisited[i] -= amount;
  }
  if (demands->rivals.starts)
    add_to_each(demands->rivals, mark->cell, trace->bars, amount);
  if (mark->arc != NO_ARC && trace->made)
    trace->made[trace->graph->arcs[mark->arc].kind] += amount;
  if (mark->arc != NO_ARC && trace->uses)
    trace->uses[graph_edge(trace->graph, mark->arc)] += amount;
  if (mark->arc != NO_ARC && trace->crossed)
    add_to_each(trace->graph->crossers, graph_edge(trace->graph, mark->arc), trace->crossed,
                amount);
}

// The stays so far, and one more if the route has to come back.
static bool may_keep_stays(const Trace *trace, const Mark *now) {
  const Demands *demands = trace->demands;
  for (int i = 0; i < demands->region_count; i++) {
    const Region *region = &demands->regions[i];
    bool began_inside = region->cells[trace->marks[0].cell];
    bool comes_back =
        !region->cells[now->cell] && (trace->unvisited[i] || (demands->closed && began_inside));
    if (trace->entries[i] + (began_inside && !demands->closed) + comes_back > region->stays.high)
      return false;
  }
  return true;
}

static bool fits_a_bag(Trace *trace, int arc) {
  Bags bags = trace->demands->bags;
  int kind = trace->graph->arcs[arc].kind;
  const uint64_t *holding =
      bags.holding + (size_t)(kind * (bags.most + 1) + trace->made[kind] + 1) * (size_t)bags.words;
  uint64_t *left = trace->bags_left + (size_t)trace->steps * (size_t)bags.words, any = 0;
  for (int i = 0; i < bags.words; i++) {
    left[bags.words + i] = holding[i] & (trace->steps ? left[i] : UINT64_MAX);
    any |= left[bags.words + i];
  }
  return any;
}

// A cost that can fall again is judged only at the end.
static bool pays_for_step(Trace *trace, int arc) {
  const Demands *demands = trace->demands;
  const double *before = trace_paid(trace);
  double *paid = trace_paid(trace) + demands->cost_count;
  for (int i = 0; i < demands->cost_count; i++) {
    paid[i] = before[i] + demands->costs[i].steps[arc];
    if (paid[i] > demands->costs[i].most && demands->costs[i].cheapest >= 0)
      return false;
  }
  return true;
}

// A cell may be near one of the first, if the path ends or closes soon enough.
static bool keeps_spacings(Trace *trace, int cell) {
  const Demands *demands = trace->demands;
  int place = trace->steps + 1, deadline = place ? trace->deadlines[place - 1] : FAR;
  for (int i = 0; i < demands->spacing_count && !trace->visits[cell]; i++) {
    const Spacing *spacing = &demands->spacings[i];
    for (int j = spacing->earlier.starts[cell]; j < spacing->earlier.starts[cell + 1]; j++) {
      int other = spacing->earlier.items[j], steps = place - trace->places[other];
      if (!trace->visits[other] || steps < spacing->lag)
        continue;
      int most = demands->closed                          ? steps + spacing->lag - 1
                 : spacing->spares_ends && steps == place ? place
                                                          : -1;
      deadline = most < deadline ? most : deadline;
    }
  }
  if (!trace->visits[cell])
    trace->places[cell] = place;
  trace->deadlines[place] = deadline;
  return place + (demands->closed && !trace->visits[cell]) <= deadline;
}

static bool admit(Trace *trace, const Mark *mark, int choice) {
  int step = (int)(mark - trace->marks);
  if (trace->places && !keeps_spacings(trace, mark->cell))
    return false;
  book(trace, mark, 1);
  if (may_keep_stays(trace, mark) &&
      (!trace->filter || trace->filter(trace->context, step, choice)))
    return true;
  book(trace, mark, -1);
  return false;
}

bool trace_add_extras(Trace *trace, Mark *next) {
  const Demands *demands = trace->demands;
  const Mark *now = next - 1;
  int edge = graph_edge(trace->graph, next->arc);
  bool is_used = trace->uses && trace->uses[edge];
  next->crossings = now->crossings + (trace->crossed ? trace->crossed[edge] : 0);
  next->unused = now->unused - (demands->must_use && demands->must_use[edge] && !is_used);
  return !(is_used && demands->distinct_edges) && next->crossings <= demands->crossings.high &&
         pays_for_step(trace, next->arc) &&
         waypoints_allow(demands->track, trace->steps + 1, next->cell) &&
         (!trace->made || fits_a_bag(trace, next->arc)) && admit(trace, next, next->arc);
}

void trace_drop_extras(Trace *trace) { book(trace, trace_end(trace), -1); }

bool trace_start(Trace *trace, int cell) {
  const Demands *demands = trace->demands;
  trace->has_extras = trace->uses || trace->made || trace->filter || demands->region_count ||
                      demands->track.count || !demands_are_local(demands);
  trace->marks[0] = (Mark){.cell = cell,
                           .arc = NO_ARC,
                           .onward = NO_ARC,
                           .missing = demands->must_visit_count - demands->must_visit[cell],
                           .unused = demands->must_use_count};
  for (int i = 0; i < demands->cost_count; i++)
    trace->paid[i] = demands->costs[i].starts[cell];
  if (!demands->may_start[cell] || trace->barred[cell] ||
      (trace->has_extras && !admit(trace, trace->marks, cell)))
    return false;
  trace->visits[cell]++;
  trace->steps = 0;
  return true;
}

void trace_clear(Trace *trace) {
  while (trace->steps >= 0)
    trace_back(trace);
}

// A closed walk may stop on its least cell several times, and is taken from the one that reads
// first.
static bool is_least_rotation(const Trace *trace) {
  const Mark *marks = trace->marks;
  int steps = trace->steps;
  for (int other = 1; trace->visits[marks[0].cell] > 2 && other < steps; other++) {
    if (marks[other].cell != marks[0].cell || marks[other].onward == marks[other + 1].arc)
      continue;
    int i = 1;
    while (i < steps && marks[i].cell == marks[(other + i) % steps].cell)
      i++;
    if (i < steps && marks[(other + i) % steps].cell < marks[i].cell)
      return false;
  }
  return true;
}

static bool has_closed(const Trace *trace) {
  const Demands *demands = trace->demands;
  const Mark *end = trace_end(trace);
  return end->cell == trace->marks[0].cell && trace->steps >= 3 - demands->may_turn_back &&
         !(demands->is_cycle && end->onward == trace->marks[1].arc) &&
         (!demands->is_rooted || is_least_rotation(trace));
}

static bool has_right_stays(const Trace *trace) {
  const Demands *demands = trace->demands;
  for (int i = 0; i < demands->region_count; i++) {
    int entries = trace->entries[i];
    bool began_inside = demands->regions[i].cells[trace->marks[0].cell];
    if (!range_has(demands->regions[i].stays,
                   entries + (began_inside && (!demands->closed || entries == 0))))
      return false;
  }
  return true;
}

static bool is_within_costs(const Trace *trace) {
  for (int i = 0; i < trace->demands->cost_count; i++)
    if (trace_paid(trace)[i] > trace->demands->costs[i].most)
      return false;
  return true;
}

bool trace_is_whole(const Trace *trace) {
  const Demands *demands = trace->demands;
  const Mark *end = trace_end(trace);
  if (end->missing || !range_has(demands->moves, end->moves) || !demands->may_end[end->cell] ||
      (demands->closed && !has_closed(trace)) || !range_has(demands->steps, trace->steps) ||
      !range_has(demands->repeats, end->repeats - demands->closed) || !trace_may_stop(trace))
    return false;
  return end->unused == 0 && range_has(demands->crossings, end->crossings) &&
         is_within_costs(trace) && has_right_stays(trace);
}
