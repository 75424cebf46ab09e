#include "runtime/plays/layers.h"

#include "runtime/plays/visited.h"
#include "runtime/tables/state_index.h"
#include "runtime/tables/tallies.h"

enum { STATES_BETWEEN_POLLS = 256 };

typedef struct {
  StateIndex states;
  Tallies plays;
} Layer;

typedef struct {
  Space *space;
  bool only_shortest;
  Visited earlier; // the layers so far, if only the shortest plays count
  Growable judgements;
} Counter;

static Layer layer_new(Space *space) {
  return (Layer){.states = {.budget = space->budget, .words = space->words},
                 .plays = {.budget = space->budget}};
}

static void layer_free(Layer *layer) {
  state_index_free(&layer->states);
  tallies_free(&layer->plays);
}

// Returns whether any play ended in the layer.
static bool judge_layer(Counter *counter, const Layer *layer, size_t moves, EndingVisitor *visit,
                        void *context) {
  Space *space = counter->space;
  bool ended = false;
  if (!budget_grow(space->budget, &counter->judgements, layer->states.count))
    return false;
  for (size_t id = 0;
       id < layer->states.count && !(id % STATES_BETWEEN_POLLS == 0 && budget_spent(space->budget));
       id++) {
    const uint64_t *state = state_index_get(&layer->states, id);
    Judgement judgement = space_judge(space, state);
    ((uint8_t *)counter->judgements.data)[id] = (uint8_t)judgement;
    mpz_t plays;
    if (judgement == JUDGED_SOLVED)
      ended |= visit(context, state, moves, tallies_view(&layer->plays, id, plays));
  }
  return ended;
}

static void remember(Counter *counter, const Layer *layer) {
  Space *space = counter->space;
  for (size_t first = 0, block = space_block(space); first < layer->states.count; first += block) {
    size_t count = layer->states.count - first < block ? layer->states.count - first : block;
    space->successors.count = 0;
    if (states_add(space->budget, &space->successors, state_index_get(&layer->states, first), count,
                   space->words))
      visited_add(&counter->earlier, space->successors.data.data, count);
  }
}

static void pass_on(Counter *counter, const uint64_t *state, const mpz_t plays, Layer *next) {
  Space *space = counter->space;
  size_t count = space_expand(space, state, 1);
  for (size_t i = 0; i < count; i++)
    state_index_prefetch(&next->states, states_at(&space->successors, i, space->words));
  for (size_t i = 0; i < count; i++) {
    const uint64_t *successor = states_at(&space->successors, i, space->words);
    if (counter->only_shortest && visited_find(&counter->earlier, successor, 1) == 0)
      continue;
    StateId id = state_index_add(&next->states, successor);
    if (id == NO_STATE || !tallies_add(&next->plays, id, plays))
      return;
  }
}

static Layer next_layer(Counter *counter, const Layer *layer) {
  Budget *budget = counter->space->budget;
  Layer next = layer_new(counter->space);
  if (counter->only_shortest)
    remember(counter, layer);
  for (size_t id = 0; id < layer->states.count && !budget->stop_reason; id++) {
    mpz_t plays;
    if (((const uint8_t *)counter->judgements.data)[id] == JUDGED_OPEN)
      pass_on(counter, state_index_get(&layer->states, id), tallies_view(&layer->plays, id, plays),
              &next);
    if (id % STATES_BETWEEN_POLLS == 0)
      budget_spent(budget);
  }
  return next;
}

void layers_count(Space *space, bool only_shortest, EndingVisitor *visit, void *context) {
  Counter counter = {.space = space, .only_shortest = only_shortest, .earlier = visited_new(space)};
  Layer layer = layer_new(space);
  for (size_t i = 0; i < space->starts.count && !space->budget->stop_reason; i++) {
    StateId id = state_index_add(&layer.states, states_at(&space->starts, i, space->words));
    if (id != NO_STATE)
      tallies_add_one(&layer.plays, id);
  }
  for (size_t moves = 0; layer.states.count && !budget_spent(space->budget); moves++) {
    if (judge_layer(&counter, &layer, moves, visit, context) && only_shortest)
      break;
    Layer next = next_layer(&counter, &layer);
    layer_free(&layer);
    layer = next;
  }
  layer_free(&layer);
  visited_free(&counter.earlier);
  budget_release(space->budget, &counter.judgements);
}
