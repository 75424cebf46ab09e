// The time and memory of a job, from one task to the next.
#include <math.h>

#include "api/run/jobs.h"

enum { REPRIEVE_SECONDS = 20, REPRIEVE_BYTES = 1 << 30 };

void job_watch(const Job *job, const Budget *budget) {
  const pz_context *context = job->run->context;
  if (!context->callbacks.on_limits)
    return;
  pz_limits limits = {.bytes = budget ? budget->max_bytes : 0, .threads = context->limits.threads};
  if (budget && budget->deadline > 0)
    limits.seconds = fmax(budget->deadline - budget_now(), 1e-9);
  context->callbacks.on_limits(context->callbacks.user, budget ? &limits : NULL,
                               budget && budget->interrupted);
}

// The time between calls is the caller's own.
void job_begin_task(Job *job) {
  Budget *budget = job->puzzle->budget, fresh = run_budget(job->run);
  arena_release(&job->owner->results, (ArenaMark){0});
  if (job->givens)
    arena_release(&job->givens->results, (ArenaMark){0});
  eval_release(job->puzzle->eval, job->mark);
  job->heeds_givens = false;
  job->began = budget_now() - job->setup_seconds;
  job->split = NULL;
  job->set_up.used_bytes = budget->used_bytes;
  job->set_up.max_bytes = fresh.max_bytes;
  job->set_up.deadline = fresh.deadline > 0 ? fresh.deadline - job->setup_seconds : 0;
  *budget = job->set_up;
  if (job->tasks++)
    job_watch(job, budget);
}

bool job_extend(const Job *job, double seconds, size_t bytes) {
  Budget *budget = job->puzzle->budget;
  budget->deadline = budget_now() + REPRIEVE_SECONDS + seconds;
  budget->max_bytes = budget->used_bytes + REPRIEVE_BYTES + bytes;
  budget_clear_stop(budget);
  budget->interrupted = NULL;
  activity_begin(budget, "showing the result", (Span){0});
  job_watch(job, budget);
  return job->is_elaborated;
}

bool job_reprieve(const Job *job) { return job_extend(job, 0, 0); }
