// The part of a state that follows a network: which members at the frontier are joined so far.
//
// A vertex has a place from when it is decided until its last link is. Each place holds 0 or the
// number of a component, and the numbers ascend by first use, so that like partitions are equal.
// One more bit says that a component has been closed, after which there may be no other.
#ifndef PZ_TRANSFER_PARTITION_H
#define PZ_TRANSFER_PARTITION_H

#include "engines/transfer/steps.h"
#include "runtime/tables/state.h"

typedef struct {
  enum { EVENT_ENTER, EVENT_JOIN, EVENT_LEAVE } kind;
  int place, other;
  Function when; // a constant, or a function of the event's step
} NetworkEvent;

typedef LIST(NetworkEvent) NetworkEvents;

typedef struct {
  const Diagrams *diagrams;
  NetworkEvents *events; // by step
  bool is_tree;          // so a link may not close a cycle
  int places;
  BitField *fields, closed; // the caller lays these out
  int *labels, *numbers;    // for the step in hand
} Partition;

Partition partition_new(Steps *steps, int network);

// Changes its fields of the state. Returns false if the members can no longer be connected.
bool partition_advance(const Partition *partition, int step, int way, uint64_t *state);

#endif
