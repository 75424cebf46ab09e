#include "runtime/routes/frontier.h"

#include <string.h>

#include "runtime/routes/frontier_choices.h"
#include "runtime/routes/frontier_layer.h"

enum { WORK_FOR_A_STATE = 2, STATES_BETWEEN_POLLS = 1024, MOST_WAITING = 64 };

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
  KeyField own_mate, own_course; // of the cell in hand

  // An origin is a record's number in the layer before, and above it the choice made.
  uint64_t **origins; // by rank
  int best_rank;
  int64_t best_score;
  uint64_t best_origin;
} Frontier;

// One partial route, while a choice is made for it.
typedef struct {
  uint64_t key[MOST_KEY_WORDS];
  int stops; // made by this choice
} Partial;

bool frontier_suits(const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  int starts = 0;
  for (int cell = 0; cell < graph->cell_count; cell++)
    starts += demands->may_start[cell] && demands->may_end[cell];
  bool ends_suit = !demands->closed || (demands->is_rooted ? starts == graph->cell_count
                                                           : !demands->is_cycle && starts <= 1);
  bool steps_suit = !graph_rides(graph) ||
                    (graph->is_straight &&
                     range_spans(demands->steps, 1, graph->cell_count - 1 + demands->closed));
  return demands_a_path(demands) && range_has(demands->repeats, 0) && graph->is_two_way &&
         demands_are_local(demands) && ends_suit && steps_suit && demands->stops.count == 0 &&
         demands->track.count == 0;
}

// Gives an edge to a later cell. Returns the far end of the piece that the edge now leads to, or
// MATE_FULL if the cell has no room for it.
ALWAYS_INLINE uint64_t attach(const Frontier *frontier, size_t words, bool plain, Partial *partial,
                              const Reach *reach) {
  const KeyField *mate = &frontier->layout.mates[reach->slot];
  const KeyField *course = &frontier->layout.courses[reach->slot];
  uint64_t far = key_get(partial->key, words, mate);
  if (far == MATE_UNTOUCHED) {
    if (!plain)
      key_set(partial->key, words, course, reach->course);
    return frontier->layout.first_slot + (uint64_t)reach->slot;
  }
  key_set(partial->key, words, mate, MATE_FULL);
  if (!plain) {
    partial->stops += key_get(partial->key, words, course) != reach->entry;
    key_set(partial->key, words, course, 0);
  }
  return far;
}

// Whether nothing is left over now that the route is joined up.
static bool is_complete(const Frontier *frontier, const uint64_t *key) {
  const Choices *choices = &frontier->choices;
  size_t words = frontier->shape.key_words;
  for (int slot = 0; slot < choices->sweep.width; slot++) {
    uint64_t mate = key_get(key, words, &frontier->layout.mates[slot]);
    if (mate != MATE_FULL && (mate != MATE_UNTOUCHED || choices->must_fill[slot]))
      return false;
  }
  for (int i = 0; i < frontier->demands->region_count; i++) {
    const Region *region = &frontier->demands->regions[i];
    int gates = (int)key_get(key, words, &frontier->layout.gates[i]);
    if (!range_has(region->stays, gates ? gates / 2 : region->cells[choices->cell]))
      return false;
  }
  return choices->may_finish;
}

static void finish(Frontier *frontier, const uint64_t *key, const uint64_t *count,
                   const uint64_t *rest) {
  const Demands *demands = frontier->demands;
  if (!is_complete(frontier, key))
    return;
  bool knows_moves = frontier->sign || frontier->layout.stops.mask;
  int moves = !demands->closed + (frontier->sign ? frontier->sign * (int)(int64_t)rest[0]
                                                 : (int)key_get(key, frontier->shape.key_words,
                                                                &frontier->layout.stops));
  if (knows_moves && !range_has(demands->moves, moves))
    return;
  mpz_t view;
  job_count(frontier->job, knows_moves ? moves : demands->moves.high,
            mpz_roinit_n(view, count, (mp_size_t)frontier->shape.count_words),
            frontier->choices.weight);
  if (frontier->sign && (frontier->best_rank < 0 || (int64_t)rest[0] < frontier->best_score)) {
    frontier->best_rank = frontier->rank;
    frontier->best_score = (int64_t)rest[0];
    frontier->best_origin = rest[1];
  }
}

ALWAYS_INLINE bool add_within(Partial *partial, size_t words, const KeyField *field, int amount,
                              int most) {
  uint64_t sum = key_get(partial->key, words, field) + (uint64_t)amount;
  key_set(partial->key, words, field, sum);
  return !field->mask || sum <= (uint64_t)most;
}

// Returns false if some count has gone too high.
ALWAYS_INLINE bool update_counts(const Frontier *frontier, size_t words, Partial *partial,
                                 const Choice *choice) {
  const Demands *demands = frontier->demands;
  bool fits = add_within(partial, words, &frontier->layout.stops, partial->stops,
                         demands->moves.high - !demands->closed);
  for (int i = 0; i < demands->region_count; i++)
    fits &= add_within(partial, words, &frontier->layout.gates[i], choice->gates[i],
                       2 * demands->regions[i].stays.high) &&
            (demands->regions[i].stays.high || !choice->gates[i]);
  return fits;
}

// `ends` are the far ends of the two pieces that the cell joins. Returns whether that has joined up
// the whole route.
ALWAYS_INLINE bool join(const Frontier *frontier, size_t words, Partial *partial,
                        const uint64_t ends[2]) {
  uint64_t first_slot = frontier->layout.first_slot;
  for (int side = 0; side < 2; side++)
    if (ends[side] >= first_slot)
      key_set(partial->key, words, &frontier->layout.mates[ends[side] - first_slot], ends[!side]);
  return ends[0] < first_slot && ends[1] < first_slot;
}

typedef enum { CHOICE_FAILS, CHOICE_GOES_ON, CHOICE_JOINS_UP } Outcome;

// `own` is the cell's mate, and `course` its course; both are gone from `partial`.
ALWAYS_INLINE Outcome make_choice(const Frontier *frontier, size_t words, bool plain,
                                  Partial *partial, uint64_t own, uint64_t course,
                                  const Choice *choice) {
  const KeyLayout *layout = &frontier->layout;
  uint64_t ends[2] = {own, own};
  if (layout->ends.mask) {
    uint64_t placed = key_get(partial->key, words, &layout->ends);
    if (!(choice->after >> placed & 1))
      return CHOICE_FAILS;
    key_set(partial->key, words, &layout->ends, placed | choice->places);
  }
  uint64_t terminal = choice->places == 1 ? MATE_START : MATE_END;
  bool closes = false;
  if (choice->reach_count) {
    const Reach *last = &choice->reaches[choice->reach_count - 1];
    ends[1] = choice->reach_count == 2 ? attach(frontier, words, plain, partial, choice->reaches)
              : choice->places         ? terminal
                                       : own;
    closes = ends[1] == layout->first_slot + (uint64_t)last->slot;
    ends[0] = attach(frontier, words, plain, partial, last);
    if (ends[0] == MATE_FULL || ends[1] == MATE_FULL || (closes && !frontier->demands->closed))
      return CHOICE_FAILS;
  } else if (choice->places) {
    ends[0] = terminal;
  }
  if (!plain) {
    partial->stops += choice->stops + (choice->exit && choice->exit != course);
    if (!update_counts(frontier, words, partial, choice))
      return CHOICE_FAILS;
  }
  return closes || (choice->joins && join(frontier, words, partial, ends)) ? CHOICE_JOINS_UP
                                                                           : CHOICE_GOES_ON;
}

// Successors wait here while the places where they will be looked up are fetched.
typedef struct {
  uint64_t key[MOST_KEY_WORDS], rest[2];
  const uint64_t *count;
} Waiting;

ALWAYS_INLINE void add_waiting(Frontier *frontier, RecordShape shape, const Waiting *waiting,
                               size_t count) {
  while (frontier->next.count + count > frontier->next.room)
    if (!layer_make_room(&frontier->next, shape))
      return;
  FrontierLayer next = frontier->next;
  for (size_t i = 0; i < count; i++)
    layer_prefetch_record(&next, shape, waiting[i].key);
  for (size_t i = 0; i < count; i++)
    layer_add(&next, shape, waiting[i].key, waiting[i].count, waiting[i].rest);
  frontier->next.count = next.count;
}

// Makes every choice for one record, and returns how many successors are then waiting.
ALWAYS_INLINE size_t take_record(Frontier *frontier, RecordShape shape, bool plain, size_t number,
                                 Waiting *restrict waiting, size_t count) {
  const Choices *choices = &frontier->choices;
  size_t words = shape.key_words;
  const uint64_t *record =
      (const uint64_t *)frontier->now.records.data + number * record_words(shape);
  uint64_t own = key_get(record, words, &frontier->own_mate);
  uint64_t course = plain ? 0 : key_get(record, words, &frontier->own_course);
  int edges = own == MATE_UNTOUCHED ? 0 : own == MATE_FULL ? 2 : 1;
  for (int c = choices->firsts[edges], end = choices->firsts[edges + 1]; c < end; c++) {
    Partial partial;
    state_copy(partial.key, record, words);
    partial.stops = 0;
    key_set(partial.key, words, &frontier->own_mate, MATE_UNTOUCHED);
    if (!plain)
      key_set(partial.key, words, &frontier->own_course, 0);
    Outcome outcome =
        make_choice(frontier, words, plain, &partial, own, course, &choices->items[c]);
    if (outcome == CHOICE_FAILS)
      continue;
    Waiting *next = &waiting[count];
    state_copy(next->key, partial.key, words);
    next->count = record + words;
    if (shape.is_scored) {
      next->rest[0] =
          next->count[shape.count_words] + (uint64_t)(int64_t)(frontier->sign * partial.stops);
      next->rest[1] = (uint64_t)c << 32 | number;
    }
    if (outcome == CHOICE_JOINS_UP) {
      finish(frontier, next->key, next->count, next->rest);
      continue;
    }
    layer_prefetch_bucket(&frontier->next, shape, next->key);
    if (++count == MOST_WAITING) {
      add_waiting(frontier, shape, waiting, count);
      count = 0;
    }
  }
  return count;
}

// `plain` says that the key has neither courses nor counts, and the record no score.
ALWAYS_INLINE void take_cell(Frontier *frontier, RecordShape shape, bool plain) {
  Waiting waiting[MOST_WAITING] = {0};
  size_t count = 0;
  for (size_t i = 0; i < frontier->now.count; i++) {
    if (i % STATES_BETWEEN_POLLS == STATES_BETWEEN_POLLS - 1 &&
        !job_spend(frontier->job, (uint64_t)WORK_FOR_A_STATE * STATES_BETWEEN_POLLS))
      return;
    count = take_record(frontier, shape, plain, i, waiting, count);
  }
  add_waiting(frontier, shape, waiting, count);
}

static void take_cell_by_shape(Frontier *frontier) {
  RecordShape shape = frontier->shape;
  int slot = frontier->choices.sweep.slots[frontier->choices.cell];
  frontier->own_mate = slot < 0 ? (KeyField){0} : frontier->layout.mates[slot];
  frontier->own_course = slot < 0 ? (KeyField){0} : frontier->layout.courses[slot];
  bool plain = !shape.is_scored && !frontier->layout.stops.mask && !frontier->demands->region_count;
  if (plain && shape.key_words == 1 && shape.count_words == 1)
    take_cell(frontier, (RecordShape){1, 1, false}, true);
  else if (plain && shape.key_words == 1 && shape.count_words == 2)
    take_cell(frontier, (RecordShape){1, 2, false}, true);
  else if (plain && shape.key_words == 2)
    take_cell(frontier, (RecordShape){2, shape.count_words, false}, true);
  else
    take_cell(frontier, shape, false);
}

static void keep_origins(Frontier *frontier) {
  size_t words = record_words(frontier->shape);
  uint64_t *origins = POOL_ARRAY(&frontier->pool, uint64_t, frontier->next.count);
  for (size_t i = 0; origins && i < frontier->next.count; i++)
    origins[i] = ((const uint64_t *)frontier->next.records.data)[(i + 1) * words - 1];
  frontier->origins[frontier->rank] = origins;
}

// The layers still to come are taken to be as large as this one, less the last few.
static bool is_within_work(const Frontier *frontier) {
  int left = frontier->demands->graph->cell_count - frontier->rank - frontier->choices.sweep.width;
  double ahead = (double)frontier->now.count * WORK_FOR_A_STATE * (left > 1 ? left : 1);
  size_t bytes = frontier->now.count * record_words(frontier->shape) * sizeof(uint64_t);
  return frontier->job->most_work == UINT64_MAX ||
         ((double)frontier->job->work + ahead <= (double)frontier->job->most_work &&
          budget_affords(frontier->job->budget, 12 * bytes));
}

static void sweep_cells(Frontier *frontier) {
  RouteJob *job = frontier->job;
  static const uint64_t zeros[MOST_KEY_WORDS] = {0}, one = 1;
  if (layer_empty(&frontier->now, frontier->shape, 1))
    layer_add(&frontier->now, frontier->shape, zeros, &one, zeros);
  for (; frontier->rank < frontier->demands->graph->cell_count; frontier->rank++) {
    job->is_over |= !is_within_work(frontier);
    if (!job_spend(job, 16 + WORK_FOR_A_STATE * (frontier->now.count % STATES_BETWEEN_POLLS)) ||
        !layer_widen(&frontier->now, &frontier->shape) ||
        !layer_empty(&frontier->next, frontier->shape, frontier->now.count))
      return;
    choices_list(&frontier->choices, frontier->rank);
    take_cell_by_shape(frontier);
    if (frontier->sign && job->wants_one)
      keep_origins(frontier);
    FrontierLayer done = frontier->now;
    frontier->now = frontier->next;
    frontier->next = done;
  }
}

static void offer_best(Frontier *frontier) {
  const RouteGraph *graph = frontier->demands->graph;
  Exits *links = POOL_ARRAY(&frontier->pool, Exits, graph->cell_count);
  if (!links)
    return;
  for (int cell = 0; cell < graph->cell_count; cell++)
    links[cell] = (Exits){{NO_ARC, NO_ARC}};
  uint64_t origin = frontier->best_origin;
  for (int rank = frontier->best_rank; rank >= 0; rank--) {
    choices_list(&frontier->choices, rank);
    const Choice *choice = &frontier->choices.items[origin >> 32];
    for (int i = 0; i < 2 * choice->reach_count; i++) {
      int arc = i % 2 ? graph->arcs[choice->reaches[i / 2].arc].back : choice->reaches[i / 2].arc;
      int *arcs = links[graph->arcs[arc].tail].arcs;
      arcs[arcs[0] != NO_ARC] = arc;
    }
    origin = rank ? frontier->origins[rank - 1][(uint32_t)origin] : 0;
  }
  job_offer_links(frontier->job, links);
}

// The moves must be in the key where a route with a worse score might be allowed, and a better not.
static bool must_key_moves(const RouteJob *job, int sign) {
  const Demands *demands = job->trace->demands;
  Range moves = demands->moves;
  int most = demands->graph->cell_count - 1 + demands->closed;
  bool has_floor = !range_reaches_down(moves, demands->closed ? 3 : 1);
  if (sign == 0)
    return has_floor || moves.high < most || job->needs_moves;
  return sign > 0 ? has_floor : moves.allowed || moves.high < most;
}

// A route of no steps has no edge to be found by.
static void offer_single_cells(RouteJob *job) {
  for (int cell = 0; cell < job->trace->graph->cell_count; cell++) {
    if (trace_start(job->trace, cell))
      job_offer(job, 1);
    trace_clear(job->trace);
  }
}

bool frontier_count(RouteJob *job, FrontierGoal goal) {
  const Demands *demands = job->trace->demands;
  Frontier frontier = {.job = job,
                       .demands = demands,
                       .pool.budget = job->budget,
                       .now.budget = job->budget,
                       .next.budget = job->budget,
                       .sign = goal == FRONTIER_ALL      ? 0
                               : goal == FRONTIER_FEWEST ? 1
                                                         : -1,
                       .best_rank = -1};
  frontier.choices = choices_new(&frontier.pool, demands);
  frontier.origins = POOL_ARRAY(&frontier.pool, uint64_t *, demands->graph->cell_count);
  bool has_stops = must_key_moves(job, frontier.sign);
  bool has_courses = graph_rides(demands->graph) && (has_stops || frontier.sign);
  bool fits =
      pool_is_whole(&frontier.pool) &&
      key_lay_out(&frontier.layout, demands, frontier.choices.sweep.width, has_courses, has_stops);
  if (fits) {
    frontier.shape = (RecordShape){(size_t)frontier.layout.words, 1, frontier.sign != 0};
    offer_single_cells(job);
    if (demands->moves.high > 0)
      sweep_cells(&frontier);
  }
  if (!job->is_over && job->wants_one && frontier.best_rank >= 0 && pool_is_whole(&frontier.pool))
    offer_best(&frontier);
  layer_free(&frontier.now);
  layer_free(&frontier.next);
  pool_free(&frontier.pool);
  return fits;
}
