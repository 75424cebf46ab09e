// What frontier counting must know of a partial route, packed into a few words.
#ifndef PZ_FRONTIER_KEY_H
#define PZ_FRONTIER_KEY_H

#include "engines/frontier/order.h"
#include "runtime/route/demands.h"
#include "runtime/tables/state.h"

enum { MOST_KEY_WORDS = 8, MOST_FRONTIER_REGIONS = 16, WIDEST_FRONTIER = 48 };

// The mate of a cell in the frontier. A cell that has one edge is the end of a piece, and its mate
// is the other end: another slot, or the start or the end of the whole route.
enum { MATE_UNTOUCHED, MATE_FULL, MATE_START, MATE_END };

// A field with no bits reads as 0, and ignores what is written.
typedef struct {
  int word, shift;
  uint64_t mask;
} KeyField;

typedef struct {
  int words;
  uint64_t first_slot; // the mate that stands for slot 0
  KeyField mates[WIDEST_FRONTIER];
  KeyField headings[WIDEST_FRONTIER]; // by which of its arcs, from 1, a ride would go straight on
  KeyField ends;                      // bit 0 once the start is placed, and bit 1 the end
  KeyField stops;                     // so far, but for the ends
  KeyField gates[MOST_FRONTIER_REGIONS];
} KeyLayout;

// Takes the next field from `next`, which starts as zeros. No field straddles two words.
KeyField key_add_field(KeyField *next, uint64_t greatest);

// Returns false if the key would be too long.
bool key_lay_out(KeyLayout *layout, const Demands *demands, int width, bool has_headings,
                 bool has_stops);

ALWAYS_INLINE uint64_t key_get(const uint64_t *key, size_t words, const KeyField *field) {
  return key[words == 1 ? 0 : field->word] >> field->shift & field->mask;
}

ALWAYS_INLINE void key_set(uint64_t *key, size_t words, const KeyField *field, uint64_t value) {
  uint64_t *word = &key[words == 1 ? 0 : field->word];
  *word ^= ((*word >> field->shift ^ value) & field->mask) << field->shift;
}

#endif
