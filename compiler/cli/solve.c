// pz solve
#include <inttypes.h>

#include "compiler/check/check.h"
#include "compiler/cli/draw.h"
#include "compiler/cli/json.h"
#include "compiler/cli/report.h"

static void print_listed(void *context, const Answer *answer) {
  const Job *job = context;
  if (json_is_wanted(job->run->arguments)) {
    json_t *object = json_begin(job);
    json_put_answer(object, job, answer);
    json_finish(object, job->run->arguments);
  } else if (value_defined(answer->shown)) {
    printf("  %s  =>  %s\n", answer->text, report_value(job, answer->shown));
  } else {
    printf("  %s\n", answer->text);
  }
  if (ferror(stdout))
    budget_stop(job->puzzle->budget, "the output cannot be written");
}

// A play is drawn by its start, and any other answer as it is.
static void print_answer(const Job *job, const char *heading, const Answer *answer) {
  Puzzle *puzzle = job->puzzle;
  if (!answer->text)
    return;
  printf("%s%s\n", heading,
         *answer->text               ? ""
         : puzzle->question->is_play ? " no moves are needed"
                                     : " nothing is placed");
  Verdict verdict = puzzle->question->is_play || puzzle->budget->stop_reason
                        ? (Verdict){0}
                        : check_answer(puzzle, answer->text);
  if (verdict.valid)
    fputs(draw_world(puzzle, &verdict.world, true), stdout);
  draw_wrapped(answer->text);
  if (value_defined(answer->shown))
    printf("It shows: %s\n", report_value(job, answer->shown));
}

static void print_plainly(const Job *job, const Result *result) {
  if (result->start)
    printf("The hardest position:\n%s", draw_world(job->puzzle, result->start, true));
  print_answer(job, result->status == STATUS_UNKNOWN ? "The best answer so far:" : "Answer:",
               &result->answer);
  print_answer(job, "Another:", &result->other);
  for (int i = 0; result->has_layers && i < result->layers.count; i++)
    printf("%6d  %" PRId64 "\n", i, result->layers.items[i]);
  for (int i = 0; result->has_table && i < result->table.count; i++)
    printf("%6s  %s\n", report_value(job, result->table.items[i].value),
           result->table.items[i].count);
  printf("%s\n", report_summary(job, result));
}

static void print_heading(const Job *job, int *printed) {
  Puzzle *puzzle = job->puzzle;
  const char *title = job->run->program->title;
  printf("%s%s%s%s\n", (*printed)++ ? "\n" : "", title ? title : "", title ? ": " : "",
         job_name(job));
  if (puzzle->question->is_play && !puzzle->start_varies && !puzzle->budget->stop_reason &&
      puzzle->question->want != WANT_HARDEST)
    fputs(draw_world(puzzle, &puzzle->sample, false), stdout);
  fflush(stdout);
}

static ExitStatus solve_job(const Job *job, void *context) {
  const Arguments *arguments = job->run->arguments;
  if (!json_is_wanted(arguments))
    print_heading(job, context);
  Result result = report_solve(job, print_listed);
  if (result.status >= STATUS_REFUSED)
    return report_exit_status(&result);
  for (int i = 0; arguments->explain && i < result.explanation.count; i++)
    fprintf(json_is_wanted(arguments) ? stderr : stdout, "explain: %s\n",
            result.explanation.items[i]);
  if (json_is_wanted(arguments)) {
    json_t *object = json_begin(job);
    json_put_result(object, job, &result);
    json_finish(object, arguments);
  } else {
    print_plainly(job, &result);
  }
  fflush(stdout);
  return report_exit_status(&result);
}

ExitStatus command_solve(Run *run) {
  const Arguments *arguments = run->arguments;
  if (!run_open_files(run, arguments->all))
    return EXIT_BAD_INPUT;
  ExitStatus status = EXIT_SETTLED;
  int printed = 0;
  for (int i = 0; i < run->questions.count; i++)
    status = exit_worse(status, run_each_job(run, run->questions.items[i], solve_job, &printed));
  Stmts asks = run->program->asks;
  for (int i = 1; printed && !arguments->ask && !arguments->all && i < asks.count; i++)
    printf("%s%s%s", i == 1 ? "Other questions, for --ask: " : ", ", stmt_name(asks.items[i])->text,
           i + 1 < asks.count ? "" : "\n");
  return status;
}
