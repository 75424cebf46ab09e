// The second form of pending work: a layer of states, of which each worker owns a part.
//
// The workers run the same code in step. Each makes the successors of its own states, and
// sends them to their owners. Workers share no memory, so it adds up across machines.
#ifndef PZ_CREW_H
#define PZ_CREW_H

#include <stdint.h>

#include "base/budget.h"

typedef struct {
  const uint64_t *words;
  size_t count;
} Parcel;

// Every worker makes the same calls in the same order. Once any worker's budget is spent, or a
// worker is lost, each call stops the caller's budget and returns false.
typedef struct Crew {
  int rank, size;

  // Sends out[r] to worker r, and sets in[r] to what r sent here, which lasts until the next call.
  // A worker's parcel to itself is not copied. `has_more` becomes true if it was for any worker.
  bool (*exchange)(struct Crew *crew, const Parcel *out, Parcel *in, bool *has_more);

  // Called between layers. If a checkpoint is due, the worker's parcels are saved as its part.
  bool (*is_save_due)(struct Crew *crew);
  bool (*save)(struct Crew *crew, const Parcel *parcels, int count);

  // What save() was given in an earlier run, if this one resumes it; else `resumed_count` is 0.
  const Parcel *resumed;
  int resumed_count;
} Crew;

static inline int crew_owner(const Crew *crew, uint32_t hash) {
  return (int)((uint64_t)hash * (uint64_t)crew->size >> 32);
}

#endif
