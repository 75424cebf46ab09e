// The forked workers of a search by prefixes, and what they and their coordinator say.
//
// A message begins with its kind and the number of the worker, among all on all ranks.
#ifndef PZ_WORKERS_H
#define PZ_WORKERS_H

#include "solve/split/call.h"
#include "solve/split/parts.h"

enum { WORKERS_ON_A_RANK = 1 << 12 }; // at most
enum { PATIENT_MILLISECONDS = 50 };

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

// Those on this machine.
typedef struct {
  const SplitCall *call;
  PrefixSearch job;
  uint64_t total;   // of the prefixes, which each must meet
  int first, count; // their numbers
  Links *links;     // in which the first has rank 1
  Packet heard;
} Workers;

// The life of one of them. The context is the Workers.
void workers_work(void *context, Links *links);

// Waits a moment for a message, which lasts until the next call; empty if none came. A worker that
// has died says that it has stopped.
Slice workers_listen(Workers *pool, int milliseconds);
void workers_tell(const Workers *pool, Slice message);

#endif
