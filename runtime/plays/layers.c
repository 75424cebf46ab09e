#include "runtime/plays/layers.h"

#include "runtime/plays/visited.h"
#include "runtime/tables/state_map.h"
#include "runtime/tables/tallies.h"

// The successors of this many states are looked up together, so that their cache misses overlap.
enum { PARENTS_AT_ONCE = 128, LOOKAHEAD = 16 };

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
  States children; // each with its parent's place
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
    if (judgement == JUDGED_SOLVED)
      ended |= counter->job.visit(counter->job.context, state, counter->moves,
                                  tallies_view(&layer->plays, i, plays));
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

static void add_children(Counter *counter, const uint64_t *states, size_t count, size_t parent) {
  States *children = &counter->children;
  size_t words = counter->space->words;
  if (!budget_grow(counter->space->budget, &children->data,
                   (children->count + count) * (words + 1) * sizeof *states))
    return;
  for (size_t i = 0; i < count; i++) {
    uint64_t *record = states_at(children, children->count++, words + 1);
    state_copy(record, states + i * words, words);
    record[words] = parent;
  }
}

// Moves the children that belong to the next layer to the front, and returns how many they are.
static size_t sift_children(Counter *counter) {
  uint64_t *records = counter->children.data.data;
  size_t count = counter->children.count, width = counter->space->words + 1, kept = 0;
  if (counter->job.fence)
    count = fence_keep(counter->job.fence, records, count, width, (int64_t)counter->moves, 0);
  if (counter->job.quotient)
    quotient_reduce(counter->job.quotient, records, count, width);
  if (!counter->job.only_shortest)
    return count;
  for (size_t i = 0; i < count; i++)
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

static void pass_on(Counter *counter) {
  Space *space = counter->space;
  size_t count = sift_children(counter), words = space->words;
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
    if (!(counter->moves ? tallies_add_from(&counter->next.plays, record[0], &counter->layer.plays,
                                            record[words])
                         : tallies_add_one(&counter->next.plays, record[0])))
      return;
}

static void take_next_layer(Counter *counter) {
  pass_on(counter);
  state_map_free(&counter->places);
  layer_free(counter->space->budget, &counter->layer);
  counter->layer = counter->next;
  counter->next = (Layer){.plays.budget = counter->space->budget};
}

static void advance(Counter *counter) {
  Space *space = counter->space;
  const States *states = &counter->layer.states;
  if (counter->job.only_shortest)
    remember_layer(counter);
  counter->moves++;
  for (size_t i = 0; i < states->count && !space->budget->stop_reason; i++) {
    if (((const uint8_t *)counter->judgements.data)[i] == JUDGED_OPEN) {
      size_t count = space_expand(space, states_at(states, i, space->words), 1);
      add_children(counter, space->successors.data.data, count, i);
    }
    if ((i + 1) % PARENTS_AT_ONCE == 0 && !budget_spent(space->budget))
      pass_on(counter);
  }
  take_next_layer(counter);
}

bool layers_count(Space *space, Counting job) {
  Budget *budget = space->budget;
  Counter counter = {.space = space,
                     .job = job,
                     .layer.plays.budget = budget,
                     .next.plays.budget = budget,
                     .places = {.budget = budget, .words = space->words},
                     .earlier = visited_new(space)};
  add_children(&counter, space->starts.data.data, space->starts.count, 0);
  take_next_layer(&counter);
  bool gave_up = false;
  for (uint64_t reached = 0; counter.layer.states.count && !budget_spent(budget);
       advance(&counter)) {
    reached += counter.layer.states.count;
    if ((judge_layer(&counter) && job.only_shortest) ||
        (gave_up = job.most_states && reached > job.most_states))
      break;
    if (job.on_layer)
      job.on_layer(job.context, counter.moves);
  }
  layer_free(budget, &counter.layer);
  visited_free(&counter.earlier);
  budget_release(budget, &counter.judgements);
  budget_release(budget, &counter.children.data);
  return !gave_up;
}
