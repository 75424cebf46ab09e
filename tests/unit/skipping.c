// With every optimisation skipped, a search visits all that no finished rule refuses.
#include <string.h>

#include "engines/list.h"
#include "tests/unit/unit.h"

static bool explains(Arena *arena, const char *source, SolveOptions options, const char *words) {
  Strings lines = unit_solve(arena, source, &options).explanation;
  for (int i = 0; i < lines.count; i++)
    if (strstr(lines.items[i], words))
      return true;
  return false;
}

TEST(with_all_skipped_no_partial_answer_is_given_up) {
  const char *source = "find a, b, c in 0..9\nrequire a + b + c == 27\ncount\n";
  SolveOptions options = {.engine = ENGINE_ENUMERATE};
  assert_true(explains(arena, source, options, "of the work: 3 nodes"));
  options.skipped = SKIP_ALL;
  assert_true(explains(arena, source, options, "of the work: 111 nodes"));
}

TEST(with_all_skipped_nothing_is_derived_from_counting) {
  const char *source = "find v[1..3] in 1..3\nrequire distinct(v)\ncount\n";
  assert_true(explains(arena, source, (SolveOptions){0}, "of which 6 say 'exactly one'"));
  assert_true(
      explains(arena, source, (SolveOptions){.skipped = SKIP_ALL}, "of which 3 say 'exactly one'"));
}

TEST(with_all_skipped_no_route_is_ruled_out_unsearched) {
  const char *source = "board grid(3, 3)\npath r by knight from a1 to b2\n";
  assert_true(explains(arena, source, (SolveOptions){0}, "there is no route"));
  assert_false(explains(arena, source, (SolveOptions){.skipped = SKIP_ALL}, "there is no route"));
}

TEST(with_all_skipped_no_goal_is_ruled_out_unsearched) {
  const char *source = "var a in 0..3 = 0\nmove go():\n  set a = 1\ngoal a == 3\n";
  assert_false(explains(arena, source, (SolveOptions){0}, "positions were expanded"));
  assert_true(
      explains(arena, source, (SolveOptions){.skipped = SKIP_ALL}, "2 positions were expanded"));
}

TEST(signs_that_no_rule_tells_apart_are_tried_once) {
  const char *source = "find s[0..7] in {-1, 1}\n"
                       "require abs(sum(s[i] * s[i + k] for i in 0..7 - k)) <= 2 for k in 1..7\n"
                       "count\n";
  SolveOptions options = {.engine = ENGINE_LOOPS};
  assert_true(explains(arena, source, options, "cut the loops about 4-fold"));
  options.skipped = (uint64_t)1 << OPTIMISE_REFLECTIONS;
  assert_false(explains(arena, source, options, "cut the loops"));
}

TEST(a_square_is_bounded_before_it_is_known) {
  const char *source = "find a, b, c in 0..9\nrequire (a + b - c) * (a + b - c) < 1\ncount\n";
  SolveOptions options = {.engine = ENGINE_LOOPS, .skipped = (uint64_t)1 << OPTIMISE_SYMMETRY};
  assert_true(explains(arena, source, options, "of the work: 120 nodes"));
  options.skipped |= (uint64_t)1 << OPTIMISE_SQUARE_BOUNDS;
  assert_true(explains(arena, source, options, "of the work: 165 nodes"));
}
