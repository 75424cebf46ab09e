// No second method may dispute a sound result, and the same search must never pass for one.
#include "host/hosts.h"
#include "proof/write/certify.h"
#include "solve/confirm/confirm.h"
#include "tests/differential/bench.h"
#include "tests/differential/effort.h"

enum { TIMES_A_RUN = 4, GRACE = 20000000, SECONDS_AT_MOST = 20, MEMORY = 96 << 20 };

static void judge(Bench *bench, const Result *result, const SolveOptions *options) {
  if (result->status == STATUS_FAULT)
    bench_fail(bench, "%s", result->reason);
  if (result->status > STATUS_UNSOLVABLE)
    return;
  if ((result->status == STATUS_SOLVED) != bench->expected.is_solved ||
      (result->answers && !text_equal(result->answers, bench->expected.answers)))
    bench_fail(bench, "it has changed the result");
  const Confirmation *confirmation = result->confirmation;
  if (confirmation->evidence == EVIDENCE_TWO_METHODS && confirmation->shared.count &&
      text_equal(confirmation->shared.items[0], "engine") && options->skipped == SKIP_ALL)
    bench_fail(bench, "an engine with no optimisation has confirmed itself");
}

void check_confirmed(const Bench *bench, Writer *dice) {
  Bench own = *bench;
  SolveOptions options = {BACKEND_INTERP, .skipped = roll(dice, 0, 3) ? 0 : SKIP_ALL};
  if (!bench_begin(&own, "--confirm"))
    return;
  Budget budget = budget_start(SECONDS_AT_MOST, MEMORY);
  budget.host = &POSIX_HOST;
  Arena arena = {.budget = &budget};
  Puzzle *puzzle = puzzle_new(&arena, own.diags, &budget, own.question);
  effort_limit(TIMES_A_RUN * own.seconds);
  Result result = {.status = STATUS_UNKNOWN};
  if (puzzle_elaborate(puzzle))
    result = confirm_solve(puzzle, &options, GRACE, certify_and_check, &arena);
  effort_limit(0);
  judge(&own, &result, &options);
  puzzle_free(puzzle);
  arena_free(&arena);
}
