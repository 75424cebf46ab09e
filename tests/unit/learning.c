// The learner and its propagators, against enumeration.
#include <string.h>

#include "runtime/learning/theories.h"
#include "tests/unit/unit.h"

enum { LONGEST = 200, MOST_OPEN = 8 };

typedef struct {
  int length, run_count;
  int64_t runs[LONGEST];
} Clue;

static Clue clue_of(const bool *cells, int length) {
  Clue clue = {.length = length};
  for (int i = 0; i < length; i++) {
    clue.run_count += cells[i] && (i == 0 || !cells[i - 1]);
    if (cells[i])
      clue.runs[clue.run_count - 1]++;
  }
  return clue;
}

// Sets a bit in `ways` for each value that an open cell has in some completion.
static bool complete(const Clue *clue, bool *cells, const int *open, unsigned ways[MOST_OPEN]) {
  bool has_any = false;
  for (unsigned bits = 0; bits < 1U << MOST_OPEN; bits++) {
    for (int i = 0; i < MOST_OPEN; i++)
      cells[open[i]] = bits >> i & 1;
    Clue made = clue_of(cells, clue->length);
    if (memcmp(&made, clue, sizeof made) != 0)
      continue;
    has_any = true;
    for (int i = 0; i < MOST_OPEN; i++)
      ways[i] |= 1U << cells[open[i]];
  }
  return has_any;
}

static void open_line(Learner *learner, Arena *arena, const Clue *clue, const bool *cells,
                      const int *open) {
  Lit *lits = NEW_ARRAY(arena, Lit, clue->length);
  learner_open(learner, arena->budget, clue->length, 0);
  for (int i = 0; i < clue->length; i++) {
    bool is_open = false;
    for (int j = 0; j < MOST_OPEN; j++)
      is_open |= open[j] == i;
    lits[i] = lit_of(i + 1);
    if (!is_open)
      learner_add_clause(learner, (Clause){&(Lit){lits[i] ^ !cells[i]}, 1, 0});
  }
  learner_add_line(learner, (RunsLine){clue->length, clue->run_count, lits, clue->runs});
}

TEST(a_line_of_any_length_gives_just_what_all_its_completions_share) {
  uint64_t seed = 1;
  int broken = 0, forced = 0, undecided = 0;
  for (int trial = 0; trial < 200; trial++) {
    int length = 1 + (int)unit_random(&seed, trial % 2 ? LONGEST : 16), open[MOST_OPEN];
    bool cells[LONGEST];
    for (int i = 0; i < length; i++)
      cells[i] = unit_random(&seed, 2);
    Clue clue = clue_of(cells, length);
    for (int i = 0, near = (int)unit_random(&seed, (uint64_t)length); i < MOST_OPEN; i++)
      open[i] = (near + (int)unit_random(&seed, MOST_OPEN)) % length;
    cells[unit_random(&seed, (uint64_t)length)] ^= trial % 3 == 0;
    Learner learner;
    open_line(&learner, arena, &clue, cells, open);
    unsigned ways[MOST_OPEN] = {0};
    bool has_any = complete(&clue, cells, open, ways);
    assert_int_equal(learner_propagate(&learner), has_any);
    broken += !has_any;
    for (int i = 0; has_any && i < MOST_OPEN; i++) {
      assert_int_equal(learner.values[lit_of(open[i] + 1)], ways[i] == 3   ? 0
                                                            : ways[i] == 2 ? 1
                                                                           : -1);
      ++*(ways[i] == 3 ? &undecided : &forced);
    }
    learner_close(&learner);
  }
  assert_true(broken > 20 && forced > 20 && undecided > 20);
}

static LearnerResult house_pigeons(Learner *learner, Arena *arena, int pigeons, int holes) {
  learner_open(learner, arena->budget, pigeons * holes, 0);
  Clause somewhere = {NEW_ARRAY(arena, Lit, holes), holes, 0};
  for (int pigeon = 0; pigeon < pigeons; pigeon++) {
    for (int hole = 0; hole < holes; hole++) {
      Lit lit = somewhere.items[hole] = lit_of(1 + pigeon * holes + hole);
      for (int other = 0; other < pigeon; other++)
        learner_add_clause(
            learner,
            (Clause){(Lit[]){lit_not(lit), lit_not(lit_of(1 + other * holes + hole))}, 2, 0});
    }
    learner_add_clause(learner, somewhere);
  }
  LearnerResult result = LEARNER_PAUSED;
  while (result == LEARNER_PAUSED)
    result = learner_solve(learner, (Clause){0}, 1000000);
  return result;
}

TEST(a_learner_that_has_forgotten_clauses_keeps_the_given_ones) {
  Learner learner;
  assert_int_equal(house_pigeons(&learner, arena, 8, 8), LEARNER_FOUND);
  learner_close(&learner);
  assert_int_equal(house_pigeons(&learner, arena, 8, 7), LEARNER_NONE);
  assert_true(learner.reductions > 0);
  learner_close(&learner);
}
