// The command line's side of checkpoints, shards and MPI.
#ifndef PZ_SPREAD_H
#define PZ_SPREAD_H

#include "app/json.h"

enum { SHARD_FORMAT = 1 };

typedef struct {
  Links *ranks;
  Checkpoint *checkpoint;
  uint64_t fingerprint; // of all that the figures depend on, but for the shard
  int jobs;             // so far
  int64_t results;      // that the whole run should have, in a shard
} Spread;

// Joins the other ranks if mpirun has started some; all but rank 0 then print nothing. Returns
// false after an error.
bool spread_join(Spread *spread, Run *run);

// Every rank calls it, whether or not the run could be opened. Returns false after an error.
bool spread_open(Spread *spread, const Run *run, bool is_open);

// Returns the status with which this process ends.
ExitStatus spread_close(Spread *spread, const Run *run, ExitStatus status);

static inline bool spread_is_wanted(const Spread *spread, const Run *run) {
  return spread->ranks || spread->checkpoint || run->arguments->shards;
}

// Returns false if the job falls to another shard whole.
bool spread_plan(Spread *spread, const Job *job, SplitPlan *plan);

// Returns false, after an error, if the search was stopped because it cannot use its saved work.
bool spread_admits(const Spread *spread, const Job *job, const Result *result);

// A line of a shard's output, for `pz merge`. It takes over `content`, which goes under `key`.
void spread_print_shard(const Spread *spread, const Job *job, const char *key, json_t *content,
                        uint64_t divisor);

#endif
