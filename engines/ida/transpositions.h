// The states that IDA* has expanded lately, so that it need not go below one twice (Reinefeld and
// Marsland 1994).
//
// It is a cache: each bucket keeps the cheapest state that has come to it, and the latest. It grows
// with the search while memory is plentiful, and never spends the budget.
#ifndef PZ_TRANSPOSITIONS_H
#define PZ_TRANSPOSITIONS_H

#include "runtime/space/space.h"

// Start it with the first two members.
typedef struct {
  Budget *budget;
  size_t words;
  uint64_t *buckets;
  unsigned bits;          // of a bucket's number
  uint64_t visits;        // since it last grew, or could not
  uint32_t round;         // from 1
  uint64_t met, needless; // records, in all rounds
} Transpositions;

// Readies it for a block of records, each a state and a note with its cost. Returns false if there
// is no memory for a table.
bool transpositions_expect(Transpositions *table, const uint64_t *records, size_t count);

// A record is needless if its state has been reached more cheaply, or as cheaply in this round by
// one that was not `narrowed`: that is, from which no best play is banned. Returns how many are.
size_t transpositions_visit(Transpositions *table, const uint64_t *records, size_t count,
                            const bool *narrowed, bool *needless);

// Whether over a third of the records were needless.
bool transpositions_abound(const Transpositions *table);

void transpositions_free(Transpositions *table);

#endif
