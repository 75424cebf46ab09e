#include "app/report.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>

#include "compiler/front/value/print.h"

enum { LEAST_EXTRA_SECONDS = 5, EXTRA_TIMES = 3 };

typedef struct {
  const Job *job;
  Listener listener;
} Audience;

static void on_listed(void *context, const Answer *answer) {
  const Audience *audience = context;
  meter_hold(audience->job->run->meter);
  audience->listener.hear(audience->listener.context, answer);
  meter_release(audience->job->run->meter);
}

static void on_better(void *context, const Answer *answer, Value score) {
  const Job *job = ((const Audience *)context)->job;
  if (items_count(score))
    meter_announce(job->run->meter, report_score(job, score), answer->text);
}

// A search that has time to report is long enough for earlier results to be wanted meanwhile.
static void on_progress(void *context, const Progress *progress) {
  const Run *run = ((const Audience *)context)->job->run;
  meter_update(run->meter, progress);
  if (run->out == stdout)
    fflush(stdout);
}

Result report_solve(const Job *job, Listener listener) {
  const Run *run = job->run;
  Budget *budget = job->puzzle->budget;
  Result result = {.status = STATUS_UNKNOWN, .reason = job_stop_reason(job)};
  SolveOptions options = run->arguments->solving;
  options.on_listed = listener.hear ? on_listed : NULL;
  options.on_better = run->meter ? on_better : NULL;
  options.on_progress = on_progress;
  options.context = &(Audience){job, listener};
  options.batch = job->batch;
  SplitPlan threads = {.workers = run->threads};
  options.split = job->split ? job->split : &threads;
  options.skipped = split_saved_skips(options.split, options.skipped);
  meter_begin(run->meter);
  if (!budget->stop)
    result = solve(job->puzzle, &options);
  split_end_job(options.split);
  meter_end(run->meter);
  *job->ran_out_of_memory |= budget->stop == STOP_MEMORY;
  if (result.status == STATUS_FAULT)
    fprintf(run->diags->out, "pz: internal fault in %s: %s\n", job_name(job), result.reason);
  return result;
}

const Question *report_variant(Arena *arena, const Question *question, Want want) {
  Question *variant = arena_copy(arena, question, sizeof *question);
  variant->want = want;
  variant->count_by = want == WANT_COUNT ? question->count_by : NULL;
  return variant;
}

// A search on the side of a job's own. Its errors, such as a list without end, are not the user's.
typedef struct {
  Job job;
  Budget budget;
  Arena arena;
  Diagnostics diags;
  char *unheard;
  size_t unheard_size;
} Aside;

static void aside_open(Aside *aside, const Job *job, Want want, bool is_optional) {
  Puzzle *first = job->puzzle;
  *aside = (Aside){.job = *job, .budget = run_budget(job->run)};
  double now = budget_now(), enough = now + LEAST_EXTRA_SECONDS + EXTRA_TIMES * (now - job->began);
  if (is_optional && (aside->budget.deadline == 0 || aside->budget.deadline > enough))
    aside->budget.deadline = enough;
  aside->arena.budget = &aside->budget;
  job_watch(job, &aside->budget);
  FILE *unheard = open_memstream(&aside->unheard, &aside->unheard_size);
  aside->diags = (Diagnostics){.arena = &aside->arena, .out = unheard ? unheard : stderr};
  const Question *question = report_variant(&aside->arena, first->question, want);
  aside->job.batch = NULL;
  aside->job.split = NULL;
  aside->job.puzzle = puzzle_new(&aside->arena, &aside->diags, &aside->budget, question);
  for (int i = 0; i < question->params.count; i++) {
    Value value = eval_symbol(first->eval, question->params.items[i]);
    if (value_defined(value))
      eval_bind(aside->job.puzzle->eval, question->params.items[i], value);
  }
  if (!puzzle_elaborate(aside->job.puzzle))
    budget_stop(&aside->budget, STOP_FAULT, "the puzzle cannot be set up again");
}

static void aside_close(Aside *aside) {
  puzzle_free(aside->job.puzzle);
  arena_free(&aside->arena);
  if (aside->diags.out != stderr)
    fclose(aside->diags.out);
  free(aside->unheard);
}

typedef struct {
  Arena *arena;
  Budget *budget;
  Strings texts;
  int most;
} Collector;

static void collect(void *context, const Answer *answer) {
  Collector *collector = context;
  if (collector->texts.count < collector->most)
    PUSH(collector->arena, collector->texts, text_format(collector->arena, "%s", answer->text));
  if (collector->texts.count == collector->most)
    budget_stop(collector->budget, STOP_NEEDLESS, "enough answers were found");
}

Strings report_examples(const Job *job, int most) {
  Aside aside;
  Collector collector = {job->puzzle->arena, &aside.budget, .most = most};
  aside_open(&aside, job, most > 1 ? WANT_LIST : WANT_ONE, true);
  Result result = report_solve(&aside.job, (Listener){collect, &collector});
  if (most == 1 && result.answer.text)
    collect(&collector, &result.answer);
  aside_close(&aside);
  return collector.texts.count || most == 1 ? collector.texts : report_examples(job, 1);
}

const char *report_count(const Job *job, bool is_optional) {
  Aside aside;
  aside_open(&aside, job, WANT_COUNT, is_optional);
  Result result = report_solve(&aside.job, (Listener){0});
  const char *count = result.answers ? text_format(job->puzzle->arena, "%s", result.answers) : NULL;
  aside_close(&aside);
  return count;
}

ExitStatus report_exit_status(const Result *result) {
  static const ExitStatus statuses[] = {EXIT_SETTLED, EXIT_SETTLED, EXIT_UNSETTLED, EXIT_BAD_INPUT,
                                        EXIT_FAULT};
  return statuses[result->status];
}

const char *report_value(const Job *job, Value value) {
  return print_string(job->puzzle->eval->arena, value, board_style(job->puzzle->board));
}

const char *report_shown(const Job *job, Value value) {
  const Puzzle *puzzle = job->puzzle;
  return print_string_as(puzzle->eval->arena, value, puzzle->answer_sense,
                         board_style(puzzle->board));
}

const char *report_row(const Job *job, Value value) {
  const Puzzle *puzzle = job->puzzle;
  return print_string_as(puzzle->eval->arena, value, puzzle->table_sense,
                         board_style(puzzle->board));
}

const char *report_score(const Job *job, Value score) {
  return report_value(job, items_count(score) == 1 ? items_get(score, 0) : score);
}

static void add_count(Text *text, const Job *job, const char *answers, bool is_counted) {
  const Question *question = job->puzzle->question;
  const char *noun = question->objective ? "best answer" : "answer";
  if (text_equal(answers, "infinite"))
    text_add(text, "there are infinitely many %ss", noun);
  else if (question->want == WANT_UNIQUE && !is_counted)
    text_add(text, text_equal(answers, "1") ? "the %s is unique" : "there is more than one %s",
             noun);
  else
    text_add(text, "%s %s%s", answers, noun, text_equal(answers, "1") ? "" : "s");
}

// A search for a least figure begins with the bound 0.
static bool says_something(const Job *job, Value bound) {
  const Stmt *objective = job->puzzle->question->objective;
  for (int64_t i = 0; objective && i < items_count(bound); i++)
    if (objective->kind == STMT_MAXIMIZE || !value_equal(items_get(bound, i), value_int(0)))
      return true;
  return false;
}

const char *report_summary(const Job *job, const Result *result, bool is_counted) {
  Text text = {.arena = job->puzzle->arena};
  if (result->status == STATUS_UNSOLVABLE)
    return "There is no answer (proved).";
  if (result->status == STATUS_UNKNOWN)
    text_add(&text, "unknown: %s", result->reason);
  if (value_defined(result->best))
    text_add(&text, "; the best value so far is %s, not proved best",
             report_score(job, result->best));
  if (value_defined(result->bound) && says_something(job, result->bound))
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
    add_count(&text, job, result->answers, is_counted);
  }
  if (!text.length)
    text_add(&text, "solved; the puzzle has no objective, so this is just one answer");
  if (result->group_order && result->status != STATUS_UNKNOWN)
    text_add(&text, ", up to %s",
             text_equal(result->group_order, "infinite")
                 ? "an infinite group"
                 : text_format(text.arena, "a group of order %s", result->group_order));
  text_add(&text, ".");
  text.chars[0] = (char)toupper((unsigned char)text.chars[0]);
  return text.chars;
}
