// What is said to make no difference must make none: a symmetry of a formula, or a shift of all
// the pieces on the plane.
#include "base/group/group.h"
#include "compiler/forms/formula/derive.h"
#include "compiler/forms/symmetry/automorphism.h"
#include "solve/arrangements/symmetries.h"
#include "tests/differential/generate.h"
#include "tests/unit/properties/assignment.h"
#include "tests/unit/unit.h"

enum { MOST_INPUTS = 12 };

static uint64_t image_of(const Formula *formula, const int *permutation, uint64_t bits) {
  uint64_t image = 0;
  for (int input = 1; input <= formula->inputs; input++)
    image |= (bits >> (input - 1) & 1) << (permutation[input] - 1);
  return image;
}

// By the bits of the inputs.
static bool *find_answers(const Formula *formula) {
  Assignment assignment = assignment_new(formula->arena, formula);
  bool *is_answer = NEW_ARRAY(formula->arena, bool, 1 << formula->inputs);
  for (uint64_t bits = 0; bits < (uint64_t)1 << formula->inputs; bits++) {
    assignment_from_bits(&assignment, bits);
    is_answer[bits] = assignment_is_answer(&assignment);
  }
  return is_answer;
}

static void check_maps(const Formula *formula, const bool *is_answer, Permutations maps) {
  for (uint64_t bits = 0; bits < (uint64_t)1 << formula->inputs; bits++)
    for (int i = 0; is_answer[bits] && i < maps.count; i++)
      assert_true(is_answer[image_of(formula, maps.items[i], bits)]);
}

static bool holds_in(uint64_t bits, Lit lit) {
  return (bits >> (lit_variable(lit) - 1) & 1) != lit_is_negative(lit);
}

// How many answers one stands for, by the rule in cases.h.
static double weight_of(const Cases *cases, uint64_t bits) {
  for (int i = 0; i < cases->starts[0]; i++)
    if (!holds_in(bits, cases->excluded[i]))
      return 0;
  for (int c = 0; c < cases->count; c++) {
    int met = 0, first = cases->starts[c], end = cases->starts[c + 1];
    for (int i = first; i < end; i++)
      met += !holds_in(bits, cases->excluded[i]);
    if (met)
      return holds_in(bits, cases->excluded[first]) ? 0
                                                    : (double)cases->factor * (end - first) / met;
  }
  return cases->has_rest ? (double)cases->factor : 0;
}

static void check_cases(const Formula *formula, const bool *is_answer, const Cases *cases) {
  double excess = 0;
  for (uint64_t bits = 0; bits < (uint64_t)1 << formula->inputs; bits++)
    excess += is_answer[bits] ? weight_of(cases, bits) - 1 : 0;
  assert_true(excess > -1e-6 && excess < 1e-6);
}

typedef struct {
  int guessed, beyond_guesses, pinned_twice;
} Findings;

static void check_symmetries(const Search *search, Problem *problem, Findings *findings) {
  Formula *formula = problem->formula;
  const bool *is_answer = find_answers(formula);
  Permutations guessed = symmetries_find(search, problem),
               found = formula_automorphisms(formula->arena, formula, INT64_MAX);
  check_maps(formula, is_answer, guessed);
  check_maps(formula, is_answer, found);
  int64_t work = INT64_MAX;
  const Group *all = group_new(formula->arena, formula->inputs + 1, found, -1, &work);
  for (int i = 0; i < guessed.count; i++)
    assert_true(group_has(all, guessed.items[i]));
  findings->guessed += guessed.count > 0;
  findings->beyond_guesses +=
      group_order(all) >
      group_order(group_new(formula->arena, formula->inputs + 1, guessed, -1, &work));
  derive_cliques(formula);
  Cases cases = cases_split(formula, problem->order, guessed);
  check_cases(formula, is_answer, &cases);
  cases.gain = 0;
  cases_improve(formula, problem->order, false, &guessed, &cases);
  check_cases(formula, is_answer, &cases);
  findings->pinned_twice += cases.starts[0] > 1;
}

TEST(a_symmetry_of_a_formula_takes_answers_to_answers) {
  static const char *const kinds[] = {"arrangement/chessmen", "arrangement/digits",
                                      "arrangement/shading", "arrangement/tiling",
                                      "arrangement/colouring"};
  Findings findings = {0};
  for (uint64_t seed = 1; seed <= 600; seed++) {
    Budget budget = budget_start(0, arena->budget->max_bytes);
    Arena scratch = {.budget = &budget};
    Puzzle *puzzle = unit_try_puzzle(
        &scratch, generate_puzzle(&scratch, seed, kinds[seed % COUNT_OF(kinds)], 0));
    if (puzzle) {
      Search search = search_new(puzzle, &(SolveOptions){0});
      Arrangement arrangement = {.puzzle = puzzle};
      Problem *problem = problem_stage(&arrangement, (Focus){0});
      if (problem && problem_ground(problem) && problem->formula->inputs <= MOST_INPUTS &&
          !problem->formula->networks.count)
        check_symmetries(&search, problem, &findings);
      search_free(&search);
      puzzle_free(puzzle);
    }
    arena_free(&scratch);
  }
  assert_true(findings.guessed > 99 && findings.beyond_guesses > 99 && findings.pinned_twice > 20);
}

// Some of these move with the pieces, some stay, and some do neither.
static const char *rule_on_the_plane(Arena *arena, uint64_t seed) {
  Writer text = writer_new(arena, seed), *writer = &text;
  OFFER(writer, "point", "<<A~B>>.cell", "<<A~B>>.cell", "<<min~max>>($points)", "($point + $step)",
        "<<min~max>>($point, $point)", "($int, $int)", "($point.x, $point.y)", "$step",
        "(if $bool then $point else $point)", "sorted($points)[<<0~-1>>]",
        "($point <<+~->> $point)", "<<(2 * $point)~mirror($point)~rotate($point, 1)>>");
  OFFER(writer, "step", "<<north~east~(-2, 1)>>", "($point - $point)");
  OFFER(writer, "points", "<<occupied~A.cells~B.anchors>>", "<<wazir~knight>>($point)",
        "($points <<|~&~->> $points)", "{$point, $point}", "{m + $step for m in $points}",
        "{m for m in $points if m.<<x~y>> < $int}", "component($points, $point)",
        "attacked($point)");
  OFFER(writer, "int", "<<0:2>>", "$point.<<x~y>>", "($point.x - $point.<<x~y>>)", "size($points)",
        "($int <<+~-~*>> $int)", "<<min~max~sum>>(m.<<x~y>> for m in $points)", "abs($int)",
        "<<dot~cross>>($step, <<$step~$point>>)", "($int % 2)", "size($int..$int)");
  OFFER(writer, "bool", "$point <<==~<>> $point", "$int <<==~<>> $int", "$point in $points",
        "$points <= $points", "at($point) == <<A~empty>>", "connected($points)",
        "($bool <<and~or>> $bool)", "distinct([$point, $point])");
  say(writer, "board plane\npiece A moves knight\npiece B moves wazir\nplace 1 of A\nplace 1 of B");
  say(writer, "<<require $bool~require $bool~maximize $int>>");
  return text_string(&writer->text);
}

static Value judge_pair(Puzzle *puzzle, Value first, Value second) {
  Pieces pieces = {0};
  for (int i = 0; i < 2; i++)
    PUSH(puzzle->arena, pieces,
         (Piece){puzzle->kinds.items[i], i ? second : first,
                 set_single(puzzle->arena, i ? second : first)});
  World *world = NEW(puzzle->arena, World);
  world_set_pieces(puzzle->arena, world, pieces);
  return conditions_accept(puzzle, world, NULL);
}

static void check_translations(Puzzle *puzzle) {
  static const int SHIFTS[][2] = {{1, 0}, {0, -1}, {-7, 2}, {30001, -40000}};
  for (int place = 0; place < 25; place++) {
    int x = place % 5 - 2, y = place / 5 - 2;
    if (x == 0 && y == 0)
      continue;
    Value score = judge_pair(puzzle, value_point(0, 0, 0), value_point(x, y, 0));
    for (int i = 0; i < COUNT_OF(SHIFTS); i++) {
      int right = SHIFTS[i][0], up = SHIFTS[i][1];
      assert_true(value_equal(
          score, judge_pair(puzzle, value_point(right, up, 0), value_point(x + right, y + up, 0))));
    }
  }
}

TEST(a_question_that_ignores_translation_is_the_same_anywhere) {
  int claims = 0;
  for (uint64_t seed = 1; seed <= 2000; seed++) {
    Budget budget = budget_start(0, arena->budget->max_bytes);
    Arena scratch = {.budget = &budget};
    Puzzle *puzzle = unit_try_puzzle(&scratch, rule_on_the_plane(&scratch, seed));
    if (puzzle && question_ignores_translation(&scratch, puzzle->question)) {
      check_translations(puzzle);
      claims++;
    }
    if (puzzle)
      puzzle_free(puzzle);
    arena_free(&scratch);
  }
  assert_true(claims > 250);
}
