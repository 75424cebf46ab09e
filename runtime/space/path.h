// How far a search for one best play has come.
//
// Such searches run a slice at a time, so that several can take turns and the one
// that gets furthest can have most of the work.
#ifndef PZ_PATH_H
#define PZ_PATH_H

#include "runtime/space/space.h"

static const int64_t NO_PLAY = INT64_MAX;

// The search is over when it has a trail, or its bound is NO_PLAY.
typedef struct {
  int64_t bound; // no play costs less
  uint64_t work; // in about nanoseconds, though counted and never timed
  States trail;  // the states of a play, which belong to the search
  int64_t cost;  // of that play
} PathStatus;

// The work of looking a state up among so many, which grows as they leave the processor's caches.
static inline uint64_t work_to_remember(size_t states) {
  return states < 1 << 15 ? 20 : states < 1 << 20 ? 40 : states < 1 << 22 ? 80 : 120;
}

static inline bool path_is_settled(const PathStatus *status) {
  return status->trail.count || status->bound == NO_PLAY;
}

#endif
