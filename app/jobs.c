#include "app/jobs.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

#include "app/interrupt.h"
#include "compiler/front/syntax/parse.h"

enum {
  PATIENCE_SECONDS = 3,
  REPRIEVE_SECONDS = 20,
  REPRIEVE_BYTES = 1 << 30,
  MOST_BAD_INSTANCES = 1000
};

static const int64_t MOST_JOBS = (int64_t)1 << 40; // that are counted

// One instance, or the puzzle as it stands, and how far its sweeps have come.
typedef struct {
  Worker *worker;
  const Question *question;
  ChosenInstance instance;
  int64_t *places, *counts; // by sweep
  bool has_had_job;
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

Value jobs_sweep_values(const Run *run, Puzzle *puzzle, const Symbol *param) {
  Value values = eval_as_items(puzzle->eval, puzzle_constant(puzzle, param->value));
  bool must_rise =
      run->arguments->b_file && value_defined(values) && values.items->form != ITEMS_RANGE;
  return must_rise ? set_of(puzzle->arena, values) : values;
}

// Returns false if some sweep has no value here, or has a fault.
static bool bind_sweeps(Sweep *sweep, Puzzle *puzzle) {
  Symbols params = sweep->question->sweeps;
  for (int i = 0; i < params.count; i++)
    sweep->counts[i] = 0;
  for (int i = 0; i < params.count; i++) {
    Value values = jobs_sweep_values(sweep->worker->run, puzzle, params.items[i]);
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

// A lone job has no rest of the run to lose, but a shard's line must be whole.
static bool needs_standby(const Sweep *sweep) {
  const Run *run = sweep->worker->run;
  return run->standby && !sweep->worker->is_pooled &&
         (run->data || sweep->question->sweeps.count || run->questions.count > 1 ||
          run->arguments->shards || run->arguments->command == COMMAND_TEST ||
          run->arguments->claim);
}

// The job has been given up in another process, and is only to be reported.
static void take_as_unknown(const Job *job, const Handover *handover) {
  Standby *standby = job->run->standby;
  budget_stop(job->puzzle->budget, STOP_CANCELLED, handover->reason);
  *job->printed = handover->printed;
  if (handover->printed == PRINTED_RESULT)
    dprintf(standby->err, "pz: %s has no picture: %s\n", job_name(job), handover->reason);
  else
    standby_speak(standby);
}

// `handover` is NULL unless the job has been given up.
static ExitStatus try_job(Sweep *sweep, const Handover *handover) {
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
             .began = handover ? handover->began : budget_now(),
             .printed = &(Printed){PRINTED_NOTHING},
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
  if (handover)
    take_as_unknown(&job, handover);
  job.is_elaborated = has_values && !handover && puzzle_elaborate(job.puzzle);
  bool fits = !data || fits_board(job.puzzle, sweep->instance);
  ExitStatus status = diags->errors > errors ? EXIT_BAD_INPUT : EXIT_SETTLED;
  if (status == EXIT_SETTLED && (has_values || budget.stop)) {
    status = worker->visit(&job, worker->context);
    worker->has_begun = sweep->has_had_job = true;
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

static ExitStatus run_job(Sweep *sweep) {
  if (!needs_standby(sweep))
    return try_job(sweep, NULL);
  ExitStatus status = try_job(sweep, standby_begin_job(sweep->worker->run));
  standby_end_job(sweep->worker->run->standby);
  return status;
}

static Sweep sweep_new(Worker *worker, const Question *question, ChosenInstance instance) {
  Arena *arena = worker->run->arena;
  return (Sweep){worker, question, instance,
                 .places = NEW_ARRAY(arena, int64_t, question->sweeps.count),
                 .counts = NEW_ARRAY(arena, int64_t, question->sweeps.count)};
}

// Moves on the first `count` sweeps, the last of them fastest. Returns false at their end.
static bool sweep_advance(Sweep *sweep, int count) {
  int turning = count - 1;
  for (; turning >= 0 && ++sweep->places[turning] >= sweep->counts[turning]; turning--)
    sweep->places[turning] = 0;
  return turning >= 0;
}

static void report_empty(const Sweep *sweep) {
  int empty = 0;
  while (sweep->counts[empty] > 0)
    empty++;
  const Symbol *param = sweep->question->sweeps.items[empty];
  diag_error(sweep->worker->run->diags, param->value->span,
             "this sweep gives '%s' no value, so there is nothing to ask%s", param->name,
             sweep->instance.number
                 ? text_format(sweep->worker->run->arena, " in instance %d", sweep->instance.number)
                 : "");
}

static ExitStatus run_sweeps(Worker *worker, const Question *question, ChosenInstance instance) {
  int count = question->sweeps.count;
  Sweep sweep = sweep_new(worker, question, instance);
  ExitStatus status = EXIT_SETTLED;
  bool goes_on = !interrupt_came();
  for (; goes_on && !ferror(worker->run->out) && !interrupt_came();
       goes_on = sweep_advance(&sweep, count))
    status = exit_worse(status, run_job(&sweep));
  if (interrupt_came() && (goes_on || !sweep.has_had_job))
    return exit_worse(status, EXIT_UNSETTLED);
  if (goes_on || sweep.has_had_job || status != EXIT_SETTLED)
    return status;
  report_empty(&sweep);
  return EXIT_BAD_INPUT;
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

// The first instance runs alone, so that what it compiles or tabulates is in the cache for all. So
// do those that were under way when the watchdog ended the threads, since it cannot tell which took
// the memory.
static ExitStatus run_instances(Worker *worker, int threads) {
  const Run *run = worker->run;
  ChosenInstances all = choose_instances(run, worker->question);
  ExitStatus status = all.count ? EXIT_SETTLED : EXIT_BAD_INPUT;
  for (int next = 0, end_of_lone = 0; next < all.count && !ferror(run->out); next++) {
    if (interrupt_came())
      return exit_worse(status, EXIT_UNSETTLED);
    int left = all.count - next;
    if (worker->has_begun && threads > 1 && left > 1 && next >= end_of_lone &&
        !standby_is_repeating(run->standby)) {
      worker_free(worker);
      const PoolState *ended = standby_begin_pool(run);
      if (!ended)
        return exit_worse(status, parallel_run(worker, (ChosenInstances){all.items + next, left, 0},
                                               threads < left ? threads : left));
      status = exit_worse(status, ended->status);
      end_of_lone = next + ended->begun;
      next += ended->printed;
    }
    worker->batch.remaining = all.count - 1 - next;
    status = exit_worse(status, worker_run_instance(worker, all.items[next]));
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

static int64_t count_sweeps(const Run *run, const Question *question, ChosenInstance instance) {
  int last = question->sweeps.count - 1;
  Sweep sweep = sweep_new(&(Worker){.run = run}, question, instance);
  int64_t jobs = 0;
  for (bool goes_on = last >= 0; goes_on && !interrupt_came();
       goes_on = sweep_advance(&sweep, last)) {
    int errors = run->diags->errors;
    Budget budget = run_budget(run);
    Arena arena = {.budget = &budget};
    Puzzle *puzzle = puzzle_new(&arena, run->diags, &budget, question);
    if (instance.data)
      bind_data(instance.data, puzzle);
    int64_t more = bind_sweeps(&sweep, puzzle) ? sweep.counts[last]
                                               : run->diags->errors > errors || budget.stop;
    jobs += more < MOST_JOBS - jobs ? more : MOST_JOBS - jobs;
    puzzle_free(puzzle);
    arena_free(&arena);
  }
  return jobs > 0 ? jobs : 1;
}

int64_t jobs_count(const Run *run, const Question *question) {
  Arena arena = {0};
  // Past the limit on errors nothing is printed. The jobs themselves will report what is wrong.
  Diagnostics quiet = {.arena = &arena, .errors_shown = INT_MAX};
  Run own = *run;
  own.arena = &arena;
  own.diags = &quiet;
  ChosenInstances instances = run->data ? choose_instances(&own, question) : (ChosenInstances){0};
  int64_t jobs = instances.count ? 0 : count_sweeps(&own, question, (ChosenInstance){0});
  for (int i = 0; i < instances.count && jobs < MOST_JOBS; i++) {
    const DataInstance *data = instances.items[i].data;
    const Question *fitted =
        data->problem || !question->sweeps.count ? NULL : question_for(&own, question, data);
    jobs += fitted ? count_sweeps(&own, fitted, instances.items[i]) : 1;
  }
  arena_free(&arena);
  return jobs < MOST_JOBS ? jobs : MOST_JOBS;
}

void job_watch(const Job *job, const Budget *budget) {
  watchdog_end(job->run->watchdog, job->watch);
  watchdog_watch(job->run->watchdog, job->watch, budget);
}

bool job_reprieve(const Job *job) {
  Budget *budget = job->puzzle->budget;
  budget->deadline = budget_now() + REPRIEVE_SECONDS;
  budget->max_bytes = budget->used_bytes + REPRIEVE_BYTES;
  budget_clear_stop(budget);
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
