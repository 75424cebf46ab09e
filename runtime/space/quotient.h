// States that a search need not tell apart, and one of each class to stand for the rest.
//
// There are three reasons, each of which may be absent. A symmetry of the rules and
// the goal maps one state to the other. A walker goes from one to the other, and
// back, at no cost. Or they differ only in a piece just moved that cannot move again.
#ifndef PZ_QUOTIENT_H
#define PZ_QUOTIENT_H

#include "runtime/space/sorter.h"
#include "runtime/tables/slot_sums.h"

enum { LARGEST_REGION = 512, MOST_IMAGE_WORDS = 384 };

// A set of the values of a walker that has few.
__extension__ typedef unsigned __int128 Floor __attribute__((aligned(8)));

// A move that needs some bits of one word to be so.
typedef struct {
  uint32_t word, to;
  uint64_t mask, bits;
} Gate;

static inline bool gate_is_open(const Gate *gate, const uint64_t *state) {
  return (state[gate->word] & gate->mask) == gate->bits;
}

// The moves that each value of a slot has.
typedef struct {
  BitField field;
  const uint32_t *firsts;
  const Gate *gates;
} Gates;

typedef struct {
  size_t words;
  Gates walker, last;

  // The walker's steps again, where a step needs only that the value it leads to is not blocked.
  const Floor *neighbours; // by value; NULL if they are not like that
  SlotSums blocked;

  size_t symmetries;             // that are listed, with the identity; 0 if none is used
  SlotSums images;               // of all but the walker, one after another
  const uint64_t *unmoved;       // the bits that `images` leaves out and that no symmetry changes
  const uint16_t *walker_images; // by symmetry, LARGEST_REGION for each

  const Sorter *sorters; // for a group that is too large to list; only the identity then is
  size_t sorter_count;
} Quotient;

// Lists the values that the walker can reach, and returns how many they are.
size_t quotient_region(const Quotient *quotient, const uint64_t *state, uint16_t *region);

// Replaces the state that begins each record by the one that stands for it.
void quotient_reduce(const Quotient *quotient, uint64_t *records, size_t count, size_t width);

// Adds to a total the number of states that the symmetries make of each of some, and stops at
// UINT64_MAX. There must be no walker. With a quotient of NULL, each is one.
uint64_t quotient_add_orbits(const Quotient *quotient, const uint64_t *states, size_t count,
                             uint64_t total);

#endif
