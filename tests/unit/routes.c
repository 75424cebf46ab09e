// The engines for routes, on boards too large for brute force: against published figures, and
// against each other.
#include <string.h>

#include "compiler/meaning/board/lattice.h"
#include "engines/list.h"
#include "tests/unit/unit.h"

static const char *count_by_engine(Arena *arena, const char *source, EngineId engine) {
  Result result =
      unit_solve(arena, source, &(SolveOptions){.backend = BACKEND_INTERP, .engine = engine});
  assert_int_equal(result.engine, engine);
  assert_non_null(result.answers);
  return result.answers;
}

static bool explains(Result result, const char *words) {
  for (int i = 0; i < result.explanation.count; i++)
    if (strstr(result.explanation.items[i], words))
      return true;
  return false;
}

// OEIS A165134 and A001230.
TEST(three_engines_count_knights_tours) {
  static const EngineId engines[] = {ENGINE_STEPS, ENGINE_EDGES, ENGINE_FRONTIER};
  for (int i = 0; i < COUNT_OF(engines); i++) {
    assert_string_equal(
        count_by_engine(arena, "board grid(5, 5); tour r by knight; count", engines[i]), "1728");
    assert_string_equal(
        count_by_engine(arena, "board grid(6, 6); closed tour r by knight; count; up to reversal",
                        engines[i]),
        "9862");
  }
}

// OEIS A007764, which passes 64 bits here.
TEST(a_frontier_count_outgrows_a_word) {
  assert_string_equal(count_by_engine(arena,
                                      "board grid(10, 10); path r by wazir from a1 to j10; count",
                                      ENGINE_FRONTIER),
                      "41044208702632496804");
}

TEST(a_frontier_counts_turns_and_stays_as_search_does) {
  static const char *const sources[] = {
      "board grid(6, 5); tour r by rook from a1; require r.moves == 14; count",
      "board grid(6, 6); closed tour r by rook from c3; maximize r.moves; count",
      ("board grid(5, 5) - {c3}; path r by rook; require r.enters({c for c in cells if c.x < 2}) "
       "== "
       "3 and r.moves % 4 == 1; count")};
  for (int i = 0; i < COUNT_OF(sources); i++) {
    const char *count = count_by_engine(arena, sources[i], ENGINE_FRONTIER);
    assert_string_not_equal(count, "0");
    assert_string_equal(count, count_by_engine(arena, sources[i], ENGINE_STEPS));
  }
}

TEST(lines_are_exact_where_their_bound_is_not_tight) {
  static const char *const sources[] = {
      "board grid(4, 4); walk r by queen from a1; require r.cells == cells and r.moves == 7; count",
      "board grid(5, 3); closed walk r by queen; require r.cells == cells and r.moves <= 7; count",
      ("board grid(4, 4) - {b2}; walk r by stroke from d4; require r.cells == cells; minimize "
       "r.moves; count")};
  for (int i = 0; i < COUNT_OF(sources); i++) {
    const char *count = count_by_engine(arena, sources[i], ENGINE_LINES);
    assert_string_not_equal(count, "0");
    assert_string_equal(count, count_by_engine(arena, sources[i], ENGINE_STEPS));
  }
}

TEST(rotation_finds_tours_of_large_boards) {
  static const char *const sources[] = {
      "board grid(60, 50); closed tour r by knight",
      "board grid(41, 41); tour r by knight from a1 to (20, 20)",
      "board grid(40, 40); closed tour r by wazir",
      "board grid(30, 30); closed tour r by king",
      "board torus(20, 20); closed tour r by zebra",
      "board cube(6); closed tour r by knight; require r.enters(f) == 1 for f in faces"};
  for (int i = 0; i < COUNT_OF(sources); i++) {
    Result result = unit_solve(
        arena, sources[i], &(SolveOptions){.backend = BACKEND_INTERP, .engine = ENGINE_ROTATION});
    assert_int_equal(result.status, STATUS_SOLVED);
  }
}

// The search has counted some of the tours by the time that the frontier has counted them all.
TEST(only_the_winner_of_a_race_is_counted) {
  Result result = unit_solve(arena, "board grid(6, 7); closed tour r by knight; count", NULL);
  assert_int_equal(result.engine, ENGINE_FRONTIER);
  assert_true(explains(result, "steps had"));
  assert_string_equal(result.answers, "2135276");
}

// Rotation finds the one tour, and then a search finds it again.
TEST(a_tour_that_two_engines_find_is_unique) {
  Result result =
      unit_solve(arena, "board grid(2, 30); tour r by wazir from a1 to b1; unique", NULL);
  assert_true(explains(result, "rotation had"));
  assert_string_equal(result.answers, "1");
}

TEST(colours_rule_out_a_tour_with_no_search) {
  Result result = unit_solve(arena, "board grid(40, 40); tour r by wazir from a1 to b2", NULL);
  assert_int_equal(result.status, STATUS_UNSOLVABLE);
  assert_int_equal(result.engine, ENGINE_ANY);
  assert_true(explains(result, "its ends are of one colour"));
}

TEST(a_lattice_knows_what_its_strides_reach) {
  Stride stride = {.vector = value_point(1, 3, 0), .any_direction = true};
  Lattice camel = lattice_new(arena, board_plane(arena), &(Movement){.strides = {&stride, 1, 1}});
  Value origin = value_point(0, 0, 0);
  for (int x = -6; x <= 6; x++)
    for (int y = -6; y <= 6; y++)
      assert_int_equal(lattice_joins(&camel, origin, value_point(x, y, 0)), (x + y) % 2 == 0);
  assert_int_equal(lattice_fewest_steps(&camel, origin, value_point(30, 10, 0)), 10);
  assert_int_equal(lattice_rank(&camel), 2);
  assert_true(lattice_is_two_way(&camel));
}

// OEIS A209077.
TEST(burnside_counts_classes_of_tours) {
  assert_string_equal(
      count_by_engine(arena,
                      "board grid(8, 8); closed tour r by wazir; count; up to reversal, symmetry",
                      ENGINE_FRONTIER),
      "580717");
  assert_string_equal(
      count_by_engine(arena, "board grid(5, 6); tour r by knight; count; up to reversal, symmetry",
                      ENGINE_FRONTIER),
      "4696");
}
