#include "runtime/routes/link.h"

static void link_from_stop(Linker *linker, Targets missing, int unridden);

static Targets visit(const Lines *lines, Targets missing, int cell) {
  int target = lines->target[cell];
  if (target >= 0)
    missing.words[target / 64] &= ~((uint64_t)1 << target % 64);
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
  for (int arc = graph->firsts[now->cell]; arc < graph->firsts[now->cell + 1]; arc++) {
    int line = linker->lines->of_arc[arc];
    int then = unridden - (linker->uses[line] == LINE_CHOSEN && !linker->rides[line]);
    if (linker->uses[line] == LINE_BARRED || arc == now->onward ||
        now->moves + 1 + then > job->trace->demands->moves.high)
      continue;
    linker->rides[line]++;
    ride(linker, arc, missing, then);
    linker->rides[line]--;
  }
}

void link_lines(Linker *linker) {
  Trace *trace = linker->job->trace;
  for (int cell = 0; cell < trace->graph->cell_count && !linker->job->is_over; cell++) {
    if (trace_start(trace, cell))
      link_from_stop(linker, visit(linker->lines, linker->lines->all, cell), linker->chosen_count);
    trace_clear(trace);
    if (trace->demands->is_rooted && trace->demands->must_visit[cell])
      break;
  }
}
