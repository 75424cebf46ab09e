#include "compiler/cli/jobs.h"

#include <inttypes.h>
#include <string.h>

#include "compiler/cli/interrupt.h"
#include "compiler/syntax/parse.h"

enum {
  PATIENCE_SECONDS = 3,
  REPRIEVE_SECONDS = 20,
  REPRIEVE_BYTES = 1 << 30,
  MOST_BAD_INSTANCES = 1000
};

// One instance, or the puzzle as it stands, and how far its sweeps have come.
typedef struct {
  Worker *worker;
  const Question *question;
  ChosenInstance instance;
  int64_t *places, *counts; // by sweep
} Sweep;

static const Symbol *find_param(const Question *question, const char *name) {
  int i = 0;
  while (!text_equal(question->params.items[i]->name, name))
    i++;
  return question->params.items[i];
}

// The command line outranks the data, but for a picture, where it only gives the shape.
static bool takes_effect(const DataValue *value) {
  return !value->param->is_given || value->param->type->kind == TYPE_PICTURE;
}

static void bind_data(const DataInstance *data, Puzzle *puzzle) {
  for (int i = 0; i < data->values.count; i++) {
    const DataValue *value = &data->values.items[i];
    if (takes_effect(value) && !value->expression)
      eval_bind(puzzle->eval, find_param(puzzle->question, value->param->name),
                data_value(puzzle->arena, value));
  }
}

// On a board of its default's size that does not follow the picture, a picture of another size
// would silently cover the wrong cells. Returns false after an error.
static bool fits_board(const Puzzle *puzzle, ChosenInstance instance) {
  const Board *board = puzzle->board;
  for (int i = 0; board && board->kind == BOARD_GRID && i < instance.data->values.count; i++) {
    const DataValue *value = &instance.data->values.items[i];
    if (value->value.kind != VALUE_PICTURE)
      continue;
    const Picture *given = value->value.picture, *usual = value->param->usual.picture;
    bool is_fixed = !(puzzle->question->board->depends &
                      find_param(puzzle->question, value->param->name)->depends);
    if (is_fixed && usual->width == board->size[0] && usual->height == board->size[1] &&
        (given->width != usual->width || given->height != usual->height)) {
      diag_error(puzzle->diags, instance.data->span,
                 "instance %d has %d rows of %d, and the board %d of %d", instance.number,
                 given->height, given->width, usual->height, usual->width);
      return false;
    }
  }
  return true;
}

// An expression, or a value for a param that was to be swept, makes a question of its own. NULL
// after an error.
static const Question *question_for(const Run *run, const Question *question,
                                    const DataInstance *data) {
  Overrides overrides = run->overrides;
  overrides.settings.capacity = overrides.settings.count;
  for (int i = 0; i < data->values.count; i++) {
    const DataValue *value = &data->values.items[i];
    const Symbol *param = find_param(question, value->param->name);
    if (!takes_effect(value) || !(value->expression || param->swept))
      continue;
    Node *node = param->stmt->value;
    if (value->expression)
      node = parse_expression(run->arena, run->diags,
                              source_from_text(run->arena,
                                               text_format(run->arena, "<%s>", param->name),
                                               value->expression));
    if (!node)
      return NULL;
    PUSH(run->arena, overrides.settings, (Setting){param->name, node});
  }
  return overrides.settings.count == run->overrides.settings.count
             ? question
             : question_build(run->arena, run->diags, run->program,
                              program_find_ask(run->program, question->name), &overrides);
}

// Returns false if some sweep has no value here, or has a fault.
static bool bind_sweeps(Sweep *sweep, Puzzle *puzzle) {
  Symbols params = sweep->question->sweeps;
  for (int i = 0; i < params.count; i++)
    sweep->counts[i] = 0;
  for (int i = 0; i < params.count; i++) {
    Value values = eval_as_items(puzzle->eval, puzzle_constant(puzzle, params.items[i]->value));
    sweep->counts[i] = value_defined(values) ? items_count(values) : 0;
    if (sweep->counts[i] == 0)
      return false;
    eval_bind(puzzle->eval, params.items[i], items_get(values, sweep->places[i]));
  }
  return true;
}

// Results come out as they are found, but quick ones share a write.
static void flush_in_time(Worker *worker) {
  double now = budget_now();
  if (now - worker->flushed > SECONDS_BETWEEN_FLUSHES) {
    fflush(worker->run->out);
    worker->flushed = now;
  }
}

static ExitStatus run_job(Sweep *sweep) {
  Worker *worker = sweep->worker;
  Diagnostics *diags = worker->run->diags;
  const DataInstance *data = sweep->instance.data;
  int errors = diags->errors;
  Budget budget = run_budget(worker->run);
  activity_begin(&budget, SETTING_UP, (Span){0});
  Arena arena = {.budget = &budget};
  Job job = {.run = worker->run,
             .puzzle = puzzle_new(&arena, diags, &budget, sweep->question),
             .is_first = !worker->has_begun,
             .instance = sweep->instance.number,
             .began = budget_now(),
             .ran_out_of_memory = &worker->ran_out_of_memory};
  if (sweep->question == worker->question) {
    job.batch = &worker->batch;
    job.puzzle->eval->shared = &worker->constants;
  }
  job.watch = &(Watch){
      job_give_up, &job,
      .patience = worker->batch.remaining || sweep->question->sweeps.count ? PATIENCE_SECONDS : 0};
  watchdog_watch(worker->run->watchdog, job.watch, &budget);
  if (data)
    bind_data(data, job.puzzle);
  bool has_values = bind_sweeps(sweep, job.puzzle);
  job.is_elaborated = has_values && puzzle_elaborate(job.puzzle);
  bool fits = !data || fits_board(job.puzzle, sweep->instance);
  ExitStatus status = diags->errors > errors ? EXIT_BAD_INPUT : EXIT_SETTLED;
  if (status == EXIT_SETTLED && (has_values || budget.stop_reason)) {
    status = worker->visit(&job, worker->context);
    worker->has_begun = true;
  }
  watchdog_end(worker->run->watchdog, job.watch);
  if (diags->errors > errors && data && fits)
    diag_error(diags, data->span, "instance %d does not fit the puzzle", job.instance);
  else if (diags->errors > errors && sweep->question->sweeps.count && has_values)
    diag_note(diags, (Span){0}, "in %s", job_name(&job));
  puzzle_free(job.puzzle);
  arena_free(&arena);
  flush_in_time(worker);
  return status;
}

static ExitStatus run_sweeps(Worker *worker, const Question *question, ChosenInstance instance) {
  Arena *arena = worker->run->arena;
  int count = question->sweeps.count;
  Sweep sweep = {worker, question, instance, NEW_ARRAY(arena, int64_t, count),
                 NEW_ARRAY(arena, int64_t, count)};
  ExitStatus status = EXIT_SETTLED;
  for (int turning = 0; turning >= 0 && !ferror(worker->run->out);) {
    status = exit_worse(status, interrupt_came() ? EXIT_UNSETTLED : run_job(&sweep));
    for (turning = interrupt_came() ? -1 : count - 1;
         turning >= 0 && ++sweep.places[turning] >= sweep.counts[turning]; turning--)
      sweep.places[turning] = 0;
  }
  return count && interrupt_came() ? exit_worse(status, EXIT_UNSETTLED) : status;
}

ExitStatus worker_run_instance(Worker *worker, ChosenInstance instance) {
  const Run *run = worker->run;
  const DataInstance *data = instance.data;
  // The limit on errors is for one mistake's echoes, and each instance has its own mistakes.
  if (run->diags->errors < MOST_BAD_INSTANCES)
    run->diags->errors_shown = 0;
  if (data->problem) {
    diag_error(run->diags, data->span, "instance %d: %s", instance.number, data->problem);
    return EXIT_BAD_INPUT;
  }
  const Question *question = question_for(run, worker->question, data);
  if (question)
    return run_sweeps(worker, question, instance);
  diag_error(run->diags, data->span, "instance %d does not fit the puzzle", instance.number);
  return EXIT_BAD_INPUT;
}

void worker_free(Worker *worker) {
  batch_free(&worker->batch);
  constants_free(&worker->constants);
  worker->batch = (Batch){.arena = worker->batch.arena};
  worker->constants = (SharedConstants){0};
}

static bool is_chosen(const Arguments *arguments, int instance) {
  for (int i = 0; i < arguments->only.count; i++)
    if (arguments->only.items[i].first <= instance && instance <= arguments->only.items[i].last)
      return true;
  return arguments->only.count == 0;
}

// None after an error.
static ChosenInstances choose_instances(const Run *run, const Question *question) {
  DataInstances all = run_read_data(run, question, question->params, run->data);
  ChosenInstances chosen = {0};
  for (int i = 0; all.count && i < run->arguments->only.count; i++)
    if (run->arguments->only.items[i].last > all.count) {
      diag_error(run->diags, (Span){0}, "there is no instance %" PRId64 ": '%s' has %d",
                 run->arguments->only.items[i].last, run->data->name, all.count);
      return chosen;
    }
  for (int i = 0; i < all.count; i++)
    if (is_chosen(run->arguments, i + 1))
      PUSH(run->arena, chosen, (ChosenInstance){&all.items[i], i + 1});
  return chosen;
}

// The first instance runs alone, so that what it compiles or tabulates is in the cache for all.
static ExitStatus run_instances(Worker *worker, int threads) {
  ChosenInstances rest = choose_instances(worker->run, worker->question);
  ExitStatus status = rest.count ? EXIT_SETTLED : EXIT_BAD_INPUT;
  for (; rest.count && !ferror(worker->run->out); rest.items++, rest.count--) {
    if (interrupt_came())
      return exit_worse(status, EXIT_UNSETTLED);
    if (worker->has_begun && threads > 1 && rest.count > 1)
      return exit_worse(status,
                        parallel_run(worker, rest, threads < rest.count ? threads : rest.count));
    worker->batch.remaining = rest.count - 1;
    status = exit_worse(status, worker_run_instance(worker, *rest.items));
  }
  return status;
}

static ExitStatus run_all(const Run *run, const Question *question, JobVisitor *visit,
                          void *context, int threads) {
  Worker worker = {run, question, visit, context, .batch.arena = run->arena};
  interrupt_catch();
  ExitStatus status = run->data ? run_instances(&worker, threads)
                                : run_sweeps(&worker, question, (ChosenInstance){0});
  worker_free(&worker);
  return status;
}

ExitStatus jobs_run(const Run *run, const Question *question, JobVisitor *visit, void *context) {
  return run_all(run, question, visit, context, 1);
}

ExitStatus jobs_run_in_parallel(const Run *run, const Question *question, JobVisitor *visit,
                                void *context) {
  return run_all(run, question, visit, context, run->threads);
}

void job_watch(const Job *job, const Budget *budget) {
  watchdog_end(job->run->watchdog, job->watch);
  watchdog_watch(job->run->watchdog, job->watch, budget);
}

bool job_reprieve(const Job *job) {
  Budget *budget = job->puzzle->budget;
  budget->deadline = budget_now() + REPRIEVE_SECONDS;
  budget->max_bytes = budget->used_bytes + REPRIEVE_BYTES;
  budget->stop_reason = NULL;
  budget->interrupted = NULL;
  activity_begin(budget, "showing the result", (Span){0});
  job_watch(job, budget);
  return job->is_elaborated;
}

const char *job_name(const Job *job) {
  const Puzzle *puzzle = job->puzzle;
  Text text = {.arena = puzzle->arena};
  text_add(&text, "%s", puzzle->question->name);
  if (job->instance)
    text_add(&text, ", instance %d", job->instance);
  for (int i = 0; i < puzzle->question->sweeps.count; i++) {
    const Symbol *param = puzzle->question->sweeps.items[i];
    text_add(&text, ", %s = %s", param->name,
             eval_show(puzzle->eval, puzzle->eval->bindings[param->id].value));
  }
  return text_string(&text);
}
