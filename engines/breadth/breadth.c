#include "engines/breadth/breadth.h"

#include "runtime/tables/state_index.h"

// A side's waymark, as places in the log.
typedef struct {
  uint64_t first_parent, parent_count, first_child;
} Brood;

enum { BROOD_WORDS = sizeof(Brood) / sizeof(uint64_t) };

static void admit(Side *side, uint64_t *states, size_t count) {
  side_admit(side, states, side_sift(side, states, count));
}

void breadth_admit_roots(Side *side, const States *roots) {
  States copy = {0};
  if (states_add(side->space->budget, &copy, roots->data.data, roots->count, side->space->words))
    admit(side, copy.data.data, copy.count);
  side->root_count = side->log.count;
  budget_release(side->space->budget, &copy.data);
}

size_t breadth_advance(Side *side) {
  Space *space = side->space;
  if (side->next == side->layer_end) {
    side->layer_end = side->log.count;
    side->depth++;
  }
  size_t left = side->layer_end - side->next, block = space_block(space);
  Brood brood = {side->next, left < block ? left : block, side->log.count};
  size_t count = side_expand(side, side->next, brood.parent_count);
  admit(side, space->successors.data.data, count);
  if (side->seeks)
    states_add(space->budget, &side->waymarks, &brood.first_parent, 1, BROOD_WORDS);
  else
    state_log_drop_before(&side->log, side->next);
  side->next += brood.parent_count;
  return count;
}

// Adds the state at that place of the log, and its ancestors back to a root.
static void trace(Side *side, size_t place, States *trail) {
  Space *space = side->space;
  const Brood *brood = (const Brood *)side->waymarks.data.data + side->waymarks.count;
  while (!space->budget->stop) {
    state_log_read(&side->log, place, 1, side->block.data);
    if (!states_add(space->budget, trail, side->block.data, 1, space->words) ||
        place < side->root_count)
      return;
    do
      brood--;
    while (brood->first_child > place);
    const uint64_t *child = states_at(trail, trail->count - 1, space->words);
    place = side_find_parent(side, brood->first_parent, brood->parent_count, child);
  }
}

// A state where they meet is in the other's last layer, or they would have met before.
static void join_trails(Side *finder, States *trail) {
  size_t words = finder->space->words;
  trace(finder, finder->log.count - 1, trail);
  states_reverse(trail, 0, words);
  if (finder->other && !finder->space->budget->stop) {
    size_t place = side_find_waiting(finder->other, states_at(trail, trail->count - 1, words));
    trail->count--;
    trace(finder->other, place, trail);
  }
  if (finder->backward)
    states_reverse(trail, 0, words);
}

static void begin_sides(Breadth *search) {
  Side *forward = &search->forward, *backward = &search->backward;
  side_begin_pair(forward, backward, search->space, search->goals);
  forward->job.quotient = backward->job.quotient = search->quotient;
  if (search->goals)
    breadth_admit_roots(backward, search->goals);
  if (search->estimator) {
    search->fence =
        (Fence){&search->estimator, 1, .limit = search->status.bound, .least_beyond = NO_PLAY};
    forward->fence = &search->fence;
  }
  breadth_admit_roots(forward, search->starts);
  search->side = forward;
}

static void end_sides(Breadth *search) {
  if (search->side) {
    side_free(&search->forward);
    side_free(&search->backward);
  }
  search->side = NULL;
}

// Returns whether the bound has risen.
static bool begin_layer(Breadth *search) {
  Side *forward = &search->forward, *backward = &search->backward;
  int64_t bound = (int64_t)(forward->depth + backward->depth + 1);
  if (!side_waiting(forward) || (search->goals && !side_waiting(backward))) {
    search->status.bound = search->estimator ? search->fence.least_beyond : NO_PLAY;
    end_sides(search);
    return true;
  }
  search->side =
      search->goals && side_waiting(backward) < side_waiting(forward) ? backward : forward;
  if (search->estimator || bound <= search->status.bound)
    return false;
  search->status.bound = bound;
  return true;
}

void breadth_run(Breadth *search, uint64_t until) {
  PathStatus *status = &search->status;

  while (status->work < until && !path_is_settled(status) && !budget_spent(search->space->budget)) {
    if (!search->side) {
      begin_sides(search);
    } else if (search->side->found) {
      join_trails(search->side, &status->trail);
      status->cost = (int64_t)status->trail.count - 1;
    } else if (search->side->next == search->side->layer_end && begin_layer(search)) {
      return;
    } else {
      status->work += (breadth_advance(search->side) + 1) * side_work_to_reach(search->side);
    }
  }
}

static bool would_merge(Side *side, const Quotient *quotient) {
  enum { SAMPLE = 2048 };
  size_t count = side->log.count < SAMPLE ? side->log.count : SAMPLE;
  StateIndex classes = {.budget = side->space->budget, .words = side->space->words};
  for (size_t i = 0; i < count; i++) {
    state_log_read(&side->log, i, 1, side->block.data);
    quotient_reduce(quotient, side->block.data, 1, classes.words);
    state_index_add(&classes, side->block.data);
  }
  bool merges = classes.count < count - count / 8;
  state_index_free(&classes);
  return merges;
}

bool breadth_would_merge(Breadth *search, const Quotient *quotient) {
  return !search->side || would_merge(&search->forward, quotient) ||
         would_merge(&search->backward, quotient);
}

void breadth_free(Breadth *search) {
  end_sides(search);
  budget_release(search->space->budget, &search->status.trail.data);
}
