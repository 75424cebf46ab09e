// The certificates of plays: what brute force has found is proved, and nothing else can be.
#include "proof/plays/body.h"
#include "proof/write/plays/plays.h"
#include "tests/differential/bench.h"

enum { MOST_POSITIONS = 1500, WORK_FOR_AN_INVARIANT = 100000 };

// The body's checker reads nothing of the answers but whether there are any.
static const char *refusal_of(Puzzle *puzzle, Value optimum, const char *body) {
  Reader reader = {puzzle->arena, .source = source_from_text(puzzle->arena, "", body)};
  Claim claim = {.answers.count = value_defined(optimum), .optimum = optimum};
  return PLAY_BODY.check(puzzle, &claim, &reader, NULL) ? NULL
         : reader.refusal                               ? reader.refusal
                                                        : puzzle->budget->stop_reason;
}

static Value worse_than(Puzzle *puzzle, Value optimum, Writer *dice) {
  Values parts = items_array(puzzle->arena, optimum);
  Value *part = &parts.items[roll(dice, 0, parts.count - 1)];
  Op op = puzzle->question->objective->kind == STMT_MINIMIZE ? OP_ADD : OP_SUBTRACT;
  *part = eval_apply(puzzle->eval, op, (Value[]){*part, value_int(1)}, 2);
  return list_from(puzzle->arena, parts);
}

// NULL if it has no position.
static const char *without_a_position(Arena *arena, const char *body, Writer *dice) {
  Strings lines = text_fields(arena, body, "\n");
  int first = 0;
  while (first < lines.count && !text_is_digit(*lines.items[first]))
    first++;
  if (first == lines.count)
    return NULL;
  int dropped = roll(dice, first, lines.count - 1);
  Text text = {.arena = arena};
  for (int i = 0; i < lines.count; i++)
    if (text_starts(lines.items[i], "positions "))
      text_add(&text, "positions %d\n", lines.count - first - 1);
    else if (i != dropped)
      text_add(&text, "%s\n", lines.items[i]);
  return text.chars;
}

static void test_true_claim(Bench *bench, Puzzle *puzzle, Writer *dice, const char *body) {
  Value optimum = bench->expected.is_solved ? bench->expected.optimum : UNDEFINED;
  const char *refusal = refusal_of(puzzle, optimum, body);
  const char *damaged = without_a_position(bench->arena, body, dice);
  if (refusal)
    bench_fail(bench, "its own certificate is refused: %s", refusal);
  else if (damaged && !refusal_of(puzzle, optimum, damaged))
    bench_fail(bench, "a certificate that lacks a position is accepted");
  else if (value_defined(optimum) && (!refusal_of(puzzle, UNDEFINED, body) ||
                                      !refusal_of(puzzle, worse_than(puzzle, optimum, dice), body)))
    bench_fail(bench, "its certificate is accepted for a false claim");
}

// The writer tests each goal as the checker does, so it must find the play.
static void test_false_claim(Bench *bench, Puzzle *puzzle, Value optimum) {
  if (plays_write_closed_set(puzzle, optimum, MOST_POSITIONS, &(Text){.arena = bench->arena}))
    bench_fail(bench, "a false claim has a closed set");
  budget_clear_stop(puzzle->budget);
}

static void test_claims(Bench *bench, Puzzle *puzzle, Writer *dice) {
  bool is_solved = bench->expected.is_solved,
       has_optimum = is_solved && puzzle->question->objective;
  Value optimum = has_optimum ? bench->expected.optimum : UNDEFINED;
  Text invariant = {.arena = bench->arena}, set = invariant;
  if (plays_write_invariant(puzzle, WORK_FOR_AN_INVARIANT, &invariant)) {
    if (is_solved)
      bench_fail(bench, "it has a play, and an invariant");
    else
      test_true_claim(bench, puzzle, dice, invariant.chars);
  }
  if ((has_optimum || !is_solved) && plays_write_closed_set(puzzle, optimum, MOST_POSITIONS, &set))
    test_true_claim(bench, puzzle, dice, set.chars);
  if (puzzle->budget->stop == STOP_FAULT)
    bench_fail(bench, "%s", puzzle->budget->stop_reason);
  if (is_solved && !puzzle->budget->stop)
    test_false_claim(bench, puzzle,
                     has_optimum && chance(dice, 70) ? worse_than(puzzle, optimum, dice)
                                                     : UNDEFINED);
}

void check_play_proofs(const Bench *bench, Writer *dice) {
  Bench own = *bench;
  Want want = bench->question->want;
  if (!bench->question->is_play || want == WANT_EXPLORE || want == WANT_HARDEST ||
      !bench_begin(&own, "certificates"))
    return;
  Puzzle *puzzle = bench_puzzle(&own);
  if (puzzle && body_suits(puzzle))
    test_claims(&own, puzzle, dice);
  if (puzzle)
    puzzle_free(puzzle);
}
