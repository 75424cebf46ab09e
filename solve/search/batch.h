// What outlasts one instance: work that the next instance of the same question may use again.
//
// A batch holds only what depends on the rules, such as a kernel or a table of bounds, never a
// result. Whoever takes something from it must check that it fits the instance in hand.
#ifndef PZ_BATCH_H
#define PZ_BATCH_H

#include "base/arena.h"

typedef void BatchRelease(void *kept);

typedef struct {
  BatchRelease *release; // also tells one user's entry from another's
  void *kept;
} BatchEntry;

// Start it as all zeros but for the arena.
typedef struct {
  Arena *arena;
  LIST(BatchEntry) entries;
  int remaining;       // instances after the one in hand, on all threads
  struct Shelf *shelf; // of tables, where threads share one; else NULL
} Batch;

// What was last kept with this `release`; NULL if nothing was, or there is no batch.
void *batch_find(const Batch *batch, BatchRelease *release);

// Takes `kept` over, and releases what was there before.
void batch_keep(Batch *batch, BatchRelease *release, void *kept);
void batch_free(Batch *batch);

#endif
