// The jobs of one question: one for each instance of DATA and each value of the swept params.
#ifndef PZ_JOBS_H
#define PZ_JOBS_H

#include "app/standby.h"
#include "base/activity.h"
#include "compiler/meaning/eval/constants.h"

// One question with one value for each param.
typedef struct {
  const Run *run;
  Puzzle *puzzle;
  bool is_elaborated; // it is, unless its budget is spent
  bool is_first;      // of its question
  int instance;       // 0 without DATA
  double began;
  Batch *batch;
  Watch *watch;
  SplitPlan *split;        // NULL for no more than the run's threads
  Printed *printed;        // of this job so far
  bool *ran_out_of_memory; // set by a search that does
} Job;

typedef ExitStatus JobVisitor(const Job *job, void *context);

ExitStatus jobs_run(const Run *run, const Question *question, JobVisitor *visit, void *context);

// The same, but instances may run on several threads at once. What they print comes out in order.
ExitStatus jobs_run_in_parallel(const Run *run, const Question *question, JobVisitor *visit,
                                void *context);

// In the order in which they are run, which for a b-file is rising.
Value jobs_sweep_values(const Run *run, Puzzle *puzzle, const Symbol *param);

// How many results the question should have. An instance that is bad counts as one.
int64_t jobs_count(const Run *run, const Question *question);

// "fewest, instance 3, n = 5"
const char *job_name(const Job *job);

// Why the job has been stopped, and in what; NULL if it has not.
static inline const char *job_stop_reason(const Job *job) {
  return activity_stop_reason(job->puzzle->arena, job->puzzle->budget);
}

// Once the search has ended, gives the job a little time and memory in which to show its result,
// however much it has spent. Returns false if there is no puzzle to show.
bool job_reprieve(const Job *job);

// Has the watchdog keep the job to this budget from now on.
void job_watch(const Job *job, const Budget *budget);

// The watchdog's last resort, whose context is the job: hands the run over to the standby, or
// else says that the job is unknown and ends the run.
_Noreturn void job_give_up(void *context, Stop stop);

static const double SECONDS_BETWEEN_FLUSHES = 0.02;

// What one thread keeps from job to job. The rest of this file is for parallel.c.
typedef struct {
  const Run *run;
  const Question *question;
  JobVisitor *visit;
  void *context;
  Batch batch;
  SharedConstants constants;
  bool has_begun, is_pooled;
  bool ran_out_of_memory; // in some job
  double flushed;
} Worker;

typedef struct {
  const DataInstance *data;
  int number;
} ChosenInstance;

typedef LIST(ChosenInstance) ChosenInstances;

ExitStatus worker_run_instance(Worker *worker, ChosenInstance instance);
void worker_free(Worker *worker);

// Runs the instances on `threads` threads, each with a worker like the given one.
ExitStatus parallel_run(Worker *model, ChosenInstances instances, int threads);

#endif
