#include "api/results/report.h"

#include <ctype.h>
#include <inttypes.h>

#include "api/results/evidence.h"
#include "api/results/result.h"
#include "api/run/variants.h"
#include "compiler/front/value/print.h"
#include "proof/write/certify.h"

enum { LEAST_EXTRA_SECONDS = 5, EXTRA_TIMES = 3 };

typedef struct {
  const Job *job;
  Listener listener;
} Audience;

static void on_listed(void *context, const Answer *answer) {
  const Audience *audience = context;
  audience->listener.hear(audience->listener.context, answer);
}

static void describe_better(pz_result *result, pz_value *record) {
  figures_put_score(result->arena, record, "best", result->search.best);
  figures_put_answer(result->arena, record, result->job, &result->search.answer);
}

static void write_better(pz_result *result, Text *out) {
  text_add_string(out, report_score(result->job, result->search.best));
}

static void on_better(void *context, const Answer *answer, Value score) {
  static const ResultType type = {describe_better, .write = write_better};
  const Job *job = ((const Audience *)context)->job;
  pz_context *caller = job->run->context;
  if (items_count(score) == 0)
    return;
  pz_result better = result_new(&type, job);
  ArenaMark mark = arena_mark(better.arena);
  better.search = (Result){.best = score, .answer = *answer};
  caller->callbacks.on_better(caller->callbacks.user, &better);
  guard_pass_on(caller);
  arena_release(better.arena, mark);
}

static void on_progress(void *context, const Progress *progress) {
  const pz_callbacks *callbacks = &((const Audience *)context)->job->run->context->callbacks;
  callbacks->on_progress(callbacks->user, &(pz_progress){progress->phase, progress->detail,
                                                         progress->work, progress->share});
}

SolveOptions report_options(const Job *job) {
  SolveOptions options = job->run->options->solving;
  options.on_progress = job->run->context->callbacks.on_progress ? on_progress : NULL;
  options.context = arena_copy(&job->owner->results, &(Audience){.job = job}, sizeof(Audience));
  return options;
}

static Result solve_under_givens(JobGivens *givens, SolveOptions options) {
  options.givens = givens->list;
  options.batch = NULL;
  options.split = NULL;
  return prepared_solve(givens->prepared, &options, &givens->results);
}

// A claim says what it needs as `--print` does.
static bool wants_only_positions(const Job *job) {
  const Options *options = job->run->options;
  const Question *question = job->puzzle->question;
  Stmts claims = question->of[STMT_EXPECT];
  if (options->claim && claims.count == 1)
    return figures_in(question, claims.items[0]->value) == 1 << FIGURE_POSITIONS;
  return options->print && text_equal(options->print, "positions") && !options->b_file;
}

// Many jobs share the work that one would have for more independent methods.
static Result solve_and_confirm(const Job *job, const SolveOptions *options) {
  enum { JOBS_OF_A_SWEEP = 4 };
  uint64_t jobs = (uint64_t)job->owner->instances.count *
                  (job->puzzle->question->sweeps.count ? JOBS_OF_A_SWEEP : 1);
  return confirm_solve(job->puzzle, options, CONFIRM_GRACE / jobs, certify_and_check,
                       &job->owner->results);
}

static Result search(const Job *job, Listener listener, bool confirms) {
  const pz_context *context = job->run->context;
  Budget *budget = job->puzzle->budget;
  Result result = {.status = STATUS_UNKNOWN, .stop = budget->stop, .reason = job_stop_reason(job)};
  SolveOptions options = job->run->options->solving;
  options.on_listed = listener.hear ? on_listed : NULL;
  options.on_better = context->callbacks.on_better ? on_better : NULL;
  options.on_progress = context->callbacks.on_progress ? on_progress : NULL;
  options.context = &(Audience){job, listener};
  options.batch = job->batch;
  options.wants_no_layers = wants_only_positions(job);
  SplitPlan threads = {.workers = context->limits.threads};
  options.split = job->split ? job->split : &threads;
  split_begin_job(&options, job->puzzle->diags);
  if (!budget->stop)
    result = job->heeds_givens ? solve_under_givens(job->givens, options)
             : confirms        ? solve_and_confirm(job, &options)
                               : solve(job->puzzle, &options);
  split_end_job(options.split);
  if (result.status == STATUS_FAULT)
    diag_remark(job->run->diags, "internal fault in %s: %s%s", job_name(job), result.reason,
                confirms ? "\nPlease send in this report from pz " PZ_VERSION
                           ", with the command and its files."
                         : "");
  return result;
}

Result report_solve(const Job *job, Listener listener) {
  return search(job, listener, job->run->options->confirm);
}

// A search on the side of a job's own. Its errors, such as a list without end, are not the user's.
typedef struct {
  Job job;
  Budget budget;
  Arena arena;
  Diagnostics diags;
} Aside;

static void aside_open(Aside *aside, const Job *job, Want want, bool is_optional) {
  Puzzle *first = job->puzzle;
  *aside = (Aside){.job = *job, .budget = run_budget(job->run)};
  double now = budget_now(), enough = now + LEAST_EXTRA_SECONDS + EXTRA_TIMES * (now - job->began);
  if (is_optional && (aside->budget.deadline == 0 || aside->budget.deadline > enough))
    aside->budget.deadline = enough;
  aside->arena.budget = &aside->budget;
  job_watch(job, &aside->budget);
  aside->diags = (Diagnostics){.arena = &aside->arena};
  const Question *question = variant_wanting(&aside->arena, first->question, want);
  aside->job.batch = NULL;
  aside->job.split = NULL;
  aside->job.puzzle = solve_copy_puzzle(first, &aside->arena, &aside->diags, question);
  aside->job.givens = job->heeds_givens ? job_givens_new(aside->job.puzzle) : NULL;
  if (aside->job.givens)
    aside->job.givens->list = job->givens->list;
  if (!puzzle_elaborate(aside->job.puzzle))
    budget_stop(&aside->budget, STOP_FAULT, "the puzzle cannot be set up again");
}

static void aside_close(Aside *aside) {
  job_givens_free(aside->job.givens);
  puzzle_free(aside->job.puzzle);
  arena_free(&aside->arena);
}

typedef struct {
  Arena *arena;
  Budget *budget;
  Strings texts;
  int most;
} Examples;

static void collect(void *context, const Answer *answer) {
  Examples *examples = context;
  if (examples->texts.count < examples->most)
    PUSH(examples->arena, examples->texts, text_format(examples->arena, "%s", answer->text));
  if (examples->texts.count == examples->most)
    budget_stop(examples->budget, STOP_NEEDLESS, "enough answers were found");
}

Strings report_examples(const Job *job, int most) {
  Aside aside;
  Examples examples = {job->puzzle->arena, &aside.budget, .most = most};
  aside_open(&aside, job, most > 1 ? WANT_LIST : WANT_ONE, true);
  Result result = search(&aside.job, (Listener){collect, &examples}, false);
  if (most == 1 && result.answer.text)
    collect(&examples, &result.answer);
  aside_close(&aside);
  return examples.texts.count || most == 1 ? examples.texts : report_examples(job, 1);
}

Result report_count(const Job *job, bool is_optional) {
  Aside aside;
  aside_open(&aside, job, WANT_COUNT, is_optional);
  Result whole = report_solve(&aside.job, (Listener){0}),
         count = {whole.status, .confirmation = whole.confirmation};
  count.answers = whole.answers ? text_format(job->puzzle->arena, "%s", whole.answers) : NULL;
  aside_close(&aside);
  return count;
}

pz_status report_status(const Result *result) {
  static const pz_status statuses[] = {PZ_OK, PZ_OK, PZ_UNSETTLED, PZ_BAD_INPUT, PZ_FAULT};
  return confirm_is_lacking(result) ? PZ_UNSETTLED : statuses[result->status];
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
  if (result->positions)
    text_add(&text, "%s%s position%s", text.length ? "; there are " : "", result->positions,
             text_equal(result->positions, "1") ? "" : "s");
  if (result->has_layers)
    text_add(&text, ", at most %d moves from the start",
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
