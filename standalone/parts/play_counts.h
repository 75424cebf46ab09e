// Counts the plays that lead to the ends, by the steps that the search has met.
#ifndef PZ_PARTS_PLAY_COUNTS_H
#define PZ_PARTS_PLAY_COUNTS_H

#include "standalone/parts/counts.h"
#include "standalone/parts/successors.h"

// Whether a best play may take it.
static inline bool is_tight(const Search *search, const Step *step) {
  Word before[MEASURES] = {0}, after[MEASURES] = {0};
  get_measures(node_at(search, step->from), before);
  get_measures(node_at(search, step->to), after);
  bool tight = true;
  for (int i = 0; ORDER_IS_OBJECTIVE && i < ORDER_SIZE; i++)
    tight &= before[ORDER[i]] + step->gains[ORDER[i]] == after[ORDER[i]];
  return tight;
}

typedef struct {
  size_t last_entry; // 1 + a step into it; each has the one before it in `earlier`
  Word exits;        // the steps out of it that lead to an end, and are not yet counted
  Count plays;       // from it
} Tally;

// Finds the positions from which an end can be reached, and counts their steps. Returns how many.
static inline Word find_useful(Env *env, const Search *search, Tally *tallies,
                               const size_t *earlier) {
  const Step *steps = search->steps.data;
  Words queue = {0};
  for (Word i = 0; i < search->ends.count; i++)
    APPEND(env, queue, search->ends.item[i]);
  for (Word i = 0; i < queue.count; i++)
    for (size_t step = tallies[queue.item[i]].last_entry; step; step = earlier[step - 1])
      if (tallies[steps[step - 1].from].exits++ == 0)
        APPEND(env, queue, steps[step - 1].from);
  return queue.count;
}

// Backwards, each position once all its steps are counted. If some never are, they form a loop.
static inline void count_plays(Env *env, const Search *search) {
  Result *result = &solver_of(env)->result;
  const Step *steps = search->steps.data;
  Tally *tallies = NEW_ARRAY(&solver_of(env)->arena, Tally, search->positions.count);
  size_t *earlier = NEW_ARRAY(&solver_of(env)->arena, size_t, search->step_count);
  for (size_t i = 0; i < search->step_count; i++)
    if (is_tight(search, &steps[i])) {
      earlier[i] = tallies[steps[i].to].last_entry;
      tallies[steps[i].to].last_entry = i + 1;
    }
  Word useful = find_useful(env, search, tallies, earlier);
  Words queue = {0};
  for (Word i = 0; i < search->ends.count; i++) {
    count_scale(env, &tallies[search->ends.item[i]].plays, 1, 1);
    APPEND(env, queue, search->ends.item[i]);
  }
  for (Word i = 0; i < queue.count; i++) {
    const Tally *tally = &tallies[queue.item[i]];
    if (queue.item[i] < search->starts)
      count_add(env, &result->answers, &tally->plays);
    for (size_t step = tally->last_entry; step; step = earlier[step - 1]) {
      count_add(env, &tallies[steps[step - 1].from].plays, &tally->plays);
      if (--tallies[steps[step - 1].from].exits == 0)
        APPEND(env, queue, steps[step - 1].from);
    }
  }
  result->is_infinite = queue.count < useful;
  if (MOST_ANSWERS && (result->is_infinite || result->answers.count > 1 ||
                       (result->answers.count && result->answers.item[0] > MOST_ANSWERS))) {
    count_set(env, &result->answers, (uint64_t[]){(uint64_t)MOST_ANSWERS}, 1);
    result->is_infinite = false;
  }
}

#endif
