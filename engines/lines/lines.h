// The straight lines of a rider's graph, and what they cover of the cells that must be visited.
#ifndef PZ_LINES_H
#define PZ_LINES_H

#include "base/bits.h"
#include "runtime/route/job.h"

enum { MOST_COVER_WORDS = 4, MOST_COVERED = 64 * MOST_COVER_WORDS };

// A set of the cells that must be visited, which are numbered among themselves.
typedef struct {
  uint64_t words[MOST_COVER_WORDS];
} Targets;

typedef struct {
  Targets covers;
  int first_arc;
  int family;     // parallel lines share one, and never meet
  int64_t offset; // tells how parallel lines lie side by side
} Line;

typedef struct {
  Line *items;
  int count, family_count;
  int words;   // of Targets that are in use
  int *of_arc; // its line
  int *target; // by cell: its number, or -1
  Targets all;
} Lines;

// The graph is two-way and straight, and its cells are points.
Lines lines_new(Pool *pool, const Demands *demands);

static inline int targets_shared(const Lines *lines, const Targets *a, const Targets *b) {
  return bits_count_common(a->words, b->words, lines->words);
}

static inline Targets targets_less(Targets a, const Targets *b) {
  for (int i = 0; i < MOST_COVER_WORDS; i++)
    a.words[i] &= ~b->words[i];
  return a;
}

static inline void targets_add(Targets *targets, int target) { bits_add(targets->words, target); }

static inline bool targets_have(const Targets *targets, int target) {
  return bits_have(targets->words, target);
}

#endif
