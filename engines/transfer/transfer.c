#include "engines/transfer/transfer.h"

// Successors are stored in batches, so that their places can be fetched meanwhile.
enum { BATCH = 32, FEW_WAYS = 4, WORK_OF_A_STORE = 20, SPARE_BYTES = 8 << 20 };

typedef struct {
  int count;
  FrontierLayer *layers[BATCH];
  const uint64_t *counts[BATCH];
} Batched;

void transfer_open(Transfer *transfer, const Survey *survey, Ints order, bool by_value) {
  Budget *budget = survey->arena->budget;
  *transfer = (Transfer){.arena.budget = budget, .spare.budget = budget};
  steps_open(&transfer->steps, &transfer->arena, survey, order, by_value);
}

void transfer_close(Transfer *transfer) {
  for (int step = 0; transfer->layers && step <= transfer->automaton.steps; step++)
    layer_free(&transfer->layers[step]);
  transfer->layers = NULL;
  layer_free(&transfer->spare);
  arena_free(&transfer->arena);
}

// Some is left for the other engines.
static bool affords(Transfer *transfer, size_t bytes) {
  transfer->is_full |= !budget_affords(transfer->arena.budget, bytes + bytes / 2 + SPARE_BYTES);
  return !transfer->is_full;
}

static size_t bytes_for(const Transfer *transfer, size_t room) {
  return room * sizeof(uint64_t) * (2 * record_words(transfer->shape) + 1);
}

static bool make_room(Transfer *transfer, FrontierLayer *layer) {
  if (!layer->room)
    return layer_empty(layer, transfer->shape, 0);
  transfer->work += WORK_OF_A_STORE * layer->count;
  return affords(transfer, bytes_for(transfer, 2 * layer->room)) &&
         layer_make_room(layer, transfer->shape);
}

ALWAYS_INLINE void store_batch(Transfer *transfer, Batched *batched, RecordShape shape) {
  const uint64_t *keys = transfer->batch;
  for (int i = 0; i < batched->count; i++)
    layer_prefetch_record(batched->layers[i], shape, keys + (size_t)i * shape.key_words);
  for (int i = 0; i < batched->count; i++) {
    FrontierLayer *layer = batched->layers[i];
    if (layer->count == layer->room && !make_room(transfer, layer))
      break;
    layer_add(layer, shape, keys + (size_t)i * shape.key_words, batched->counts[i], NULL);
  }
  transfer->work += (WORK_OF_A_STORE + 2 * record_words(shape)) * (uint64_t)batched->count;
  batched->count = 0;
}

// Takes the state through the steps that leave it no choice. Returns the step that it has come to,
// or -1 if it breaks a rule.
ALWAYS_INLINE int go_straight_on(Transfer *transfer, int step, uint64_t *state, size_t words) {
  const Automaton *automaton = &transfer->automaton;
  uint64_t *before = transfer->batch + BATCH * words;
  for (; transfer->may_pass[step]; step++) {
    const Transition *transition = &automaton->transitions[step];
    int open = 0, last = 0;
    for (int way = 0; way < transition->way_count; way++) {
      bool is_open = way_is_open(&transition->ways[way], state, words);
      open += is_open;
      last = is_open ? way : last;
    }
    if (open != 1)
      return open ? step : -1;
    transfer->work += transition->work + 4;
    state_copy(before, state, words);
    if (!automaton_advance(automaton, step, last, before, state, words))
      return -1;
  }
  return step;
}

ALWAYS_INLINE void expand_record(Transfer *transfer, const uint64_t *record, Batched *batched,
                                 RecordShape shape) {
  const Transition *transition = &transfer->automaton.transitions[transfer->step];
  size_t words = shape.key_words;
  int *open = transfer->open_ways, count = 0;
  for (int way = 0, ways = transition->way_count; way < ways; way++) {
    open[count] = way;
    count += way_is_open(&transition->ways[way], record, words);
  }
  transfer->work +=
      (2 + words / 2) * (uint64_t)transition->way_count + transition->work * (uint64_t)count;
  for (int i = 0; i < count; i++) {
    uint64_t *state = transfer->batch + (size_t)batched->count * words;
    int way = open[i];
    int step = automaton_advance(&transfer->automaton, transfer->step, way, record, state, words)
                   ? go_straight_on(transfer, transfer->step + 1, state, words)
                   : -1;
    if (step < 0 || (!transfer->layers[step].room && !make_room(transfer, &transfer->layers[step])))
      continue;
    if (transfer->exchanges && transfer->exchanges[step].count)
      transfer->work += exchanges_lessen(transfer->exchanges[step], state);
    layer_prefetch_bucket(&transfer->layers[step], shape, state);
    batched->layers[batched->count] = &transfer->layers[step];
    batched->counts[batched->count++] = record + words;
    if (batched->count == BATCH)
      store_batch(transfer, batched, shape);
  }
}

static bool can_go_on(const Transfer *transfer) {
  return !transfer->is_full && !transfer->arena.budget->stop;
}

ALWAYS_INLINE void expand_shaped(Transfer *transfer, uint64_t limit, RecordShape shape) {
  const FrontierLayer *layer = &transfer->layers[transfer->step];
  const uint64_t *records = layer->records.data;
  Batched batched = {0};
  while (transfer->done < layer->count && transfer->work < limit && can_go_on(transfer))
    expand_record(transfer, records + transfer->done++ * record_words(shape), &batched, shape);
  if (can_go_on(transfer))
    store_batch(transfer, &batched, shape);
}

static void expand(Transfer *transfer, uint64_t limit) {
  RecordShape shape = transfer->shape;
  if (shape.key_words == 1 && shape.count_words == 1)
    expand_shaped(transfer, limit, (RecordShape){1, 1, false});
  else if (shape.key_words == 1)
    expand_shaped(transfer, limit, (RecordShape){1, shape.count_words, false});
  else if (shape.key_words == 2)
    expand_shaped(transfer, limit, (RecordShape){2, shape.count_words, false});
  else
    expand_shaped(transfer, limit, (RecordShape){shape.key_words, shape.count_words, false});
}

static void widen_counts(Transfer *transfer) {
  RecordShape narrow = transfer->shape;
  transfer->shape.count_words++;
  for (int step = transfer->step; step <= transfer->automaton.steps; step++) {
    FrontierLayer *layer = &transfer->layers[step];
    RecordShape shape = narrow;
    if (layer->room && affords(transfer, bytes_for(transfer, layer->room)) &&
        layer_widen(layer, &shape))
      budget_grow(layer->budget, &layer->records,
                  layer->room * record_words(shape) * sizeof(uint64_t));
  }
}

// No count can come to more than all that the steps so far have handed on.
static void make_counts_fit(Transfer *transfer) {
  const FrontierLayer *layer = &transfer->layers[transfer->step];
  size_t words = record_words(transfer->shape);
  const uint64_t *records = layer->records.data;
  double total = 0;
  for (size_t i = 1; i <= layer->count; i++)
    total += (double)records[i * words - 1] + (transfer->shape.count_words > 1);
  transfer->merged = transfer->shape.count_words > 1 ? 0x1p64 : total / (double)layer->count;
  transfer->ceiling += total * transfer->automaton.transitions[transfer->step].way_count;
  if (transfer->ceiling > 0x1p63) {
    widen_counts(transfer);
    transfer->ceiling *= 0x1p-64;
  }
}

// The next layer will be about as large as this one. Fresh pages cost more than moving its states.
static void use_spare(Transfer *transfer) {
  FrontierLayer *next = &transfer->layers[transfer->step + 1], *spare = &transfer->spare;
  size_t expected = transfer->layers[transfer->step].count;
  if (next->room >= expected || !affords(transfer, bytes_for(transfer, 2 * expected)))
    return;
  spare->count = 0;
  spare->bucket_bits = 64 - __builtin_clzll(expected);
  if (layer_append(spare, transfer->shape, next->records.data,
                   next->count * record_words(transfer->shape)) &&
      layer_make_room(spare, transfer->shape))
    layer_swap(spare, next);
  transfer->work += WORK_OF_A_STORE * next->count + 2 * expected;
}

static void begin_step(Transfer *transfer) {
  transfer->states += transfer->layers[transfer->step].count;
  transfer->work += 200;
  make_counts_fit(transfer);
  if (can_go_on(transfer))
    use_spare(transfer);
}

static void end_step(Transfer *transfer) {
  FrontierLayer *layer = &transfer->layers[transfer->step++];
  if (layer->records.bytes > transfer->spare.records.bytes)
    layer_swap(layer, &transfer->spare);
  layer_free(layer);
  transfer->done = 0;
  if (transfer->step < transfer->automaton.steps && transfer->layers[transfer->step].count)
    begin_step(transfer);
}

static int most_ways(const Automaton *automaton) {
  int most = 0;
  for (int step = 0; step < automaton->steps; step++)
    most = automaton->transitions[step].way_count > most ? automaton->transitions[step].way_count
                                                         : most;
  return most;
}

static void open_layers(Transfer *transfer) {
  const Automaton *automaton = &transfer->automaton;
  RecordShape shape = transfer->shape = (RecordShape){(size_t)automaton->words, 1, false};
  transfer->batch = NEW_ARRAY(&transfer->arena, uint64_t, (BATCH + 1) * automaton->words);
  transfer->layers = NEW_ARRAY(&transfer->arena, FrontierLayer, automaton->steps + 1);
  transfer->open_ways = NEW_ARRAY(&transfer->arena, int, most_ways(automaton));
  transfer->may_pass = NEW_ARRAY(&transfer->arena, bool, automaton->steps + 1);
  for (int step = 0; step <= automaton->steps; step++)
    transfer->layers[step].budget = transfer->arena.budget;
  for (int step = 0; step < automaton->steps; step++)
    transfer->may_pass[step] = automaton->transitions[step].way_count <= FEW_WAYS;
  if (make_room(transfer, transfer->layers))
    layer_add(transfer->layers, shape, transfer->batch, (uint64_t[]){1}, NULL);
}

// The diagrams' tables double, and the automaton takes about as much as they do.
static void prepare(Transfer *transfer, uint64_t work) {
  enum { BYTES_OF_A_CALL = 256 };
  Steps *steps = &transfer->steps;
  Diagrams *diagrams = &steps->diagrams;
  const Budget *budget = transfer->arena.budget;
  diagrams_allow(diagrams, work);
  if (affords(transfer, BYTES_OF_A_CALL * (size_t)diagrams->results.count + work) &&
      steps_make_rules(steps) && !budget->stop) {
    size_t room = (budget->max_bytes - budget->used_bytes) / 4;
    transfer->is_full = !automaton_build(&transfer->automaton, steps, room);
    if (can_go_on(transfer)) {
      transfer->estimate =
          automaton_sample(&transfer->automaton, &transfer->arena, &diagrams->work);
      open_layers(transfer);
    }
  }
  transfer->work = diagrams->work;
}

// Wrong guesses can be dear, so they get a part of the work so far, and more later if need be.
static void seek_exchanges(Transfer *transfer) {
  enum { LEAST_WORK = 1000000 };
  const Automaton *automaton = &transfer->automaton;
  Diagrams *diagrams = &transfer->steps.diagrams;
  uint64_t before = diagrams->work, allowed = LEAST_WORK + transfer->work / 2;
  if (!budget_affords(transfer->arena.budget, 2 * allowed + SPARE_BYTES)) {
    transfer->seeks_exchanges_at = UINT64_MAX;
    return;
  }
  diagrams_allow(diagrams, allowed);
  const Exchanges *exchanges = transfer->exchanges = exchanges_find(&transfer->steps, automaton);
  transfer->work += diagrams->work - before;
  transfer->seeks_exchanges_at =
      diagrams->work < diagrams->work_limit ? UINT64_MAX : 3 * transfer->work;
  for (int step = 0; step < automaton->steps; step++)
    transfer->may_pass[step] &= exchanges[step].count <= exchanges[step + 1].count;
}

Outcome transfer_run(Transfer *transfer, uint64_t work) {
  uint64_t limit = transfer->work + work;
  if (!transfer->layers)
    prepare(transfer, work);
  while (transfer->layers && transfer->work < limit && can_go_on(transfer)) {
    if (transfer->step == transfer->automaton.steps)
      return OUTCOME_DONE;
    if (transfer->work >= transfer->seeks_exchanges_at)
      seek_exchanges(transfer);
    else if (transfer->done < transfer->layers[transfer->step].count)
      expand(transfer, limit);
    else
      end_step(transfer);
  }
  return transfer->arena.budget->stop ? OUTCOME_STOPPED
         : transfer->is_full          ? OUTCOME_RETIRED
                                      : OUTCOME_PAUSED;
}

// It is hopeful: the layers are taken to grow no more.
double transfer_forecast(const Transfer *transfer) {
  const Steps *steps = &transfer->steps;
  double work = (double)transfer->work;
  if (!transfer->layers)
    return work * 4 / (0.1 + (double)steps->rules.count / steps->rule_count);
  double each = (work - (double)steps->diagrams.work) / (double)(transfer->states + 1);
  return work + each * (double)transfer->layers[transfer->step].count *
                    (transfer->automaton.steps - transfer->step);
}

void transfer_add_total(const Transfer *transfer, mpz_t total) {
  const FrontierLayer *last = &transfer->layers[transfer->automaton.steps];
  RecordShape shape = transfer->shape;
  for (size_t i = 0; i < last->count; i++) {
    const uint64_t *record = (const uint64_t *)last->records.data + i * record_words(shape);
    mpz_t view;
    mpz_add(total, total,
            mpz_roinit_n(view, record + shape.key_words, (mp_size_t)shape.count_words));
  }
}
