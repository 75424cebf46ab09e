// Frontier counting by several workers, each of which owns the states that hash to it.
#include <string.h>

#include "runtime/routes/frontier_step.h"

enum { STATES_BETWEEN_EXCHANGES = 1 << 15 };

// The parts of a checkpoint.
enum { SAVED_SIZES, SAVED_RECORDS, SAVED_CENSUS, SAVED_PARTS };

typedef struct {
  Frontier *frontier;
  Crew *crew;
  Parcel *out, *in;
} Worker;

// Empties the outboxes, and makes `flag` true if it is for any worker. Returns whether to go on.
static bool exchange(Worker *worker, bool *flag) {
  Frontier *frontier = worker->frontier;
  for (int i = 0; i < worker->crew->size; i++) {
    worker->out[i] = (Parcel){frontier->outboxes[i].words.data, frontier->outboxes[i].count};
    frontier->outboxes[i].count = 0;
  }
  if (!worker->crew->exchange(worker->crew, worker->out, worker->in, flag))
    return false;
  for (int i = 0; i < worker->crew->size; i++)
    if (worker->in[i].count)
      frontier_receive(frontier, worker->in[i]);
  return true;
}

static void keep_own_states(Frontier *frontier) {
  size_t words = record_words(frontier->shape), kept = 0;
  uint64_t *records = frontier->now.records.data;
  for (size_t i = 0; i < frontier->now.count; i++)
    if (frontier_owner(frontier->crew, frontier->shape, records + i * words) ==
        frontier->crew->rank)
      state_copy(records + kept++ * words, records + i * words, words);
  frontier->now.count = kept;
}

static bool save(Frontier *frontier) {
  const Tallies *census = frontier->job->census;
  uint64_t sizes[] = {(uint64_t)frontier->rank, frontier->shape.count_words, census->width};
  Parcel parts[] = {[SAVED_SIZES] = {sizes, 3},
                    [SAVED_RECORDS] = {frontier->now.records.data,
                                       frontier->now.count * record_words(frontier->shape)},
                    [SAVED_CENSUS] = {census->limbs.data, census->count * census->width}};
  return frontier->crew->save(frontier->crew, parts, SAVED_PARTS);
}

static bool is_plausible(const Frontier *frontier, const Parcel *parts, int count) {
  if (count != SAVED_PARTS || parts[SAVED_SIZES].count != 3)
    return false;
  const uint64_t *sizes = parts[SAVED_SIZES].words,
                 cells = (uint64_t)frontier->demands->graph->cell_count;
  return sizes[0] <= cells && sizes[1] >= 1 && sizes[1] <= cells &&
         (sizes[2] || !parts[SAVED_CENSUS].count);
}

static void resume(Frontier *frontier, const Parcel *parts) {
  const uint64_t *sizes = parts[SAVED_SIZES].words;
  frontier->rank = (int)sizes[0];
  frontier->shape.count_words = sizes[1];
  for (int rank = 0; rank < frontier->rank; rank++)
    choices_list(&frontier->choices, rank);
  size_t bytes = parts[SAVED_RECORDS].count * sizeof(uint64_t);
  frontier->now.count = 0;
  if (bytes && budget_grow(frontier->job->budget, &frontier->now.records, bytes)) {
    memcpy(frontier->now.records.data, parts[SAVED_RECORDS].words, bytes);
    frontier->now.count = parts[SAVED_RECORDS].count / record_words(frontier->shape);
  }
  mpz_t view;
  for (size_t row = 0; sizes[2] && row < parts[SAVED_CENSUS].count / sizes[2]; row++)
    tallies_add(
        frontier->job->census, row,
        mpz_roinit_n(view, parts[SAVED_CENSUS].words + row * sizes[2], (mp_size_t)sizes[2]));
}

// All the workers decide alike whether to give up, and how wide the counts are.
static bool take_layer(Worker *worker) {
  Frontier *frontier = worker->frontier;
  bool gives_up = !frontier_is_within_means(frontier) || frontier->job->is_over;
  bool widens = layer_may_overflow(&frontier->now, frontier->shape);
  if (!exchange(worker, &gives_up) || gives_up || !exchange(worker, &widens))
    return false;
  bool is_ready =
      (!widens || layer_widen(&frontier->now, &frontier->shape)) && frontier_begin_layer(frontier);
  size_t first = 0, count = is_ready ? frontier->now.count : 0;
  for (bool has_more = true; has_more;) {
    size_t end =
        count - first < STATES_BETWEEN_EXCHANGES ? count : first + STATES_BETWEEN_EXCHANGES;
    if (is_ready)
      frontier_take(frontier, first, end);
    first = end;
    has_more = first < count;
    if (!exchange(worker, &has_more))
      return false;
  }
  frontier_end_layer(frontier);
  return !worker->crew->is_save_due(worker->crew) || save(frontier);
}

// A count in the row past every number of moves says that the crew gave up.
static void work(void *context, Crew *crew, Tallies *rows) {
  Frontier *frontier = context;
  RouteJob *job = frontier->job;
  Tallies *census = job->census;
  uint64_t most_work = job->most_work;
  Worker worker = {frontier, crew, POOL_ARRAY(&frontier->pool, Parcel, crew->size),
                   POOL_ARRAY(&frontier->pool, Parcel, crew->size)};
  frontier->crew = crew;
  frontier->outboxes = POOL_ARRAY(&frontier->pool, Outbox, crew->size);
  if (crew->resumed_count && !is_plausible(frontier, crew->resumed, crew->resumed_count))
    budget_stop(job->budget, "the checkpoint does not fit this count");
  if (!pool_is_whole(&frontier->pool))
    return;
  job->census = rows;
  // A layer that one worker left half done would spoil the count, so only foresight gives up here.
  job->most_work = UINT64_MAX;
  if (crew->resumed_count)
    resume(frontier, crew->resumed);
  else
    keep_own_states(frontier);
  while (frontier->rank < frontier->demands->graph->cell_count && take_layer(&worker))
    ;
  if (frontier->rank < frontier->demands->graph->cell_count)
    tallies_add_one(rows, (size_t)frontier->demands->moves.high + 1);
  for (int i = 0; i < crew->size; i++)
    budget_release(job->budget, &frontier->outboxes[i].words);
  job->census = census;
  job->most_work = most_work;
}

void frontier_spread(Frontier *frontier) {
  RouteJob *job = frontier->job;
  job->spread(job, work, frontier);
  job->is_over |=
      job->budget->stop_reason || job->census->count > (size_t)frontier->demands->moves.high + 1;
}
