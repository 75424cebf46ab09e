// Exact cover that takes the items in a fixed order, as one fills a box from one end.
//
// The state is only the set of items covered. An option is listed under its first item, 64 to a
// group, and the ones that still fit are found by looking up a few bytes of the state. There is
// no propagation. A node's children are all made at once and the dead ones dropped without a
// branch, so that the processor can work on several together.
#ifndef PZ_SWEEP_H
#define PZ_SWEEP_H

#include "runtime/formula/traversal.h"

// The items that must be covered come first. The bit after them is never set.
typedef struct {
  int primary, words;
  int groups, probes;       // each group has that many probes
  const int *first_group;   // by primary item, and one more
  const int *probe_bytes;   // by group and probe: a byte of the state
  const uint64_t *blocked;  // by group, probe and the byte's value: the options that it rules out
  const uint64_t *members;  // by group
  const int *inputs;        // by place, which is 64 * group + bit
  const int *places;        // by input
  const uint64_t *coverage; // by place: `words` words
  Quotas quotas;            // by place
} SweepTables;

// A state, with options of one group that fit it. The items that it covers follow it in memory.
typedef struct __attribute__((may_alias)) {
  uint64_t fitting;
  uint64_t load;
  int group;
  int place; // of the option that led here
  int depth;
} SweepNode;

typedef struct {
  const SweepTables *tables;
  Traversal *traversal;
  Growable memory;
  uint64_t *stack, *top; // of nodes that wait
  uint64_t *allowed;     // by group
  uint64_t *parent;      // the node in hand
  int *path;             // by depth: the places that led to it
  int *broods;           // by depth: how many nodes its ancestors left there
  int *chosen;
  int depth, given;
} Sweep;

// Returns false if memory is short.
bool sweep_open(Sweep *sweep, const SweepTables *tables, Traversal *traversal);
void sweep_close(Sweep *sweep);

// Begins a search in which these literals of inputs hold.
void sweep_start(Sweep *sweep, const Lit *given, int count);
Outcome sweep_run(Sweep *sweep, uint64_t work);

// An estimate of how much of the search is done, from 0 to 1.
double sweep_share(const Sweep *sweep);

#endif
