#include "engines/depth/depth.h"

#include "runtime/space/visited.h"

enum { STATES_BETWEEN_POLLS = 256 };

// The pending work is one stack of states. Each level of the play owns a stretch of it, whose last
// state is the one being explored.
typedef struct {
  Space *space;
  Visited visited;
  States stack;
  States levels; // where each stretch begins, as one word
  bool solved;
} Diver;

static void push_level(Diver *diver, uint64_t *states, size_t count) {
  Space *space = diver->space;
  uint64_t start = diver->stack.count;
  count = count ? space_keep_open(space, states, visited_add(&diver->visited, states, count),
                                  &diver->solved)
                : 0;
  if (states_add(space->budget, &diver->levels, &start, 1, 1) &&
      states_add(space->budget, &diver->stack, states, count, space->words) && !diver->solved)
    states_reverse(&diver->stack, start, space->words); // so that the first move is tried first
}

static States trail_of(const Diver *diver) {
  States trail = {0};
  for (size_t level = 1; level <= diver->levels.count; level++) {
    size_t end =
        level < diver->levels.count ? *states_at(&diver->levels, level, 1) : diver->stack.count;
    states_add(diver->space->budget, &trail, states_at(&diver->stack, end - 1, diver->space->words),
               1, diver->space->words);
  }
  return trail;
}

States depth_search(Space *space) {
  Diver diver = {.space = space, .visited = visited_new(space)};
  space->successors.count = 0;
  if (states_add(space->budget, &space->successors, space->starts.data.data, space->starts.count,
                 space->words))
    push_level(&diver, space->successors.data.data, space->starts.count);
  while (diver.stack.count && !diver.solved && !space->budget->stop) {
    if (diver.stack.count == *states_at(&diver.levels, diver.levels.count - 1, 1)) {
      diver.levels.count--;
      diver.stack.count--;
      continue;
    }
    size_t count =
        space_expand(space, states_at(&diver.stack, diver.stack.count - 1, space->words), 1);
    push_level(&diver, space->successors.data.data, count);
    if (space->expanded % STATES_BETWEEN_POLLS == 0)
      budget_spent(space->budget);
  }
  States trail = diver.solved && !space->budget->stop ? trail_of(&diver) : (States){0};
  visited_free(&diver.visited);
  budget_release(space->budget, &diver.stack.data);
  budget_release(space->budget, &diver.levels.data);
  return trail;
}
