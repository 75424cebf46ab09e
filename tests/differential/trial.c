#include "tests/differential/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/differential/bench.h"

enum { LONGEST_LIST = 3000 };

// Returns false if the puzzle has an error.
static bool ask_brute_force(Bench *bench) {
  bench_begin(bench, "brute force");
  const Question *question = bench->question;
  bool lacks_goal =
      question->is_play && question->want != WANT_EXPLORE && !question->of[STMT_GOAL].count;
  Puzzle *puzzle = lacks_goal ? NULL : bench_puzzle(bench);
  if (!puzzle)
    return false;
  bench->expected = brute_force(puzzle, bench->options->brute_work);
  bench->authority = "brute force";
  if (bench->expected.dispute)
    bench_fail(bench, "the checker and brute force differ: %s", bench->expected.dispute);
  puzzle_free(puzzle);
  return true;
}

static bool is_too_long_to_list(const Bench *bench) {
  return bench->question->want == WANT_LIST && bench->expected.is_known &&
         strtod(bench->expected.answers, NULL) > LONGEST_LIST &&
         !text_equal(bench->expected.answers, "infinite");
}

static void try_bench(Bench *bench) {
  TrialReport *report = bench->report;
  bool has_oracle = bench->expected.is_known;
  (bench->options->is_brief ? schedule_brief : schedule_all)(bench);
  if (report->verdict == TRIAL_FAILED || report->runs < (has_oracle ? 1 : 2))
    return;
  report->verdict = has_oracle ? TRIAL_AGREED : TRIAL_MATCHED;
  report->has_answer = bench->expected.is_solved;
  snprintf(report->detail, sizeof report->detail, "%s", bench_describe(bench, &bench->expected));
}

static void try_source(const char *source, const TrialOptions *options, TrialReport *report) {
  Arena arena = {0};
  Diagnostics diags = {.arena = &arena};
  report->verdict = TRIAL_TOO_HARD;
  Bench bench = {.arena = &arena,
                 .diags = &diags,
                 .options = options,
                 .report = report,
                 .seconds = options->seconds};
  bench = bench_for(&bench, "", source, (Overrides){0});
  if (!bench.question || !ask_brute_force(&bench)) {
    report->verdict = TRIAL_INVALID;
    snprintf(report->detail, sizeof report->detail, "%s",
             diags.shown.strings.count ? diags.shown.strings.items[0] : "");
  } else if (!is_too_long_to_list(&bench)) {
    try_bench(&bench);
  }
  arena_free(&arena);
}

TrialReport trial_run(const char *source, const TrialOptions *options) {
  TrialReport *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  fflush(stdout);
  pid_t child = shared == MAP_FAILED ? -1 : fork();
  if (child < 0)
    return (TrialReport){.verdict = TRIAL_FAILED, .detail = "no process could be started"};
  if (child == 0) {
    try_source(source, options, shared);
    exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  TrialReport report = *shared;
  munmap(shared, sizeof *shared);
  if (status != 0) {
    report.verdict = TRIAL_FAILED;
    snprintf(report.detail, sizeof report.detail, "the process ended: %s",
             !WIFSIGNALED(status) ? "it exited with an error"
             : WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM
                 ? "it ran far past its time limit"
                 : strsignal(WTERMSIG(status)));
  }
  return report;
}
