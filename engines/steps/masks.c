#include "engines/steps/masks.h"

#include <string.h>

#include "engines/steps/closures.h"

enum {
  MOST_ARCS = 1 << 15,
  MOST_STEPS = 512,
  NODES_BETWEEN_POLLS = 1 << 12,
  NODES_FOR_A_STEP = 2, // of the job's work

  // A depth at which floods do not pay is only sampled, at this part of its work or less.
  WORK_FOR_A_SAMPLE = 32,
  LOOKS_ON_TRUST = 16,
  LOOKS_REMEMBERED = 1024,
  CUTS_FOR_A_TRIAL = 16,
  SEARCH_FOR_A_LOOK = 32,

  WIDEST_KEY = 16, // in words of arcs
  FIRST_CACHE_BITS = 10,
  MOST_CACHE_BYTES = 32 << 20,
};

// With these, no sum between two polls can overflow.
static const uint64_t LARGEST_REMEMBERED = (uint64_t)1 << 44, LARGEST_SUM = (uint64_t)1 << 62;

static const uint64_t NO_ANSWERS = 0;

// The route after some number of steps.
typedef struct {
  int bit, cell;
  bool is_wanted; // as the length of an answer
  uint64_t ended; // answers of this length that the census has yet to get

  int wait;             // nodes until the next flood
  uint32_t looks, cuts; // floods, and those that settled their node
  uint64_t cost, gain;  // in nodes: of the floods, and what they are worth
} Level;

struct Masks {
  RouteJob *job;
  Pool *pool;
  const Distance *to_end;
  Closures closures;
  bool counts;   // every route that it finds is an answer, and the census takes it
  bool has_late; // spacings
  bool has_ends; // not every cell may be the last

  uint64_t weight;
  int fewest, most; // steps
  Level *levels;
  uint64_t *open, *ends; // by bit; the second has the arcs into a cell that may be the last
  uint64_t *undo;        // by step: what it has closed
  int undo_width;
  uint64_t nodes, polled, found;
  uint64_t era; // `found` and `most` can be compared only within one

  uint64_t *key; // the arcs within reach, the next steps, and the rest
  int *queue;
  uint64_t *seen, floods; // by cell

  // An entry is a key and then a count, or the steps after which no answer came. It may be NULL.
  uint64_t *cache;
  int cache_bits;
  uint64_t stores;
};

static bool is_a_trail(const Demands *demands) {
  int most_repeats = demands->steps.high + 1 - demands->closed - demands->must_visit_count;
  return demands->distinct_edges &&
         range_spans(demands->repeats, 0,
                     most_repeats < demands->steps.high ? most_repeats : demands->steps.high);
}

static int count_edges(const RouteGraph *graph) {
  int edges = 0;
  for (int arc = 0; arc < graph->arc_count; arc++)
    edges += graph_edge(graph, arc) == arc;
  return edges;
}

// Where little keeps a route from itself, one answer is soonest found by trying the likeliest step.
static bool suits(const RouteJob *job) {
  const Demands *demands = job->trace->demands;
  const RouteGraph *graph = demands->graph;
  bool fits = job->uses_masks && !graph_rides(graph) && graph->arc_count <= MOST_ARCS &&
              demands->steps.high <= MOST_STEPS && !demands->cost_count && !demands->region_count &&
              !demands->stops.count && (demands_a_path(demands) || is_a_trail(demands)) &&
              !demands_a_tour(demands) && (!graph->crossers.starts || !demands->crossings.high) &&
              (!demands->must_use ||
               (demands->distinct_edges && demands->must_use_count == count_edges(graph))) &&
              (!job->wants_one || !demands_are_local(demands) ||
               (!demands_a_path(demands) && demands->steps.low < demands->steps.high));
  for (int cell = 0; fits && cell < graph->cell_count; cell++)
    fits = graph_degree(graph, cell) <= 64;
  return fits;
}

static size_t key_words(const Masks *masks) { return (size_t)masks->closures.words + 2; }

// The old one stays in the pool, and is a quarter of the size.
static void grow_cache(Masks *masks, int bits) {
  size_t bytes = (key_words(masks) + 1) * sizeof(uint64_t) << bits;
  if (bytes > MOST_CACHE_BYTES || !budget_affords(masks->job->budget, 2 * bytes))
    return;
  masks->cache = pool_alloc(masks->pool, bytes);
  masks->cache_bits = bits;
}

Masks *masks_new(Pool *pool, RouteJob *job, const Distance *to_end) {
  const Demands *demands = job->trace->demands;
  Masks *masks = suits(job) ? POOL_ARRAY(pool, Masks, 1) : NULL;
  if (!masks)
    return NULL;
  *masks =
      (Masks){.job = job, .pool = pool, .to_end = to_end, .closures = closures_new(pool, demands)};
  masks->undo_width = masks->closures.closed.width;
  for (int i = 0; pool_is_whole(pool) && i < demands->spacing_count; i++) {
    masks->has_late |= demands->spacings[i].lag > 2;
    masks->undo_width += masks->closures.late[i].width;
  }
  masks->counts = job->census && range_has(demands->crossings, 0) &&
                  range_has(demands->repeats, 0) &&
                  !(demands->closed && (masks->has_late || !demands_a_path(demands)));
  masks->levels = POOL_ARRAY(pool, Level, demands->steps.high + 3);
  masks->open = POOL_ARRAY(pool, uint64_t, masks->closures.words + 1);
  masks->ends = POOL_ARRAY(pool, uint64_t, masks->closures.words);
  masks->undo = POOL_ARRAY(pool, uint64_t, (demands->steps.high + 1) * masks->undo_width);
  masks->key = POOL_ARRAY(pool, uint64_t, key_words(masks));
  masks->queue = POOL_ARRAY(pool, int, demands->graph->cell_count + 1);
  masks->seen = POOL_ARRAY(pool, uint64_t, demands->graph->cell_count);
  if (!masks->has_late && masks->closures.words <= WIDEST_KEY &&
      !(masks->counts && job->needs_moves))
    grow_cache(masks, FIRST_CACHE_BITS);
  return pool_is_whole(pool) ? masks : NULL;
}

bool masks_can_finish(const Masks *masks) {
  const Trace *trace = masks->job->trace;
  return !trace->filter && !trace_end(trace)->missing &&
         trace->steps >= closures_first_step(trace->demands) &&
         trace->steps + 1 >= trace->demands->track.count &&
         (!trace->deadlines || trace->deadlines[trace->steps] == FAR);
}

// They narrow as better answers are found. With a `most` of 0 the search unwinds.
static void read_demands(Masks *masks) {
  const Demands *demands = masks->job->trace->demands;
  Range moves = demands->moves, steps = demands->steps;
  int most = masks->job->is_over ? 0 : moves.high < steps.high ? moves.high : steps.high;
  masks->era += most != masks->most;
  for (int length = 0; length <= (most > masks->most ? most : masks->most); length++)
    masks->levels[length].is_wanted = length <= most && length >= demands->must_use_count &&
                                      range_has(moves, length) && range_has(steps, length);
  masks->most = most;
  for (masks->fewest = 0; masks->fewest <= most && !masks->levels[masks->fewest].is_wanted;)
    masks->fewest++;
}

static void poll(Masks *masks) {
  RouteJob *job = masks->job;
  for (int length = 0; masks->counts && length <= job->trace->demands->steps.high; length++)
    if (masks->levels[length].ended) {
      job_count(job, length, &masks->levels[length].ended, 1, masks->weight);
      masks->levels[length].ended = 0;
    }
  if (masks->found > LARGEST_SUM) {
    masks->found = 0;
    masks->era++;
  }
  job_spend(job, (masks->nodes - masks->polled) / NODES_FOR_A_STEP);
  masks->polled = masks->nodes;
  read_demands(masks);
}

// The levels have all their steps but the last, which is each of some bits of a word.
static void offer_routes(Masks *masks, int length, int word, uint64_t bits) {
  Trace *trace = masks->job->trace;
  int first = trace->steps;
  for (; bits && !masks->job->is_over; bits &= bits - 1) {
    masks->levels[length].bit = 64 * word + __builtin_ctzll(bits);
    while (trace->steps < length &&
           trace_step(trace, masks->closures.arcs[masks->levels[trace->steps + 1].bit]))
      masks->nodes += NODES_FOR_A_STEP;
    if (trace->steps == length)
      job_offer(masks->job, masks->weight);
    while (trace->steps > first)
      trace_back(trace);
    masks->found++;
  }
  read_demands(masks);
}

ALWAYS_INLINE void take_routes(Masks *masks, int length, int word, uint64_t bits) {
  bits &= masks->ends[word];
  if (masks->counts) {
    masks->levels[length].ended += (uint64_t)__builtin_popcountll(bits);
    masks->found += (uint64_t)__builtin_popcountll(bits);
  } else if (bits) {
    offer_routes(masks, length, word, bits);
  }
}

static void descend(Masks *masks, int steps, uint64_t next);

// `next` has the steps on from a route of so many, each of which has been taken as an answer.
ALWAYS_INLINE void branch(Masks *masks, int steps, int word, uint64_t next) {
  Level *level = &masks->levels[steps + 1];
  for (; next; next &= next - 1) {
    level->bit = 64 * word + __builtin_ctzll(next);
    const Stride *stride = &masks->closures.strides[level->bit];
    uint64_t onward = masks->open[stride->word] & stride->onward;
    if (level[1].is_wanted)
      take_routes(masks, steps + 2, stride->word, onward);
    if (onward && steps + 2 < masks->most)
      descend(masks, steps + 1, onward);
  }
}

// Leaves the arcs within reach in the key. Returns the most steps that they allow, which is 0 if
// none leads to an end.
static int flood(Masks *masks, int word, uint64_t next) {
  const Closures *closures = &masks->closures;
  const Demands *demands = masks->job->trace->demands;
  memset(masks->key, 0, sizeof *masks->key * (size_t)closures->words);
  masks->floods++;
  int cells = 0, arcs = 0;
  uint64_t ends = 0;
  for (int done = 0;; done++) {
    ends |= next & masks->ends[word];
    for (; next; next &= next - 1) {
      int head = closures->strides[64 * word + __builtin_ctzll(next)].head;
      masks->queue[cells] = head;
      cells += masks->seen[head] != masks->floods;
      masks->seen[head] = masks->floods;
      arcs++;
    }
    if (done == cells)
      break;
    Patch exits = closures->exits[masks->queue[done]];
    word = (int)exits.word;
    masks->key[word] |= next = masks->open[word] & exits.bits;
  }
  masks->nodes += 2 + (uint64_t)(2 * cells + arcs / 2) / 2;
  if (!ends || demands_a_path(demands))
    return ends ? cells : 0;
  arcs = 0;
  for (int i = 0; i < closures->words; i++)
    arcs += __builtin_popcountll(masks->key[i]);
  return demands->graph->is_two_way && !demands->rivals.starts ? (arcs + 1) / 2 + 1 : arcs + 1;
}

// Whether the steps so far matter only in that more are better, or for a count not at all.
static bool is_loose(const Masks *masks, int steps, int reach) {
  const Demands *demands = masks->job->trace->demands;
  return steps + reach <= masks->most && !demands->moves.allowed && !demands->steps.allowed &&
         (!masks->counts || steps + 2 >= masks->fewest);
}

static uint64_t *entry_of(const Masks *masks, const uint64_t *key) {
  size_t words = key_words(masks);
  return masks->cache + (state_hash(key, words) >> (64 - masks->cache_bits)) * (words + 1);
}

// NULL unless the cache settles the node; else how many answers lie below it.
static const uint64_t *recall(Masks *masks, int steps) {
  size_t words = key_words(masks);
  const uint64_t *entry = masks->cache ? entry_of(masks, masks->key) : NULL;
  masks->nodes += masks->cache_bits > FIRST_CACHE_BITS + 4 ? 10 : 2;
  if (!entry || !state_equal(entry, masks->key, words))
    return NULL;
  return masks->counts ? &entry[words] : entry[words] >= (uint64_t)steps ? &NO_ANSWERS : NULL;
}

static void branch_and_remember(Masks *masks, int steps, int word, uint64_t next) {
  size_t words = key_words(masks);
  uint64_t key[WIDEST_KEY + 2], era = masks->era, before = masks->found;
  bool had_cache = masks->cache;
  state_copy(key, masks->key, had_cache ? words : 0);
  branch(masks, steps, word, next);
  uint64_t found = masks->found - before;
  if (!had_cache || era != masks->era || found > (masks->counts ? LARGEST_REMEMBERED : 0))
    return;
  if (++masks->stores == (uint64_t)1 << masks->cache_bits)
    grow_cache(masks, masks->cache_bits + 2);
  if (!masks->cache)
    return;
  uint64_t *entry = entry_of(masks, key);
  state_copy(entry, key, words);
  entry[words] = masks->counts ? found : (uint64_t)steps;
}

// NULL unless a flood settles the node; else how many answers lie below it.
static const uint64_t *look(Masks *masks, int steps, int word, uint64_t next) {
  const Trace *trace = masks->job->trace;
  int reach = flood(masks, word, next), home = trace->demands->closed ? trace->marks[0].cell : 0;
  masks->key[masks->closures.words] = next;
  masks->key[masks->closures.words + 1] = (uint64_t)masks->levels[steps].cell << 40 |
                                          (uint64_t)home << 16 |
                                          (uint64_t)(is_loose(masks, steps, reach) ? 0 : steps);
  return reach < 2 || steps + reach < masks->fewest ? &NO_ANSWERS : recall(masks, steps);
}

static void plan_next_look(Level *level) {
  if (++level->looks == LOOKS_REMEMBERED) {
    level->looks /= 2;
    level->cost /= 2;
    level->gain /= 2;
  }
  level->wait = level->looks < LOOKS_ON_TRUST || level->gain >= level->cost
                    ? 0
                    : (int)(level->cost / level->looks) * WORK_FOR_A_SAMPLE;
}

// Some nodes that are settled are searched all the same, to learn what a cut is worth. A look at a
// large search is worth a little in any case, since the cache knows only what it has been shown.
static void look_and_branch(Masks *masks, int steps, int word, uint64_t next) {
  Level *level = &masks->levels[steps];
  if (masks->nodes - masks->polled >= NODES_BETWEEN_POLLS)
    poll(masks);
  uint64_t before = masks->nodes;
  const uint64_t *known = look(masks, steps, word, next);
  level->cost += masks->nodes - before;
  before = masks->nodes;
  if (!known) {
    branch_and_remember(masks, steps, word, next);
    level->gain += (masks->nodes - before) / SEARCH_FOR_A_LOOK;
  } else if (++level->cuts % CUTS_FOR_A_TRIAL == 0) {
    branch(masks, steps, word, next);
    level->gain += (masks->nodes - before) * (CUTS_FOR_A_TRIAL - 1);
  } else {
    masks->levels[steps + 2].ended += *known;
    masks->found += *known;
  }
  plan_next_look(level);
}

ALWAYS_INLINE void close_arcs(uint64_t *open, const Patch *patches, int width, uint64_t *undo) {
  for (int i = 0; i < width; i++) {
    undo[i] = open[patches[i].word] & patches[i].bits;
    open[patches[i].word] ^= undo[i];
  }
}

ALWAYS_INLINE void open_arcs(uint64_t *open, const Patch *patches, int width,
                             const uint64_t *undo) {
  for (int i = 0; i < width; i++)
    open[patches[i].word] |= undo[i];
}

static void switch_late_arcs(Masks *masks, int steps, uint64_t *undo, bool closes) {
  const Demands *demands = masks->job->trace->demands;
  for (int i = 0; i < demands->spacing_count; undo += masks->closures.late[i++].width) {
    Patches late = masks->closures.late[i];
    if (!late.width)
      continue;
    const Patch *patches =
        late.items +
        (size_t)masks->levels[steps + 2 - demands->spacings[i].lag].cell * (size_t)late.width;
    if (closes)
      close_arcs(masks->open, patches, late.width, undo);
    else
      open_arcs(masks->open, patches, late.width, undo);
  }
}

static bool may_end(const Masks *masks, int steps) {
  if (steps + distance_least(masks->to_end[masks->levels[steps].cell]) > masks->most)
    return false;
  uint64_t ends = masks->closures.words > WIDEST_KEY;
  for (int i = 0; !ends && i < masks->closures.words; i++)
    ends = masks->open[i] & masks->ends[i];
  return ends;
}

static void descend(Masks *masks, int steps, uint64_t next) {
  Level *level = &masks->levels[steps];
  const Stride *stride = &masks->closures.strides[level->bit];
  int width = masks->closures.closed.width;
  const Patch *patches = masks->closures.closed.items + (size_t)level->bit * (size_t)width;
  uint64_t *undo = masks->undo + (size_t)steps * (size_t)masks->undo_width;
  level->cell = stride->head;
  masks->nodes += 2;
  close_arcs(masks->open, patches, width, undo);
  if (masks->has_late)
    switch_late_arcs(masks, steps, undo + width, true);
  if (!masks->has_ends || may_end(masks, steps)) {
    if (level->wait-- > 0)
      branch(masks, steps, stride->word, next);
    else
      look_and_branch(masks, steps, stride->word, next);
  }
  if (masks->has_late)
    switch_late_arcs(masks, steps, undo + width, false);
  open_arcs(masks->open, patches, width, undo);
}

static void find_ends(Masks *masks) {
  const Trace *trace = masks->job->trace;
  const Demands *demands = trace->demands;
  memset(masks->ends, 0, sizeof *masks->ends * (size_t)masks->closures.words);
  masks->has_ends = false;
  for (int arc = 0; arc < trace->graph->arc_count; arc++) {
    int head = trace->graph->arcs[arc].head,
        bit = closures_bit(&masks->closures, trace->graph, arc);
    bool is_end = demands->may_end[head] && (!demands->closed || head == trace->marks[0].cell);
    masks->ends[bit / 64] |= (uint64_t)is_end << bit % 64;
    masks->has_ends |= !is_end;
  }
}

// The trace says which steps may come next.
void masks_finish(Masks *masks, uint64_t weight) {
  Trace *trace = masks->job->trace;
  int steps = trace->steps, cell = trace_end(trace)->cell,
      word = (int)masks->closures.exits[cell].word;
  uint64_t next = 0;
  for (int arc = trace->graph->firsts[cell]; arc < trace->graph->firsts[cell + 1]; arc++)
    if (trace_step(trace, arc)) {
      next |= (uint64_t)1 << closures_bit(&masks->closures, trace->graph, arc) % 64;
      trace_back(trace);
    }
  for (int step = 0; step <= steps; step++)
    masks->levels[step].cell = trace->marks[step].cell;
  masks->weight = weight;
  masks->nodes += (uint64_t)trace->graph->arc_count;
  find_ends(masks);
  closures_after(&masks->closures, trace, masks->open);
  read_demands(masks);
  if (masks->levels[steps + 1].is_wanted)
    take_routes(masks, steps + 1, word, next);
  branch(masks, steps, word, next);
  poll(masks);
}
