// The second form of pending work: a layer of states, of which each worker owns a part.
//
// The workers run the same code in step. Each makes the successors of its own states, and
// sends them to their owners. Workers share no memory, so it adds up across machines.
#ifndef PZ_TEAM_H
#define PZ_TEAM_H

#include <stdint.h>

#include "base/budget.h"

typedef struct {
  const uint64_t *words;
  size_t count;
} Slice;

// The slices that one worker saved, to be taken in turn.
typedef struct {
  const Slice *slices;
  int count;
  void *file; // that holds them
} SavedPart;

// Empty if there are no more.
Slice part_take(SavedPart *part);

// The words of the next, or NULL with the budget stopped if they are not that many.
const uint64_t *part_take_exactly(SavedPart *part, size_t count, Budget *budget);

extern const char CHECKPOINT_MISFIT[];

// Every worker makes the same calls in the same order. Once any worker's budget is spent, or a
// worker is lost, each call stops the caller's budget and returns false.
typedef struct Team {
  int rank, size;

  // Sends out[r] to worker r, and sets in[r] to what r sent here, which lasts until the next call.
  // A worker's slice to itself is not copied. `has_more` becomes true if it was for any worker.
  bool (*all_to_all)(struct Team *team, const Slice *out, Slice *in, bool *has_more);

  // Called between layers. If a checkpoint is due, the worker's slices are saved as its part.
  bool (*is_save_due)(struct Team *team);
  bool (*save)(struct Team *team, uint64_t layers, const Slice *slices, int count);

  // What each worker of an earlier run saved, if this one resumes it. Each worker picks out the
  // states that are now its own. If they are as many as they were, it gets only its own part, and
  // the others are empty.
  SavedPart *parts;
  int part_count; // 0 if it begins anew

  // To be called once they have been read.
  void (*release_parts)(struct Team *team);
} Team;

static inline int team_owner(const Team *team, uint32_t hash) {
  return (int)((uint64_t)hash * (uint64_t)team->size >> 32);
}

// Whether it is this worker that takes over the counts of a part.
static inline bool team_inherits(const Team *team, int part) {
  return part % team->size == team->rank;
}

#endif
