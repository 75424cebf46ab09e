// Plays out every start of a play that has no choices, a block of runs at a time.
//
// It keeps no positions. That there are no choices need not be proved from the rules: the engine
// retires as soon as it meets one.
#ifndef PZ_STRAIGHT_H
#define PZ_STRAIGHT_H

#include "base/pool.h"
#include "solve/plays/runs.h"

// How the runs from earlier starts have ended, so that a run which comes to such a start can go
// there at once.
typedef struct {
  uint64_t *entries; // NULL if none is kept; each is a length, a start's position and a last state
  int bits;
  uint64_t *filter; // a bit for each finer hash that an entry has, which spares most looks
  uint64_t round;   // of the block in hand
  uint64_t *firsts, *lasts, *lengths; // by lane, for the block in hand
  uint64_t looks, spared;             // moves, since it was last judged
  uint64_t rest;                      // blocks for which it is not used
  bool has_spared;
} Merger;

typedef struct {
  Engine engine;
  Search *search;
  const RunForm *form;
  Pool pool;
  size_t words, lanes;
  Endings endings;
  bool is_over, is_unsuited;
  uint64_t work; // that the portfolio has yet to be told of

  BitField lane;
  const uint64_t *position;                         // the mask of its slots
  uint64_t *open, *landmarks, *judgements, *solved; // by lane, or fewer
  Merger merger;

  struct Choice *choices;  // by find
  bool narrows;            // their ranges by the sums
  uint64_t *dealt, *block; // the values of the next starts, and those starts
  size_t dealt_count;
  BitField *carried, *origins; // by carrier
  States waiting;              // for a block, where values are chosen late
  mpz_t plays;
} Straight;

// block.c: plays out up to `lanes` states, which it may change.
void straight_run_block(Straight *self, uint64_t *states, size_t count);
States straight_trail(Engine *engine, const uint64_t *ending);

// It may pause.
void straight_poll(Straight *self);

static inline void straight_spend(Straight *self, uint64_t work) {
  enum { WORK_BETWEEN_POLLS = 1 << 16 };
  if ((self->work += work) >= WORK_BETWEEN_POLLS && !self->is_over)
    straight_poll(self);
}

// starts.c
void straight_open_starts(Straight *self);
void straight_run_all(Straight *self);

// Has the state wait again with each value of a `find` that it needs.
void straight_choose(Straight *self, const uint64_t *state, int find);

// How many starts a state stands for; NULL for one.
mpz_srcptr straight_weigh(Straight *self, const uint64_t *state);

// Leaves only the `find` values in the state, and chooses any that are still open.
void straight_keep_finds(const Straight *self, uint64_t *state);

// merger.c
void merger_open(Straight *self);

// Returns whether it is to be used for a block that begins with these starts.
bool merger_begin(Straight *self, const uint64_t *starts, size_t count);

// Takes each state that was a start on to where that run ended, and drops it if there is no end.
// Returns how many are left.
size_t merger_advance(Straight *self, uint64_t *states, size_t count);
void merger_note_last(Straight *self, const uint64_t *state);
void merger_end(Straight *self, size_t count);

#endif
