// Follows a few states through all the steps, and keeps a random few of their successors at each
// (Rubinstein's stochastic enumeration). The ratios of those numbers multiply to the estimate.
#include "engines/transfer/transfer.h"

enum { FEWEST_STATES = 8, MOST_STATES = 256, WORK = 1000000 };

static int sample_size(const Automaton *automaton) {
  uint64_t work = 1;
  for (int step = 0; step < automaton->steps; step++)
    work += automaton->transitions[step].work * (uint64_t)automaton->transitions[step].way_count;
  uint64_t size = WORK / work;
  return size < FEWEST_STATES ? FEWEST_STATES : size > MOST_STATES ? MOST_STATES : (int)size;
}

double automaton_sample(const Automaton *automaton, Arena *arena, uint64_t *work) {
  size_t words = (size_t)automaton->words, size = (size_t)sample_size(automaton), count = 1;
  uint64_t *states = NEW_ARRAY(arena, uint64_t, size * words),
           *next = NEW_ARRAY(arena, uint64_t, size * words),
           *state = NEW_ARRAY(arena, uint64_t, words), draws = 0;
  double estimate = 1;
  for (int step = 0; step < automaton->steps && count; step++) {
    const Transition *transition = &automaton->transitions[step];
    size_t found = 0;
    for (const uint64_t *from = states; from < states + count * words; from += words)
      for (int way = 0; way < transition->way_count; way++) {
        if (!way_is_open(&transition->ways[way], from, words) ||
            !automaton_advance(automaton, step, way, from, state, words))
          continue;
        draws++;
        size_t place = found++ < size ? found - 1 : (state_hash(&draws, 1) >> 32) * found >> 32;
        if (place < size)
          state_copy(next + place * words, state, words);
      }
    *work += count * (uint64_t)transition->way_count * (transition->work + 8);
    estimate = found ? estimate * ((double)found / (double)count) : 0;
    count = found < size ? found : size;
    state_copy(states, next, count * words);
  }
  return estimate;
}
