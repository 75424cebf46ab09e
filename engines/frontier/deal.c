#include "engines/frontier/deal.h"

#include <stdlib.h>
#include <string.h>

enum { LOT_BITS = 12, LOTS = 1 << LOT_BITS, STATES_FOR_A_SAMPLE = 61 };

// A deal serves for several cells only if no lot is more than this fraction of a worker's share.
enum { LOTS_IN_A_SHARE = 6 };

Dealer dealer_new(Frontier *frontier, int workers) {
  Pool *pool = &frontier->pool;
  return (Dealer){.frontier = frontier,
                  .sizes = POOL_ARRAY(pool, uint64_t, LOTS),
                  .queue = POOL_ARRAY(pool, uint64_t, LOTS),
                  .owners = POOL_ARRAY(pool, int, LOTS),
                  .loads = POOL_ARRAY(pool, uint64_t, workers),
                  .ends = POOL_ARRAY(pool, uint64_t *, workers)};
}

// The mates that the cells of a span leave alone, as masks over a key.
typedef struct {
  uint64_t lowest[MOST_KEY_WORDS], others[MOST_KEY_WORDS]; // of each one's bits
  int top;                                                 // a mate's highest bit
} Bystanders;

static uint64_t slots_touched(const Frontier *frontier, int rank) {
  const RouteGraph *graph = frontier->demands->graph;
  const CellOrder *order = &frontier->choices.order;
  int cell = order->cells[rank];
  uint64_t touched = order->slots[cell] < 0 ? 0 : (uint64_t)1 << order->slots[cell];
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++)
    if (order->ranks[graph->arcs[arc].head] > rank)
      touched |= (uint64_t)1 << order->slots[graph->arcs[arc].head];
  return touched;
}

static Bystanders find_bystanders(const Dealer *dealer) {
  const Frontier *frontier = dealer->frontier;
  uint64_t touched = 0;
  for (int i = 0; i < dealer->span && frontier->rank + i < frontier->demands->graph->cell_count;
       i++)
    touched |= slots_touched(frontier, frontier->rank + i);
  Bystanders bystanders = {0};
  for (int slot = 0; slot < frontier->choices.order.width; slot++) {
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

static int largest_first(const void *a, const void *b) {
  uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
  return (first < second) - (first > second);
}

// Lots differ widely in size, so the workers pool samples. Returns whether to go on.
static bool queue_lots(Dealer *dealer, uint64_t *total) {
  const Frontier *frontier = dealer->frontier;
  const Bystanders bystanders = find_bystanders(dealer);
  const uint64_t *records = frontier->now.records.data;
  Exchange *exchange = &dealer->exchange;
  memset(dealer->sizes, 0, LOTS * sizeof *dealer->sizes);
  for (size_t i = 0; i < frontier->now.count; i += STATES_FOR_A_SAMPLE)
    dealer->sizes[lot_of(&bystanders, records + i * record_words(frontier->shape),
                         frontier->shape.key_words)]++;
  for (int i = 0; i < exchange->team->size; i++)
    exchange->out[i] = (Slice){dealer->sizes, LOTS};
  if (!exchange->team->all_to_all(exchange->team, exchange->out, exchange->in, NULL))
    return false;
  *total = 0;
  for (uint64_t lot = 0; lot < LOTS; lot++) {
    uint64_t size = 0;
    for (int i = 0; i < exchange->team->size; i++)
      size += exchange->in[i].words[lot];
    dealer->queue[lot] = size << LOT_BITS | lot;
    *total += size;
  }
  qsort(dealer->queue, LOTS, sizeof *dealer->queue, largest_first);
  return true;
}

// Each lot goes to whoever has least so far. Those that no sample met go round in turn.
static void choose_owners(Dealer *dealer) {
  int workers = dealer->exchange.team->size;
  memset(dealer->loads, 0, (size_t)workers * sizeof *dealer->loads);
  for (int i = 0; i < LOTS; i++) {
    uint64_t size = dealer->queue[i] >> LOT_BITS;
    int owner = i % workers;
    for (int other = 0; size && other < workers; other++)
      owner = dealer->loads[other] < dealer->loads[owner] ? other : owner;
    dealer->owners[dealer->queue[i] % LOTS] = owner;
    dealer->loads[owner] += size;
  }
}

// Tries a longer span than last time, and then shorter ones. Returns whether to go on.
static bool plan_deal(Dealer *dealer) {
  uint64_t total, parts = LOTS_IN_A_SHARE * (uint64_t)dealer->exchange.team->size;
  for (dealer->span++; queue_lots(dealer, &total); dealer->span--)
    if (dealer->span == 1 || (dealer->queue[0] >> LOT_BITS) * parts <= total) {
      dealer->until = dealer->frontier->rank + dealer->span;
      choose_owners(dealer);
      return true;
    }
  return false;
}

ALWAYS_INLINE void sort_out(Dealer *dealer, RecordShape shape, size_t first, size_t end) {
  const Bystanders bystanders = find_bystanders(dealer);
  const int *owners = dealer->owners;
  uint64_t **ends = dealer->ends;
  size_t words = record_words(shape);
  const uint64_t *records = dealer->frontier->now.records.data;
  for (const uint64_t *record = records + first * words; record < records + end * words;
       record += words) {
    uint64_t **place = &ends[owners[lot_of(&bystanders, record, shape.key_words)]], *to = *place;
    *place = to + words;
    for (size_t i = 0; i < words; i++)
      to[i] = record[i];
  }
}

// The commonest shapes get a version without loops.
static void sort_out_by_shape(Dealer *dealer, size_t first, size_t end) {
  RecordShape shape = dealer->frontier->shape;
  size_t words = record_words(shape);
  if (shape.key_words == 1 && words == 2)
    sort_out(dealer, (RecordShape){1, 1, false}, first, end);
  else if (shape.key_words == 1 && words == 3)
    sort_out(dealer, (RecordShape){1, 2, false}, first, end);
  else if (shape.key_words == 2 && words == 3)
    sort_out(dealer, (RecordShape){2, 1, false}, first, end);
  else if (shape.key_words == 2 && words == 4)
    sort_out(dealer, (RecordShape){2, 2, false}, first, end);
  else
    sort_out(dealer, shape, first, end);
}

// Puts some records in their owners' outboxes, but moves this worker's own down to follow the
// `kept` words. Returns how many words are kept then.
static size_t fill_bags(Dealer *dealer, size_t first, size_t end, size_t kept) {
  Exchange *exchange = &dealer->exchange;
  uint64_t *records = dealer->frontier->now.records.data;
  int rank = exchange->team->rank;
  if (!exchange_reserve(exchange, (end - first) * record_words(dealer->frontier->shape)) ||
      first == end)
    return kept;
  for (int i = 0; i < exchange->team->size; i++)
    dealer->ends[i] = i == rank ? records + kept : exchange->outboxes[i].words.data;
  sort_out_by_shape(dealer, first, end);
  for (int i = 0; i < exchange->team->size; i++)
    exchange->outboxes[i].count =
        i == rank ? 0 : (size_t)(dealer->ends[i] - (uint64_t *)exchange->outboxes[i].words.data);
  return (size_t)(dealer->ends[rank] - records);
}

// What comes in takes the place of what has gone out, up to word `end` of the layer. The rest waits
// in the next layer.
static size_t take_in(Frontier *frontier, Slice slice, size_t kept, size_t end) {
  size_t fitting = slice.count < end - kept ? slice.count : end - kept;
  if (fitting)
    memcpy((uint64_t *)frontier->now.records.data + kept, slice.words, fitting * sizeof(uint64_t));
  if (fitting < slice.count)
    layer_append(&frontier->next, frontier->shape, slice.words + fitting, slice.count - fitting);
  return kept + fitting;
}

// Every outbox must have room for all that is sent in a round, so a large team sends less at a
// time.
void dealer_deal(Dealer *dealer) {
  enum { FEWEST_IN_A_ROUND = 1024 };
  Frontier *frontier = dealer->frontier;
  Exchange *exchange = &dealer->exchange;
  if (frontier->rank < dealer->until)
    return;
  size_t first = 0, kept = 0, count = frontier->now.count, words = record_words(frontier->shape);
  size_t round = FEWEST_IN_A_ROUND + WORDS_IN_A_ROUND / words / (size_t)exchange->team->size;
  frontier->next.count = 0;
  for (bool has_more = plan_deal(dealer); has_more;) {
    size_t end = count - first < round ? count : first + round;
    kept = fill_bags(dealer, first, end, kept);
    first = end;
    has_more = exchange_deliver(exchange, first < count);
    for (int i = 0; i < exchange->team->size; i++)
      kept = take_in(frontier, exchange->in[i], kept, first * words);
  }
  frontier->now.count = kept / words;
  layer_append(&frontier->now, frontier->shape, frontier->next.records.data,
               frontier->next.count * words);
}
