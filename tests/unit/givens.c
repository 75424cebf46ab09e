// A prepared question is run again under givens, and its rules are grounded once.
#include <string.h>

#include "solve/prepared.h"
#include "tests/differential/writer.h"
#include "tests/unit/unit.h"

#define SLITHERLINK                                                                                \
  "board grid(4, 4)\nlet squares = {(x, y) for x in 0..2 for y in 0..2}\n"                         \
  "def sides(c) = [{c, c + east}, {c, c + north}, {c + east, c + (1, 1)}, {c + north, c + (1, "    \
  "1)}]\n"                                                                                         \
  "find clue[squares] in 0..4\nclosed path loop by wazir\n"                                        \
  "require count(e in loop.edges for e in sides(c)) == clue[c] for c in squares\n"                 \
  "up to reversal\n"

enum { SIDE = 3, SQUARES = SIDE * SIDE };

static bool is_inside(int region, int x, int y) {
  return x >= 0 && x < SIDE && y >= 0 && y < SIDE && region >> (SIDE * y + x) & 1;
}

// A loop goes round a set of squares that is connected, and has no hole or pinch: so its corners,
// less its edges, plus its squares make 1.
static bool has_loop(int region) {
  int euler = __builtin_popcount((unsigned)region), reached = region & -region;
  for (int y = 0; y <= SIDE; y++)
    for (int x = 0; x <= SIDE; x++) {
      bool here = is_inside(region, x, y), west = is_inside(region, x - 1, y),
           south = is_inside(region, x, y - 1), both = is_inside(region, x - 1, y - 1);
      euler += (here || west || south || both) - (here || west) - (here || south);
    }
  for (int i = 0; i < SQUARES * SQUARES; i++) {
    int x = i % SIDE, y = i / SIDE % SIDE;
    if (is_inside(reached, x - 1, y) || is_inside(reached, x + 1, y) ||
        is_inside(reached, x, y - 1) || is_inside(reached, x, y + 1))
      reached |= region & 1 << i % SQUARES;
  }
  return reached == region && euler == 1;
}

static int clue_at(int region, Value square) {
  int x = square.x, y = square.y, own = is_inside(region, x, y);
  return (own != is_inside(region, x - 1, y)) + (own != is_inside(region, x + 1, y)) +
         (own != is_inside(region, x, y - 1)) + (own != is_inside(region, x, y + 1));
}

static int count_loops(const Puzzle *puzzle, Givens givens) {
  int count = 0;
  for (int region = 1; region < 1 << SQUARES; region++) {
    bool fits = true;
    for (const Given *given = givens.items; fits && given < givens.items + givens.count; given++)
      fits = clue_at(region, puzzle->unknowns.items[given->unknown].key) == given->value.number;
    count += fits && has_loop(region);
  }
  return count;
}

static bool has_grounded(const Result *result) {
  for (int i = 0; i < result->explanation.count; i++)
    if (strstr(result->explanation.items[i], "the rules ground to"))
      return true;
  return false;
}

TEST(a_thousand_slitherlinks_are_grounded_once) {
  Puzzle *puzzle = unit_puzzle(arena, SLITHERLINK "unique\n");
  Prepared *prepared = prepared_new(puzzle);
  Writer dice = writer_new(arena, 1);
  int groundings = 0, outcomes[3] = {0};
  for (int run = 0; run < 1000; run++) {
    Arena own = {.budget = puzzle->budget};
    SolveOptions options = {.backend = BACKEND_INTERP};
    int region = roll(&dice, 1, (1 << SQUARES) - 1);
    for (int i = 0; i < SQUARES; i++)
      if (i == run % SQUARES || chance(&dice, 50))
        PUSH(&own, options.givens,
             (Given){i, value_int(clue_at(region, puzzle->unknowns.items[i].key)), true});
    Result result = prepared_solve(prepared, &options, &own);
    int loops = count_loops(puzzle, options.givens), expected = loops < 2 ? loops : 2;
    assert_non_null(result.answers);
    assert_int_equal(result.answers[0] - '0', expected);
    outcomes[expected]++;
    groundings += has_grounded(&result);
    arena_free(&own);
  }
  assert_int_equal(groundings, 1);
  assert_true(outcomes[0] > 50 && outcomes[1] > 50 && outcomes[2] > 50);
  prepared_free(prepared);
  puzzle_free(puzzle);
}

TEST(a_run_that_is_stopped_spoils_no_later_one) {
  Puzzle *puzzle = unit_puzzle(arena, SLITHERLINK "count\n");
  Prepared *prepared = prepared_new(puzzle);
  SolveOptions options = {.backend = BACKEND_INTERP};
  for (int run = 0; run < 4; run++) {
    bool stops = run % 2 == 0;
    budget_clear_stop(puzzle->budget);
    if (stops)
      budget_stop(puzzle->budget, STOP_TIME, NULL);
    Result result = prepared_solve(prepared, &options, arena);
    assert_int_equal(result.status, stops ? STATUS_UNKNOWN : STATUS_SOLVED);
    assert_true(stops || text_equal(result.answers, "213"));
  }
  prepared_free(prepared);
  puzzle_free(puzzle);
}
