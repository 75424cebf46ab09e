// Holds every derived bound and invariant to the true distances of small puzzles.
#include <string.h>

#include "compiler/forms/bounds/guide.h"
#include "compiler/middle/symmetry/quotient.h"
#include "host/hosts.h"
#include "runtime/bounds/unlabelled.h"
#include "tests/unit/properties/truth.h"

enum { HIGHEST_LEVEL = 2, ROUNDS = 12 };

typedef struct {
  int64_t bounds, distances; // summed over the positions that have a play, at the last level tried
  int dead, doomed;          // positions that are shown to have none, and that have none
  bool is_refuted;           // the start, by an invariant
  bool is_placed;            // variables were taken for pieces
} Strength;

static void lower_bounds(const Truth *truth, const Guide *guide, uint32_t *least) {
  uint32_t *bounds = NEW_ARRAY(truth->arena, uint32_t, truth->states.count);
  estimate(&guide->estimator, truth->states.states.data, truth->states.count, truth->space.words,
           bounds);
  for (size_t i = 0; i < truth->states.count; i++)
    least[i] = bounds[i] < least[i] ? bounds[i] : least[i];
}

// Returns the number of entries that have a distance.
static size_t compare_solvers(const Pattern *pattern, int thread_count) {
  Budget budget = budget_start(0, SIZE_MAX);
  budget.host = &POSIX_HOST;
  Threads one = threads_new(&budget, 1), several = threads_new(&budget, thread_count);
  size_t bytes = pattern_table_bytes(pattern), reached = 0;
  uint8_t *plain = budget_alloc(&budget, bytes), *other = budget_alloc(&budget, bytes);
  assert_true(pattern_solve(pattern, false, &one, plain));
  for (int by_orders = thread_count == 1; by_orders <= unlabelled_exists(pattern); by_orders++) {
    assert_true(pattern_solve(pattern, by_orders, &several, other));
    assert_int_equal(memcmp(plain, other, bytes), 0);
  }
  for (size_t i = 0; i < bytes; i++)
    reached += plain[i] != OUT_OF_REACH;
  budget_free(&budget, plain, bytes);
  budget_free(&budget, other, bytes);
  assert_int_equal(budget.used_bytes, 0);
  return reached;
}

// Small patterns are solved by states, and with their gap in the table, so the other way is tried
// here.
static void compare_small_solvers(const Guide *guide) {
  Abstractions patterns = guide->designs[guide->adds][guide->level]->patterns;
  for (int i = 0; i < 2 && patterns.count; i++) {
    Pattern pattern = patterns.items[0].pattern;
    pattern.hides_first = i;
    if (unlabelled_exists(&pattern))
      compare_solvers(&pattern, 1);
  }
}

static Strength check_level(const Truth *truth, const Outline *outline, Targets targets, int level,
                            bool adds) {
  const uint64_t *start = truth->space.starts.data.data;
  uint32_t *least = NEW_ARRAY(truth->arena, uint32_t, truth->states.count);
  memset(least, UINT8_MAX, truth->states.count * sizeof *least);
  Strength strength = {.is_refuted = true};
  const Placement *placement =
      placement_find(outline, &truth->space.starts, truth->model->aims.items);
  strength.is_placed = placement;
  Store store = {&EMPTY_SHELF, .threads = 2};
  store_open(&store, truth->puzzle->budget);
  for (int i = 0; i < targets.count; i++) {
    Target target = target_tighten(outline, targets.items[i]);
    if (!target || invariants_refute(outline, start, target))
      continue;
    strength.is_refuted = false;
    Guide *guide =
        guide_new(outline, target, symmetries_of_board(truth->model, true), &store, start);
    guide_use_placement(guide, placement);
    guide->adds = adds;
    guide_raise(guide, level);
    compare_small_solvers(guide);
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

TEST(bounds_hold_for_lone_pieces_among_like_ones) {
  check_at_random(arena, "piece t[0..3] moves wazir; minimize moves", "123000..", "12??????", 4);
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

static const char PLACES[] = "def apart(a, b) = abs(a % 3 - b % 3) + abs(a / 3 - b / 3)\n"
                             "let places = [5, 3, 4, 2, 0, 1]\nminimize moves\n";

static Strength check_spelling(Arena *arena, const char *rules) {
  return check_bounds(arena,
                      text_format(arena, "%slet deal = [4, 5, 3, 1, 2, 0]\n%s", PLACES, rules));
}

TEST(places_in_variables_get_the_bounds_of_pieces) {
  static const char *const spellings[] = {
      "var p[t in 0..5] in 0..5 = places[t]\ngoal p[t] == t for t in 1..5\n"
      "move slide(t in 1..5):\n  require apart(p[t], p[0]) == 1\n"
      "  set p[0] = p[t]\n  set p[t] = p[0]\n",
      "var p[t in 1..5] in 0..5 = places[t]\ngoal p[t] == t for t in 1..5\n"
      "move slide(t in 1..5, to in 0..5):\n  require apart(p[t], to) == 1\n"
      "  require p[u] != to for u in 1..5\n  set p[t] = to\n",
      "var p[t in 1..4] in 0..5 = places[t]\ngoal p[t] == t for t in 1..4\n"
      "always p[t] != p[u] for t in 1..4 for u in 1..t - 1\n"
      "move slide(t in 1..4, d in {-3, -1, 1, 3}):\n  require apart(p[t], p[t] + d) == 1\n"
      "  set p[t] = p[t] + d\n"};
  for (int i = 0; i < COUNT_OF(spellings); i++) {
    Strength strength = check_spelling(arena, spellings[i]);
    assert_true(strength.is_placed);
    assert_reaches(strength, 85);
  }
}

TEST(variables_that_may_meet_are_no_pieces) {
  assert_false(check_spelling(arena,
                              "var p[t in 1..4] in 0..5 = places[t]\ngoal p[t] == t for t in 1..4\n"
                              "move slide(t in 1..4, to in 0..5):\n  require apart(p[t], to) == 1\n"
                              "  require p[u] != to for u in 1..3\n  set p[t] = to\n")
                   .is_placed);
}

static Strength check_pointer(Arena *arena, const char *left_behind) {
  return check_spelling(arena,
                        text_format(arena,
                                    "var on[k in 0..5] in 0..5 = deal[k]\nvar gap in 0..5 = 5\n"
                                    "goal on[k] == k for k in 0..5\n"
                                    "move slide(k in 0..5):\n  require apart(gap, k) == 1\n"
                                    "  set on[gap] = on[k]\n  set on[k] = %s\n  set gap = k\n",
                                    left_behind));
}

TEST(a_variable_for_the_gap_hides_no_bound) {
  assert_reaches(check_pointer(arena, "0"), 85);
  assert_reaches(check_pointer(arena, "on[gap]"), 85);
  check_pointer(arena, "if k == 1 then 4 else 0");
}

// A guide for a puzzle that may be too large for its truth, of which only some states are found.
static Guide *guide_of(Truth *truth, Store *store, bool has_maps) {
  const Outline *outline =
      outline_derive(truth->model, &truth->space.starts, truth->model->aims.items);
  Permutations maps = symmetries_of_board(truth->model, true);
  maps.count = has_maps ? maps.count : 1;
  return guide_new(outline, target_tighten(outline, targets_of_goal(outline).targets.items[0]),
                   maps, store, truth->space.starts.data.data);
}

static const char *sliding(Arena *arena, const char *symbols, size_t width, const char *goal) {
  return text_format(arena,
                     "piece t[1..9], A, B, C, D, E, F moves wazir; minimize moves\nstart%sgoal\n%s",
                     shuffled(arena, symbols, width, &(uint64_t){1}), goal);
}

// Returns the number of entries that have a distance.
static size_t compare_large_solvers(Arena *arena, const char *source, int level, bool by_orders) {
  Truth truth;
  truth_find(&truth, unit_puzzle(arena, source), 1);
  Store store = {&EMPTY_SHELF, .threads = 3};
  store_open(&store, truth.puzzle->budget);
  Guide *guide = guide_of(&truth, &store, true);
  guide_price(guide, level);
  const Abstraction *first = guide->designs[true][level]->patterns.items;
  assert_int_equal(unlabelled_exists(&first->pattern), by_orders);
  size_t reached = compare_solvers(&first->pattern, store.threads);
  store_close(&store, false);
  truth_free(&truth);
  return reached;
}

TEST(threads_and_both_solvers_make_the_same_large_table) {
  assert_int_equal(
      compare_large_solvers(
          arena, sliding(arena, "12345678.", 3, "  | 1 2 3\n  | 4 5 6\n  | 7 8 .\n"), 5, true),
      181440 / 18 * 13);
  assert_int_equal(compare_large_solvers(arena,
                                         sliding(arena, "123456789ABCD..", 5,
                                                 "  | 1 2 3 4 5\n  | 6 7 8 9 A\n  | B C D . .\n"),
                                         3, true),
                   15 * 14 * 13 * 12 * 11);
  assert_int_equal(compare_large_solvers(
                       arena,
                       sliding(arena, "123456789AB.", 4, "  | 1 2 3 4\n  | 5 6 7 8\n  | 9 A B .\n"),
                       5, true),
                   12 * 11 * 10 * 9 * 8 * 7);
  assert_int_equal(compare_large_solvers(arena,
                                         "var peg[1..12] in 1..4 = 1; minimize moves\n"
                                         "goal peg[d] == 4 for d in 1..12\n"
                                         "move shift(d in 1..12, p in 1..4):\n"
                                         "  require peg[s] not in {peg[d], p} for s in 1..d - 1\n"
                                         "  set peg[d] = p\n",
                                         3, false),
                   1 << 20);
}

// The first sum of the bound, which no mirror image is part of.
static const uint32_t *first_sums(const Truth *truth, Guide *guide, int level) {
  guide_raise(guide, level);
  guide->estimator.lookup_count = (size_t)guide->designs[true][level]->group_count;
  uint32_t *bounds = NEW_ARRAY(truth->arena, uint32_t, truth->states.count);
  estimate(&guide->estimator, truth->states.states.data, truth->states.count, truth->space.words,
           bounds);
  return bounds;
}

static size_t count_tables(const Guide *guide) {
  size_t tables = 0;
  for (size_t i = 0; i < guide->estimator.lookup_count; i++) {
    size_t first = 0;
    while (guide->estimator.lookups[first].table != guide->estimator.lookups[i].table)
      first++;
    tables += first == i;
  }
  return tables;
}

TEST(groups_that_a_map_makes_alike_share_a_table_and_keep_their_bounds) {
  enum { LEVEL = 4 };
  Truth truth;
  truth_find(&truth,
             unit_puzzle(arena, "board grid(5, 5); piece t[1..24] moves wazir; minimize moves\n"
                                "start t[k] on (k * 7 % 5, k * 7 % 25 / 5) for k in 1..24\n"
                                "goal t[k].cell == (k % 5, k / 5) for k in 1..24\n"),
             5000);
  Store store = {&EMPTY_SHELF, .threads = 1};
  store_open(&store, truth.puzzle->budget);
  Guide *plain = guide_of(&truth, &store, false), *shared = guide_of(&truth, &store, true);
  assert_memory_equal(first_sums(&truth, plain, LEVEL), first_sums(&truth, shared, LEVEL),
                      truth.states.count * sizeof(uint32_t));
  assert_true(count_tables(shared) < count_tables(plain));
  store_close(&store, false);
  truth_free(&truth);
}
