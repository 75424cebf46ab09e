#include "tests/differential/bench.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <unistd.h>

#include "compiler/front/value/print.h"
#include "engines/list.h"
#include "host/hosts.h"
#include "solve/split/plan.h"
#include "tests/differential/effort.h"

// Real seconds, and far more than any sound run takes.
enum { SECONDS_AT_MOST = 20, SECONDS_OF_A_HANG = 60, SECONDS_OF_A_DEADLOCK = 300 };

// Runs are cut short by effort, and by the real clock only if that misses nearly all of their work.
enum { GREATEST_SLOWNESS = 8 };

enum { MEMORY = 96 << 20 };

// On the clock of effort.h, for a run whose work is partly done in other processes.
static const double SECONDS_OF_WORKERS = 0.002;

void bench_fail(Bench *bench, const char *format, ...) {
  if (bench->report->verdict == TRIAL_FAILED)
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(bench->report->detail, sizeof bench->report->detail, format, arguments);
  va_end(arguments);
  bench->report->verdict = TRIAL_FAILED;
}

bool bench_begin(Bench *bench, const char *name) {
  const char *only = bench->options->only;
  name = text_format(bench->arena, "%s%s", bench->label, name);
  if (bench->report->verdict == TRIAL_FAILED ||
      (only && bench->expected.is_known && !text_equal(only, name)))
    return false;
  time_t seconds = (time_t)bench->options->seconds;
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds + SECONDS_OF_A_HANG}, NULL);
  alarm((unsigned)seconds + SECONDS_OF_A_DEADLOCK);
  bench->report->seconds = bench->seconds;
  snprintf(bench->report->check, sizeof bench->report->check, "%s", name);
  snprintf(bench->report->variant, sizeof bench->report->variant, "%s",
           *bench->label ? bench->source : "");
  return true;
}

Bench bench_for(const Bench *bench, const char *label, const char *source, Overrides overrides) {
  Arena *arena = bench->arena;
  Bench other = {.arena = arena,
                 .diags = bench->diags,
                 .options = bench->options,
                 .report = bench->report,
                 .source = source,
                 .label = label,
                 .seconds = bench->seconds,
                 .sample_ends = bench->sample_ends};
  bench_begin(&other, "reading");
  Sources bundled = {0};
  PUSH(arena, bundled, source_from_text(arena, "random.pz", source));
  const Program *program = program_load(arena, other.diags, "random.pz", bundled);
  if (program)
    other.question =
        question_build(arena, other.diags, program, program->asks.items[0], &overrides);
  return other;
}

static Puzzle *new_puzzle(const Bench *bench, Arena *arena, Budget *budget) {
  Puzzle *puzzle = puzzle_new(arena, bench->diags, budget, bench->question);
  puzzle->eval->shared = bench->constants;
  if (value_defined(bench->setting))
    eval_bind(puzzle->eval, bench->question->params.items[0], bench->setting);
  return puzzle;
}

Puzzle *bench_puzzle(Bench *bench) {
  if (!bench->question)
    return NULL;
  Budget *budget = NEW(bench->arena, Budget);
  *budget = budget_start(SECONDS_AT_MOST, MEMORY);
  Puzzle *puzzle = new_puzzle(bench, bench->arena, budget);
  if (puzzle_elaborate(puzzle))
    return puzzle;
  puzzle_free(puzzle);
  return NULL;
}

const char *bench_describe(const Bench *bench, const Figures *figures) {
  Arena *arena = bench->arena;
  Text text = {.arena = arena};
  text_add(&text, "%s", figures->is_solved ? "solved" : "unsolvable");
  if (value_defined(figures->optimum))
    text_add(&text, ", optimum %s", print_string(arena, figures->optimum, PRINT_SOURCE));
  const char *parts[][2] = {
      {"answers", figures->answers}, {"table", figures->table}, {"layers", figures->layers}};
  for (int i = 0; i < COUNT_OF(parts); i++)
    if (*parts[i][1])
      text_add(&text, ", %s %s", parts[i][0], parts[i][1]);
  return text_string(&text);
}

static bool are_same(const Figures *a, const Figures *b) {
  return a->is_solved == b->is_solved && value_defined(a->optimum) == value_defined(b->optimum) &&
         (!value_defined(a->optimum) || value_equal(a->optimum, b->optimum)) &&
         text_equal(a->answers, b->answers) && text_equal(a->table, b->table) &&
         text_equal(a->layers, b->layers);
}

static Figures figures_of(Bench *bench, const Result *result) {
  Arena *arena = bench->arena;
  Text table = {.arena = arena}, layers = {.arena = arena};
  for (int i = 0; result->has_table && i < result->table.count; i++)
    text_add(&table, "%s: %s; ", print_string(arena, result->table.items[i].value, 0),
             result->table.items[i].count);
  for (int i = 0; result->has_layers && i < result->layers.count; i++)
    text_add(&layers, "%" PRId64 " ", result->layers.items[i]);
  return (Figures){.is_known = true,
                   .is_solved = result->status == STATUS_SOLVED,
                   .optimum =
                       bench->question->objective ? value_copy(arena, result->optimum) : UNDEFINED,
                   .answers = text_format(arena, "%s", result->answers ? result->answers : ""),
                   .table = text_string(&table),
                   .layers = text_string(&layers)};
}

static void note_listed(void *context, const Answer *answer) {
  Bench *bench = context;
  bench->listings++;
  interner_add(&bench->listed, answer->text);
}

static void check_answers(Bench *bench, const Result *result, const Figures *figures) {
  Want want = bench->question->want;
  if (figures->is_solved && (want == WANT_ONE || want == WANT_UNIQUE || want == WANT_HARDEST) &&
      !result->answer.text)
    bench_fail(bench, "it is solved, and no answer is shown");
  if (want == WANT_UNIQUE && text_equal(figures->answers, "2") &&
      (!result->other.text || text_equal(result->answer.text, result->other.text)))
    bench_fail(bench, "it has more answers than one, and no second is shown");
  if (want == WANT_LIST && !text_equal(figures->answers, "infinite") &&
      (bench->listings != strtoll(figures->answers, NULL, 10) ||
       bench->listings != bench->listed.strings.count))
    bench_fail(bench, "it has %s answers, but lists %" PRId64 ", of which %d differ",
               figures->answers, bench->listings, bench->listed.strings.count);
}

// Even a search that was cut short must not claim too much.
static void check_bounds(Bench *bench, const Puzzle *puzzle, const Result *result) {
  Value optimum = bench->expected.optimum;
  if (!bench->expected.is_known || !value_defined(optimum))
    return;
  if (value_defined(result->best) && conditions_compare_scores(puzzle, result->best, optimum) < 0)
    bench_fail(bench, "its best so far is better than the optimum");
  if (value_defined(result->bound) &&
      conditions_compare_scores(puzzle, items_get(result->bound, 0), items_get(optimum, 0)) > 0)
    bench_fail(bench, "its bound shuts out the optimum");
}

// A run that is stopped later than the last must have got at least as far.
static void check_progress(Bench *bench, const Puzzle *puzzle, const Result *result) {
  if (value_defined(bench->best) &&
      (!value_defined(result->best) ||
       conditions_compare_scores(puzzle, result->best, bench->best) > 0))
    bench_fail(bench, "its best is worse than when it was stopped sooner");
  if (value_defined(bench->bound) &&
      (!value_defined(result->bound) ||
       conditions_compare_scores(puzzle, result->bound, bench->bound) < 0))
    bench_fail(bench, "its bound is weaker than when it was stopped sooner");
  bench->best = value_copy(bench->arena, result->best);
  bench->bound = value_copy(bench->arena, result->bound);
}

static void check_settled(Bench *bench, const Result *result, EngineId forced) {
  Figures figures = figures_of(bench, result);
  bench->report->settled[forced == ENGINE_RACE ? forced : result->engine]++;
  bench->report->runs += !*bench->label;
  reach_end_run(&bench->report->reach, forced, result->engine);
  if (!bench->expected.is_known) {
    bench->expected = figures;
    bench->authority = text_format(bench->arena, "the run with %s", bench->report->check);
  }
  if (!are_same(&figures, &bench->expected))
    bench_fail(bench, "the engine '%s' says: %s\n%s says: %s", engine_name(result->engine),
               bench_describe(bench, &figures), bench->authority,
               bench_describe(bench, &bench->expected));
  check_answers(bench, result, &figures);
}

static const char *name_of_run(Arena *arena, const SolveOptions *options) {
  Text text = {.arena = arena};
  text_add(&text, "--backend %s",
           options->backend == BACKEND_C      ? "c"
           : options->backend == BACKEND_LLVM ? "llvm"
           : options->backend == BACKEND_JIT  ? "jit"
                                              : "interp");
  if (options->engine != ENGINE_ANY)
    text_add(&text, " --engine %s", engine_name(options->engine));
  for (int i = 0, named = 0; i < OPTIMISATIONS; i++)
    if (options->skipped >> i & 1)
      text_add(&text, "%s%s", named++ ? "," : " --skip ", optimisation_name(i));
  if (options->split)
    text_add(&text, " --threads %d", options->split->workers);
  return text_string(&text);
}

static void judge(Bench *bench, const Puzzle *puzzle, const Result *result, EngineId forced) {
  TrialReport *report = bench->report;
  switch (result->status) {
  case STATUS_SOLVED:
  case STATUS_UNSOLVABLE: check_settled(bench, result, forced); break;
  case STATUS_FAULT:
    bench_fail(bench, "a fault in the engine '%s': %s", engine_name(result->engine),
               result->reason);
    break;
  case STATUS_REFUSED:
    if (forced == ENGINE_ANY && bench->expected.is_known)
      bench_fail(bench, "it is refused: %s",
                 bench->diags->shown.strings.items[bench->diags->shown.strings.count - 1]);
    break;
  default:
    check_bounds(bench, puzzle, result);
    if (bench->cut_after > 0)
      check_progress(bench, puzzle, result);
    if (!bench->memory && bench->cut_after == 0 && report->unsettled++ == 0)
      snprintf(report->why_unsettled, sizeof report->why_unsettled, "%s: %s", report->check,
               puzzle->budget->stop_reason ? puzzle->budget->stop_reason : "no reason");
  }
}

static void add_share(Bench *bench, const Result *result) {
  mpz_t part;
  mpz_init_set_str(part, result->answers, 10);
  mpz_add(bench->share, bench->share, part);
  mpz_clear(part);
  bench->divisor = result->divisor ? result->divisor : 1;
}

static Status run_and_judge(Bench *bench, SolveOptions options) {
  bool is_limited = options.backend == BACKEND_INTERP || bench->options->is_brief;
  Budget budget =
      budget_start(is_limited ? 1 + GREATEST_SLOWNESS * bench->seconds : SECONDS_AT_MOST,
                   bench->memory ? bench->memory : MEMORY);
  budget.host = &POSIX_HOST;
  Arena arena = {.budget = &budget};
  Puzzle *puzzle = new_puzzle(bench, &arena, &budget);
  options.on_listed = note_listed;
  options.context = bench;
  bench->listed = (Interner){.arena = bench->arena};
  bench->listings = 0;
  Result result = {.status = STATUS_UNKNOWN};
  reach_begin_run();
  effort_limit(bench->cut_after > 0 ? bench->cut_after : is_limited ? bench->seconds : 0);
  if (puzzle_elaborate(puzzle))
    result = solve(puzzle, &options);
  else if (!budget.stop)
    result.status = STATUS_REFUSED;
  effort_limit(0);
  if (bench->share && options.split && options.split->shared_out && result.answers)
    add_share(bench, &result);
  else
    judge(bench, puzzle, &result, options.engine);
  puzzle_free(puzzle);
  arena_free(&arena);
  if (budget.used_bytes)
    bench_fail(bench, "%zd bytes were never given back to the budget", (ssize_t)budget.used_bytes);
  return result.status;
}

// A run that is not wanted counts as settled, so that those which depend on it are still offered.
Status bench_run(Bench *bench, SolveOptions options) {
  uint64_t inputs = effort_kernel_inputs(), native_inputs = effort_native_inputs();
  double began = effort_seconds();
  bool is_wanted = bench_begin(bench, name_of_run(bench->arena, &options));
  Status status = is_wanted ? run_and_judge(bench, options) : STATUS_SOLVED;
  if (options.split)
    effort_set(began + SECONDS_OF_WORKERS);
  if (status > STATUS_UNSOLVABLE)
    return status;
  bench->report->was_native |=
      options.backend == bench->options->native && effort_native_inputs() > native_inputs;
  if (options.backend == BACKEND_INTERP && !options.split &&
      (!is_wanted || effort_kernel_inputs() > inputs))
    PUSH(bench->arena, bench->kernel_runs, options);
  return status;
}

Status bench_run_prepared(Bench *bench, const Puzzle *puzzle, Prepared *prepared,
                          SolveOptions options) {
  if (!bench_begin(bench,
                   text_format(bench->arena, "givens %s", name_of_run(bench->arena, &options))))
    return STATUS_UNKNOWN;
  Arena arena = {.budget = puzzle->budget};
  options.on_listed = note_listed;
  options.context = bench;
  bench->listed = (Interner){.arena = bench->arena};
  bench->listings = 0;
  budget_clear_stop(puzzle->budget);
  reach_begin_run();
  effort_limit(bench->seconds);
  Result result = prepared_solve(prepared, &options, &arena);
  effort_limit(0);
  judge(bench, puzzle, &result, options.engine);
  arena_free(&arena);
  return result.status;
}
