// The forked workers of a search by prefixes, and what they and the ledger's keeper say.
//
// A message begins with its kind and the number of the worker, among all on all ranks.
#ifndef PZ_HANDS_H
#define PZ_HANDS_H

#include "solve/split/ledger.h"
#include "solve/split/venture.h"

enum { HANDS_ON_A_RANK = 1 << 12 }; // at most

typedef enum {
  SAYS_DONE,    // a stretch, how many prefixes it wants next, its rows and its best answer
  SAYS_LISTED,  // an answer
  SAYS_STOPPED, // whether by a fault, why, and its best answer
  SAYS_GRANT,   // from the keeper: a stretch and the best answer; at the end there is no reply
  SAYS_END,     // from the keeper to each rank, and back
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
} Hands;

// Returns false if none can be started. `total` is the number of prefixes that each must meet.
bool hands_start(Hands *hands, const Venture *venture, PrefixSearch job, int count, uint64_t total);
void hands_stop(Hands *hands);

// Waits a moment for a message, which lasts until the next call; empty if none came. A worker that
// has died says that it has stopped.
Parcel hands_listen(Hands *hands, int milliseconds);
void hands_tell(const Hands *hands, Parcel message);

#endif
