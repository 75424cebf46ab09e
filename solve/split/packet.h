// Numbers, texts and counts as words, for other workers and for checkpoints.
#ifndef PZ_PACKET_H
#define PZ_PACKET_H

#include "base/text.h"
#include "runtime/parallel/links.h"
#include "runtime/tables/tallies.h"

// Start it as {.arena = ...}.
typedef struct {
  Arena *arena;
  LIST(uint64_t) words;
} Packet;

void packet_add(Packet *packet, uint64_t word);
void packet_add_words(Packet *packet, const uint64_t *words, size_t count);
void packet_add_slice(Packet *packet, Slice slice);     // after its size
void packet_add_text(Packet *packet, const char *text); // which may be NULL
void packet_add_rows(Packet *packet, const Tallies *rows);

static inline Slice packet_slice(const Packet *packet) {
  return (Slice){packet->words.items, (size_t)packet->words.count};
}

// Each takes its part from the front of the slice. Past the end there are only zeros.
uint64_t slice_take(Slice *slice);
Slice slice_take_slice(Slice *slice);
const char *slice_take_text(Slice *slice); // it stays in the slice's memory
bool slice_add_rows_to(Slice *slice, Tallies *rows);

// Every rank calls it at once, and gets a copy of the slice of rank 0.
Slice slice_broadcast(Arena *arena, Links *ranks, Slice slice);

#endif
