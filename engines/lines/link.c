#include "engines/lines/link.h"

#include <string.h>

#include "base/bits.h"

static void link_from_stop(Linker *linker, Targets missing, int unridden);

static Targets visit(const Lines *lines, Targets missing, int cell) {
  int target = lines->target[cell];
  if (target >= 0)
    bits_drop(missing.words, target);
  return missing;
}

// What no chosen line that is still to be ridden covers.
static Targets off_unridden_lines(const Linker *linker) {
  Targets off = linker->lines->all;
  for (int i = 0; i < linker->chosen_count; i++)
    if (!linker->rides[linker->chosen[i]])
      off = targets_less(off, &linker->lines->items[linker->chosen[i]].covers);
  return off;
}

// Stops wherever the spare moves could still cover what is left off the chosen lines.
static void ride(Linker *linker, int arc, Targets missing, int unridden) {
  Trace *trace = linker->job->trace;
  const Lines *lines = linker->lines;
  Targets off = off_unridden_lines(linker);
  int steps = trace->steps;
  for (; arc != NO_ARC && trace_step(trace, arc); arc = trace_end(trace)->onward) {
    const Mark *now = trace_end(trace);
    int64_t spare = trace->demands->moves.high - now->moves - unridden;
    missing = visit(lines, missing, now->cell);
    if (targets_shared(lines, &missing, &off) <= spare * linker->longest)
      link_from_stop(linker, missing, unridden);
  }
  while (trace->steps > steps)
    trace_back(trace);
}

static void link_from_stop(Linker *linker, Targets missing, int unridden) {
  RouteJob *job = linker->job;
  const RouteGraph *graph = job->trace->graph;
  const Mark *now = trace_end(job->trace);
  if (unridden == 0)
    job_offer(job, 1);
  if (!job_spend(job, 4) || !trace_may_stop(job->trace))
    return;
  for (int i = 0; i < linker->exit_counts[now->cell]; i++) {
    int arc = linker->exits[graph->firsts[now->cell] + i], line = linker->lines->of_arc[arc];
    int then = unridden - (linker->is_chosen[line] && !linker->rides[line]);
    if (arc == now->onward || now->moves + 1 + then > job->trace->demands->moves.high)
      continue;
    linker->rides[line]++;
    ride(linker, arc, missing, then);
    linker->rides[line]--;
  }
}

static void open_lines(Linker *linker, const int *lines, int count) {
  const RouteGraph *graph = linker->job->trace->graph;
  for (int i = 0; i < count; i++)
    for (int arc = linker->lines->items[lines[i]].first_arc; arc != NO_ARC;
         arc = graph->arcs[arc].onward)
      for (int back = 0; back < 2; back++) {
        int way = back ? graph->arcs[arc].back : arc, cell = graph->arcs[way].tail;
        linker->exits[graph->firsts[cell] + linker->exit_counts[cell]++] = way;
      }
}

static bool is_junction(const Linker *linker, int cell, int line) {
  const int *exits = linker->exits + linker->job->trace->graph->firsts[cell];
  for (int i = 0; i < linker->exit_counts[cell]; i++)
    if (linker->lines->of_arc[exits[i]] != line)
      return true;
  return false;
}

// 0 if the ride along a line can turn onto another before it misses a cell that only it covers,
// coming from this end; 1 if it can only start or end the route there; 3 if not even that.
static int loose_ends_at(const Linker *linker, int line, int arc) {
  const Demands *demands = linker->job->trace->demands;
  const Arc *arcs = demands->graph->arcs;
  bool may_end = false;
  for (int cell = arcs[arc].tail;; cell = arcs[arc].head, arc = arcs[arc].onward) {
    if (is_junction(linker, cell, line))
      return 0;
    may_end |= demands->may_start[cell] || demands->may_end[cell];
    if (demands->must_visit[cell] || arc == NO_ARC)
      return may_end && !demands->closed ? 1 : 3;
  }
}

// With no move to spare, each line is ridden once, and a route has two loose ends at most.
static bool may_link(const Linker *linker) {
  const Arc *arcs = linker->job->trace->graph->arcs;
  int loose = 0;
  for (int i = 0; i < linker->chosen_count && loose <= 2; i++) {
    int line = linker->chosen[i], first = linker->lines->items[line].first_arc, last = first;
    while (arcs[last].onward != NO_ARC)
      last = arcs[last].onward;
    loose += loose_ends_at(linker, line, first) + loose_ends_at(linker, line, arcs[last].back);
  }
  return loose <= 2;
}

static void link_from_each_start(Linker *linker) {
  Trace *trace = linker->job->trace;
  for (int cell = 0; cell < trace->graph->cell_count && !linker->job->is_over; cell++) {
    if (trace->demands->may_start[cell] && trace_start(trace, cell))
      link_from_stop(linker, visit(linker->lines, linker->lines->all, cell), linker->chosen_count);
    trace_clear(trace);
    if (trace->demands->is_rooted && trace->demands->must_visit[cell])
      break;
  }
}

void link_lines(Linker *linker, const int *spares, int spare_count) {
  const Demands *demands = linker->job->trace->demands;
  memset(linker->exit_counts, 0, sizeof(int) * (size_t)demands->graph->cell_count);
  open_lines(linker, linker->chosen, linker->chosen_count);
  open_lines(linker, spares, spare_count);
  job_spend(linker->job, 4 * (uint64_t)(linker->chosen_count + spare_count));
  if (linker->chosen_count < demands->moves.high || may_link(linker))
    link_from_each_start(linker);
}
