// What the parts of frontier counting share, and its inner loop: from one layer to the next.
#ifndef PZ_FRONTIER_STEP_H
#define PZ_FRONTIER_STEP_H

#include "engines/frontier/choices.h"
#include "runtime/route/job.h"
#include "runtime/tables/layer.h"

typedef struct {
  RouteJob *job;
  const Demands *demands;
  Pool pool;
  Choices choices;
  KeyLayout layout;
  RecordShape shape;
  FrontierLayer now, next;
  int sign; // a score is the stops times this, or 0 if there is none
  int rank;
  KeyField own_mate, own_heading; // of the cell in hand

  // An origin is a record's number in the layer before, and above it the choice made.
  uint64_t **origins; // by rank
  int best_rank;
  int64_t best_score;
  uint64_t best_origin;
} Frontier;

// In steps.
static inline uint64_t frontier_work_for_a_state(const Frontier *frontier) {
  return 2 + (uint64_t)frontier->demands->region_count;
}

bool frontier_suits(const Demands *demands);

// With a sign, the census is right only for the fewest or the most moves. Returns false if the
// frontier is too wide; it is to be closed all the same.
bool frontier_open(Frontier *frontier, RouteJob *job, int sign);
void frontier_close(Frontier *frontier);

// Offers the routes of no steps, and makes the first layer. Returns whether there can be others.
bool frontier_begin(Frontier *frontier);

// Lists the choices of the next cell, and takes its layer. Returns false if the job is over.
bool frontier_take_cell(Frontier *frontier);

// Makes every choice, as listed for the cell of this rank, for every state, and goes on to the next
// rank. Returns false if the job is over.
bool frontier_take_layer(Frontier *frontier);

// Whether the layers still to come seem to fit the job's work and memory, if each of so many
// workers has as much as this one.
bool frontier_is_within_means(const Frontier *frontier, int workers);

// team.c: goes on from the layer in hand with every worker.
struct Engine;
void frontier_spread(Frontier *frontier, const struct Engine *engine);
#define FRONTIER_SETTINGS "routes by frontier"

#endif
