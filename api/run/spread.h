// A run's side of checkpoints, shards and MPI.
#ifndef PZ_SPREAD_H
#define PZ_SPREAD_H

#include "api/run/jobs.h"

enum { SHARD_FORMAT = 1 };

struct Spread {
  Checkpoint *checkpoint;
  uint64_t fingerprint; // of all that the figures depend on, but for the shard
  int jobs;             // so far
  int64_t results;      // that the whole run should have, in a shard
  size_t listed_bytes;  // that a shard has printed
};

// Every rank calls it, whether or not the run could be opened. Returns false after an error.
bool spread_open(Run *run, bool is_open);

// Returns false if the job falls to another shard whole.
bool spread_plan(const Job *job, SplitPlan *plan);

// Returns false, after an error, if the search was stopped because it cannot use its saved work.
bool spread_admits(const Job *job, const Result *result);

// What `pz merge` must know of a shard's line whose content goes under `key`.
pz_value spread_describe_shard(Arena *arena, const Job *job, const char *key, uint64_t divisor);

#endif
