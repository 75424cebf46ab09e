// What the parts of frontier counting share, and its inner loop: from one layer to the next.
#ifndef PZ_FRONTIER_STEP_H
#define PZ_FRONTIER_STEP_H

#include "runtime/routes/frontier_choices.h"
#include "runtime/routes/frontier_layer.h"
#include "runtime/routes/job.h"

enum { WORK_FOR_A_STATE = 2 };

// Records on their way to another worker.
typedef struct {
  Growable words;
  size_t count;
} Outbox;

typedef struct {
  RouteJob *job;
  const Demands *demands;
  Pool pool;
  Choices choices;
  KeyLayout layout;
  RecordShape shape;
  FrontierLayer now, next;
  int sign; // a score is the stops times this, or 0 if there is none
  uint64_t most_work;
  int rank;
  KeyField own_mate, own_course; // of the cell in hand

  // An origin is a record's number in the layer before, and above it the choice made.
  uint64_t **origins; // by rank
  int best_rank;
  int64_t best_score;
  uint64_t best_origin;

  Crew *crew;       // NULL while it works alone
  Outbox *outboxes; // by worker
} Frontier;

// Readies the next layer and the choices for the cell of this rank. Returns whether to go on.
bool frontier_begin_layer(Frontier *frontier);

// Makes every choice for some records of the layer in hand.
void frontier_take(Frontier *frontier, size_t first, size_t end);

// Adds records that another worker has made to the next layer.
void frontier_receive(Frontier *frontier, Parcel records);
void frontier_end_layer(Frontier *frontier);

// Whether the layers still to come seem to fit the job's work and memory.
bool frontier_is_within_means(const Frontier *frontier);

// The table of a layer goes by the hash's high bits, so the owner goes by others.
ALWAYS_INLINE int frontier_owner(const Crew *crew, RecordShape shape, const uint64_t *key) {
  return crew_owner(crew, (uint32_t)state_hash(key, shape.key_words));
}

// frontier_crew.c: goes on from the layer in hand with every worker.
void frontier_spread(Frontier *frontier);

#endif
