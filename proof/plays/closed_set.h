// A set of positions that no play can leave while it has prospects.
//
// An entry is a position and its distances, one for each measure that the set keeps. It covers a
// play that has come there, if each of the play's measures is that distance plus a multiple of the
// set's step. So a step of 1 means "at least", 2 also keeps the parity, and 0 means "exactly".
#ifndef PZ_PROOF_CLOSED_SET_H
#define PZ_PROOF_CLOSED_SET_H

#include "proof/certificate.h"
#include "proof/plays/position_text.h"
#include "proof/plays/prospects.h"

extern const char *const MEASURE_WORDS[MEASURES];

typedef struct {
  int64_t distances[MEASURES]; // 0 for a measure that is not kept
  int key;
  int next; // another entry with that key; -1 after the last
} SetEntry;

typedef struct {
  Puzzle *puzzle;
  Arena *arena;
  Prospects prospects;
  PositionText spelling;
  unsigned kept; // READS_ flags
  int64_t step;
  Interner keys; // a position's line, and after a line end the remainders of its distances
  Ints firsts;   // by key
  LIST(SetEntry) entries;
  Text key; // the one in hand
} ClosedSet;

static inline bool closed_set_keeps(const ClosedSet *set, int measure) {
  return set->kept & (unsigned)READS_MOVES << measure;
}

ClosedSet closed_set_new(Puzzle *puzzle, Arena *arena, Value optimum, unsigned kept, int64_t step);

// Takes the key of a play that has come to that world, and returns an entry that covers it, at its
// very distances if there is one; else -1.
int closed_set_find(ClosedSet *set, const World *world);

// With the key in hand. Returns the new entry.
int closed_set_add(ClosedSet *set, const int64_t *distances);

// Whether another entry covers all that this one does.
bool closed_set_is_needless(const ClosedSet *set, int entry);

// Its position's line, which begins with a space unless it is empty.
Bytes closed_set_line(const ClosedSet *set, int entry);

// In the evaluator's scratch memory. Returns false if the entry's line is no position.
bool closed_set_world(const ClosedSet *set, int entry, World *world);

typedef enum { FOLLOWED, FOLLOWED_TO_GOAL, FOLLOWED_IN_PART } Followed;

// Visits where each move leads, for as long as the visitor returns true, unless no further move has
// prospects. A goal has no moves, and is reported if a play that ends there has prospects.
Followed closed_set_follow(ClosedSet *set, const World *world, PositionVisitor *visit,
                           void *context);

// closed_check.c: reads the lines that follow "closed set".
bool closed_set_check(Puzzle *puzzle, const Claim *claim, Reader *body);

// For that: takes a line as the key in hand.
void closed_set_take_line(ClosedSet *set, Bytes line, const int64_t *distances);

#endif
