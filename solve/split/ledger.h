// Which prefixes of a search are done, and what they have counted.
//
// A prefix's counts come in with the news that it is done, so a ledger is exact at every moment,
// whatever becomes of the workers.
#ifndef PZ_LEDGER_H
#define PZ_LEDGER_H

#include "solve/split/packet.h"

typedef struct {
  uint64_t first, end;
} Stretch;

// Start it with the first three.
typedef struct {
  Arena *arena;
  uint64_t total;
  Tallies rows;
  LIST(Stretch) done; // ascending, and apart
  uint64_t done_count;
  uint64_t next; // none before it is granted again
} Ledger;

// The next prefixes that are neither done nor granted, `most` at most; empty if none is left.
Stretch ledger_grant(Ledger *ledger, uint64_t most);
void ledger_mark_done(Ledger *ledger, Stretch stretch);

// The first prefix that is not done.
static inline uint64_t ledger_first_open(const Ledger *ledger) {
  return ledger->done.count && ledger->done.items->first == 0 ? ledger->done.items->end : 0;
}

void ledger_write(const Ledger *ledger, Packet *packet);

// Takes over what was written for the same total. Returns false if it was another.
bool ledger_read(Ledger *ledger, Parcel *parcel);

#endif
