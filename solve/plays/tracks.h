// Shares the work among searches that try to prove the same optimum in different ways.
//
// Each keeps a record of the work at which it proved each bound. The one that had
// got furthest for the same work has most of the next, and the others get less the
// further they are behind. No clock is read, so every run makes the same choices.
#ifndef PZ_TRACKS_H
#define PZ_TRACKS_H

#include <stdint.h>

#include "base/arena.h"

typedef struct {
  int64_t bound;
  uint64_t work;
} Milestone;

// Start it as all zeros.
typedef struct {
  LIST(Milestone) milestones;
  int64_t bound;
  uint64_t work;
  int helpers; // so many more workers share its work, and it is that much the faster
} Track;

void track_note(Arena *arena, Track *track, int64_t bound, uint64_t work);

// Whether the first has been clearly the faster.
bool track_leads(const Track *first, const Track *second);

// The work that the next bound is likely to take, if that goes on growing as it has.
uint64_t track_forecast(const Track *track);

// Whether the second should have the next turn. The first wins a tie.
bool track_prefers_second(const Track *first, const Track *second);

#endif
