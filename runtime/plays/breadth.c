#include "runtime/plays/breadth.h"

#include "runtime/plays/visited.h"
#include "runtime/tables/state_log.h"

// Places in the log.
typedef struct {
  uint64_t first_parent, parent_count, first_child;
} Brood;

enum { BROOD_WORDS = sizeof(Brood) / sizeof(uint64_t) };

// The search from one end.
typedef struct Side {
  Space *space;
  bool backward;
  Visited visited;
  StateLog log;
  size_t root_count, layer_start, depth;
  States broods; // kept only if there is a play to trace
  Growable block;

  bool seeks; // a goal, by judging states or by meeting `other`
  struct Side *other;
  bool found; // the last state in the log is what it sought
  LayerVisitor *visit;
  void *context;
} Side;

static Side side_new(Space *space) {
  Side side = {.space = space,
               .visited = visited_new(space),
               .log = state_log_new(space->budget, space->words, space->bits)};
  budget_grow(space->budget, &side.block, space_block(space) * space->words * sizeof(uint64_t));
  return side;
}

static void side_free(Side *side) {
  visited_free(&side->visited);
  state_log_free(&side->log);
  budget_release(side->space->budget, &side->broods.data);
  budget_release(side->space->budget, &side->block);
}

static void admit(Side *side, uint64_t *states, size_t count) {
  count = count ? visited_add(&side->visited, states, count) : 0;
  if (side->other) {
    size_t met = visited_find(&side->other->visited, states, count);
    side->found = met < count;
    count = side->found ? met + 1 : count;
  } else if (side->seeks) {
    count = space_keep_open(side->space, states, count, &side->found);
  }
  if (side->visit && count)
    side->visit(side->context, states, count, side->depth);
  state_log_append(&side->log, states, count);
}

static void admit_roots(Side *side, const States *roots) {
  States copy = {0};
  if (states_add(side->space->budget, &copy, roots->data.data, roots->count, side->space->words))
    admit(side, copy.data.data, copy.count);
  side->root_count = side->log.count;
  budget_release(side->space->budget, &copy.data);
}

static size_t expand(Side *side, size_t first, size_t count) {
  state_log_read(&side->log, first, count, side->block.data);
  return (side->backward ? space_retract : space_expand)(side->space, side->block.data, count);
}

static size_t layer_size(const Side *side) { return side->log.count - side->layer_start; }

static void advance(Side *side) {
  Space *space = side->space;
  size_t end = side->log.count, block = space_block(space);
  side->depth++;
  for (size_t first = side->layer_start;
       first < end && !side->found && !budget_spent(space->budget); first += block) {
    Brood brood = {first, end - first < block ? end - first : block, side->log.count};
    size_t count = expand(side, first, brood.parent_count);
    admit(side, space->successors.data.data, count);
    if (side->seeks)
      states_add(space->budget, &side->broods, &brood.first_parent, 1, BROOD_WORDS);
    else
      state_log_drop_before(&side->log, first);
  }
  side->layer_start = end;
}

void breadth_explore(Space *space, LayerVisitor *visit, void *context) {
  Side side = side_new(space);
  side.visit = visit;
  side.context = context;
  admit_roots(&side, &space->starts);
  while (layer_size(&side) && !budget_spent(space->budget))
    advance(&side);
  side_free(&side);
}

static size_t place_among(const uint64_t *states, size_t count, const uint64_t *state,
                          size_t words) {
  size_t place = 0;
  while (place < count && !state_equal(states + place * words, state, words))
    place++;
  return place;
}

// Adds the state at that place of the log, and its ancestors back to a root.
static void trace(Side *side, size_t place, States *trail) {
  Space *space = side->space;
  const Brood *brood = (const Brood *)side->broods.data.data + side->broods.count;
  while (!space->budget->stop_reason) {
    state_log_read(&side->log, place, 1, side->block.data);
    if (!states_add(space->budget, trail, side->block.data, 1, space->words) ||
        place < side->root_count)
      return;
    do
      brood--;
    while (brood->first_child > place);
    const uint64_t *child = states_at(trail, trail->count - 1, space->words);
    for (place = brood->first_parent; place + 1 < brood->first_parent + brood->parent_count;
         place++) {
      size_t count = expand(side, place, 1);
      if (place_among(space->successors.data.data, count, child, space->words) < count)
        break;
    }
  }
}

// The state is in the side's last layer, or the two would have met before.
static size_t find_in_last_layer(Side *side, const uint64_t *state) {
  size_t block = space_block(side->space), first = side->layer_start;
  for (;; first += block) {
    size_t count = side->log.count - first < block ? side->log.count - first : block;
    state_log_read(&side->log, first, count, side->block.data);
    size_t place = place_among(side->block.data, count, state, side->space->words);
    if (place < count || count < block)
      return first + place;
  }
}

static void join_trails(Side *finder, States *trail) {
  size_t words = finder->space->words;
  trace(finder, finder->log.count - 1, trail);
  states_reverse(trail, 0, words);
  if (finder->other && !finder->space->budget->stop_reason) {
    size_t place = find_in_last_layer(finder->other, states_at(trail, trail->count - 1, words));
    trail->count--;
    trace(finder->other, place, trail);
  }
  if (finder->backward)
    states_reverse(trail, 0, words);
}

void breadth_shortest(Space *space, Shortest *job) {
  Side forward = side_new(space), backward = side_new(space), *side = &forward;
  forward.seeks = backward.seeks = backward.backward = true;
  if (job->goals) {
    forward.other = &backward;
    backward.other = &forward;
    admit_roots(&backward, job->goals);
  }
  admit_roots(&forward, &space->starts);
  while (!side->found && layer_size(&forward) && (!job->goals || layer_size(&backward)) &&
         !budget_spent(space->budget)) {
    job->fewest_possible = forward.depth + backward.depth + 1;
    job->gave_up = job->most_states && forward.log.count + backward.log.count > job->most_states;
    if (job->gave_up)
      break;
    side = job->goals && layer_size(&backward) < layer_size(&forward) ? &backward : &forward;
    advance(side);
  }
  if (side->found && !space->budget->stop_reason)
    join_trails(side, &job->trail);
  side_free(&forward);
  side_free(&backward);
}
