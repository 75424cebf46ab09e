#include "solve/plays/tracks.h"

// One that is behind gets between these shares of the other's work.
enum { LARGEST_SHARE = 4, SMALLEST_SHARE = 256 };

enum { CLEAR_LEAD = 2, MOST_GROWTH = 20 };

void track_note(Arena *arena, Track *track, int64_t bound, uint64_t work) {
  if (bound > track->bound)
    PUSH(arena, track->milestones, (Milestone){track->bound = bound, work});
  track->work = work;
}

// The work that it took to prove the bound; if that is not done, it is at least the work so far.
static double work_for(const Track *track, int64_t bound) {
  int low = 0, high = track->milestones.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (track->milestones.items[middle].bound < bound)
      low = middle + 1;
    else
      high = middle;
  }
  uint64_t work = low < track->milestones.count ? track->milestones.items[low].work : track->work;
  return (1 + (double)work) / (1 + track->helpers);
}

// How many times faster the first is. The last bound that both have proved tells, unless the one
// that is behind has already spent more on its next bound than that ratio allows for.
static double advantage(const Track *first, const Track *second) {
  int64_t shared = first->bound < second->bound ? first->bound : second->bound;
  double ratio = work_for(second, shared) / work_for(first, shared),
         next = work_for(second, shared + 1) / work_for(first, shared + 1);
  if (first->bound == second->bound)
    return ratio;
  return (first->bound > second->bound) == (next > ratio) ? next : ratio;
}

bool track_leads(const Track *first, const Track *second) {
  return advantage(first, second) >= CLEAR_LEAD;
}

uint64_t track_forecast(const Track *track) {
  const Milestone *end = track->milestones.items + track->milestones.count;
  if (track->milestones.count < 2)
    return 0;
  uint64_t growth = end[-1].work / (end[-2].work + 1);
  return (end[-1].work - end[-2].work) * (growth < MOST_GROWTH ? growth : MOST_GROWTH);
}

bool track_prefers_second(const Track *first, const Track *second) {
  double ratio = advantage(first, second), lead = ratio < 1 ? 1 / ratio : ratio,
         share = LARGEST_SHARE * lead * lead;
  share = share > SMALLEST_SHARE ? SMALLEST_SHARE : share;
  return ratio < 1 ? (double)first->work * share >= (double)second->work
                   : (double)second->work * share < (double)first->work;
}
