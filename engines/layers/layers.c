#include "engines/layers/layers.h"

#include "runtime/space/visited.h"
#include "runtime/tables/state_map.h"

// The successors of this many states are looked up together, so that their cache misses overlap.
enum { PARENTS_AT_ONCE = 128, ARRIVALS_AT_ONCE = 1024, LOOKAHEAD = 16 };

typedef struct {
  States states;
  Tallies plays;
} Layer;

typedef struct {
  Space *space;
  Counting job;
  size_t moves;
  Layer layer, next;
  StateMap places; // in the next layer, + 1
  Visited earlier; // the layers so far, if only the shortest plays count
  Growable judgements;
  States children;   // each with the place of its count among some limbs
  Exchange exchange; // an outbox holds the width of a count, and then states with their counts
} Counter;

static void layer_free(Budget *budget, Layer *layer) {
  budget_release(budget, &layer->states.data);
  tallies_free(&layer->plays);
  layer->states.count = 0;
}

// Returns whether any play ended in the layer.
static bool judge_layer(Counter *counter) {
  Space *space = counter->space;
  const Layer *layer = &counter->layer;
  bool ended = false;
  if (!budget_grow(space->budget, &counter->judgements, layer->states.count))
    return false;
  for (size_t i = 0; i < layer->states.count && !(i % 1024 == 0 && budget_spent(space->budget));
       i++) {
    const uint64_t *state = states_at(&layer->states, i, space->words);
    Judgement judgement = space_judge(space, state);
    ((uint8_t *)counter->judgements.data)[i] = (uint8_t)judgement;
    mpz_t plays;
    if (judgement != JUDGED_SOLVED ||
        !counter->job.visit(counter->job.context, state, counter->moves,
                            tallies_view(&layer->plays, i, plays)))
      continue;
    ended = true;
    if (counter->job.ended)
      tallies_add(counter->job.ended, counter->moves, plays);
  }
  return ended;
}

static void remember_layer(Counter *counter) {
  Space *space = counter->space;
  const States *states = &counter->layer.states;
  for (size_t first = 0, block = space_block(space); first < states->count; first += block) {
    size_t count = states->count - first < block ? states->count - first : block;
    space->successors.count = 0;
    if (states_add(space->budget, &space->successors, states_at(states, first, space->words), count,
                   space->words))
      visited_add(&counter->earlier, space->successors.data.data, count);
  }
}

static void add_children(Counter *counter, const uint64_t *states, size_t count, size_t place) {
  States *children = &counter->children;
  size_t words = counter->space->words;
  if (!budget_grow(counter->space->budget, &children->data,
                   (children->count + count) * (words + 1) * sizeof *states))
    return;
  for (size_t i = 0; i < count; i++) {
    uint64_t *record = states_at(children, children->count++, words + 1);
    state_copy(record, states + i * words, words);
    record[words] = place;
  }
}

static void sift_children(Counter *counter) {
  States *children = &counter->children;
  size_t width = counter->space->words + 1;
  if (counter->job.fence)
    children->count = fence_keep(counter->job.fence, children->data.data, children->count, width,
                                 (int64_t)counter->moves, 0);
  if (counter->job.quotient)
    quotient_reduce(counter->job.quotient, children->data.data, children->count, width);
}

// Moves the children that no earlier layer has to the front, and returns how many they are.
static size_t keep_new_children(Counter *counter) {
  uint64_t *records = counter->children.data.data;
  size_t width = counter->space->words + 1, kept = 0;
  for (size_t i = 0; i < counter->children.count; i++)
    if (visited_find(&counter->earlier, records + i * width, 1) != 0)
      state_copy(records + kept++ * width, records + i * width, width);
  return kept;
}

// Leaves each child's place in the next layer in its first word.
ALWAYS_INLINE void place_children(Counter *counter, uint64_t *records, size_t count, size_t words) {
  StateMap *places = &counter->places;
  States *next = &counter->next.states;
  for (size_t i = 0, width = words + 1; i < count + LOOKAHEAD; i++) {
    if (i < count)
      state_map_prefetch(places, records + i * width, words);
    if (i < LOOKAHEAD)
      continue;
    uint64_t *record = records + (i - LOOKAHEAD) * width,
             *entry = state_map_entry(places, record, words);
    if (!entry[words]) {
      state_copy(entry, record, words);
      state_copy(states_at(next, next->count++, words), record, words);
      entry[words] = ++places->count;
    }
    record[0] = entry[words] - 1;
    tallies_prefetch(&counter->next.plays, record[0]);
  }
}

// Adds the children to the next layer. Their counts are `width` words each, among `limbs`.
static void admit_children(Counter *counter, const mp_limb_t *limbs, size_t width) {
  Space *space = counter->space;
  size_t count = counter->job.only_shortest ? keep_new_children(counter) : counter->children.count,
         words = space->words;
  uint64_t *records = counter->children.data.data;
  counter->children.count = 0;
  if (!state_map_reserve(&counter->places, count) ||
      !budget_grow(space->budget, &counter->next.states.data,
                   (counter->next.states.count + count) * words * sizeof *records))
    return;
  if (words == 1)
    place_children(counter, records, count, 1);
  else
    place_children(counter, records, count, words);
  for (const uint64_t *record = records; count > 0; count--, record += words + 1)
    if (!tallies_add_limbs(&counter->next.plays, record[0], limbs + record[words], width))
      return;
}

ALWAYS_INLINE void exchange_children(Counter *counter, const mp_limb_t *limbs, size_t width,
                                     size_t words) {
  Exchange *exchange = &counter->exchange;
  const uint64_t *record = counter->children.data.data;
  size_t count = counter->children.count;
  counter->children.count = 0;
  if (!exchange_reserve(exchange, 1 + count * (words + width)))
    return;
  for (size_t worker = 0; worker < (size_t)exchange->team->size; worker++)
    if (!exchange->outboxes[worker].count)
      *exchange_append(exchange, worker, 1) = width;
  for (; count > 0; count--, record += words + 1) {
    size_t owner = (size_t)team_owner(exchange->team, (uint32_t)state_hash(record, words));
    uint64_t *sent = exchange_append(exchange, owner, words + width);
    state_copy(sent, record, words);
    state_copy(sent + words, limbs + record[words], width);
  }
}

static void pass_on(Counter *counter, const mp_limb_t *limbs, size_t width) {
  sift_children(counter);
  if (!counter->job.team)
    admit_children(counter, limbs, width);
  else if (counter->space->words == 1 && width == 1)
    exchange_children(counter, limbs, 1, 1);
  else
    exchange_children(counter, limbs, width, counter->space->words);
}

static void admit_slice(Counter *counter, Slice slice) {
  States *children = &counter->children;
  size_t words = counter->space->words, width = slice.count ? slice.words[0] : 0;
  if (!budget_grow(counter->space->budget, &children->data,
                   ARRIVALS_AT_ONCE * (words + 1) * sizeof(uint64_t)))
    return;
  for (size_t at = 1; at < slice.count;) {
    for (; at < slice.count && children->count < ARRIVALS_AT_ONCE; at += words + width) {
      uint64_t *record = states_at(children, children->count++, words + 1);
      state_copy(record, slice.words + at, words);
      record[words] = at + words;
    }
    admit_children(counter, slice.words, width);
  }
}

// Returns whether the flag is true for any worker; false if the budget is spent.
static bool deliver(Counter *counter, bool flag) {
  if (!counter->job.team)
    return flag && !budget_spent(counter->space->budget);
  flag = exchange_deliver(&counter->exchange, flag);
  for (int worker = 0; worker < counter->job.team->size; worker++)
    admit_slice(counter, counter->exchange.in[worker]);
  return flag;
}

static void take_next_layer(Counter *counter) {
  state_map_free(&counter->places);
  layer_free(counter->space->budget, &counter->layer);
  counter->layer = counter->next;
  counter->next = (Layer){.plays.budget = counter->space->budget};
}

// Returns how many children they had.
static size_t expand_parents(Counter *counter, size_t first, size_t end) {
  Space *space = counter->space;
  const Tallies *plays = &counter->layer.plays;
  for (size_t i = first; i < end; i++)
    if (((const uint8_t *)counter->judgements.data)[i] == JUDGED_OPEN) {
      size_t count = space_expand(space, states_at(&counter->layer.states, i, space->words), 1);
      add_children(counter, space->successors.data.data, count, i * plays->width);
    }
  size_t children = counter->children.count;
  pass_on(counter, plays->limbs.data, plays->width);
  return children;
}

static void advance(Counter *counter) {
  size_t next = 0, count = counter->layer.states.count;
  if (counter->job.only_shortest)
    remember_layer(counter);
  counter->moves++;
  do {
    for (size_t sent = 0;
         next < count && sent < WORDS_IN_A_ROUND && !budget_spent(counter->space->budget);) {
      size_t end = count - next < PARENTS_AT_ONCE ? count : next + PARENTS_AT_ONCE;
      sent += (expand_parents(counter, next, end) + end - next) * (counter->space->words + 1);
      next = end;
    }
  } while (deliver(counter, next < count));
  take_next_layer(counter);
}

static void begin(Counter *counter) {
  const States *starts = &counter->space->starts;
  if (!counter->job.team || counter->job.team->rank == 0)
    add_children(counter, starts->data.data, starts->count, 0);
  pass_on(counter, &(mp_limb_t){1}, 1);
  deliver(counter, false);
  take_next_layer(counter);
}

static void save_if_due(Counter *counter) {
  Exchange *exchange = &counter->exchange;
  const States *states = &counter->layer.states;
  uint64_t header[VISITED_HEADER_WORDS];
  if (!exchange->team || !exchange->team->is_save_due(exchange->team))
    return;
  exchange_keep(exchange, &counter->moves, 1);
  exchange_keep(exchange, states->data.data, states->count * counter->space->words);
  tallies_save(&counter->layer.plays, exchange);
  tallies_save(counter->job.ended, exchange);
  visited_save(&counter->earlier, exchange, header);
  exchange_save(exchange, counter->moves);
}

static void load_part(Counter *counter, int number) {
  const Team *team = counter->job.team;
  SavedPart *part = &team->parts[number];
  Budget *budget = counter->space->budget;
  Layer *layer = &counter->layer;
  const uint64_t *moves = part_take_exactly(part, 1, budget);
  Slice states = part_take(part);
  Tallies plays = tallies_view_saved(part, budget), ended = tallies_view_saved(part, budget);
  counter->moves = moves ? *moves : 0;
  for (size_t i = 0, words = counter->space->words; i < states.count / words && !budget->stop; i++)
    if (team_owner(team, (uint32_t)state_hash(states.words + i * words, words)) == team->rank &&
        states_add(budget, &layer->states, states.words + i * words, 1, words))
      tallies_add_from(&layer->plays, layer->states.count - 1, &plays, i);
  if (team_inherits(team, number))
    tallies_add_all(counter->job.ended, &ended);
}

static void resume(Counter *counter) {
  Team *team = counter->job.team;
  for (int i = 0; i < team->part_count; i++)
    if (team->parts[i].count)
      load_part(counter, i);
  visited_load(&counter->earlier, team, true);
  team->release_parts(team);
}

// Symmetric states have the same plays ahead of them, so their counts can be added at any layer.
static void go_on_by_classes(Counter *counter, const Quotient *quotient) {
  const Layer *layer = &counter->layer;
  counter->job.quotient = quotient;
  for (size_t i = 0; i < layer->states.count; i++)
    add_children(counter, states_at(&layer->states, i, counter->space->words), 1,
                 i * layer->plays.width);
  pass_on(counter, layer->plays.limbs.data, layer->plays.width);
  take_next_layer(counter);
}

static void count_layers(Counter *counter) {
  Counting job = counter->job;
  (job.team && job.team->part_count ? resume : begin)(counter);
  for (; deliver(counter, counter->layer.states.count); advance(counter)) {
    const Quotient *quotient =
        job.on_layer(job.context, counter->moves, counter->layer.states.count);
    if (quotient)
      go_on_by_classes(counter, quotient);
    save_if_due(counter);
    bool has_ended = judge_layer(counter);
    if (job.only_shortest && deliver(counter, has_ended))
      break;
  }
}

void layers_count(Space *space, Counting job) {
  Budget *budget = space->budget;
  Counter counter = {.space = space,
                     .job = job,
                     .layer.plays.budget = budget,
                     .next.plays.budget = budget,
                     .places = {.budget = budget, .words = space->words},
                     .earlier = visited_new(space)};
  if (!job.team || exchange_open(&counter.exchange, job.team, budget))
    count_layers(&counter);
  layer_free(budget, &counter.layer);
  visited_free(&counter.earlier);
  exchange_close(&counter.exchange);
  budget_release(budget, &counter.judgements);
  budget_release(budget, &counter.children.data);
}
