// Confirming figures, with and without a fault in pz.
#include <string.h>

#include "include/pz.h"
#include "proof/write/certify.h"
#include "solve/arrangements/task.h"
#include "solve/confirm/compare.h"
#include "tests/differential/wrap.h"
#include "tests/unit/unit.h"

static const char QUEENS[] = "board grid(6, 6); piece Q moves queen; place 6 of Q\n"
                             "require attacked(c) & Q.cells == {} for c in Q.cells; count";

static bool has_fault;

WRAP(weights_to_count);

// Every engine over a formula counts too much, but only where symmetries cut its search.
void wrapped_weights_to_count(FormulaTask *task, const Tallies *weights) {
  real_weights_to_count(task, weights);
  if (has_fault && task->generators.count > 1)
    mpz_add_ui(task->count, task->count, 1);
}

static pz_status run(pz_context *context, const char *claim, pz_result **result) {
  pz_question *question;
  pz_add_file(context, "test.pz", QUEENS);
  pz_set(context, "claim", claim);
  pz_load(context, "test.pz", NULL);
  assert_int_equal(pz_ask(context, NULL, claim ? PZ_FOR_CLAIM : PZ_AS_WRITTEN, &question), PZ_OK);
  return (claim ? pz_judge : pz_solve)(pz_next(question), result);
}

TEST(confirming_finds_a_fault_that_engines_share) {
  static const char *const CLAIMS[] = {NULL, "answers == 5", "answers == 4"};
  static const char *const PARTS[] = {"two methods disagree", "answers 5, with no options",
                                      "answers 4, with --engine ", PZ_VERSION};
  pz_context *context = pz_open(PZ_HOST_SERIAL, NULL);
  pz_result *result;
  has_fault = true;
  assert_int_equal(run(context, "answers == 5", &result), PZ_OK);
  pz_set(context, "confirm", "yes");
  for (int i = 0; i < COUNT_OF(CLAIMS); i++) {
    pz_clear_diagnostics(context);
    assert_int_equal(run(context, CLAIMS[i], &result), PZ_FAULT);
    assert_null(result);
    for (int j = 0; j < COUNT_OF(PARTS); j++)
      assert_non_null(strstr(pz_diagnostics(context)->message, PARTS[j]));
  }
  has_fault = false;
  assert_int_equal(run(context, NULL, &result), PZ_OK);
  assert_string_equal(pz_result_get(result, "answers")->text, "4");
  assert_string_equal(pz_result_get(result, "evidence")->text, "two methods");
  pz_close(context);
}

static Value score(Arena *arena, int64_t number) {
  Values parts = {0};
  PUSH(arena, parts, value_int(number));
  return list_from(arena, parts);
}

TEST(confirming_heeds_a_search_that_was_cut_short) {
  static const struct {
    int best, bound;
    Comparison expected;
  } CASES[] = {{7, 3, COMPARED_OPEN},
               {5, 4, COMPARED_OPEN},
               {7, 5, COMPARED_SAME},
               {4, 3, COMPARED_DIFFERENT},
               {7, 6, COMPARED_DIFFERENT}};
  Puzzle *puzzle = unit_puzzle(arena, "find x in 5..9; minimize x");
  Finding first = {puzzle, {STATUS_SOLVED, .optimum = score(arena, 5), .answer.text = "x = 5"}};
  const char *figures[2];
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    Finding second = {puzzle,
                      {STATUS_UNKNOWN, .best = score(arena, CASES[i].best),
                       .bound = score(arena, CASES[i].bound)}};
    assert_int_equal(compare_findings(arena, &first, &second, figures), CASES[i].expected);
  }
  puzzle_free(puzzle);
}

TEST(confirming_compares_each_row_and_layer) {
  Puzzle *puzzle = unit_puzzle(arena, "find x in 1..2; count by x");
  Finding findings[2];
  const char *figures[2];
  for (int i = 0; i < 2; i++) {
    findings[i] = (Finding){puzzle, {STATUS_SOLVED, .answers = "2", .has_layers = true}};
    PUSH(arena, findings[i].result.table, (TableRow){value_int(i), "2"});
    PUSH(arena, findings[i].result.layers, 1);
  }
  assert_int_equal(compare_findings(arena, findings, findings + 1, figures), COMPARED_SAME);
  PUSH(arena, findings[1].result.layers, 3);
  assert_int_equal(compare_findings(arena, findings, findings + 1, figures), COMPARED_DIFFERENT);
  assert_string_equal(figures[1], "layers[1] 3");
  findings[0].result.has_table = findings[1].result.has_table = true;
  assert_int_equal(compare_findings(arena, findings, findings + 1, figures), COMPARED_DIFFERENT);
  assert_string_equal(figures[0], "table[0] 2");
  puzzle_free(puzzle);
}

TEST(a_certificate_confirms_only_what_is_so) {
  static const char PAIRS[] = "find a, b in 1..4; require a < b; count",
                    STEPS[] = "var x in 0..3 = 0; goal x == 3\nmove up(): set x = x + 1";
  static const struct {
    const char *source;
    Result result;
    Stop expected;
  } CASES[] = {{PAIRS, {STATUS_SOLVED, .answers = "6"}, STOP_NONE},
               {PAIRS, {STATUS_SOLVED, .answers = "5"}, STOP_FAULT},
               {PAIRS, {STATUS_UNSOLVABLE, .answers = "0"}, STOP_FAULT},
               {PAIRS, {STATUS_SOLVED, .answers = "1000000"}, STOP_UNDECIDED},
               {STEPS, {.status = STATUS_UNSOLVABLE}, STOP_FAULT}};
  for (int i = 0; i < COUNT_OF(CASES); i++) {
    Puzzle *puzzle = unit_puzzle(arena, CASES[i].source);
    certify_and_check(puzzle, &CASES[i].result);
    assert_int_equal(puzzle->budget->stop, CASES[i].expected);
    budget_clear_stop(puzzle->budget);
    puzzle_free(puzzle);
  }
}
