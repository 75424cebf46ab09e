// pz test. An `expect` is read only here and in claim.c, and only after the search has ended.
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/claim.h"
#include "app/interrupt.h"
#include "app/plain.h"

typedef struct {
  int passed, failed;
} Score;

static void print_json(const Job *job, const Judgement *judgement, ExitStatus status) {
  json_t *object = json_begin(job);
  json_put_text(object, "file", job->run->program->sources.items[0]->name);
  json_object_set_new(object, "passed", json_boolean(status == EXIT_SETTLED));
  claim_put_json(object, job, judgement);
  json_finish(object, job->run);
}

static void print_plainly(const Job *job, const Judgement *judgement, ExitStatus status) {
  FILE *out = job->run->out;
  bool passed = status == EXIT_SETTLED;
  fprintf(out, "%s %s: %s\n", plain_verdict(job, passed, passed ? "ok  " : "FAIL"),
          job->run->program->sources.items[0]->name, job_name(job));
  if (judgement->breach.reason)
    fprintf(out, "     line %d: %s\n", span_line(judgement->breach.span), judgement->breach.reason);
  if (!passed && judgement->result.status < STATUS_REFUSED)
    fprintf(out, "     %s\n", report_summary(job, &judgement->result, judgement->is_counted));
  for (int i = 0; i < judgement->examples.count; i++)
    fprintf(out, "     %s %s\n", i ? "      or" : "Such as:", judgement->examples.items[i]);
  fflush(out);
}

// A limit fails a test even where the figures so far would do.
static ExitStatus test_job(const Job *job, void *context) {
  Score *score = context;
  Judgement judgement = claim_judge(job, false);
  ExitStatus status = report_exit_status(&judgement.result);
  if (judgement.truth == TRUTH_REFUTED)
    status = exit_worse(status, EXIT_WRONG);
  score->passed += status == EXIT_SETTLED;
  score->failed += status != EXIT_SETTLED;
  (job->run->arguments->json ? print_json : print_plainly)(job, &judgement, status);
  return status;
}

static ExitStatus test_question(const Run *run, const Question *question, void *score) {
  return question->of[STMT_EXPECT].count ? jobs_run(run, question, test_job, score) : EXIT_SETTLED;
}

// Input that is refused counts as one failure, if no question has failed for it.
static ExitStatus test_file(const Run *shared, const char *path, Score *score) {
  Run run = *shared;
  if (interrupt_came())
    return EXIT_UNSETTLED;
  int failed = score->failed;
  ExitStatus status = run_open(&run, path, NULL, !run.arguments->ask)
                          ? run_each_question(&run, test_question, score)
                          : EXIT_BAD_INPUT;
  score->failed += status != EXIT_SETTLED && score->failed == failed;
  return status;
}

static bool is_puzzle_name(const char *name) {
  return strlen(name) > 3 && text_equal(name + strlen(name) - 3, ".pz");
}

// Links to folders are not followed below the top, since they can form a cycle.
static ExitStatus test_path(const Run *run, const char *path, Score *score) {
  struct dirent **entries;
  int count = scandir(path, &entries, NULL, alphasort);
  if (count < 0)
    return test_file(run, path, score);
  ExitStatus status = EXIT_SETTLED;
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name,
               *inner = text_format(run->arena, "%s%s%s", path,
                                    path[strlen(path) - 1] == '/' ? "" : "/", name);
    struct stat kind;
    if (name[0] != '.' && lstat(inner, &kind) == 0 &&
        (S_ISDIR(kind.st_mode) || is_puzzle_name(name)))
      status = exit_worse(status, S_ISDIR(kind.st_mode) ? test_path(run, inner, score)
                                                        : test_file(run, inner, score));
    free(entries[i]);
  }
  free(entries);
  return status;
}

ExitStatus command_test(Run *run) {
  Strings paths = run->arguments->files;
  Score score = {0};
  ExitStatus status = EXIT_SETTLED;
  for (int i = 0; i < paths.count; i++)
    status = exit_worse(status, test_path(run, paths.items[i], &score));
  if (score.passed + score.failed == 0) {
    diag_error(run->diags, (Span){0},
               paths.count ? "no question here has an 'expect'"
                           : "usage: pz test FILE-or-FOLDER ...");
    return EXIT_BAD_INPUT;
  }
  if (!run->arguments->json)
    printf("%d passed, %d failed\n", score.passed, score.failed);
  return status;
}
