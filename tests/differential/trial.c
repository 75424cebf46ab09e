#include "tests/differential/trial.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compiler/value/print.h"
#include "tests/differential/brute.h"

enum { MEMORY = 512 << 20, SECONDS_OF_A_HANG = 120, LONGEST_LIST = 3000 };

typedef struct {
  Arena *arena;
  Diagnostics diags;
  char *messages;
  size_t message_bytes;
  const Question *question;
  const TrialOptions *options;
  TrialReport *report;
  Figures expected;
  const char *authority; // who said so
  Interner listed;
  int64_t listings;
} Trial;

PRINTF_LIKE(2) static void fail(Trial *trial, const char *format, ...) {
  if (trial->report->verdict == TRIAL_FAILED)
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(trial->report->detail, sizeof trial->report->detail, format, arguments);
  va_end(arguments);
  trial->report->verdict = TRIAL_FAILED;
}

static bool begin_check(Trial *trial, const char *name) {
  if (trial->report->verdict == TRIAL_FAILED)
    return false;
  snprintf(trial->report->check, sizeof trial->report->check, "%s", name);
  return true;
}

static const char *messages(Trial *trial) {
  fflush(trial->diags.out);
  return trial->messages;
}

static const char *describe(Arena *arena, const Figures *figures) {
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

static Figures figures_of(Trial *trial, const Result *result) {
  Arena *arena = trial->arena;
  Text table = {.arena = arena}, layers = {.arena = arena};
  for (int i = 0; result->has_table && i < result->table.count; i++)
    text_add(&table, "%s: %s; ", print_string(arena, result->table.items[i].value, 0),
             result->table.items[i].count);
  for (int i = 0; result->has_layers && i < result->layers.count; i++)
    text_add(&layers, "%" PRId64 " ", result->layers.items[i]);
  return (Figures){.is_known = true,
                   .is_solved = result->status == STATUS_SOLVED,
                   .optimum =
                       trial->question->objective ? value_copy(arena, result->optimum) : UNDEFINED,
                   .answers = text_format(arena, "%s", result->answers ? result->answers : ""),
                   .table = text_string(&table),
                   .layers = text_string(&layers)};
}

static void note_listed(void *context, const Answer *answer) {
  Trial *trial = context;
  trial->listings++;
  interner_add(&trial->listed, answer->text);
}

static void check_answers(Trial *trial, const Result *result, const Figures *figures) {
  Want want = trial->question->want;
  if (figures->is_solved && (want == WANT_ONE || want == WANT_UNIQUE || want == WANT_HARDEST) &&
      !result->answer.text)
    fail(trial, "it is solved, and no answer is shown");
  if (want == WANT_UNIQUE && text_equal(figures->answers, "2") &&
      (!result->other.text || text_equal(result->answer.text, result->other.text)))
    fail(trial, "it has more answers than one, and no second is shown");
  if (want == WANT_LIST && !text_equal(figures->answers, "infinite") &&
      (trial->listings != strtoll(figures->answers, NULL, 10) ||
       trial->listings != trial->listed.strings.count))
    fail(trial, "it has %s answers, but lists %" PRId64 ", of which %d differ", figures->answers,
         trial->listings, trial->listed.strings.count);
}

// Even a search that was cut short must not claim too much.
static void check_bounds(Trial *trial, const Puzzle *puzzle, const Result *result) {
  Value optimum = trial->expected.optimum;
  if (!trial->expected.is_known || !value_defined(optimum))
    return;
  if (value_defined(result->best) && conditions_compare_scores(puzzle, result->best, optimum) < 0)
    fail(trial, "its best so far is better than the optimum");
  if (value_defined(result->bound) &&
      conditions_compare_scores(puzzle, items_get(result->bound, 0), items_get(optimum, 0)) > 0)
    fail(trial, "its bound shuts out the optimum");
}

static void check_settled(Trial *trial, const Result *result) {
  Figures figures = figures_of(trial, result);
  trial->report->settled[result->engine]++;
  if (!trial->expected.is_known) {
    trial->expected = figures;
    trial->authority = text_format(trial->arena, "the run with %s", trial->report->check);
    trial->report->verdict = TRIAL_MATCHED;
  }
  if (!are_same(&figures, &trial->expected))
    fail(trial, "the engine '%s' says: %s\n%s says: %s", engine_name(result->engine),
         describe(trial->arena, &figures), trial->authority,
         describe(trial->arena, &trial->expected));
  check_answers(trial, result, &figures);
}

static const char *name_of_run(Arena *arena, const SolveOptions *options) {
  Text text = {.arena = arena};
  text_add(&text, "--backend %s", options->backend == BACKEND_C ? "c" : "interp");
  if (options->engine != ENGINE_ANY)
    text_add(&text, " --engine %s", engine_name(options->engine));
  for (int i = 0, named = 0; i < OPTIMISATIONS; i++)
    if (options->skipped >> i & 1)
      text_add(&text, "%s%s", named++ ? "," : " --skip ", optimisation_name(i));
  text_add(&text, "%s", options->uses_evaluator ? " (moves by the evaluator)" : "");
  return text_string(&text);
}

static Status run(Trial *trial, SolveOptions options) {
  const char *name = name_of_run(trial->arena, &options), *only = trial->options->only;
  if ((only && trial->expected.is_known && !text_equal(only, name)) || !begin_check(trial, name))
    return STATUS_SOLVED;
  Budget budget =
      budget_start(trial->options->seconds + 20 * (options.backend == BACKEND_C), MEMORY);
  Arena arena = {.budget = &budget};
  Puzzle *puzzle = puzzle_new(&arena, &trial->diags, &budget, trial->question);
  options.on_listed = note_listed;
  options.context = trial;
  trial->listed = (Interner){.arena = trial->arena};
  trial->listings = 0;
  Result result =
      puzzle_elaborate(puzzle) ? solve(puzzle, &options) : (Result){.status = STATUS_UNKNOWN};
  if (result.status == STATUS_SOLVED || result.status == STATUS_UNSOLVABLE)
    check_settled(trial, &result);
  else if (result.status == STATUS_FAULT)
    fail(trial, "a fault in the engine '%s': %s", engine_name(result.engine), result.reason);
  else if (result.status == STATUS_REFUSED && options.engine == ENGINE_ANY &&
           trial->expected.is_known)
    fail(trial, "it is refused:\n%s", messages(trial));
  else if (result.status == STATUS_UNKNOWN)
    check_bounds(trial, puzzle, &result);
  if (result.status == STATUS_UNKNOWN && trial->report->unsettled++ == 0)
    snprintf(trial->report->why_unsettled, sizeof trial->report->why_unsettled, "%s: %s", name,
             budget.stop_reason);
  puzzle_free(puzzle);
  arena_free(&arena);
  if (budget.used_bytes)
    fail(trial, "%zd bytes were never given back to the budget", (ssize_t)budget.used_bytes);
  return result.status;
}

// The optimisations that can bear on the question.
static uint64_t optimisations_for(const Question *question) {
#define X(id, name, purpose) | (uint64_t)1 << OPTIMISE_##id
  uint64_t all = 0 PZ_OPTIMISATIONS(X), of_plays = 0 PZ_PLAY_OPTIMISATIONS(X),
           of_others = 0 PZ_ROUTE_OPTIMISATIONS(X) PZ_ARRANGEMENT_OPTIMISATIONS(X);
#undef X
  return all & ~(question->is_play ? of_others : of_plays);
}

// An engine that is forced also runs with all the optimisations skipped, and with some.
static void run_all(Trial *trial, uint64_t choice) {
  SolveOptions plain = {.backend = BACKEND_INTERP};
  uint64_t all = optimisations_for(trial->question);
  Status status = run(trial, plain);
  if (status == STATUS_REFUSED || status == STATUS_UNKNOWN)
    return;
  for (int i = 0; i < OPTIMISATIONS; i++)
    if (all >> i & 1)
      run(trial, (SolveOptions){.backend = BACKEND_INTERP, .skipped = (uint64_t)1 << i});
  for (Engine engine = ENGINE_ANY; engine < ENGINES; engine++) {
    SolveOptions forced = {.backend = BACKEND_INTERP, .engine = engine};
    if (engine != ENGINE_ANY && run(trial, forced) > STATUS_UNSOLVABLE)
      continue;
    run(trial, (SolveOptions){.backend = BACKEND_INTERP, .engine = engine, .skipped = all});
    if (choice & all && ~choice & all)
      run(trial,
          (SolveOptions){.backend = BACKEND_INTERP, .engine = engine, .skipped = all & choice});
    if (trial->options->is_native)
      run(trial, (SolveOptions){.backend = BACKEND_C, .engine = engine});
  }
  if (trial->question->is_play)
    run(trial, (SolveOptions){.backend = BACKEND_INTERP, .uses_evaluator = true});
}

// Returns false if the puzzle has an error.
static bool ask_brute_force(Trial *trial) {
  begin_check(trial, "brute force");
  Budget budget = budget_start(0, MEMORY);
  Puzzle *puzzle = puzzle_new(trial->arena, &trial->diags, &budget, trial->question);
  bool is_valid = puzzle_elaborate(puzzle);
  if (is_valid)
    trial->expected = brute_force(puzzle, trial->options->brute_work);
  trial->authority = "brute force";
  puzzle_free(puzzle);
  return is_valid;
}

static bool is_too_long_to_list(const Trial *trial) {
  return trial->question->want == WANT_LIST && trial->expected.is_known &&
         strtod(trial->expected.answers, NULL) > LONGEST_LIST &&
         !text_equal(trial->expected.answers, "infinite");
}

static void try_source(const char *source, const TrialOptions *options, TrialReport *report) {
  Arena arena = {0};
  Trial trial = {.arena = &arena, .diags.arena = &arena, .options = options, .report = report};
  trial.diags.out = open_memstream(&trial.messages, &trial.message_bytes);
  Sources bundled = {0};
  PUSH(&arena, bundled, source_from_text(&arena, "random.pz", source));
  begin_check(&trial, "reading");
  const Program *program = program_load(&arena, &trial.diags, "random.pz", bundled);
  if (program)
    trial.question =
        question_build(&arena, &trial.diags, program, program->asks.items[0], &(Overrides){0});
  if (!trial.question || !ask_brute_force(&trial)) {
    report->verdict = TRIAL_INVALID;
    snprintf(report->detail, sizeof report->detail, "%s", messages(&trial));
  } else if (is_too_long_to_list(&trial)) {
    report->verdict = TRIAL_TOO_HARD;
  } else {
    report->verdict = trial.expected.is_known ? TRIAL_AGREED : TRIAL_TOO_HARD;
    run_all(&trial, options->choice);
    report->has_answer = trial.expected.is_known && trial.expected.is_solved;
    if (report->verdict <= TRIAL_MATCHED)
      snprintf(report->detail, sizeof report->detail, "%s", describe(&arena, &trial.expected));
  }
  fclose(trial.diags.out);
  free(trial.messages);
  arena_free(&arena);
}

TrialReport trial_run(const char *source, const TrialOptions *options) {
  TrialReport *shared =
      mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  fflush(stdout);
  pid_t child = shared == MAP_FAILED ? -1 : fork();
  if (child < 0)
    return (TrialReport){.verdict = TRIAL_FAILED, .detail = "no process could be started"};
  if (child == 0) {
    alarm(SECONDS_OF_A_HANG);
    try_source(source, options, shared);
    exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  TrialReport report = *shared;
  munmap(shared, sizeof *shared);
  if (status != 0) {
    report.verdict = TRIAL_FAILED;
    snprintf(report.detail, sizeof report.detail, "the process ended: %s",
             WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it exited with an error");
  }
  return report;
}
