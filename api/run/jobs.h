// An open question and its jobs: one for each instance of DATA and each value of the swept params.
#ifndef PZ_JOBS_H
#define PZ_JOBS_H

#include "api/run/instances.h"
#include "api/tree/tree.h"
#include "base/activity.h"
#include "compiler/forms/bounds/shelf.h"
#include "compiler/meaning/eval/constants.h"
#include "solve/prepared.h"

// One instance, or the puzzle as it stands, and how far its sweeps have come.
typedef struct {
  const Run *run;
  const Question *question; // NULL between instances
  ChosenInstance instance;
  int64_t *places, *counts; // by sweep
  bool has_had_job, is_over;
} Sweep;

typedef struct {
  Prepared *prepared;
  Givens list;
  Arena arena;   // for the list
  Arena results; // of the task in hand
} JobGivens;

// givens.c. The second takes NULL too.
JobGivens *job_givens_new(Puzzle *puzzle);
void job_givens_free(JobGivens *givens);

// One question with one value for each param.
typedef struct pz_job {
  pz_question *owner;
  const Run *run;
  Puzzle *puzzle; // NULL once it is closed
  pz_status status;
  bool is_elaborated; // it is, unless its budget is spent
  bool is_first;      // of its question
  bool is_repeated;   // see pz_repeat()
  int instance;       // 0 without DATA
  double began;       // as if it had been set up just before the task in hand
  Batch *batch;
  SplitPlan *split; // NULL for no more than the run's threads
  int tasks;
  int errors; // before it was set up
  bool has_values, fits_board;
  Budget set_up; // the budget, the seconds spent and the evaluator's memory before any task
  double setup_seconds;
  EvalMark mark;
  JobGivens *givens;     // NULL until the first
  bool heeds_givens;     // in the task in hand
  struct Hinter *hinter; // NULL until a task reads a partial answer
} Job;

struct pz_question {
  Arena arena;
  Run run;
  const Question *question;
  pz_purpose purpose;
  pz_value facts;
  ChosenInstances instances;
  bool has_instances; // they have been read, whether or not there are any
  int next, end;      // of those that are selected; `end` is -1 before the first
  Sweep sweep;
  bool has_begun, has_ended;
  struct {
    bool is_due;
    const char *reason;
    double seconds;
  } repeat;

  // What is kept from job to job.
  Batch batch;
  SharedConstants constants;
  Linker *linker;    // NULL until a link is written
  Shelf shelf;       // for its copies
  int64_t next_term; // the index in a b-file
  bool has_terms, has_gap;
  int chosen_seed; // 0 until one is needed

  // The one job that is open.
  Job job;
  Budget budget;
  Arena job_arena;
  Arena results; // of the task in hand
};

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

// job_limits.c: puts the job back as it was when it had been set up, and frees its last result.
void job_begin_task(Job *job);

// Once the search has ended, gives the job a little time and memory in which to show its result,
// however much it has spent; the second gives that much more. They return false if there is no
// puzzle to show.
bool job_reprieve(const Job *job);
bool job_extend(const Job *job, double seconds, size_t bytes);

// Tells the caller's watchdog to keep the job to this budget from now on.
void job_watch(const Job *job, const Budget *budget);

#endif
