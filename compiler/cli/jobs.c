// The jobs of one question: one for each instance of DATA and each value of the swept params.
#include <inttypes.h>
#include <string.h>

#include "compiler/cli/run.h"
#include "compiler/syntax/parse.h"

typedef struct {
  const Run *run;
  const Question *question;
  JobVisitor *visit;
  void *context;
  const DataInstance *data; // NULL without DATA
  int instance;
  int64_t *places, *counts; // by sweep
  Batch batch;
} Jobs;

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
static bool bind_sweeps(Jobs *jobs, Puzzle *puzzle) {
  Symbols sweeps = jobs->question->sweeps;
  memset(jobs->counts, 0, sizeof *jobs->counts * (size_t)sweeps.count);
  for (int i = 0; i < sweeps.count; i++) {
    Value values = eval_as_items(puzzle->eval, puzzle_constant(puzzle, sweeps.items[i]->value));
    jobs->counts[i] = value_defined(values) ? items_count(values) : 0;
    if (jobs->counts[i] == 0)
      return false;
    eval_bind(puzzle->eval, sweeps.items[i], items_get(values, jobs->places[i]));
  }
  return true;
}

static ExitStatus run_job(Jobs *jobs) {
  Diagnostics *diags = jobs->run->diags;
  int errors = diags->errors;
  Budget budget = run_budget(jobs->run);
  Arena arena = {.budget = &budget};
  Job job = {jobs->run, puzzle_new(&arena, diags, &budget, jobs->question), jobs->instance,
             budget_now(), &jobs->batch};
  if (jobs->data)
    bind_data(jobs->data, job.puzzle);
  bool has_values = bind_sweeps(jobs, job.puzzle);
  if (has_values)
    puzzle_elaborate(job.puzzle);
  ExitStatus status = diags->errors > errors             ? EXIT_BAD_INPUT
                      : has_values || budget.stop_reason ? jobs->visit(&job, jobs->context)
                                                         : EXIT_SETTLED;
  if (diags->errors > errors && jobs->data) {
    diag_error(diags, jobs->data->span, "instance %d does not fit the puzzle", jobs->instance);
  } else if (diags->errors > errors && jobs->question->sweeps.count && has_values) {
    diag_note(diags, (Span){0}, "in %s", job_name(&job));
  }
  puzzle_free(job.puzzle);
  arena_free(&arena);
  return status;
}

static ExitStatus run_sweeps(Jobs *jobs) {
  ExitStatus status = EXIT_SETTLED;
  for (int turning = 0; turning >= 0 && !ferror(stdout);) {
    status = exit_worse(status, run_job(jobs));
    for (turning = jobs->question->sweeps.count - 1;
         turning >= 0 && ++jobs->places[turning] >= jobs->counts[turning]; turning--)
      jobs->places[turning] = 0;
  }
  return status;
}

static bool is_chosen(const Arguments *arguments, int instance) {
  for (int i = 0; i < arguments->only.count; i++)
    if (arguments->only.items[i].first <= instance && instance <= arguments->only.items[i].last)
      return true;
  return arguments->only.count == 0;
}

// None after an error.
static DataInstances read_instances(const Run *run, const Question *question) {
  DataInstances instances = run_read_data(run, question, question->params, run->data);
  for (int i = 0; instances.count && i < run->arguments->only.count; i++)
    if (run->arguments->only.items[i].last > instances.count) {
      diag_error(run->diags, (Span){0}, "there is no instance %" PRId64 ": '%s' has %d",
                 run->arguments->only.items[i].last, run->data->name, instances.count);
      return (DataInstances){0};
    }
  return instances;
}

static ExitStatus run_instance(Jobs *jobs, const Question *question) {
  const Run *run = jobs->run;
  if (jobs->data->problem) {
    diag_error(run->diags, jobs->data->span, "instance %d: %s", jobs->instance,
               jobs->data->problem);
    return EXIT_BAD_INPUT;
  }
  jobs->question = question_for(run, question, jobs->data);
  if (jobs->question)
    return run_sweeps(jobs);
  diag_error(run->diags, jobs->data->span, "instance %d does not fit the puzzle", jobs->instance);
  return EXIT_BAD_INPUT;
}

static ExitStatus run_instances(Jobs *jobs) {
  const Arguments *arguments = jobs->run->arguments;
  const Question *question = jobs->question;
  DataInstances instances = read_instances(jobs->run, question);
  ExitStatus status = instances.count ? EXIT_SETTLED : EXIT_BAD_INPUT;
  for (int i = 1; i <= instances.count; i++)
    jobs->batch.remaining += is_chosen(arguments, i);
  for (jobs->instance = 1; jobs->instance <= instances.count; jobs->instance++) {
    if (!is_chosen(arguments, jobs->instance))
      continue;
    jobs->data = &instances.items[jobs->instance - 1];
    jobs->batch.remaining--;
    status = exit_worse(status, run_instance(jobs, question));
  }
  return status;
}

ExitStatus run_each_job(const Run *run, const Question *question, JobVisitor *visit,
                        void *context) {
  Jobs jobs = {.run = run,
               .question = question,
               .visit = visit,
               .context = context,
               .places = NEW_ARRAY(run->arena, int64_t, question->params.count),
               .counts = NEW_ARRAY(run->arena, int64_t, question->params.count),
               .batch = {.arena = run->arena}};
  ExitStatus status = run->data ? run_instances(&jobs) : run_sweeps(&jobs);
  batch_free(&jobs.batch);
  return status;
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
