// The forked workers of a search by prefixes, and what they and their coordinator say.
//
// A message begins with its kind and the number of the worker, among all on all ranks.
#ifndef PZ_WORKERS_H
#define PZ_WORKERS_H

#include "solve/split/call.h"
#include "solve/split/parts.h"

enum { WORKERS_ON_A_RANK = 1 << 12 }; // at most

typedef enum {
  MESSAGE_DONE,    // a range, how many prefixes it wants next, its rows and its best answer
  MESSAGE_LISTED,  // an answer
  MESSAGE_STOPPED, // whether by a fault, why, and its best answer
  MESSAGE_GRANT, // from the coordinator: a range and the best answer; at the end there is no reply
  MESSAGE_END,   // from the coordinator to each rank, and back
} MessageKind;

// Numbers the prefixes that fall to this shard, and passes over the rest.
typedef struct {
  Prefixes prefixes;
  const SplitPlan *plan;
  uint64_t met, own;
} Numbering;

// Whether the next prefix is this shard's. It is then number `own - 1`.
bool numbering_meets_own(Numbering *numbering);

typedef struct {
  int first, count; // the numbers of those on this machine
  int *processes;
  struct pollfd *sockets;
  Packet heard;
} Workers;

// Returns false if none can be started. `total` is the number of prefixes that each must meet.
bool workers_start(Workers *pool, const SplitCall *call, PrefixSearch job, int count,
                   uint64_t total);
void workers_stop(Workers *pool);

// Waits a moment for a message, which lasts until the next call; empty if none came. A worker that
// has died says that it has stopped.
Slice workers_listen(Workers *pool, int milliseconds);
void workers_tell(const Workers *pool, Slice message);

#endif
