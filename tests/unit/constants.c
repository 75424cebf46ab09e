#include "compiler/meaning/eval/constants.h"

#include "tests/unit/unit.h"

static const Symbol *global(const Question *question, const char *name) {
  int i = 0;
  while (!text_equal(question->globals.items[i]->name, name))
    i++;
  return question->globals.items[i];
}

// `n` of 0 leaves the default. Returns how many steps it took.
static uint64_t evaluate(Arena *arena, const Question *question, SharedConstants *shared, int n,
                         const char *name, int64_t wanted) {
  Eval *eval = eval_new(arena, arena->budget, question);
  eval->shared = shared;
  if (n)
    eval_bind(eval, global(question, "n"), value_int(n));
  constants_meet_board(eval, eval_board(eval));
  eval->steps = 0;
  assert_int_equal(eval_symbol(eval, global(question, name)).number, wanted);
  eval_free(eval);
  return eval->steps;
}

TEST(instances_share_only_the_constants_that_their_params_leave_alone) {
  Puzzle *puzzle =
      unit_puzzle(arena, "param n = 2\nparam m = n + 1\nboard grid(m, 1)\nfind x in 0..1\n"
                         "def twice(k) = 2 * k\nlet fixed = sum(twice(k) for k in 1..10)\n"
                         "let through_board = size(rook(a1)) + fixed");
  SharedConstants shared = {0};
  assert_true(evaluate(arena, puzzle->question, &shared, 0, "through_board", 112) > 0);
  assert_int_equal(evaluate(arena, puzzle->question, &shared, 5, "fixed", 110), 0);
  evaluate(arena, puzzle->question, &shared, 5, "through_board", 115);
  evaluate(arena, puzzle->question, &shared, 7, "through_board", 117);
  assert_int_equal(evaluate(arena, puzzle->question, &shared, 0, "through_board", 112), 0);
  assert_int_equal(evaluate(arena, puzzle->question, &shared, 2, "through_board", 112), 0);
  constants_free(&shared);
  puzzle_free(puzzle);
}

TEST(an_expression_that_reads_an_outer_loop_is_no_constant) {
  assert_string_equal(unit_evaluate(arena, "def f(a) = [a + b for b in 1..2]",
                                    "[sum(f(i) + [j for j in 0..i]) for i in 1..2]"),
                      "[6, 10]");
}

// There are more keys than places, so some are recalled and some share a place with another.
TEST(what_one_local_decides_is_right_each_time) {
  const char *context = "let squares = [i * i for i in 0..199]\ndef first(x) = [x, x][0]\n";
  assert_string_equal(
      unit_evaluate(arena, context, "all(squares[k] == k * k for round in 1..3 for k in 0..199)"),
      "true");
  assert_string_equal(
      unit_evaluate(arena, context, "sum(size({k, 1}) * j for j in 1..2 for k in 0..2)"), "15");
  assert_string_equal(unit_evaluate(arena, context, "[first(1), first(2), first(1)]"),
                      unit_evaluate(arena, context, "[1, 2, 1]"));
  assert_string_equal(unit_evaluate(arena, context, "first(true) and first(1) == 1"), "true");
}
