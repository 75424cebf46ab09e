// Finds all that a line of runs implies, by an automaton whose sets of states are bit sets.
//
// A state is how much of the pattern has been read, where the pattern is the runs with a gap after
// each. One pass from the far end finds the states that can still finish, and one from the near end
// those that can be reached. That costs about as much as looking the line up in a cache would. A
// reason has no cell that could be left out (Gange, Stuckey and Szymanek, "MDD propagators with
// explanation", 2011).
#include <assert.h>

#include "base/bits.h"
#include "runtime/learning/theories.h"
#include "runtime/tables/state.h"

enum { MOST_WORDS = (LONGEST_LINE + 1) / 64 + 1, WORK_OF_A_CALL = 40, WORK_OF_A_CELL = 5 };

// What a cell may be.
enum { MAY_BE_EMPTY = 1, MAY_BE_FILLED = 2, MAY_BE_EITHER = 3 };

typedef struct {
  Theory theory;
  const Lit *cells;
  int length;
  size_t words;

  // The states where the pattern goes on with a filled cell, or with a gap; where a gap may be
  // drawn out; and where the line may end.
  uint64_t *fills, *gaps, *waits, *ends;

  uint8_t *may;       // by cell
  uint64_t *finishes; // by cell, and one more: the states that can finish from before it
} Line;

ALWAYS_INLINE uint64_t all_if(unsigned may, unsigned way) { return -(uint64_t)((may & way) != 0); }

// Takes the states over a cell. Returns whether that leaves one of `wanted`.
ALWAYS_INLINE bool step(const Line *line, size_t words, const uint64_t *from, unsigned may,
                        uint64_t *to, const uint64_t *wanted) {
  uint64_t filled = all_if(may, MAY_BE_FILLED), empty = all_if(may, MAY_BE_EMPTY), carry = 0,
           met = 0;
  for (size_t w = 0; w < words; w++) {
    uint64_t moving = from[w] & ((line->fills[w] & filled) | (line->gaps[w] & empty));
    to[w] = moving << 1 | carry | (from[w] & line->waits[w] & empty);
    carry = moving >> 63;
    met |= to[w] & wanted[w];
  }
  return met;
}

// Returns whether the line can be finished from its start.
ALWAYS_INLINE bool find_finishes(const Line *line, size_t words) {
  uint64_t states[MOST_WORDS];
  states[0] = 0;
  state_copy(states, line->ends, words);
  for (int i = line->length; i > 0; i--) {
    uint64_t filled = all_if(line->may[i - 1], MAY_BE_FILLED),
             empty = all_if(line->may[i - 1], MAY_BE_EMPTY);
    state_copy(line->finishes + (size_t)i * words, states, words);
    for (size_t w = 0; w < words; w++) {
      uint64_t moved = states[w] >> 1 | (w + 1 < words ? states[w + 1] << 63 : 0);
      states[w] = (moved & ((line->fills[w] & filled) | (line->gaps[w] & empty))) |
                  (states[w] & line->waits[w] & empty);
    }
  }
  return states[0] & 1;
}

ALWAYS_INLINE uint8_t ways_of(int8_t value) { return (uint8_t)((value <= 0) | (value >= 0) << 1); }

// The line cannot be finished as `may` has it. Frees each cell in turn if that stays so, and lists
// the others. Those of level 0 cost a reason nothing.
ALWAYS_INLINE void list_culprits(Learner *learner, const Line *line, size_t words, int spared,
                                 Clause *culprits) {
  uint64_t states[MOST_WORDS] = {1}, freed[MOST_WORDS];
  for (int i = 0; i < line->length; i++) {
    const uint64_t *finishes = line->finishes + (size_t)(i + 1) * words;
    unsigned may = line->may[i];
    if (may != MAY_BE_EITHER && i != spared && learner_assignment(learner, line->cells[i])->level) {
      if (step(line, words, states, MAY_BE_EITHER, freed, finishes))
        PUSH(&learner->arena, *culprits, line->cells[i] ^ (may == MAY_BE_FILLED));
      else
        may = MAY_BE_EITHER;
    }
    step(line, words, states, may, states, finishes);
  }
}

ALWAYS_INLINE bool settle(Learner *learner, const Line *shared, size_t words) {
  const Line line = *shared; // a copy, which no store can be taken to change
  for (int i = 0; i < line.length; i++)
    line.may[i] = ways_of(learner->values[line.cells[i]]);
  if (!find_finishes(&line, words)) {
    learner->conflict.count = 0;
    list_culprits(learner, &line, words, -1, &learner->conflict);
    return false;
  }
  uint64_t states[MOST_WORDS] = {1}, tried[MOST_WORDS];
  for (int i = 0; i < line.length; i++) {
    const uint64_t *finishes = line.finishes + (size_t)(i + 1) * words;
    bool fills = step(&line, words, states, MAY_BE_FILLED, tried, finishes),
         empties = step(&line, words, states, MAY_BE_EMPTY, tried, finishes);
    if ((fills != empties) & (line.may[i] == MAY_BE_EITHER) && !learner->values[line.cells[i]])
      learner_imply_lazily(learner, line.cells[i] ^ empties, &shared->theory, i);
    step(&line, words, states, line.may[i], states, finishes);
  }
  return true;
}

static bool propagate(Learner *learner, Theory *theory) {
  const Line *line = (Line *)theory;
  learner->work += WORK_OF_A_CALL + WORK_OF_A_CELL * (uint64_t)line->length * line->words;
  return line->words == 1   ? settle(learner, line, 1)
         : line->words == 2 ? settle(learner, line, 2)
                            : settle(learner, line, line->words);
}

// The line as it was then, but with the cell the other way.
ALWAYS_INLINE void find_reason(Learner *learner, const Line *shared, size_t words, int cell,
                               Clause *reason) {
  const Line line = *shared;
  int place = learner_assignment(learner, line.cells[cell])->place;
  for (int i = 0; i < line.length; i++)
    line.may[i] = learner_assignment(learner, line.cells[i])->place < place
                      ? ways_of(learner->values[line.cells[i]])
                      : MAY_BE_EITHER;
  line.may[cell] = ways_of(learner->values[lit_not(line.cells[cell])]);
  find_finishes(&line, words);
  list_culprits(learner, &line, words, cell, reason);
}

static void explain(Learner *learner, Theory *theory, int cell, Clause *reason) {
  const Line *line = (Line *)theory;
  learner->work += WORK_OF_A_CALL + 2 * WORK_OF_A_CELL * (uint64_t)line->length * line->words;
  if (line->words == 1)
    find_reason(learner, line, 1, cell, reason);
  else
    find_reason(learner, line, line->words, cell, reason);
}

static void lay_out_pattern(Line *line, RunsLine given) {
  int state = 0;
  bits_add(line->waits, state);
  for (int run = 0; run < given.run_count; run++) {
    for (int64_t i = 0; i < given.runs[run]; i++)
      bits_add(line->fills, state++);
    bits_add(line->gaps, state++);
    bits_add(line->waits, state);
  }
  bits_add(line->ends, state);
  bits_add(line->ends, state - (state > 0));
}

static bool has_distinct_cells(Learner *learner, RunsLine given) {
  bool are_distinct = true;
  for (int i = 0; i < given.length; i++) {
    are_distinct &= !learner->marks[lit_variable(given.cells[i])];
    learner->marks[lit_variable(given.cells[i])] = lit_variable(given.cells[i]) != 0;
  }
  for (int i = 0; i < given.length; i++)
    learner->marks[lit_variable(given.cells[i])] = 0;
  return are_distinct;
}

void learner_add_line(Learner *learner, RunsLine given) {
  Arena *arena = &learner->arena;
  int64_t last_state = given.run_count;
  for (int run = 0; run < given.run_count; run++)
    last_state += given.runs[run];
  size_t words = (size_t)last_state / 64 + 1;
  assert(words <= MOST_WORDS);
  uint64_t *sets = NEW_ARRAY(arena, uint64_t, words * (size_t)(given.length + 5));
  Line *line = NEW(arena, Line);
  *line = (Line){.theory = {.propagate = propagate, .explain = explain},
                 .cells = given.cells,
                 .length = given.length,
                 .words = words,
                 .fills = sets,
                 .gaps = sets + words,
                 .waits = sets + 2 * words,
                 .ends = sets + 3 * words,
                 .finishes = sets + 4 * words,
                 .may = NEW_ARRAY(arena, uint8_t, given.length)};
  lay_out_pattern(line, given);
  for (int i = 0; i < 2 * given.length; i++)
    learner_read(learner, &line->theory, given.cells[i / 2] ^ i % 2, 0);
  line->theory.is_idempotent = has_distinct_cells(learner, given);
  learner_add_theory(learner, &line->theory);
}
