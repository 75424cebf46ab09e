#include "api/run/run.h"

#include <string.h>
#include <unistd.h>

#include "api/run/spread.h"
#include "api/run/variants.h"
#include "compiler/meaning/links/link.h"

Budget run_budget(const Run *run) {
  Budget budget = budget_start(run->context->limits.seconds, run->context->limits.bytes);
  budget.host = run->context->host;
  budget.heap = &run->context->heap;
  budget.interrupted = run->context->cancellation;
  return budget;
}

const char *run_title(const Run *run) {
  const char *path = run->program->sources.items[0]->name, *slash = strrchr(path, '/');
  return run->program->title ? run->program->title : slash ? slash + 1 : path;
}

static AddedFile *find_file(const pz_context *context, const char *path) {
  for (int i = 0; i < context->files.count; i++)
    if (text_equal(context->files.items[i].path, path))
      return &context->files.items[i];
  return NULL;
}

pz_status pz_add_file(pz_context *context, const char *path, const char *text) {
  GUARD(context, PZ_NO_MEMORY);
  if (!find_file(context, path))
    PUSH(&context->arena, context->files,
         (AddedFile){{.heap = &context->heap}, .path = text_format(&context->arena, "%s", path)});
  AddedFile *file = find_file(context, path);
  arena_free(&file->arena);
  file->text = arena_string(&file->arena, text, strlen(text));
  return PZ_OK;
}

// The file may be replaced while its source is in use.
static const Source *source_of(Arena *arena, const AddedFile *file) {
  return source_from_text(arena, file->path, arena_string(arena, file->text, strlen(file->text)));
}

Sources run_added_sources(const pz_context *context, Arena *arena) {
  Sources added = {0};
  for (int i = 0; i < context->files.count; i++)
    PUSH(arena, added, source_of(arena, &context->files.items[i]));
  return added;
}

const Source *run_read_file(const Run *run, const char *path) {
  const char *problem = NULL;
  const AddedFile *file = find_file(run->context, path);
  const Source *source =
      file ? source_of(run->arena, file) : source_read(run->arena, path, &problem);
  if (!source)
    diag_error(run->diags, (Span){0}, "cannot read '%s': %s", path, problem);
  return source;
}

const char *pz_read(pz_context *context, const char *path) {
  GUARD(context, NULL);
  const Source *source =
      run_read_file(&(Run){context, &context->arena, .diags = &context->diags}, path);
  return source ? source->as_saved : NULL;
}

static void open_album(Run *run) {
  const char *svg = run->options->svg, *html = run->options->html;
  if ((!svg && !html) || (run->context->ranks && run->context->ranks->rank > 0))
    return;
  run->album = NEW(run->arena, Album);
  *run->album = (Album){run->arena, run_title(run), .wants_svg = svg, .wants_html = html};
}

static const Stmt *chosen_ask(const Run *run, const char *name) {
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

// Checks each as it is written, and reads the settings for the chosen one.
static bool check_questions(Run *run, const Stmt *chosen) {
  int errors = run->diags->errors;
  Stmts asks = run->program->asks;
  Arena kept = {.heap = &run->context->heap}, scratch = kept;
  const Question *plain = NULL;
  for (int i = 0; i < asks.count; i++) {
    const Question *question =
        question_build(asks.items[i] == chosen ? &kept : &scratch, run->diags, run->program,
                       asks.items[i], &(Overrides){0});
    plain = asks.items[i] == chosen ? question : plain;
    arena_free(&scratch);
  }
  bool is_right = run->diags->errors == errors && plain && run_read_settings(run, plain);
  arena_free(&kept);
  return is_right;
}

static void add_question(Run *run, const Stmt *ask) {
  Arena scratch = {.heap = &run->context->heap};
  const Question *question =
      question_build(&scratch, run->diags, run->program, ask, &run->overrides);
  if (question)
    PUSH(run->arena, run->questions,
         (Asked){ask, question->want, question->up_to, question->composites.count > 0,
                 question->is_play});
  arena_free(&scratch);
}

static void read_data(Run *run) {
  pz_context *context = run->context;
  Run lasting = *run;
  lasting.arena = &context->loaded;
  const char *path = context->data_path;
  Link link;
  if (path && !run->data && !find_file(context, path) &&
      link_is_all_of(lasting.arena, path, &link) && access(path, F_OK) != 0)
    run->data = source_from_text(lasting.arena, "<link>", path);
  if (path && !run->data)
    run->data = run_read_file(&lasting, path);
  if (!context->data_path && run->options->only.count)
    diag_error(run->diags, (Span){0},
               "--only chooses among the instances of a DATA file, and none is given");
}

// Applies the options to the program. Returns false after an error.
static bool resolve(Run *run) {
  const Options *options = run->options;
  int errors = run->diags->errors;
  if (run->program && options->claim)
    run->program = variant_with_claim(run, options->claim);
  const Stmt *chosen = run->program ? chosen_ask(run, options->ask) : NULL;
  if (!chosen || !check_questions(run, chosen) || run->diags->errors > errors)
    return false;
  for (int i = 0; i < run->program->asks.count; i++)
    if (options->all || run->program->asks.items[i] == chosen)
      add_question(run, run->program->asks.items[i]);
  read_data(run);
  if (run_check_outputs(run))
    open_album(run);
  return run->diags->errors == errors;
}

static bool begin_run(pz_context *context) {
  Run *run = &context->run;
  if (context->questions.count == 0)
    arena_free(&context->resolved);
  *run = (Run){context,
               &context->resolved,
               &context->diags,
               &context->options,
               context->program,
               run->data,
               .overrides = context->options.overrides};
  context->is_resolved = spread_open(run, resolve(run));
  return context->is_resolved;
}

pz_status pz_load(pz_context *context, const char *path, const char *data) {
  GUARD(context, PZ_NO_MEMORY);
  Arena *arena = &context->loaded;
  while (context->questions.count) {
    pz_question_close(context->questions.items[0]);
    guard_pass_on(context);
  }
  arena_free(arena);
  Sources added = run_added_sources(context, arena);
  context->data_path = data ? text_format(arena, "%s", data) : NULL;
  context->run.data = NULL;
  context->program = program_load(arena, &context->diags, text_format(arena, "%s", path), added);
  return begin_run(context) ? PZ_OK : PZ_BAD_INPUT;
}

const char *pz_question_name(const pz_context *context, int index) {
  const Program *program = context->is_spoiled ? NULL : context->program;
  return program && index >= 0 && index < program->asks.count
             ? stmt_name(program->asks.items[index])->text
             : NULL;
}

const Stmt *run_find_ask(pz_context *context, const char *name) {
  Options *options = &context->options;
  if (!context->program) {
    diag_error(&context->diags, (Span){0}, "no puzzle is loaded");
    return NULL;
  }
  if (name && !options->all) {
    const Stmt *ask = chosen_ask(
        &(Run){context, &context->messages, &context->diags, .program = context->program}, name);
    if (!ask)
      return NULL;
    if (!text_equal(name, options->ask ? options->ask : pz_question_name(context, 0)))
      pz_set(context, "ask", name);
    guard_pass_on(context);
  }
  return context->is_resolved || begin_run(context)
             ? chosen_ask(&context->run, name ? name : options->ask)
             : NULL;
}
