// Frontier counting by several workers, after Jensen's parallel transfer matrices.
//
// A cell changes how many edges its neighbours have, and no other cell's. So states that differ in
// that, among the other cells of the frontier, have no successor in common. Before each layer the
// states are put in lots by those numbers, the lots are dealt out, and each worker then takes its
// own as if it were alone.
#include <string.h>

#include "runtime/routes/frontier_step.h"
#include "runtime/split/post.h"

enum { LOT_BITS = 12, LOTS = 1 << LOT_BITS };

// The first parcel of a checkpoint. The records and the census follow it.
enum { SAVED_RANK, SAVED_COUNT_WORDS, SAVED_SIZES };

typedef struct {
  Frontier *frontier;
  Post post;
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
  const CellOrder *order = &frontier->choices.order;
  int cell = order->cells[frontier->rank];
  uint64_t touched = order->slots[cell] < 0 ? 0 : (uint64_t)1 << order->slots[cell];
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++)
    if (order->ranks[graph->arcs[arc].head] > frontier->rank)
      touched |= (uint64_t)1 << order->slots[graph->arcs[arc].head];
  Bystanders bystanders = {0};
  for (int slot = 0; slot < order->width; slot++) {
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
  Post *post = &worker->post;
  int workers = post->crew->size;
  uint64_t total = 0, before = 0;
  memset(worker->sizes, 0, LOTS * sizeof *worker->sizes);
  for (size_t i = 0; i < frontier->now.count; i += STATES_FOR_A_SAMPLE)
    worker->sizes[lot_of(&bystanders, records + i * record_words(frontier->shape),
                         frontier->shape.key_words)]++;
  for (int i = 0; i < workers; i++)
    post->out[i] = (Parcel){worker->sizes, LOTS};
  if (!post->crew->exchange(post->crew, post->out, post->in, NULL))
    return false;
  for (int i = 0; i < workers * LOTS; i++)
    total += post->in[i / LOTS].words[i % LOTS];
  for (int lot = 0; lot < LOTS; lot++) {
    uint64_t size = 0;
    for (int i = 0; i < workers; i++)
      size += post->in[i].words[lot];
    worker->owners[lot] = (int)((before + size / 2) * (uint64_t)workers / (total + 1));
    before += size;
  }
  return true;
}

ALWAYS_INLINE void fill_bags(Worker *worker, RecordShape shape, size_t first, size_t end) {
  const Bystanders bystanders = find_bystanders(worker->frontier);
  const int *owners = worker->owners;
  Post post = worker->post; // a copy, which no store can be taken to change
  size_t words = record_words(shape);
  const uint64_t *records = worker->frontier->now.records.data;
  for (const uint64_t *record = records + first * words; record < records + end * words;
       record += words) {
    size_t owner = (size_t)owners[lot_of(&bystanders, record, shape.key_words)];
    memcpy(post_take_room(&post, owner, words), record, words * sizeof *record);
  }
}

// The commonest shapes get a version without loops.
static void fill_bags_by_shape(Worker *worker, size_t first, size_t end) {
  RecordShape shape = worker->frontier->shape;
  size_t words = record_words(shape);
  if (shape.key_words == 1 && words == 2)
    fill_bags(worker, (RecordShape){1, 1, false}, first, end);
  else if (shape.key_words == 1 && words == 3)
    fill_bags(worker, (RecordShape){1, 2, false}, first, end);
  else if (shape.key_words == 2 && words == 3)
    fill_bags(worker, (RecordShape){2, 1, false}, first, end);
  else if (shape.key_words == 2 && words == 4)
    fill_bags(worker, (RecordShape){2, 2, false}, first, end);
  else
    fill_bags(worker, shape, first, end);
}

// Gives each state to its owner for the cell of this rank. Every bag must have room for all that is
// sent in a round, so a large crew sends less at a time.
static void deal(Worker *worker) {
  enum { FEWEST_IN_A_ROUND = 1024 };
  Frontier *frontier = worker->frontier;
  Post *post = &worker->post;
  size_t first = 0, count = frontier->now.count, words = record_words(frontier->shape);
  size_t round = FEWEST_IN_A_ROUND + WORDS_IN_A_ROUND / words / (size_t)post->crew->size;
  frontier->next.count = 0;
  for (bool has_more = choose_owners(worker); has_more;) {
    size_t end = count - first < round ? count : first + round;
    if (post_reserve(post, (end - first) * words))
      fill_bags_by_shape(worker, first, end);
    first = end;
    has_more = post_deliver(post, first < count);
    for (int i = 0; i < post->crew->size; i++)
      layer_append(&frontier->next, frontier->shape, post->in[i].words, post->in[i].count);
  }
  layer_swap(&frontier->now, &frontier->next);
}

// Every worker begins with the whole layer.
static void keep_a_part(Frontier *frontier, const Crew *crew) {
  size_t words = record_words(frontier->shape), kept = 0;
  uint64_t *records = frontier->now.records.data;
  for (size_t i = (size_t)crew->rank; i < frontier->now.count; i += (size_t)crew->size)
    state_copy(records + kept++ * words, records + i * words, words);
  frontier->now.count = kept;
}

static void save(const Frontier *frontier, Post *post) {
  uint64_t sizes[] = {
      [SAVED_RANK] = (uint64_t)frontier->rank, [SAVED_COUNT_WORDS] = frontier->shape.count_words};
  post_stow(post, sizes, SAVED_SIZES);
  post_stow(post, frontier->now.records.data, frontier->now.count * record_words(frontier->shape));
  tallies_stow(frontier->job->census, post);
  post_save(post);
}

static void resume(Frontier *frontier, Post *post) {
  const uint64_t *sizes = post_unstow_exactly(post, SAVED_SIZES),
                 cells = (uint64_t)frontier->demands->graph->cell_count;
  Parcel records = post_unstow(post);
  if (!sizes || sizes[SAVED_RANK] > cells || sizes[SAVED_COUNT_WORDS] < 1 ||
      sizes[SAVED_COUNT_WORDS] > cells) {
    budget_stop(post->budget, CHECKPOINT_MISFIT);
    return;
  }
  frontier->rank = (int)sizes[SAVED_RANK];
  frontier->shape.count_words = sizes[SAVED_COUNT_WORDS];
  for (int rank = 0; rank < frontier->rank; rank++)
    choices_list(&frontier->choices, rank);
  frontier->now.count = 0;
  layer_append(&frontier->now, frontier->shape, records.words, records.count);
  tallies_unstow(frontier->job->census, post);
}

// All the workers decide alike whether to give up, and how wide the counts are. One whose budget is
// spent goes on to the next exchange, where the others learn of it.
static bool take_layer(Worker *worker) {
  Frontier *frontier = worker->frontier;
  Post *post = &worker->post;
  Crew *crew = post->crew;
  if (post_deliver(post,
                   !frontier_is_within_means(frontier, crew->size) || frontier->job->is_over) ||
      post->budget->stop_reason)
    return false;
  bool widens = post_deliver(post, layer_may_overflow(&frontier->now, frontier->shape));
  if (crew->size > 1)
    deal(worker);
  choices_list(&frontier->choices, frontier->rank);
  if (!widens || layer_widen(&frontier->now, &frontier->shape))
    frontier_take_layer(frontier);
  if (crew->is_save_due(crew))
    save(frontier, post);
  return true;
}

// A count in the row past every number of moves says that the crew gave up.
static void work(void *context, Crew *crew, Tallies *rows) {
  Frontier *frontier = context;
  RouteJob *job = frontier->job;
  Tallies *census = job->census;
  uint64_t most_work = job->most_work;
  Worker worker = {.frontier = frontier,
                   .sizes = POOL_ARRAY(&frontier->pool, uint64_t, LOTS),
                   .owners = POOL_ARRAY(&frontier->pool, int, LOTS)};
  if (!pool_is_whole(&frontier->pool) || !post_open(&worker.post, crew, job->budget))
    return;
  job->census = rows;
  // A layer that one worker left half done would spoil the count, so only foresight gives up here.
  job->most_work = UINT64_MAX;
  if (crew->resumed_count)
    resume(frontier, &worker.post);
  else
    keep_a_part(frontier, crew);
  while (frontier->rank < frontier->demands->graph->cell_count && take_layer(&worker))
    ;
  if (frontier->rank < frontier->demands->graph->cell_count)
    tallies_add_one(rows, (size_t)frontier->demands->moves.high + 1);
  post_close(&worker.post);
  job->census = census;
  job->most_work = most_work;
}

void frontier_spread(Frontier *frontier) {
  RouteJob *job = frontier->job;
  job->spread(job, work, frontier);
  job->is_over |=
      job->budget->stop_reason || job->census->count > (size_t)frontier->demands->moves.high + 1;
}
