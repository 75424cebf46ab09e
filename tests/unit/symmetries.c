#include "compiler/meaning/board/symmetry.h"
#include "tests/unit/unit.h"

static int order_of(Arena *arena, const char *board, Motions motions) {
  Puzzle *puzzle = unit_puzzle(arena, text_format(arena, "board %s\nfind c in cells", board));
  Symmetries group = symmetry_group(arena, puzzle->board, motions);
  Value cells = puzzle->board->cells;
  for (int i = 0; i < group.count; i++) {
    Values images = items_array(arena, cells);
    for (int j = 0; j < images.count; j++)
      images.items[j] = symmetry_apply(&group.items[i], puzzle->board, images.items[j]);
    assert_true(i > 0 || value_equal(list_from(arena, images), cells));
    assert_true(value_equal(set_from(arena, images), cells));
  }
  puzzle_free(puzzle);
  return group.count;
}

TEST(boards_have_their_known_groups) {
  static const struct {
    const char *board;
    int rotations, all;
  } boards[] = {
      {"grid(4, 4)", 4, 8},
      {"grid(4, 3)", 2, 4},
      {"grid(3, 3) - {a1}", 1, 2},
      {"grid(3, 3) - {{a1, b1}}", 1, 1},
      {"grid(3, 2) - {c1, c2}", 4, 8},
      {"grid(2, 2, 2)", 24, 48},
      {"grid(3, 2, 2)", 8, 16},
      {"cube(2)", 24, 48},
      {"cylinder(3, 3)", 2, 4},
      {"hexagon(3)", 6, 12},
      {"hexagon(3) - {a3}", 1, 2},
      {"triangle(5)", 3, 6},
      {"hex(grid(3, 3))", 2, 4},
      {"hex(grid(4, 3))", 2, 2},
      {"hex(torus(4, 4))", 6, 12},
      {"graph([[1, 2], [2, 3], [3, 1]])", 6, 6},
      {"graph([[1, 2, 3], [3, 1]])", 2, 2},
      {"graph([[1, 2], [2, 1], [2, 3], [2, 3], [2, 4]])", 6, 6},
      {"graph([[1, 2], [2, 3], [3, 4], [4, 1]]) - {{1, 2}}", 2, 2},
      {"graph([[1, 2], [2, 3], [3, 4], [4, 1]]) - {1, 3}", 2, 2},
      {"graph([[1, 2], [2, 3], [3, 4], [4, 1]]) - {1, 2}", 1, 1},
      {"graph([[a, b] for a in 1..7 for b in 1..a - 1])", 5040, 5040},
      {"graph([[0, leaf] for leaf in 1..1000])", 0, 0},
  };
  for (int i = 0; i < COUNT_OF(boards); i++) {
    assert_int_equal(order_of(arena, boards[i].board, (Motions){.rotation = true}),
                     boards[i].rotations);
    assert_int_equal(order_of(arena, boards[i].board, (Motions){true, true, false}), boards[i].all);
  }
}

TEST(a_board_that_wraps_has_translations) {
  assert_int_equal(order_of(arena, "torus(3, 3)", (Motions){true, true, true}), 72);
  assert_int_equal(order_of(arena, "cylinder(4, 2)", (Motions){.translation = true}), 4);
  assert_int_equal(order_of(arena, "torus(4, 2) - {a1, c1}", (Motions){.translation = true}), 2);
}

TEST(a_graph_with_too_many_maps_gives_a_subgroup) {
  Puzzle *puzzle =
      unit_puzzle(arena, "board graph([[0, leaf] for leaf in 1..30])\nfind c in cells");
  assert_int_equal(symmetry_of_graph(arena, puzzle->board, 500, false).count, 0);
  assert_int_equal(symmetry_of_graph(arena, puzzle->board, 500, true).count, 120);
  puzzle_free(puzzle);
}
