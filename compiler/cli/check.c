// pz check
#include "compiler/check/check.h"

#include "compiler/cli/draw.h"
#include "compiler/cli/json.h"
#include "compiler/cli/report.h"

static bool has_place(const Verdict *verdict) {
  return verdict->breach.span.source && !verdict->breach.span.source->is_prelude;
}

static const char *reason_of(const Job *job, const Verdict *verdict) {
  const Breach *breach = &verdict->breach;
  return breach->variables && *breach->variables
             ? text_format(job->puzzle->arena, "%s, where %s", breach->reason, breach->variables)
             : breach->reason;
}

static void print_json(const Job *job, const Verdict *verdict) {
  json_t *object = json_begin(job);
  const char *limit = job->puzzle->budget->stop_reason;
  if (limit)
    json_put_text(object, "status", "unknown");
  else
    json_object_set_new(object, "valid", json_boolean(verdict->valid));
  json_put_score(object, "value", verdict->valid && !limit ? verdict->score : UNDEFINED);
  if (!limit && !verdict->valid && verdict->step)
    json_object_set_new(object, "step", json_integer(verdict->step));
  if (!limit && !verdict->valid && has_place(verdict))
    json_object_set_new(object, "line", json_integer(span_line(verdict->breach.span)));
  json_put_text(object, "reason", limit ? limit : verdict->valid ? NULL : reason_of(job, verdict));
  json_finish(object, job->run->arguments);
}

static void print_plainly(const Job *job, const Verdict *verdict) {
  Puzzle *puzzle = job->puzzle;
  if (job->instance || puzzle->question->sweeps.count)
    printf("%s: ", job_name(job));
  if (puzzle->budget->stop_reason) {
    printf("Undecided: %s.\n", puzzle->budget->stop_reason);
  } else if (verdict->valid) {
    printf("The answer is right%s%s.\n", items_count(verdict->score) ? ", with the value " : "",
           items_count(verdict->score) ? report_score(job, verdict->score) : "");
  } else {
    printf("The answer is wrong%s: %s.\n",
           verdict->step ? text_format(puzzle->arena, " at step %d", verdict->step) : "",
           reason_of(job, verdict));
    if (has_place(verdict))
      printf("%s: %s\n", diag_place(puzzle->arena, verdict->breach.span),
             span_text(puzzle->arena, verdict->breach.span));
    if (verdict->has_world)
      fputs(draw_world(puzzle, &verdict->world, true), stdout);
  }
}

static ExitStatus check_job(const Job *job, void *context) {
  const Source *answer = context;
  Verdict verdict =
      job->puzzle->budget->stop_reason ? (Verdict){0} : check_answer(job->puzzle, answer->text);
  (json_is_wanted(job->run->arguments) ? print_json : print_plainly)(job, &verdict);
  return job->puzzle->budget->stop_reason ? EXIT_UNSETTLED
         : verdict.valid                  ? EXIT_SETTLED
                                          : EXIT_WRONG;
}

ExitStatus command_check(Run *run) {
  if (!run_open_files(run, false))
    return EXIT_BAD_INPUT;
  const char *given = run->arguments->answer;
  const Source *answer = given && given[0] != '@' ? source_from_text(run->arena, "<answer>", given)
                                                  : run_read_file(run, given ? given + 1 : "-");
  return answer ? run_each_job(run, run->questions.items[0], check_job, (void *)answer)
                : EXIT_BAD_INPUT;
}
