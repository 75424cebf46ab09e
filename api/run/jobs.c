#include "api/run/jobs.h"

#include "design/hint/hinter.h"

enum { MOST_BAD_INSTANCES = 1000 };

static const int64_t MOST_JOBS = (int64_t)1 << 40; // that are counted

Value jobs_sweep_values(const Run *run, Puzzle *puzzle, const Symbol *param) {
  Value values = eval_as_items(puzzle->eval, puzzle_constant(puzzle, param->value));
  bool must_rise =
      run->options->b_file && value_defined(values) && values.items->form != ITEMS_RANGE;
  return must_rise ? set_of(puzzle->arena, values) : values;
}

// Returns false if some sweep has no value here, or has a fault.
static bool bind_sweeps(Sweep *sweep, Puzzle *puzzle) {
  Symbols params = sweep->question->sweeps;
  for (int i = 0; i < params.count; i++)
    sweep->counts[i] = 0;
  for (int i = 0; i < params.count; i++) {
    Value values = jobs_sweep_values(sweep->run, puzzle, params.items[i]);
    sweep->counts[i] = value_defined(values) ? items_count(values) : 0;
    if (sweep->counts[i] == 0)
      return false;
    eval_bind(puzzle->eval, params.items[i], items_get(values, sweep->places[i]));
  }
  return true;
}

static Sweep sweep_new(const Run *run, const Question *question, ChosenInstance instance) {
  return (Sweep){run, question, instance,
                 .places = NEW_ARRAY(run->arena, int64_t, question->sweeps.count),
                 .counts = NEW_ARRAY(run->arena, int64_t, question->sweeps.count)};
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
  diag_error(sweep->run->diags, param->value->span,
             "this sweep gives '%s' no value, so there is nothing to ask%s", param->name,
             sweep->instance.number
                 ? text_format(sweep->run->arena, " in instance %d", sweep->instance.number)
                 : "");
}

void pz_job_close(Job *job) {
  if (!job || !job->puzzle)
    return;
  GUARD(job->run->context, );
  pz_question *owner = job->owner;
  Diagnostics *diags = job->run->diags;
  const DataInstance *data = owner->instances.items[owner->next - 1].data;
  job_watch(job, NULL);
  if (diags->errors > job->errors && data && job->fits_board)
    diag_error(diags, data->span, "instance %d does not fit the puzzle", job->instance);
  else if (diags->errors > job->errors && job->puzzle->question->sweeps.count && job->has_values)
    diag_note(diags, (Span){0}, "in %s", job_name(job));
  job_givens_free(job->givens);
  hinter_free(job->hinter);
  puzzle_free(job->puzzle);
  arena_free(&owner->job_arena);
  job->puzzle = NULL;
  job->status = PZ_BAD_INPUT;
}

static Job *failed_job(pz_question *owner, pz_status status) {
  owner->job = (Job){owner, &owner->run, .status = status};
  return &owner->job;
}

static void set_up(Job *job, Sweep *sweep) {
  pz_question *owner = job->owner;
  const DataInstance *data = sweep->instance.data;
  if (data)
    instance_bind(data, job->puzzle);
  job->has_values = bind_sweeps(sweep, job->puzzle);
  if (job->has_values && owner->repeat.reason) {
    budget_stop(&owner->budget, STOP_CANCELLED, owner->repeat.reason);
    job->began -= owner->repeat.seconds;
  }
  job->is_elaborated = job->has_values && !owner->repeat.reason && puzzle_elaborate(job->puzzle);
  job->fits_board = !data || instance_fits_board(job->puzzle, sweep->instance);
  job->set_up = owner->budget;
  job->setup_seconds = budget_now() - job->began;
  job->mark = eval_mark(job->puzzle->eval);
}

// NULL if some sweep has no value at this place.
static Job *open_job(pz_question *owner) {
  Sweep *sweep = &owner->sweep;
  Diagnostics *diags = owner->run.diags;
  Job *job = &owner->job;
  owner->budget = run_budget(&owner->run);
  activity_begin(&owner->budget, SETTING_UP, (Span){0});
  arena_release(&owner->results, (ArenaMark){0});
  *job = (Job){owner,
               &owner->run,
               puzzle_new(&owner->job_arena, diags, &owner->budget, sweep->question),
               .is_first = !owner->has_begun,
               .is_repeated = owner->repeat.is_due,
               .instance = sweep->instance.number,
               .began = budget_now(),
               .errors = diags->errors};
  if (sweep->question == owner->question) {
    job->batch = &owner->batch;
    job->puzzle->eval->shared = &owner->constants;
  }
  job_watch(job, &owner->budget);
  set_up(job, sweep);
  bool has_failed = diags->errors > job->errors;
  if (!has_failed && (job->has_values || owner->budget.stop)) {
    owner->has_begun = true;
    return job;
  }
  pz_job_close(job);
  guard_pass_on(owner->run.context);
  return has_failed ? failed_job(owner, PZ_BAD_INPUT) : NULL;
}

// Returns false after an error.
static bool begin_instance(pz_question *owner) {
  const Run *run = &owner->run;
  ChosenInstance instance = owner->instances.items[owner->next++];
  const DataInstance *data = instance.data;
  owner->batch.remaining = owner->instances.count - owner->next;
  // The limit on errors is for one mistake's echoes, and each instance has its own mistakes.
  if (data && run->diags->errors < MOST_BAD_INSTANCES)
    run->diags->errors_shown = 0;
  if (data && data->problem) {
    diag_error(run->diags, data->span, "instance %d: %s", instance.number, data->problem);
    return false;
  }
  const Question *question = data ? instance_question(run, owner->question, data) : owner->question;
  if (question)
    owner->sweep = sweep_new(run, question, instance);
  else if (data)
    diag_error(run->diags, data->span, "instance %d does not fit the puzzle", instance.number);
  return question;
}

static Job *next_job(pz_question *owner) {
  Sweep *sweep = &owner->sweep;
  for (Job *job;;) {
    if (sweep->is_over && sweep->has_had_job)
      *sweep = (Sweep){0};
    if (!sweep->question && owner->next == owner->end)
      return NULL;
    if (*owner->run.context->cancellation) {
      owner->has_ended = true;
      return failed_job(owner, PZ_UNSETTLED);
    }
    if (!sweep->question && !begin_instance(owner))
      return failed_job(owner, PZ_BAD_INPUT);
    if (sweep->is_over) {
      report_empty(sweep);
      *sweep = (Sweep){0};
      return failed_job(owner, PZ_BAD_INPUT);
    }
    job = open_job(owner);
    sweep->is_over = !sweep_advance(sweep, sweep->question->sweeps.count);
    sweep->has_had_job |= job != NULL;
    if (job)
      return job;
  }
}

// NULL if memory runs out, as well as at the end.
static Job *try_next(pz_question *owner) {
  pz_job_close(&owner->job);
  GUARD(owner->run.context, NULL);
  if (owner->end < 0 && (owner->end = pz_instances(owner)) == 0)
    return failed_job(owner, PZ_BAD_INPUT);
  return next_job(owner);
}

Job *pz_next(pz_question *question) {
  if (question->has_ended)
    return NULL;
  Job *job = try_next(question);
  question->repeat.is_due = false;
  question->repeat.reason = NULL;
  if (!question->run.context->is_spoiled)
    return job;
  question->has_ended = true;
  return failed_job(question, PZ_NO_MEMORY);
}

void pz_select(pz_question *question, int index) {
  pz_job_close(&question->job);
  int count = pz_instances(question);
  question->next = index >= 0 && index < count ? index : count;
  question->end = question->next + (question->next < count);
  question->sweep = (Sweep){0};
  question->has_ended = false;
}

void pz_repeat(pz_question *question, const char *reason, double seconds) {
  GUARD(question->run.context, );
  question->repeat.is_due = true;
  question->repeat.reason = reason ? text_format(&question->arena, "%s", reason) : NULL;
  question->repeat.seconds = seconds;
}

pz_status pz_job_status(const Job *job) {
  return job->run->context->is_spoiled ? PZ_NO_MEMORY : job->status;
}

int pz_instances(pz_question *question) {
  GUARD(question->run.context, 0);
  if (!question->has_instances)
    question->instances = instances_choose(&question->run, question->question);
  question->has_instances = true;
  return question->instances.count;
}

static int64_t count_sweeps(const Run *run, const Question *question, ChosenInstance instance) {
  int last = question->sweeps.count - 1;
  Sweep sweep = sweep_new(run, question, instance);
  int64_t jobs = 0;
  for (bool goes_on = last >= 0; goes_on && !*run->context->cancellation;
       goes_on = sweep_advance(&sweep, last)) {
    int errors = run->diags->errors;
    Budget budget = run_budget(run);
    Arena arena = {.budget = &budget};
    Puzzle *puzzle = puzzle_new(&arena, run->diags, &budget, question);
    if (instance.data)
      instance_bind(instance.data, puzzle);
    int64_t more = bind_sweeps(&sweep, puzzle) ? sweep.counts[last]
                                               : run->diags->errors > errors || budget.stop;
    jobs += more < MOST_JOBS - jobs ? more : MOST_JOBS - jobs;
    puzzle_free(puzzle);
    arena_free(&arena);
  }
  return jobs > 0 ? jobs : 1;
}

int64_t jobs_count(const Run *run, const Question *question) {
  Arena arena = {.heap = &run->context->heap};
  // The jobs themselves will report what is wrong.
  Diagnostics quiet = {.arena = &arena};
  Run own = *run;
  own.arena = &arena;
  own.diags = &quiet;
  ChosenInstances instances = instances_choose(&own, question);
  int64_t jobs = instances.count == 0;
  for (int i = 0; instances.items && i < instances.count && jobs < MOST_JOBS; i++) {
    const DataInstance *data = instances.items[i].data;
    const Question *fitted = question->sweeps.count ? question : NULL;
    if (fitted && data)
      fitted = data->problem ? NULL : instance_question(&own, question, data);
    jobs += fitted ? count_sweeps(&own, fitted, instances.items[i]) : 1;
  }
  arena_free(&arena);
  return jobs < MOST_JOBS ? jobs : MOST_JOBS;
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
