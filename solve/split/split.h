// Spreads one long search over threads, MPI ranks and shards, and keeps its checkpoint.
//
// A planner works alone until a search has proved long, and then begins it again through one of
// these. A worker on this machine is a forked process, so it has the whole search as it stands,
// evaluator and kernel too, and no engine needs a lock.
#ifndef PZ_SPLIT_H
#define PZ_SPLIT_H

#include "runtime/parallel/prefixes.h"
#include "runtime/parallel/team.h"
#include "solve/search/engine.h"

// Whether there is more than one worker, a shard or a checkpoint.
bool split_is_wanted(const Search *search);

// On this machine, and on all.
int split_workers(const Search *search);
int split_all_workers(const Search *search);

bool split_has_checkpoint(const Search *search);

// Whether to split at once, without first working alone: in a shard, and in tests.
bool split_is_eager(const Search *search);

// Whether this run is one shard of several. Only prefixes can be shared out among shards; a
// question that never comes to split_prefixes() is answered whole by the first.
bool split_is_shard(const Search *search);

// The one that keeps the figures which every shard has found whole.
bool split_is_first_shard(const Search *search);

// What a search is of, as its record in a checkpoint says. The engine's task must have a name that
// no other task of the job has, and that of a task which is part of another is the other's, a '/'
// and more. Saved work is used only if the rest is alike too.
typedef struct {
  const Engine *engine;
  const char *settings; // what the numbering or packing rests on, as version 2 and shards spell it
  const char *details;  // more of that, each after ", "; may be NULL
  const char *stage;    // tells it from the task's other searches; NULL if there are none
} SplitName;

// Who wrote the latest record that waits for a task. It is all zeros if there is none.
typedef struct {
  EngineId engine;
  bool is_below; // an engine on some part of the task, and `engine` is not set
} SavedLead;

SavedLead split_saved_lead(const Task *task);

// Whether a record of the engine waits for that stage of its task, or for any if that is NULL.
bool split_is_saved(const Engine *engine, const char *stage);

// What follows some words, such as ", depth ", in the settings or details of the latest. NULL, or
// `otherwise`, if they are not there.
const char *split_saved_setting(const Task *task, const char *stage, const char *words);
int64_t split_saved_number(const Task *task, const char *stage, const char *words,
                           int64_t otherwise);

// The engine has proved by itself what the task's records would, so it is no fault to leave them.
void split_pass_saved(const Task *task);

// Records of version 2 do not say what they are of. If one has these settings, with a number up to
// `most` after them unless that is 0, it becomes the engine's. The settings must fit no other
// task of the job. Without this, such a record is found only if the job is split as it was.
bool split_recognise(SplitName name, int most);
bool split_has_unnamed_work(const Search *search);

typedef struct {
  SplitName name;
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
  SplitName name;
  void *context;

  // Adds this worker's own counts to `rows`.
  void (*run)(void *context, Team *team, Tallies *rows);
} LayerSearch;

// Adds the sum of all workers' rows to `rows`. Returns false with the budget stopped.
bool split_layers(Search *search, LayerSearch job, Tallies *rows);

#endif
