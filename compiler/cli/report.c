#include "compiler/cli/report.h"

#include <ctype.h>
#include <inttypes.h>

#include "compiler/value/print.h"

Result report_solve(const Job *job, void (*on_listed)(void *context, const Answer *answer)) {
  if (job->puzzle->budget->stop_reason)
    return (Result){.status = STATUS_UNKNOWN, .reason = job->puzzle->budget->stop_reason};
  SolveOptions options = job->run->arguments->solving;
  options.on_listed = on_listed;
  options.context = (void *)job;
  options.batch = job->batch;
  Result result = solve(job->puzzle, &options);
  if (result.status == STATUS_FAULT)
    fprintf(stderr, "pz: internal fault in %s: %s\n", job_name(job), result.reason);
  return result;
}

ExitStatus report_exit_status(const Result *result) {
  static const ExitStatus statuses[] = {EXIT_SETTLED, EXIT_SETTLED, EXIT_UNSETTLED, EXIT_BAD_INPUT,
                                        EXIT_FAULT};
  return statuses[result->status];
}

const char *report_value(const Job *job, Value value) {
  return print_string(job->puzzle->eval->arena, value, board_style(job->puzzle->board));
}

const char *report_score(const Job *job, Value score) {
  return report_value(job, items_count(score) == 1 ? items_get(score, 0) : score);
}

static void add_count(Text *text, const Job *job, const char *answers) {
  const Question *question = job->puzzle->question;
  const char *noun = question->objective ? "best answer" : "answer";
  if (text_equal(answers, "infinite"))
    text_add(text, "there are infinitely many %ss", noun);
  else if (question->want == WANT_UNIQUE)
    text_add(text, text_equal(answers, "1") ? "the %s is unique" : "there is more than one %s",
             noun);
  else
    text_add(text, "%s %s%s", answers, noun, text_equal(answers, "1") ? "" : "s");
}

const char *report_summary(const Job *job, const Result *result) {
  Text text = {.arena = job->puzzle->arena};
  if (result->status == STATUS_UNSOLVABLE)
    return "There is no answer (proved).";
  if (result->status == STATUS_UNKNOWN)
    text_add(&text, "unknown: %s", result->reason);
  if (value_defined(result->best))
    text_add(&text, "; the best value so far is %s, not proved best",
             report_score(job, result->best));
  if (value_defined(result->bound))
    text_add(&text, "; none is better than %s", report_score(job, result->bound));
  if (value_defined(result->optimum))
    text_add(&text,
             result->start ? "its best play has the value %s, and no position is harder"
                           : "optimum %s, proved best",
             report_score(job, result->optimum));
  if (result->has_layers)
    text_add(&text, "%" PRId64 " position%s, at most %d moves from the start", result->positions,
             result->positions == 1 ? "" : "s",
             result->layers.count ? result->layers.count - 1 : 0);
  if (result->answers) {
    text_add(&text, "%s", text.length ? "; " : "");
    add_count(&text, job, result->answers);
  }
  text_add(&text, "%s.",
           text.length ? "" : "solved; the puzzle has no objective, so this is just one answer");
  text.chars[0] = (char)toupper((unsigned char)text.chars[0]);
  return text.chars;
}
