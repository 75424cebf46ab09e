// Certifies a puzzle's count with no engine: the solver lists the models of the plain clauses, each
// of which the checker must accept, and they must make as many classes as brute force finds.
#include <stdlib.h>

#include "host/hosts.h"
#include "proof/clauses/clauses.h"
#include "proof/write/writer.h"
#include "tests/differential/bench.h"
#include "tests/differential/effort.h"

enum { MOST_ANSWERS = 200, SECONDS_AT_MOST = 5, MEMORY = 256 << 20 };

typedef struct {
  Bench *bench;
  Puzzle *puzzle;
  const char *proof; // the last that was written
} Attempt;

// NULL if it is accepted, or the budget is spent.
static const char *refusal_of(const Attempt *attempt, const Claim *claim, const Text *body) {
  Arena *arena = attempt->puzzle->arena;
  Text file = {.arena = arena};
  certificate_write_head(&file, attempt->puzzle, claim, &CLAUSES_BODY);
  text_add_string(&file, text_string(body));
  Reader first = {arena, .source = source_from_text(arena, "", text_string(&file))},
         second = {arena, .source = source_from_text(arena, "", attempt->proof)};
  Claim read;
  if (certificate_read_head(&first, attempt->puzzle, &CLAUSES_BODY, &read))
    CLAUSES_BODY.check(attempt->puzzle, &read, &first, &second);
  return first.refusal ? first.refusal : second.refusal;
}

static bool certify(Attempt *attempt, Claim *claim) {
  Puzzle *puzzle = attempt->puzzle;
  Text body = {.arena = puzzle->arena}, proof = body;
  void *prepared = CLAUSES_WRITER.prepare(puzzle, puzzle->arena);
  if (prepared)
    CLAUSES_WRITER.write(puzzle, prepared, claim, &body, &proof);
  const char *problem = NULL;
  attempt->proof = text_string(&proof);
  if (!puzzle->budget->stop && claim_weigh(puzzle, claim, &problem) < 0)
    problem = refusal_of(attempt, claim, &body);
  if (puzzle->budget->stop)
    problem = puzzle->budget->stop == STOP_FAULT ? puzzle->budget->stop_reason : NULL;
  if (problem)
    bench_fail(attempt->bench, "its certificate fails: %s", problem);
  return !problem && !puzzle->budget->stop;
}

// The clauses are those of the wrong claim, so only the proof can show it up.
static void forge(const Attempt *attempt, Claim claim) {
  Puzzle *puzzle = attempt->puzzle;
  const char *problem;
  claim_weigh(puzzle, &claim, &problem);
  Encoder *encoder = clauses_of_rules(puzzle, puzzle->arena, true);
  Text body = {.arena = puzzle->arena};
  if (!encoder || !clauses_deny(encoder, &claim))
    return;
  clauses_print(encoder, &body);
  if (!refusal_of(attempt, &claim, &body) && !puzzle->budget->stop)
    bench_fail(attempt->bench, "a certificate of '%s' is accepted", claim_text(puzzle, &claim));
}

static void try_claims(Attempt *attempt, const Figures *figures) {
  const Question *question = attempt->puzzle->question;
  Claim all = {.is_complete = figures->is_solved,
               .optimum = question->objective ? figures->optimum : UNDEFINED};
  if (!certify(attempt, &all))
    return;
  if (all.classes != strtol(figures->answers, NULL, 10))
    bench_fail(attempt->bench, "its certificate has %d answers, and brute force %s", all.classes,
               figures->answers);
  attempt->bench->report->was_certified = true;
  if (all.classes == 0)
    return;
  bool drops_one = all.classes == all.answers.count && all.classes > 1;
  forge(attempt,
        (Claim){{all.answers.items, drops_one ? all.classes - 1 : 0, 0}, .is_complete = drops_one});
  if (question->objective)
    certify(attempt, &(Claim){{all.answers.items, 1, 1}, .optimum = all.optimum});
}

void check_certified(const Bench *bench) {
  if (bench->question->is_play || !bench->expected.is_known ||
      !bench_begin((Bench[]){*bench}, "--proof"))
    return;
  bool counts = bench->question->want == WANT_COUNT;
  Bench counted =
      counts ? *bench : bench_for(bench, "", bench->source, (Overrides){.want = WANT_COUNT});
  Figures figures = bench->expected;
  Puzzle *solved = counts ? NULL : bench_puzzle(&counted);
  if (solved) {
    figures = brute_force(solved, bench->options->brute_work);
    puzzle_free(solved);
  }
  if (!counted.question || !figures.is_known || strtod(figures.answers, NULL) > MOST_ANSWERS ||
      !bench_begin(&counted, "--proof"))
    return;
  Budget budget = budget_start(SECONDS_AT_MOST, MEMORY);
  budget.host = &SERIAL_HOST;
  Arena arena = {.budget = &budget};
  Puzzle *puzzle = puzzle_new(&arena, bench->diags, &budget, counted.question);
  effort_limit(bench->seconds);
  if (puzzle_elaborate(puzzle))
    try_claims(&(Attempt){&counted, puzzle, ""}, &figures);
  effort_limit(0);
  puzzle_free(puzzle);
  arena_free(&arena);
}
