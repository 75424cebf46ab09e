// Holds every derived bound and invariant to the true distances of small puzzles.
#include <string.h>

#include "compiler/forms/bounds/guide.h"
#include "compiler/middle/analyse/quotient.h"
#include "tests/unit/properties/truth.h"

enum { HIGHEST_LEVEL = 2, ROUNDS = 12 };

typedef struct {
  int64_t bounds, distances; // summed over the positions that have a play, at the last level tried
  int dead, doomed;          // positions that are shown to have none, and that have none
  bool is_refuted;           // the start, by an invariant
} Strength;

static void lower_bounds(const Truth *truth, const Guide *guide, uint32_t *least) {
  uint32_t *bounds = NEW_ARRAY(truth->arena, uint32_t, truth->states.count);
  estimate(&guide->estimator, truth->states.states.data, truth->states.count, truth->space.words,
           bounds);
  for (size_t i = 0; i < truth->states.count; i++)
    least[i] = bounds[i] < least[i] ? bounds[i] : least[i];
}

static Strength check_level(const Truth *truth, const Outline *outline, Targets targets, int level,
                            bool adds) {
  const uint64_t *start = truth->space.starts.data.data;
  uint32_t *least = NEW_ARRAY(truth->arena, uint32_t, truth->states.count);
  memset(least, UINT8_MAX, truth->states.count * sizeof *least);
  Strength strength = {.is_refuted = true};
  Store store = {&EMPTY_SHELF, .threads = 2};
  store_open(&store, truth->puzzle->budget);
  for (int i = 0; i < targets.count; i++) {
    Target target = target_tighten(outline, targets.items[i]);
    if (!target || invariants_refute(outline, start, target))
      continue;
    strength.is_refuted = false;
    Guide *guide =
        guide_new(outline, target, symmetries_of_board(truth->model, true), &store, start);
    guide->adds = adds;
    guide_raise(guide, level);
    lower_bounds(truth, guide, least);
  }
  store_close(&store, false);
  for (int i = 0; i < truth->distances.count; i++) {
    int64_t distance = truth->distances.items[i];
    assert_true(distance == UNSOLVED || least[i] <= distance);
    strength.bounds += distance == UNSOLVED ? 0 : least[i];
    strength.distances += distance == UNSOLVED ? 0 : distance;
    strength.dead += least[i] >= NO_WAY;
    strength.doomed += distance == UNSOLVED;
  }
  return strength;
}

static Strength check_all_levels(Truth *truth, int most_targets) {
  Quotient quotient;
  quotient_begin(truth->model, truth->model->aims.items, &quotient);
  quotient_add_stops(truth->model, &quotient);
  const Outline *outline =
      outline_derive(truth->model, &truth->space.starts, truth->model->aims.items);
  assert_non_null(outline);
  Targets targets = targets_of_goal(outline).targets;
  Strength strength = {0};
  for (int i = 0; targets.count <= most_targets && i < 2 * (HIGHEST_LEVEL + 1); i++)
    strength = check_level(truth, outline, targets, i / 2, i % 2);
  return strength;
}

static Strength check_bounds(Arena *arena, const char *source) {
  Truth truth;
  assert_true(truth_find(&truth, unit_puzzle(arena, source), SIZE_MAX));
  Strength strength = check_all_levels(&truth, INT32_MAX);
  truth_free(&truth);
  return strength;
}

TEST(bounds_hold_for_random_plays) {
  int bounded = 0, refuted = 0;
  for (uint64_t seed = 1; seed <= 300; seed++) {
    Budget budget = budget_start(0, arena->budget->max_bytes);
    Arena scratch = {.budget = &budget};
    Puzzle *puzzle = truth_random_play(&scratch, seed);
    Truth truth;
    if (puzzle && truth_find(&truth, puzzle, 1000)) {
      Strength strength = check_all_levels(&truth, 8);
      bounded += strength.bounds > 0;
      refuted += strength.is_refuted;
    }
    if (puzzle)
      truth_free(&truth);
    arena_free(&scratch);
  }
  assert_true(bounded > 50 && refuted > 10);
}

static void assert_reaches(Strength strength, int percent) {
  assert_true(strength.distances > 0);
  assert_true(100 * strength.bounds >= percent * strength.distances);
}

// A picture of these symbols, one character each, in a random order.
static const char *shuffled(Arena *arena, const char *symbols, size_t width, uint64_t *seed) {
  char *order = arena_string(arena, symbols, strlen(symbols));
  Text picture = {.arena = arena};
  for (size_t i = 0, count = strlen(symbols); i < count; i++) {
    size_t chosen = i + unit_random(seed, count - i);
    text_add(&picture, "%s %c", i % width ? "" : "\n  |", order[chosen]);
    order[chosen] = order[i];
  }
  return text_format(arena, "%s\n", text_string(&picture));
}

static void check_at_random(Arena *arena, const char *rules, const char *start, const char *goal,
                            size_t width) {
  for (uint64_t round = 0; round < ROUNDS; round++) {
    uint64_t seed = round + 1;
    const char *first = shuffled(arena, start, width, &seed);
    check_bounds(arena, text_format(arena, "%s\nstart%sgoal%s", rules, first,
                                    shuffled(arena, goal, width, &seed)));
  }
}

TEST(bounds_hold_for_sliding_tiles) {
  check_at_random(arena, "piece t[1..5] moves wazir; minimize moves", "12345.", "12345.", 3);
  check_at_random(arena, "piece t[1..4] moves wazir; minimize plays", "1234..", "123???", 3);
  check_at_random(arena, "piece t[1..3] moves knight | wazir; minimize moves", "123......",
                  "123......", 3);
}

TEST(bounds_hold_for_like_pieces) {
  check_at_random(arena, "piece A, B moves rook; minimize moves", "AAABB....", "AAABB....", 3);
  check_at_random(arena, "piece A, B, C moves wazir; minimize plays", "AAABBC..", "AAAC????", 4);
}

TEST(bounds_hold_where_a_move_takes_several_pieces) {
  static const char flips[] = "piece t[1..6]; minimize cost\n"
                              "move flip(k in 2..6):\n"
                              "  carry (i, 0) to (k - 1 - i, 0) for i in 0..k - 1\n"
                              "  cost 1 + k % 3";
  check_at_random(arena, flips, "123456", "123456", 6);
  check_at_random(arena, flips, "112233", "112233", 6);
}

TEST(bounds_hold_with_auto_moves_and_with_always) {
  check_at_random(
      arena, "piece A, B moves king; minimize moves\nauto fall(c in A.cells): carry c to c + south",
      "AABB.....", "AB???????", 3);
  check_at_random(arena,
                  "piece t[1..4] moves wazir; minimize moves\nalways at(a1) != t[1] or at(b1) == "
                  "empty or moved\nlet moved = at(c2) == t[2]",
                  "1234..", "1234..", 3);
}

TEST(tiles_get_most_of_their_distance) {
  assert_reaches(check_bounds(arena, "piece t[1..7] moves wazir; minimize moves\n"
                                     "start\n  | 7 6 5 4\n  | 3 2 1 .\n"
                                     "goal\n  | . 1 2 3\n  | 4 5 6 7\n"),
                 80);
}

TEST(parity_refutes_just_the_odd_orders) {
  for (uint64_t round = 0; round < ROUNDS; round++) {
    uint64_t seed = round + 1;
    Strength strength = check_bounds(
        arena,
        text_format(
            arena, "piece t[1..5] moves wazir; minimize moves\nstart%sgoal\n  | . 1 2\n  | 3 4 5\n",
            shuffled(arena, "12345.", 3, &seed)));
    assert_int_equal(strength.is_refuted, strength.doomed > 0);
  }
}

TEST(a_goal_that_relates_pieces_is_listed) {
  assert_reaches(check_bounds(arena, "piece t[1..5] moves wazir; minimize moves\n"
                                     "start\n  | 5 1 4\n  | 2 . 3\n"
                                     "goal t[k + 1].cell in wazir(t[k].cell) for k in 1..4\n"),
                 100);
}

TEST(discs_in_variables_get_bounds) {
  assert_reaches(check_bounds(arena, "var peg[1..5] in 1..4 = 1; minimize moves\n"
                                     "goal peg[d] == 4 for d in 1..5\n"
                                     "move shift(d in 1..5, p in 1..4):\n"
                                     "  require peg[s] not in {peg[d], p} for s in 1..d - 1\n"
                                     "  set peg[d] = p\n"),
                 100);
}

TEST(boxes_are_seen_to_be_stuck) {
  Strength strength =
      check_bounds(arena, "piece m, b; minimize cost\n"
                          "start\n  | . . . . #\n  | . b . b .\n  | . # b m .\n  | . . . . .\n"
                          "goal b.cells == {a3, d4, c1}\n"
                          "move step(d in orthogonal):\n  carry m.cell to m.cell + d\n  cost 0\n"
                          "move push(d in orthogonal):\n  require at(m.cell + d) == b\n"
                          "  carry m.cell to m.cell + d\n  carry m.cell + d to m.cell + 2 * d\n");
  assert_reaches(strength, 90);
  assert_true(10 * strength.dead >= 9 * strength.doomed && strength.doomed > 0);
}

TEST(jumps_are_bounded_in_plays) {
  assert_reaches(
      check_bounds(
          arena,
          "piece o; minimize plays\n"
          "start\n  | o . o o\n  | o o o o\n  | o o o o\n  | o o o o\n"
          "goal size(o.cells) == 1\n"
          "move jump(c in o.cells, d in orthogonal):\n  carry c to c + 2 * d\n  remove c + d\n"),
      50);
}
