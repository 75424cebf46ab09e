// Frontier counting by several workers, after Jensen's parallel transfer matrices.
//
// A cell changes how many edges its neighbours have, and no other cell's. So states that differ in
// that, among the other cells of the frontier, have no successor in common. Before each layer the
// states are put in lots by those numbers, the lots are dealt out, and each worker then takes its
// own as if it were alone.
#include <string.h>

#include "runtime/routes/frontier_step.h"

enum { STATES_BETWEEN_EXCHANGES = 1 << 14, LOT_BITS = 12, LOTS = 1 << LOT_BITS };

// The parts of a checkpoint.
enum { SAVED_SIZES, SAVED_RECORDS, SAVED_CENSUS, SAVED_PARTS };

// Records on their way to a worker.
typedef struct {
  Growable words;
  size_t count; // of words
} Outbox;

typedef struct {
  Frontier *frontier;
  Crew *crew;
  Outbox *outboxes;
  Parcel *out, *in;
  uint64_t *sizes; // by lot, in a sample
  int *owners;     // by lot
} Worker;

// The mates that the cell in hand leaves alone, as masks over a key.
typedef struct {
  uint64_t lowest[MOST_KEY_WORDS], others[MOST_KEY_WORDS]; // of each one's bits
  int top;                                                 // a mate's highest bit
} Bystanders;

static Bystanders find_bystanders(const Frontier *frontier) {
  const RouteGraph *graph = frontier->demands->graph;
  const Sweep *sweep = &frontier->choices.sweep;
  int cell = sweep->cells[frontier->rank];
  uint64_t touched = sweep->slots[cell] < 0 ? 0 : (uint64_t)1 << sweep->slots[cell];
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++)
    if (sweep->ranks[graph->arcs[arc].head] > frontier->rank)
      touched |= (uint64_t)1 << sweep->slots[graph->arcs[arc].head];
  Bystanders bystanders = {0};
  for (int slot = 0; slot < sweep->width; slot++) {
    KeyField mate = frontier->layout.mates[slot];
    if (touched >> slot & 1)
      continue;
    bystanders.lowest[mate.word] |= (uint64_t)1 << mate.shift;
    bystanders.others[mate.word] |= (mate.mask - 1) << mate.shift;
    bystanders.top = 63 - __builtin_clzll(mate.mask);
  }
  return bystanders;
}

// A mate above MATE_FULL means one edge. The sum carries into the top bit of each such mate.
ALWAYS_INLINE size_t lot_of(const Bystanders *bystanders, const uint64_t *key, size_t words) {
  uint64_t degrees = 0;
  for (size_t i = 0; i < words; i++) {
    uint64_t others = bystanders->others[i], lowest = bystanders->lowest[i];
    uint64_t has_one = (((key[i] & others) >> 1) + (others >> 1)) >> bystanders->top & lowest;
    degrees = (degrees << 2 | degrees >> 62) ^ (has_one << 1 | (key[i] & lowest & ~has_one));
  }
  return state_hash(&degrees, 1) >> (64 - LOT_BITS);
}

// Lots differ widely in size, so the workers pool samples, and each gets a run of lots that holds
// its share. Returns whether to go on.
static bool choose_owners(Worker *worker) {
  enum { STATES_FOR_A_SAMPLE = 61 };
  const Frontier *frontier = worker->frontier;
  const Bystanders bystanders = find_bystanders(frontier);
  const uint64_t *records = frontier->now.records.data;
  int workers = worker->crew->size;
  uint64_t total = 0, before = 0;
  memset(worker->sizes, 0, LOTS * sizeof *worker->sizes);
  for (size_t i = 0; i < frontier->now.count; i += STATES_FOR_A_SAMPLE)
    worker->sizes[lot_of(&bystanders, records + i * record_words(frontier->shape),
                         frontier->shape.key_words)]++;
  for (int i = 0; i < workers; i++)
    worker->out[i] = (Parcel){worker->sizes, LOTS};
  if (!worker->crew->exchange(worker->crew, worker->out, worker->in, NULL))
    return false;
  for (int i = 0; i < workers * LOTS; i++)
    total += worker->in[i / LOTS].words[i % LOTS];
  for (int lot = 0; lot < LOTS; lot++) {
    uint64_t size = 0;
    for (int i = 0; i < workers; i++)
      size += worker->in[i].words[lot];
    worker->owners[lot] = (int)((before + size / 2) * (uint64_t)workers / (total + 1));
    before += size;
  }
  return true;
}

ALWAYS_INLINE void fill_outboxes(Worker *worker, RecordShape shape, size_t first, size_t end) {
  const Bystanders bystanders = find_bystanders(worker->frontier);
  const int *owners = worker->owners;
  Budget *budget = worker->frontier->job->budget;
  Outbox *outboxes = worker->outboxes;
  size_t words = record_words(shape);
  const uint64_t *records = worker->frontier->now.records.data;
  for (const uint64_t *record = records + first * words; record < records + end * words;
       record += words) {
    Outbox *box = &outboxes[owners[lot_of(&bystanders, record, shape.key_words)]];
    size_t count = box->count, bytes = (count + words) * sizeof *record;
    if (bytes > box->words.bytes && !budget_grow(budget, &box->words, bytes))
      return;
    memcpy((uint64_t *)box->words.data + count, record, words * sizeof *record);
    box->count = count + words;
  }
}

// The commonest shapes get a version without loops.
static void fill_outboxes_by_shape(Worker *worker, size_t first, size_t end) {
  RecordShape shape = worker->frontier->shape;
  size_t words = record_words(shape);
  if (shape.key_words == 1 && words == 2)
    fill_outboxes(worker, (RecordShape){1, 1, false}, first, end);
  else if (shape.key_words == 1 && words == 3)
    fill_outboxes(worker, (RecordShape){1, 2, false}, first, end);
  else if (shape.key_words == 2 && words == 3)
    fill_outboxes(worker, (RecordShape){2, 1, false}, first, end);
  else if (shape.key_words == 2 && words == 4)
    fill_outboxes(worker, (RecordShape){2, 2, false}, first, end);
  else
    fill_outboxes(worker, shape, first, end);
}

// Empties the outboxes, and makes `flag` true if it is for any worker. Returns whether to go on.
static bool exchange(Worker *worker, bool *flag) {
  for (int i = 0; i < worker->crew->size; i++) {
    worker->out[i] = (Parcel){worker->outboxes[i].words.data, worker->outboxes[i].count};
    worker->outboxes[i].count = 0;
  }
  return worker->crew->exchange(worker->crew, worker->out, worker->in, flag);
}

// Gives each state to its owner for the cell of this rank. Returns whether to go on.
static bool deal(Worker *worker) {
  Frontier *frontier = worker->frontier;
  size_t first = 0, count = frontier->now.count;
  if (!choose_owners(worker))
    return false;
  frontier->next.count = 0;
  for (bool has_more = true; has_more;) {
    size_t end =
        count - first < STATES_BETWEEN_EXCHANGES ? count : first + STATES_BETWEEN_EXCHANGES;
    fill_outboxes_by_shape(worker, first, end);
    first = end;
    has_more = first < count;
    if (!exchange(worker, &has_more))
      return false;
    for (int i = 0; i < worker->crew->size; i++)
      layer_append(&frontier->next, frontier->shape, worker->in[i].words, worker->in[i].count);
  }
  layer_swap(&frontier->now, &frontier->next);
  return true;
}

// Every worker begins with the whole layer.
static void keep_a_part(Frontier *frontier, const Crew *crew) {
  size_t words = record_words(frontier->shape), kept = 0;
  uint64_t *records = frontier->now.records.data;
  for (size_t i = (size_t)crew->rank; i < frontier->now.count; i += (size_t)crew->size)
    state_copy(records + kept++ * words, records + i * words, words);
  frontier->now.count = kept;
}

static bool save(const Frontier *frontier, Crew *crew) {
  const Tallies *census = frontier->job->census;
  uint64_t sizes[] = {(uint64_t)frontier->rank, frontier->shape.count_words, census->width};
  Parcel parts[] = {[SAVED_SIZES] = {sizes, 3},
                    [SAVED_RECORDS] = {frontier->now.records.data,
                                       frontier->now.count * record_words(frontier->shape)},
                    [SAVED_CENSUS] = {census->limbs.data, census->count * census->width}};
  return crew->save(crew, parts, SAVED_PARTS);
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
  frontier->now.count = 0;
  layer_append(&frontier->now, frontier->shape, parts[SAVED_RECORDS].words,
               parts[SAVED_RECORDS].count);
  mpz_t view;
  for (size_t row = 0; sizes[2] && row < parts[SAVED_CENSUS].count / sizes[2]; row++)
    tallies_add(
        frontier->job->census, row,
        mpz_roinit_n(view, parts[SAVED_CENSUS].words + row * sizes[2], (mp_size_t)sizes[2]));
}

// All the workers decide alike whether to give up, and how wide the counts are.
static bool take_layer(Worker *worker) {
  Frontier *frontier = worker->frontier;
  bool gives_up = !frontier_is_within_means(frontier, worker->crew->size) || frontier->job->is_over;
  bool widens = layer_may_overflow(&frontier->now, frontier->shape);
  if (!exchange(worker, &gives_up) || gives_up || !exchange(worker, &widens) ||
      (worker->crew->size > 1 && !deal(worker)))
    return false;
  choices_list(&frontier->choices, frontier->rank);
  // A worker that has failed goes on to the next exchange, where the others learn of it.
  if (!widens || layer_widen(&frontier->now, &frontier->shape))
    frontier_take_layer(frontier);
  return !worker->crew->is_save_due(worker->crew) || save(frontier, worker->crew);
}

// A count in the row past every number of moves says that the crew gave up.
static void work(void *context, Crew *crew, Tallies *rows) {
  Frontier *frontier = context;
  RouteJob *job = frontier->job;
  Tallies *census = job->census;
  uint64_t most_work = job->most_work;
  Worker worker = {frontier,
                   crew,
                   POOL_ARRAY(&frontier->pool, Outbox, crew->size),
                   POOL_ARRAY(&frontier->pool, Parcel, crew->size),
                   POOL_ARRAY(&frontier->pool, Parcel, crew->size),
                   POOL_ARRAY(&frontier->pool, uint64_t, LOTS),
                   POOL_ARRAY(&frontier->pool, int, LOTS)};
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
    keep_a_part(frontier, crew);
  while (frontier->rank < frontier->demands->graph->cell_count && take_layer(&worker))
    ;
  if (frontier->rank < frontier->demands->graph->cell_count)
    tallies_add_one(rows, (size_t)frontier->demands->moves.high + 1);
  for (int i = 0; i < crew->size; i++)
    budget_release(job->budget, &worker.outboxes[i].words);
  job->census = census;
  job->most_work = most_work;
}

void frontier_spread(Frontier *frontier) {
  RouteJob *job = frontier->job;
  job->spread(job, work, frontier);
  job->is_over |=
      job->budget->stop_reason || job->census->count > (size_t)frontier->demands->moves.high + 1;
}
