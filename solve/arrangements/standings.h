// The evidence on a contest's entrants: how fast each finds answers, and how much it has left.
#ifndef PZ_STANDINGS_H
#define PZ_STANDINGS_H

#include "solve/arrangements/contest.h"

enum {
  LONGEST_TURN = 20000000, // between two looks at the budget, which CaDiCaL takes for itself
  LONG_CONTEST = 500000000,
  EVIDENCE = 20 // answers
};

// `loops` is far ahead where arithmetic has bloated a formula that must be searched to the end.
// That slows CaDiCaL many times more than its count of work shows.
typedef enum { LOOPS_BEHIND, LOOPS_ON_TRIAL, LOOPS_AHEAD, LOOPS_FAR_AHEAD } Prospect;

typedef struct {
  double found, pace, promise; // the greatest of each
  double left;                 // the least, but for `loops`
  double loops_left;
  Prospect loops;
} Standings;

Standings standings_of(const Contest *contest);

// Its work, less that of setting up.
double entrant_searched(const Entrant *entrant);
double entrant_pace(const Entrant *entrant);

// The more that `memo` remembers, the faster it counts. This is the pace that it would have after
// as much work as the whole contest has had, if that trend held.
double entrant_promise(const Entrant *entrant);
void entrant_note_trend(Entrant *entrant);

// Huge if it has no estimate.
double entrant_work_left(const Entrant *entrant);

// Some engines test the rules that do not suit them only at their leaves.
bool entrant_is_blinkered(const Entrant *entrant);
bool entrant_is_favoured(const Entrant *entrant);

// shares.c: the entrant that is furthest behind its share, and the work of its next turn.
Entrant *contest_next_entrant(Contest *contest, uint64_t *turn);

#endif
