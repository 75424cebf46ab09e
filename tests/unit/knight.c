// The knight's distance, which has a formula to test a search against.
#include <stdlib.h>

#include "tests/unit/unit.h"

// -1 if it cannot get there.
static int64_t searched(Arena *arena, int side, int x, int y, int to_x, int to_y) {
  Result result =
      unit_solve(arena,
                 text_format(arena,
                             "board grid(%d, %d)\npiece N moves knight\n"
                             "start N on (%d, %d)\ngoal N.cell == (%d, %d)\nminimize moves",
                             side, side, x, y, to_x, to_y),
                 NULL);
  assert_in_range(result.status, STATUS_SOLVED, STATUS_UNSOLVABLE);
  return result.status == STATUS_SOLVED ? items_get(result.optimum, 0).number : -1;
}

// On a board with no edge near. A move gains at most 2 along one axis and 3 along both, and changes
// colour; only two near cells need more than that says.
static int by_formula(int x, int y) {
  int far = abs(x) > abs(y) ? abs(x) : abs(y), sum = abs(x) + abs(y);
  if (sum == 1 || (far == 2 && sum == 4))
    return sum == 1 ? 3 : 4;
  int least = (far + 1) / 2 > (sum + 2) / 3 ? (far + 1) / 2 : (sum + 2) / 3;
  return least + (least + sum) % 2;
}

TEST(a_knight_crosses_small_boards_from_corner_to_corner) {
  static const int moves[] = {0, -1, 4, 2, 4, 4, 4, 6, 6, 6, 8, 8};
  for (int side = 1; side <= COUNT_OF(moves); side++)
    assert_int_equal(searched(arena, side, 0, 0, side - 1, side - 1), moves[side - 1]);
}

TEST(a_knight_crosses_a_large_board) {
  assert_int_equal(searched(arena, 800, 0, 0, 799, 799), 534);
}

TEST(a_knight_far_from_the_edges_keeps_to_the_formula) {
  for (int x = -3; x <= 9; x++)
    for (int y = -2; y <= x; y++)
      assert_int_equal(searched(arena, 25, 10, 10, 10 + x, 10 + y), by_formula(x, y));
}

TEST(a_knight_in_a_corner_needs_four_moves_for_one_diagonal_step) {
  assert_int_equal(searched(arena, 8, 0, 0, 1, 1), 4);
}
