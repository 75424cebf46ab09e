// pz test. An `expect` is read only here, and only after the search has ended.
#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "compiler/cli/json.h"
#include "compiler/cli/report.h"
#include "compiler/puzzle/conditions.h"

typedef struct {
  int passed, failed;
} Score;

static Value count_value(Eval *eval, const char *digits) {
  if (!digits || text_equal(digits, "infinite"))
    return digits ? value_real(INFINITY) : UNDEFINED;
  Value number = eval_apply(eval, OP_INT, (Value[]){value_text(digits)}, 1);
  return value_defined(number) ? number : (Value){.kind = VALUE_BIG, .text = digits};
}

static Value table_value(Eval *eval, const Result *result) {
  Values keys = {0}, counts = {0};
  for (int i = 0; i < result->table.count; i++) {
    PUSH(eval->arena, keys, result->table.items[i].value);
    PUSH(eval->arena, counts, count_value(eval, result->table.items[i].count));
  }
  Value table = map_from(eval->arena, set_from(eval->arena, keys), counts.items);
  ((Items *)table.items)->absent = value_int(0);
  return table;
}

static void bind_figures(Puzzle *puzzle, const Result *result) {
  Eval *eval = puzzle->eval;
  Values layers = {0};
  for (int i = 0; i < result->layers.count; i++)
    PUSH(eval->arena, layers, value_int(result->layers.items[i]));
  bool one_objective = value_defined(result->optimum) && items_count(result->optimum) == 1;
  Value figures[FIGURES] = {
      [FIGURE_SOLVED] = value_bool(result->status == STATUS_SOLVED),
      [FIGURE_OPTIMUM] = one_objective ? items_get(result->optimum, 0) : result->optimum,
      [FIGURE_ANSWERS] = count_value(eval, result->answers),
      [FIGURE_TABLE] = result->has_table ? table_value(eval, result) : UNDEFINED,
      [FIGURE_ANSWER] = result->answer.shown,
      [FIGURE_POSITIONS] = result->has_layers ? value_int(result->positions) : UNDEFINED,
      [FIGURE_DEPTH] =
          result->has_layers ? value_int(layers.count ? layers.count - 1 : 0) : UNDEFINED,
      [FIGURE_LAYERS] = result->has_layers ? list_from(eval->arena, layers) : UNDEFINED,
      [FIGURE_INFINITE] = value_real(INFINITY),
  };
  for (Figure figure = 0; figure < FIGURES; figure++)
    eval_bind(eval, puzzle->question->figures[figure], figures[figure]);
  eval->big_ints = true;
}

static ExitStatus test_job(const Job *job, void *context) {
  Score *score = context;
  Result result = report_solve(job, NULL);
  ExitStatus status = report_exit_status(&result);
  Breach breach = {0};
  if (status == EXIT_SETTLED) {
    bind_figures(job->puzzle, &result);
    status = conditions_hold(job->puzzle, STMT_EXPECT, &job->puzzle->sample, &breach) ? EXIT_SETTLED
                                                                                      : EXIT_WRONG;
  }
  score->passed += status == EXIT_SETTLED;
  score->failed += status != EXIT_SETTLED;
  const char *file = job->run->program->sources.items[0]->name;
  if (job->run->arguments->json) {
    json_t *object = json_begin(job);
    json_put_text(object, "file", file);
    json_object_set_new(object, "passed", json_boolean(status == EXIT_SETTLED));
    json_put_result(object, job, &result);
    json_put_text(object, "reason", breach.reason);
    json_finish(object, job->run->arguments);
    return status;
  }
  printf("%s %s: %s\n", status == EXIT_SETTLED ? "ok  " : "FAIL", file, job_name(job));
  if (breach.reason)
    printf("     line %d: %s\n", span_line(breach.span), breach.reason);
  if (status != EXIT_SETTLED && result.status < STATUS_REFUSED)
    printf("     %s\n", report_summary(job, &result));
  fflush(stdout);
  return status;
}

// Input that is refused counts as one failure, if no question has failed for it.
static ExitStatus test_file(const Run *shared, const char *path, Score *score) {
  Run run = {.arena = shared->arena, .diags = shared->diags, .arguments = shared->arguments};
  int failed = score->failed;
  ExitStatus status =
      run_open(&run, path, NULL, !run.arguments->ask) ? EXIT_SETTLED : EXIT_BAD_INPUT;
  for (int i = 0, count = status == EXIT_SETTLED ? run.questions.count : 0; i < count; i++)
    if (run.questions.items[i]->of[STMT_EXPECT].count)
      status = exit_worse(status, run_each_job(&run, run.questions.items[i], test_job, score));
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
