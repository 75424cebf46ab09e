// Random answers.
#include <inttypes.h>

#include "api/results/report.h"
#include "api/tasks/solve.h"
#include "compiler/meaning/check/check.h"
#include "design/answers/draws.h"

typedef struct {
  Draws draws;
  uint64_t seed;
} Drawn;

static void describe_drawn(pz_result *result, pz_value *record) {
  const Drawn *drawn = result->detail;
  figures_put_result(result, record);
  tree_remove(record, "backend");
  if (result->search.status == STATUS_SOLVED)
    tree_add(result->arena, record, "uniform", tree_bool(drawn->draws.count != NULL));
  tree_add(result->arena, record, "seed",
           tree_text(text_format(result->arena, "%" PRIu64, drawn->seed)));
}

static void write_drawn(pz_result *result, Text *out) {
  const Draws *draws = &((const Drawn *)result->detail)->draws;
  if (result->search.status != STATUS_SOLVED) {
    text_add(out, "%s\n", report_summary(result->job, &result->search, false));
    return;
  }
  text_add(out, "%d random %sanswer%s, ", draws->texts.count,
           result->job->puzzle->question->objective ? "best " : "",
           draws->texts.count > 1 ? "s" : "");
  if (draws->count)
    text_add(out, "%sdrawn uniformly from %s.\n", draws->texts.count > 1 ? "each " : "",
             draws->count);
  else
    text_add(out, "not uniform: %s.\n", draws->why);
}

static void list_drawn(Job *job, pz_result *outcome, const char *text) {
  Puzzle *puzzle = job->puzzle;
  EvalMark mark = eval_mark(puzzle->eval);
  Verdict verdict = check_answer(puzzle, text);
  const Stmt *shown = puzzle->question->answer;
  if (!verdict.valid)
    budget_stop(puzzle->budget, STOP_FAULT, "the checker refuses a random answer");
  else
    solve_hear_listed(
        outcome,
        &(Answer){text, shown ? conditions_value(puzzle, shown, &verdict.world) : UNDEFINED});
  eval_release(puzzle->eval, mark);
}

pz_status random_job(Job *job, pz_result **result) {
  static const ResultType type = {describe_drawn, write_drawn, .draw = solve_draw};
  pz_result *outcome = result_for_task(&type, job, sizeof(Drawn));
  Drawn *drawn = outcome->detail;
  Budget *budget = job->puzzle->budget;
  drawn->seed = design_options_seed(job->owner);
  if (job->is_elaborated)
    drawn->draws = draws_make(job->puzzle, report_options(job), job->run->options->design.random,
                              drawn->seed + (uint64_t)job->instance * SEEDS_APART);
  for (int i = 0; i < drawn->draws.texts.count && !budget->stop; i++)
    list_drawn(job, outcome, drawn->draws.texts.items[i]);
  outcome->search = (Result){budget->stop == STOP_FAULT ? STATUS_FAULT
                             : budget->stop             ? STATUS_UNKNOWN
                             : drawn->draws.texts.count ? STATUS_SOLVED
                                                        : STATUS_UNSOLVABLE,
                             budget->stop, job_stop_reason(job),
                             .answers = budget->stop ? NULL : drawn->draws.count};
  *result = result_finish(outcome);
  return report_status(&outcome->search);
}
