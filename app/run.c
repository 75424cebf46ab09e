#include "app/run.h"

#include <string.h>

#include "app/claim.h"
#include "app/interrupt.h"
#include "host/hosts.h"

ExitStatus exit_worse(ExitStatus a, ExitStatus b) {
  static const ExitStatus order[] = {EXIT_FAULT, EXIT_BAD_INPUT, EXIT_WRONG, EXIT_UNSETTLED};
  for (int i = 0; i < COUNT_OF(order); i++)
    if (a == order[i] || b == order[i])
      return order[i];
  return EXIT_SETTLED;
}

Budget run_budget(const Run *run) {
  Budget budget = budget_start(run->arguments->seconds, run->memory);
  budget.host = &POSIX_HOST;
  budget.interrupted = interrupt_flag();
  return budget;
}

const char *run_title(const Run *run) {
  const char *path = run->program->sources.items[0]->name, *slash = strrchr(path, '/');
  return run->program->title ? run->program->title : slash ? slash + 1 : path;
}

const Source *run_read_file(const Run *run, const char *path) {
  const char *problem;
  const Source *source = source_read(run->arena, path, &problem);
  if (!source)
    diag_error(run->diags, (Span){0}, "cannot read '%s': %s", path, problem);
  return source;
}

static void open_album(Run *run) {
  const char *svg = run->arguments->svg, *html = run->arguments->html;
  if (!svg && !html)
    return;
  run->album = NEW(run->arena, Album);
  *run->album = (Album){run->arena, run_title(run), .wants_svg = svg, .wants_html = html};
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

// Checks each as it is written, and reads the settings for the chosen one.
static bool check_questions(Run *run, const Stmt *chosen) {
  int errors = run->diags->errors;
  Stmts asks = run->program->asks;
  Arena kept = {0}, scratch = {0};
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
  Arena scratch = {0};
  const Question *question =
      question_build(&scratch, run->diags, run->program, ask, &run->overrides);
  if (question)
    PUSH(run->arena, run->questions, (Asked){ask, question->want, question->up_to});
  arena_free(&scratch);
}

ExitStatus run_each_question(const Run *run, QuestionVisitor *visit, void *context) {
  ExitStatus status = EXIT_SETTLED;
  for (int i = 0; i < run->questions.count; i++) {
    Arena arena = {0};
    Run own = *run;
    own.arena = &arena;
    const Question *question = question_build(&arena, run->diags, run->program,
                                              run->questions.items[i].ask, &run->overrides);
    status = exit_worse(status, question ? visit(&own, question, context) : EXIT_BAD_INPUT);
    arena_free(&arena);
  }
  return status;
}

bool run_open(Run *run, const char *path, const char *data, bool every_question) {
  int errors = run->diags->errors;
  run->program = program_load(run->arena, run->diags, path, carried_sources(run));
  if (run->program && run->arguments->claim)
    run->program = claim_insert(run, run->arguments->claim);
  const Stmt *chosen = run->program ? chosen_ask(run) : NULL;
  if (!chosen)
    return false;
  run->overrides = run->arguments->overrides;
  if (!check_questions(run, chosen) || run->diags->errors > errors)
    return false;
  for (int i = 0; i < run->program->asks.count; i++)
    if (every_question || run->program->asks.items[i] == chosen)
      add_question(run, run->program->asks.items[i]);
  run->data = data ? run_read_file(run, data) : NULL;
  if (!data && run->arguments->only.count)
    diag_error(run->diags, (Span){0},
               "--only chooses among the instances of a DATA file, and none is given");
  if (run_check_outputs(run))
    open_album(run);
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
