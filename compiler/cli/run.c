#include "compiler/cli/run.h"

#include <inttypes.h>
#include <string.h>

#include "compiler/data/grids.h"
#include "compiler/syntax/parse.h"
#include "compiler/value/print.h"

ExitStatus exit_worse(ExitStatus a, ExitStatus b) {
  static const ExitStatus order[] = {EXIT_FAULT, EXIT_BAD_INPUT, EXIT_WRONG, EXIT_UNSETTLED};
  for (int i = 0; i < COUNT_OF(order); i++)
    if (a == order[i] || b == order[i])
      return order[i];
  return EXIT_SETTLED;
}

static Budget new_budget(const Run *run) {
  return budget_start(run->arguments->seconds, run->arguments->memory);
}

const Source *run_read_file(const Run *run, const char *path) {
  const char *problem;
  const Source *source = source_read(run->arena, path, &problem);
  if (!source)
    diag_error(run->diags, (Span){0}, "cannot read '%s': %s", path, problem);
  return source;
}

// It may depend on swept params, for which their first values stand.
static Value default_picture(Puzzle *puzzle, const Symbol *param) {
  Symbols sweeps = puzzle->question->sweeps;
  for (int i = 0; i < sweeps.count; i++) {
    Value values = eval_as_items(puzzle->eval, puzzle_constant(puzzle, sweeps.items[i]->value));
    if (!value_defined(values) || items_count(values) == 0)
      return UNDEFINED;
    eval_bind(puzzle->eval, sweeps.items[i], items_get(values, 0));
  }
  return puzzle_constant(puzzle, param->swept ? param->stmt->value : param->value);
}

// Reads grids for a picture param. None after an error.
static Grids read_grids(const Run *run, const Question *question, const Symbol *param,
                        const Source *source) {
  Budget budget = new_budget(run);
  Puzzle *puzzle = puzzle_new(run->arena, run->diags, &budget, question);
  Value usual = default_picture(puzzle, param);
  Grids grids = value_defined(usual) ? grids_read(run->arena, source, usual.picture) : (Grids){0};
  if (grids.count == 0 && (value_defined(usual) || budget.stop_reason))
    diag_error(run->diags, (Span){0}, "'%s' holds no grid", source->name);
  puzzle_free(puzzle);
  return grids;
}

static const char *picture_as_source(const Run *run, const Question *question, const Symbol *param,
                                     const Source *source) {
  Grids grids = read_grids(run, question, param, source);
  if (grids.count > 1)
    diag_error(run->diags, grids.items[1].span,
               "'%s' takes one grid, and this is a second; give the file as DATA to solve them all",
               param->name);
  else if (grids.count && !grids.items[0].picture)
    diag_error(run->diags, grids.items[0].span, "%s", grids.items[0].problem);
  if (grids.count != 1 || !grids.items[0].picture)
    return NULL;
  const Picture *picture = grids.items[0].picture;
  Text text = {.arena = run->arena};
  for (int i = 0; i < picture_area(picture); i++)
    text_add(&text, "%s %s", i % picture->width ? "" : "\n|", picture->symbols[i]);
  return text_string(&text);
}

// A picture may be given as in a data file, and a text without its quotes.
static const char *value_as_source(const Run *run, const Question *question, const char *name,
                                   const char *value) {
  const Symbol *param = NULL;
  for (int i = 0; i < question->params.count; i++)
    param = text_equal(question->params.items[i]->name, name) ? question->params.items[i] : param;
  const Source *source =
      value[0] == '@' ? run_read_file(run, value + 1) : source_from_text(run->arena, name, value);
  if (!source || !param)
    return source ? source->text : NULL;
  bool is_name = false;
  for (int i = 0; i < question->globals.count; i++)
    is_name |= text_equal(question->globals.items[i]->name, value);
  if (param->type->kind == TYPE_PICTURE && !is_name && value[0] != '\n')
    return picture_as_source(run, question, param, source);
  if (param->type->kind == TYPE_TEXT && !is_name && !strchr(source->text, '"'))
    return print_string(run->arena, value_text(text_trim(run->arena, source->text)), PRINT_SOURCE);
  return source->text;
}

static bool read_settings(Run *run, const Question *question, Overrides *overrides) {
  int errors = run->diags->errors;
  Strings settings = run->arguments->settings;
  for (int i = 0; i < settings.count; i++) {
    const char *equals = strchr(settings.items[i], '=');
    const char *name =
        arena_string(run->arena, settings.items[i], (size_t)(equals - settings.items[i]));
    const char *text = value_as_source(run, question, name, equals + 1);
    if (!text)
      continue;
    Node *value =
        parse_expression(run->arena, run->diags,
                         source_from_text(run->arena, text_format(run->arena, "<%s>", name), text));
    PUSH(run->arena, overrides->settings, (Setting){name, value});
    PUSH(run->arena, run->settings, text_format(run->arena, "%s=%s", name, text));
  }
  return run->diags->errors == errors;
}

static const Stmt *chosen_ask(const Run *run) {
  const char *name = run->arguments->ask;
  Stmts asks = run->program->asks;
  const Stmt *ask = name ? program_find_ask(run->program, name) : asks.items[0];
  if (ask)
    return ask;
  Text names = {.arena = run->arena};
  for (int i = 0; i < asks.count; i++)
    text_add(&names, "%s%s", i ? ", " : "", stmt_name(asks.items[i])->text);
  diag_error(run->diags, (Span){0}, "'%s' has no question named '%s'",
             run->program->sources.items[0]->name, name);
  diag_note(run->diags, (Span){0}, "its questions are %s", text_string(&names));
  return NULL;
}

static Sources carried_sources(const Run *run) {
  Archive carried = run->arguments->solving.carried;
  Sources sources = {0};
  for (int i = 0; i < carried.count; i++)
    if (carried.items[i].kind == ENTRY_SOURCE)
      PUSH(run->arena, sources,
           source_from_text(run->arena, carried.items[i].name, carried.items[i].data.data));
  return sources;
}

bool run_open(Run *run, const char *path, const char *data, bool every_question) {
  int errors = run->diags->errors;
  run->program = program_load(run->arena, run->diags, path, carried_sources(run));
  const Stmt *chosen = run->program ? chosen_ask(run) : NULL;
  if (!chosen)
    return false;
  Stmts asks = run->program->asks;
  const Question *plain = NULL;
  for (int i = 0; i < asks.count; i++) {
    const Question *question =
        question_build(run->arena, run->diags, run->program, asks.items[i], &(Overrides){0});
    plain = asks.items[i] == chosen ? question : plain;
  }
  Overrides overrides = run->arguments->overrides;
  if (run->diags->errors > errors || !plain || !read_settings(run, plain, &overrides))
    return false;
  for (int i = 0; i < asks.count; i++)
    if (every_question || asks.items[i] == chosen)
      PUSH(run->arena, run->questions,
           question_build(run->arena, run->diags, run->program, asks.items[i], &overrides));
  run->data = data ? run_read_file(run, data) : NULL;
  if (!data && run->arguments->only.count)
    diag_error(run->diags, (Span){0},
               "--only chooses among the instances of a DATA file, and none is given");
  return run->diags->errors == errors;
}

bool run_open_files(Run *run, bool every_question) {
  Strings files = run->arguments->files;
  if (files.count == 1 || files.count == 2)
    return run_open(run, files.items[0], files.count == 2 ? files.items[1] : NULL, every_question);
  diag_error(run->diags, (Span){0},
             files.count ? "there may be one puzzle and one DATA file, and '%s' is a third"
                         : "no puzzle file is given%s",
             files.count ? files.items[2] : "");
  return false;
}

typedef struct {
  const Run *run;
  const Question *question;
  JobVisitor *visit;
  void *context;
  const Symbol *picture_param;
  const Grid *grid;
  int instance;
  int64_t *places, *counts; // by sweep
  Batch batch;
} Jobs;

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
  Budget budget = new_budget(jobs->run);
  Arena arena = {.budget = &budget};
  Job job = {jobs->run, puzzle_new(&arena, diags, &budget, jobs->question), jobs->instance,
             budget_now(), &jobs->batch};
  if (jobs->grid)
    eval_bind(job.puzzle->eval, jobs->picture_param, value_picture(jobs->grid->picture));
  bool has_values = bind_sweeps(jobs, job.puzzle);
  if (has_values)
    puzzle_elaborate(job.puzzle);
  ExitStatus status = diags->errors > errors             ? EXIT_BAD_INPUT
                      : has_values || budget.stop_reason ? jobs->visit(&job, jobs->context)
                                                         : EXIT_SETTLED;
  if (diags->errors > errors && jobs->grid) {
    diag_error(diags, jobs->grid->span, "instance %d does not fit the puzzle", jobs->instance);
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

static Grids read_instances(Jobs *jobs) {
  const Run *run = jobs->run;
  Symbols params = jobs->question->params;
  for (int i = params.count - 1; i >= 0; i--)
    jobs->picture_param =
        params.items[i]->type->kind == TYPE_PICTURE ? params.items[i] : jobs->picture_param;
  if (!jobs->picture_param) {
    diag_error(run->diags, (Span){0},
               "'%s' would replace a picture param, and this puzzle has none", run->data->name);
    return (Grids){0};
  }
  Grids grids = read_grids(run, jobs->question, jobs->picture_param, run->data);
  for (int i = 0; grids.count && i < run->arguments->only.count; i++)
    if (run->arguments->only.items[i].last > grids.count) {
      diag_error(run->diags, (Span){0}, "there is no instance %" PRId64 ": '%s' has %d",
                 run->arguments->only.items[i].last, run->data->name, grids.count);
      return (Grids){0};
    }
  return grids;
}

static ExitStatus run_instances(Jobs *jobs) {
  const Run *run = jobs->run;
  Grids grids = read_instances(jobs);
  ExitStatus status = grids.count ? EXIT_SETTLED : EXIT_BAD_INPUT;
  for (jobs->instance = 1; jobs->instance <= grids.count; jobs->instance++) {
    jobs->grid = &grids.items[jobs->instance - 1];
    jobs->batch.remaining = grids.count - jobs->instance;
    if (!is_chosen(run->arguments, jobs->instance))
      continue;
    if (!jobs->grid->picture)
      diag_error(run->diags, jobs->grid->span, "instance %d: %s", jobs->instance,
                 jobs->grid->problem);
    status = exit_worse(status, jobs->grid->picture ? run_sweeps(jobs) : EXIT_BAD_INPUT);
  }
  return status;
}

ExitStatus run_each_job(const Run *run, const Question *question, JobVisitor *visit,
                        void *context) {
  Jobs jobs = {.run = run,
               .question = question,
               .visit = visit,
               .context = context,
               .places = NEW_ARRAY(run->arena, int64_t, question->sweeps.count),
               .counts = NEW_ARRAY(run->arena, int64_t, question->sweeps.count),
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
