// Spreads one long search over threads, MPI ranks and shards, and keeps its checkpoint.
//
// A planner works alone until a search has proved long, and then begins it again through one of
// these. A worker on this machine is a forked process, so it has the whole search as it stands,
// evaluator and kernel too, and no engine needs a lock.
#ifndef PZ_SPLIT_H
#define PZ_SPLIT_H

#include "runtime/parallel/prefixes.h"
#include "runtime/parallel/team.h"
#include "solve/search/search.h"

// Whether there is more than one worker, a shard or a checkpoint.
bool split_is_wanted(const Search *search);

// On this machine, and on all.
int split_workers(const Search *search);
int split_all_workers(const Search *search);

// To plan by: those of the run that began the checkpoint, so that the same engine leads.
int split_planned_workers(const Search *search);

bool split_has_checkpoint(const Search *search);

// Whether to split at once, without first working alone: in a shard, and in tests.
bool split_is_eager(const Search *search);

// Whether this run is one shard of several. Only prefixes can be shared out among shards; a
// question that never comes to split_prefixes() is answered whole by the first.
bool split_is_shard(const Search *search);

// The one that keeps the figures which every shard has found whole.
bool split_is_first_shard(const Search *search);

typedef struct {
  const char *name; // the engine and depth: what the numbering of the prefixes depends on
  void *context;

  // Runs the search from its beginning, and is called more than once. It may list answers, through
  // the search's options, and keep a better one in the result; all else that a worker changes is
  // lost.
  void (*run)(void *context, Prefixes *prefixes);

  // Adds to `rows` what has been counted since the last call. It is called only during a claim, and
  // after run(). It may be NULL.
  void (*collect)(void *context, Tallies *rows);
} PrefixSearch;

// Adds the sum of all workers' rows to `rows`. In a shard that is only its share, which may not be
// a whole number of answers: the planner adds it to the tally undivided, and sets `tally.divisor`.
// Returns false with the budget stopped.
bool split_prefixes(Search *search, PrefixSearch job, Tallies *rows);

// The same, but it ends once the sum so far makes the other prefixes needless. All those before
// `first_open` are in that sum.
typedef bool EnoughTest(const Tallies *rows, uint64_t first_open);
bool split_prefixes_until(Search *search, PrefixSearch job, EnoughTest *is_enough, Tallies *rows);

typedef struct {
  const char *name;
  void *context;

  // Adds this worker's own counts to `rows`.
  void (*run)(void *context, Team *team, Tallies *rows);
} LayerSearch;

// Adds the sum of all workers' rows to `rows`. Returns false with the budget stopped.
bool split_layers(Search *search, LayerSearch job, Tallies *rows);

#endif
