#include "compiler/cli/run.h"

#include <string.h>

#include "compiler/syntax/parse.h"
#include "compiler/value/print.h"

ExitStatus exit_worse(ExitStatus a, ExitStatus b) {
  static const ExitStatus order[] = {EXIT_FAULT, EXIT_BAD_INPUT, EXIT_WRONG, EXIT_UNSETTLED};
  for (int i = 0; i < COUNT_OF(order); i++)
    if (a == order[i] || b == order[i])
      return order[i];
  return EXIT_SETTLED;
}

Budget run_budget(const Run *run) {
  return budget_start(run->arguments->seconds, run->arguments->memory);
}

const Source *run_read_file(const Run *run, const char *path) {
  const char *problem;
  const Source *source = source_read(run->arena, path, &problem);
  if (!source)
    diag_error(run->diags, (Span){0}, "cannot read '%s': %s", path, problem);
  return source;
}

// A default may depend on swept params, for which their first values stand.
static Value default_value(Puzzle *puzzle, const Symbol *param) {
  Symbols sweeps = puzzle->question->sweeps;
  for (int i = 0; i < sweeps.count; i++) {
    Value values = eval_as_items(puzzle->eval, puzzle_constant(puzzle, sweeps.items[i]->value));
    if (!value_defined(values) || items_count(values) == 0)
      return UNDEFINED;
    eval_bind(puzzle->eval, sweeps.items[i], items_get(values, 0));
  }
  Value value = puzzle_constant(puzzle, param->swept ? param->stmt->value : param->value);
  if (value.kind != VALUE_PICTURE)
    return value;
  // The picture must outlast the evaluator that made it.
  const Picture *picture = value.picture;
  const char **symbols = NEW_ARRAY(puzzle->arena, const char *, picture_area(picture));
  for (int i = 0; i < picture_area(picture); i++)
    symbols[i] = text_format(puzzle->arena, "%s", picture->symbols[i]);
  return value_picture(picture_fold(puzzle->arena, symbols, picture->width, picture->height));
}

static bool is_given(const Run *run, const char *name) {
  Strings settings = run->arguments->settings;
  for (int i = 0; i < settings.count; i++)
    if (text_starts(settings.items[i], name) && settings.items[i][strlen(name)] == '=')
      return true;
  return false;
}

DataInstances run_read_data(const Run *run, const Question *question, Symbols params,
                            const Source *source) {
  int errors = run->diags->errors;
  Budget budget = run_budget(run);
  Puzzle *puzzle = puzzle_new(run->arena, run->diags, &budget, question);
  DataParams described = {0};
  for (int i = 0; i < params.count; i++) {
    const Symbol *param = params.items[i];
    bool has_shape = param->type->kind == TYPE_PICTURE || param->type->kind == TYPE_POINT;
    Value usual = has_shape ? default_value(puzzle, param) : UNDEFINED;
    PUSH(run->arena, described,
         (DataParam){param->name, param->type, usual, is_given(run, param->name)});
  }
  DataInstances instances = {0};
  if (run->diags->errors == errors)
    instances = data_read(run->arena, source, described);
  if (run->diags->errors == errors && instances.count == 0)
    diag_error(run->diags, (Span){0}, "'%s' holds no instance", source->name);
  puzzle_free(puzzle);
  return instances;
}

static const char *picture_as_source(const Run *run, const Question *question, Symbol *param,
                                     const Source *source) {
  DataInstances grids = run_read_data(run, question, (Symbols){&param, 1, 1}, source);
  if (grids.count > 1)
    diag_error(run->diags, grids.items[1].span,
               "'%s' takes one grid, and this is a second; give the file as DATA to solve them all",
               param->name);
  else if (grids.count && grids.items[0].problem)
    diag_error(run->diags, grids.items[0].span, "%s", grids.items[0].problem);
  if (grids.count != 1 || grids.items[0].problem)
    return NULL;
  Value grid =
      grids.items[0].values.count ? data_value(run->arena, grids.items[0].values.items) : UNDEFINED;
  if (!value_defined(grid))
    return source->text;
  Text text = {.arena = run->arena};
  for (int i = 0; i < picture_area(grid.picture); i++)
    text_add(&text, "%s %s", i % grid.picture->width ? "" : "\n|", grid.picture->symbols[i]);
  return text_string(&text);
}

// A picture may be given as in a data file, and a text without its quotes.
static const char *value_as_source(const Run *run, const Question *question, const char *name,
                                   const char *value) {
  Symbol *param = NULL;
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
  run->overrides = run->arguments->overrides;
  if (run->diags->errors > errors || !plain || !read_settings(run, plain, &run->overrides))
    return false;
  for (int i = 0; i < asks.count; i++)
    if (every_question || asks.items[i] == chosen)
      PUSH(run->arena, run->questions,
           question_build(run->arena, run->diags, run->program, asks.items[i], &run->overrides));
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
