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

// Every worker makes the same calls in the same order. Once any worker's budget is spent, or a
// worker is lost, each call stops the caller's budget and returns false.
typedef struct Team {
  int rank, size;

  // Sends out[r] to worker r, and sets in[r] to what r sent here, which lasts until the next call.
  // A worker's slice to itself is not copied. `has_more` becomes true if it was for any worker.
  bool (*all_to_all)(struct Team *team, const Slice *out, Slice *in, bool *has_more);

  // Called between layers. If a checkpoint is due, the worker's slices are saved as its part.
  bool (*is_save_due)(struct Team *team);
  bool (*save)(struct Team *team, const Slice *slices, int count);

  // What save() was given in an earlier run, if this one resumes it; else `resumed_count` is 0.
  const Slice *resumed;
  int resumed_count;
} Team;

static inline int team_owner(const Team *team, uint32_t hash) {
  return (int)((uint64_t)hash * (uint64_t)team->size >> 32);
}

#endif
