#include "runtime/route/job.h"

enum { WORK_BETWEEN_POLLS = 1 << 14 };

void job_poll(RouteJob *job) {
  job->next_poll = job->work + WORK_BETWEEN_POLLS;
  job->is_over |= job->work > job->most_work || budget_spent(job->budget);
  job->on_poll(job);
}

static void follow_links(RouteJob *job, const Exits *links, int start, int arc) {
  Trace *trace = job->trace;
  if (arc == NO_ARC || !trace_start(trace, start))
    return;
  while (arc != NO_ARC && trace_step(trace, arc)) {
    const Arc *taken = &trace->graph->arcs[arc];
    const int *next = links[taken->head].arcs;
    arc = taken->head == start ? NO_ARC : next[next[0] == taken->back];
  }
  job_spend(job, (uint64_t)trace->steps);
  if (arc == NO_ARC)
    job_offer(job, 1);
  trace_clear(trace);
}

void job_offer_links(RouteJob *job, const Exits *links) {
  const Demands *demands = job->trace->demands;
  for (int cell = 0; cell < demands->graph->cell_count && !job->is_over; cell++) {
    const int *arcs = links[cell].arcs;
    bool is_inner = arcs[0] != NO_ARC && arcs[1] != NO_ARC;
    if (is_inner != demands->closed)
      continue;
    follow_links(job, links, cell, arcs[0]);
    follow_links(job, links, cell, arcs[1]);
    if (demands->is_rooted &&
        demands->graph->arcs[demands->graph->arcs[arcs[0]].back].onward != arcs[1])
      break;
  }
}
