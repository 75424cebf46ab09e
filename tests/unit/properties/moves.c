// The list of legal moves passes over arguments that must fail. The list of all moves does not.
#include "compiler/meaning/puzzle/moves.h"

#include "compiler/meaning/check/notation.h"
#include "tests/unit/properties/truth.h"

// Returns the legal ones.
static Moves compare_lists(Puzzle *puzzle, const World *world) {
  Moves legal = moves_legal(puzzle, world), all = moves_all(puzzle, world);
  int met = 0;
  for (int i = 0; i < all.count; i++) {
    if (all.items[i].breach.reason)
      continue;
    assert_true(met < legal.count);
    assert_string_equal(notation_full(puzzle, &all.items[i]),
                        notation_full(puzzle, &legal.items[met++]));
  }
  assert_int_equal(met, legal.count);
  return legal;
}

TEST(no_legal_move_is_passed_over) {
  int compared = 0;
  for (uint64_t seed = 1; seed <= 300; seed++) {
    Puzzle *puzzle = truth_random_play(arena, seed);
    if (!puzzle)
      continue;
    World world = puzzle->sample;
    for (uint64_t step = 0, dice = seed; step < 4; step++) {
      Moves legal = compare_lists(puzzle, &world);
      compared += legal.count;
      if (legal.count)
        world = legal.items[unit_random(&dice, (uint64_t)legal.count)].after;
    }
    puzzle_free(puzzle);
  }
  assert_true(compared > 500);
}

TEST(a_failure_is_traced_through_lets_loops_and_defs_to_its_arguments) {
  Puzzle *puzzle = unit_puzzle(arena, "var n in 0..999 = 0\n"
                                      "def is_odd(x) = x % 2 == 1\n"
                                      "move add(a in 0..3, b in 0..3, c in 0..3):\n"
                                      "  let next = b + 1\n"
                                      "  require is_odd(a)\n"
                                      "  require i != 3 for i in next..next + 1\n"
                                      "  require [5, 0, 5, 0][c] == n\n"
                                      "  set n = 100 * a + 10 * b + c\n");
  assert_int_equal(compare_lists(puzzle, &puzzle->sample).count, 2 * 2 * 2);
  puzzle_free(puzzle);
}
