// Which prefixes of a search are done, and what they have counted.
//
// A prefix's counts come in with the news that it is done, so they are exact at every moment,
// whatever becomes of the workers.
#ifndef PZ_PARTS_H
#define PZ_PARTS_H

#include "solve/split/packet.h"

typedef struct {
  uint64_t first, end;
} PartRange;

// Start it with the first three.
typedef struct {
  Arena *arena;
  uint64_t total;
  Tallies rows;
  LIST(PartRange) done; // ascending, and apart
  uint64_t done_count;
  uint64_t next; // none before it is granted again
} Parts;

// The next prefixes that are neither done nor granted, `most` at most; empty if none is left.
PartRange parts_grant(Parts *parts, uint64_t most);
void parts_mark_done(Parts *parts, PartRange range);

// The first prefix that is not done.
static inline uint64_t parts_first_open(const Parts *parts) {
  return parts->done.count && parts->done.items->first == 0 ? parts->done.items->end : 0;
}

void parts_write(const Parts *parts, Packet *packet);

// Takes over what was written for the same total. Returns false if it was another.
bool parts_read(Parts *parts, Slice *slice);

#endif
