// Writes a puzzle as a solver in C, compiles and runs that, and judges what it prints.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/front/value/print.h"
#include "include/pz.h"
#include "tests/differential/bench.h"

enum { UNSETTLED = 3, OUT_OF_TIME = 128 + 9 };

static const char *choose_key(const Question *question, Writer *dice) {
  Want want = question->want;
  bool counts = want == WANT_COUNT || want == WANT_UNIQUE || want == WANT_LIST;
  int choice = roll(dice, 0, 3);
  if (want == WANT_EXPLORE)
    return choice ? "positions" : "depth";
  if (question->objective && choice < 2)
    return "optimum";
  return counts && (choice < 3 || want == WANT_COUNT) ? "answers" : choice ? "answer" : "status";
}

static const char *figure_for(const Bench *bench, const char *key) {
  const Figures *figures = &bench->expected;
  Value optimum = figures->optimum;
  if (text_equal(key, "status"))
    return figures->is_solved ? "solved" : "unsolvable";
  if (text_equal(key, "answers"))
    return figures->answers;
  if (text_equal(key, "optimum"))
    return !value_defined(optimum)
               ? "none"
               : print_string(bench->arena,
                              items_count(optimum) == 1 ? items_get(optimum, 0) : optimum,
                              PRINT_SOURCE);
  Strings layers = text_fields(bench->arena, figures->layers, " ");
  long long positions = 0;
  for (int i = 0; i < layers.count; i++)
    positions += strtoll(layers.items[i], NULL, 10);
  bool is_depth = text_equal(key, "depth");
  return is_depth && !positions
             ? "none"
             : text_format(bench->arena, "%lld", is_depth ? layers.count - 1 : positions);
}

// Returns its exit status, or 1 if it does not compile.
static int run_solver(Arena *arena, const char *source, Text *output) {
  char folder[] = "/tmp/pz-written-XXXXXX";
  FILE *file = mkdtemp(folder) ? fopen(text_format(arena, "%s/solver.c", folder), "w") : NULL;
  if (!file)
    return 1;
  fputs(source, file);
  fclose(file);
  FILE *pipe = popen(text_format(arena,
                                 "cd %s && exec 2>&1 && { ${PZ_SOLVER_CC:-cc} -std=c11 -Wall "
                                 "-Wextra -Werror solver.c || exit 1; } && "
                                 "ulimit -t 2 && ./a.out </dev/null; exit",
                                 folder),
                     "r");
  for (char block[512]; pipe && fgets(block, sizeof block, pipe);)
    text_add_string(output, block);
  int status = pipe ? pclose(pipe) : -1;
  unlink(text_format(arena, "%s/solver.c", folder));
  unlink(text_format(arena, "%s/a.out", folder));
  rmdir(folder);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

static void judge_answers(Bench *bench, pz_job *job, const char *output) {
  Strings lines = text_lines(bench->arena, output);
  bool is_list = bench->question->want == WANT_LIST;
  int count = is_list ? lines.count - 1 : !text_equal(output, "none\n");
  pz_result *result;
  if (is_list ? count != strtol(bench->expected.answers, NULL, 10)
              : count != bench->expected.is_solved)
    bench_fail(bench, "it prints: %s%s says: %s", output, bench->authority,
               bench_describe(bench, &bench->expected));
  for (int i = 0; i < count && i < 20; i++)
    if (pz_check(job, lines.items[i], &result) != PZ_OK)
      bench_fail(bench, "the checker refuses its answer: %s", lines.items[i]);
}

static void try_job(Bench *bench, pz_job *job, const char *key) {
  const char *source;
  if (pz_emit(job, PZ_EMIT_SOLVER, &source) != PZ_OK)
    return;
  Text text = {.arena = bench->arena};
  int status = run_solver(bench->arena, source, &text);
  const char *output = text_string(&text);
  if (status == UNSETTLED || status == OUT_OF_TIME)
    return;
  bench->report->was_written = true;
  if (status != 0)
    bench_fail(bench, "it ends with status %d: %s", status, output);
  else if (text_equal(key, "answer"))
    judge_answers(bench, job, output);
  else if (!text_equal(text_trim(bench->arena, output), figure_for(bench, key)))
    bench_fail(bench, "it prints: %s%s says: %s", output, bench->authority, figure_for(bench, key));
}

// A puzzle for which no solver can be written is passed over, as is one that it leaves unsettled.
void check_written(Bench *bench) {
  Writer dice = writer_new(bench->arena, bench->options->choice);
  const char *key = choose_key(bench->question, &dice);
  if (!bench->expected.is_known ||
      !bench_begin(bench, text_format(bench->arena, "build -o solver.c --print %s", key)))
    return;
  pz_context *context = pz_open(PZ_HOST_SERIAL, NULL);
  pz_question *question = NULL;
  if (context && pz_add_file(context, "random.pz", bench->source) == PZ_OK &&
      pz_set(context, "print", key) == PZ_OK && pz_set(context, "none", "none") == PZ_OK &&
      pz_load(context, "random.pz", NULL) == PZ_OK)
    pz_ask(context, NULL, PZ_AS_WRITTEN, &question);
  pz_job *job = question ? pz_next(question) : NULL;
  if (job)
    try_job(bench, job, key);
  else
    bench_fail(bench, "the library cannot open it");
  pz_close(context);
}
