#include "compiler/front/syntax/program.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "compiler/front/library/library.h"
#include "compiler/front/prelude/prelude.h"
#include "compiler/front/syntax/draft.h"
#include "compiler/front/syntax/parse.h"

enum { MAX_USE_DEPTH = 64 };

typedef struct {
  Arena *arena;
  Diagnostics *diags;
  Sources bundled;
  Program *program;
  int errors;              // that were of other files
  Strings loaded, loading; // as identity_of() gives them
} Loader;

static void load_file(Loader *loader, const char *path, const char *used_as, Span named_at);

static const char *beside(Arena *arena, const char *file, const char *relative) {
  const char *slash = strrchr(file, '/');
  if (relative[0] == '/' || !slash)
    return relative;
  return text_format(arena, "%.*s/%s", (int)(slash - file), file, relative);
}

static void check_places(Loader *loader, Stmts statements, char place, const char *where) {
  for (int i = 0; i < statements.count; i++) {
    const Stmt *stmt = statements.items[i];
    if (!stmt_may_stand(stmt->kind, place))
      diag_error(loader->diags, stmt->span, "'%s' cannot stand %s", stmt_word(stmt->kind), where);
    if (stmt->kind == STMT_ASK)
      check_places(loader, stmt->body, 'A', "in a question");
    else
      check_places(loader, stmt->body, 'R', "in a rule");
  }
}

static void add_ask(Loader *loader, Stmt *ask) {
  Program *program = loader->program;
  const Node *name = stmt_name(ask);
  if (interner_add(&program->ask_names, name->text) < program->asks.count)
    diag_error(loader->diags, name->span, "there is already a question named '%s'", name->text);
  else
    PUSH(loader->arena, program->asks, ask);
  for (int i = 0; i < ask->body.count; i++)
    program->some_ask_places |= ask->body.items[i]->kind == STMT_PLACE;
}

static void take_statement(Loader *loader, Stmt *stmt) {
  Program *program = loader->program;
  bool in_main_file = loader->loading.count == 1;
  if (stmt->kind == STMT_USE) {
    load_file(loader, beside(loader->arena, stmt->span.source->name, stmt->value->text),
              stmt->value->text, stmt->value->span);
  } else if (stmt->kind == STMT_PUZZLE) {
    if (in_main_file)
      program->title = stmt->value->text;
  } else if (stmt->kind == STMT_ASK) {
    if (in_main_file)
      add_ask(loader, stmt);
  } else if (stmt->kind != STMT_EXPECT || in_main_file) {
    PUSH(loader->arena, program->statements, stmt);
  }
}

// A file of the library stands in for a missing one of its name.
static const Source *open_source(Loader *loader, const char *path, const char *used_as,
                                 Span named_at) {
  for (int i = 0; i < loader->bundled.count; i++)
    if (text_equal(loader->bundled.items[i]->name, path))
      return loader->bundled.items[i];
  for (int i = 0; i < loader->bundled.count; i++)
    if (file_is_same(loader->arena, loader->bundled.items[i]->name, path))
      return loader->bundled.items[i];
  const char *problem;
  const Source *source = source_read(loader->arena, path, &problem);
  const char *stocked =
      !source && used_as && access(path, F_OK) != 0 ? library_find(used_as) : NULL;
  if (stocked)
    return source_from_text(loader->arena, path, stocked);
  if (!source)
    diag_error(loader->diags, named_at, "cannot read '%s': %s", path, problem);
  return source;
}

// Two paths may lead to one file, in a built solver too, so a file is known by its folder-free
// name and its text.
static const char *identity_of(Arena *arena, const Source *source) {
  const char *slash = strrchr(source->name, '/');
  return text_format(arena, "%s\n%s", slash ? slash + 1 : source->name, source->text);
}

static void load_file(Loader *loader, const char *path, const char *used_as, Span named_at) {
  const Source *source = open_source(loader, path, used_as, named_at);
  if (!source)
    return;
  PUSH(loader->arena, loader->program->sources, source);
  const char *identity = identity_of(loader->arena, source);
  if (text_is_among(loader->loading.items, loader->loading.count, identity))
    diag_error(loader->diags, named_at, "'%s' uses itself", path);
  else if (loader->loading.count == MAX_USE_DEPTH)
    diag_error(loader->diags, named_at, "'use' may be nested %d deep at most", MAX_USE_DEPTH);
  if (text_is_among(loader->loaded.items, loader->loaded.count, identity) ||
      loader->loading.count == MAX_USE_DEPTH)
    return;
  PUSH(loader->arena, loader->loaded, identity);
  PUSH(loader->arena, loader->loading, identity);
  Stmts statements = parse_statements(loader->arena, loader->diags, source);
  if (!used_as && statements.count == 0 && loader->diags->errors == loader->errors)
    diag_error(loader->diags, named_at, "'%s' holds no statement", path);
  check_places(loader, statements, 'T', "outside a rule");
  for (int i = 0; i < statements.count; i++)
    take_statement(loader, statements.items[i]);
  loader->loading.count--;
}

static Stmts parse_builtin(Arena *arena, Diagnostics *diags, const char *text) {
  Source *source = source_from_text(arena, "<prelude>", text);
  source->is_prelude = true;
  return parse_statements(arena, diags, source);
}

static Program *load(Arena *arena, Diagnostics *diags, const char *path, Sources bundled,
                     int errors) {
  Program *program = NEW(arena, Program);
  program->ask_names.arena = arena;
  Loader loader = {arena, diags, bundled, program, .errors = errors};
  program->prelude = parse_builtin(arena, diags, prelude_text());
  diag_hold(diags);
  load_file(&loader, path, NULL, (Span){0});
  diag_release(diags);
  Stmts usual = program->asks.count ? (Stmts){0} : parse_builtin(arena, diags, "ask main:");
  if (usual.count)
    add_ask(&loader, usual.items[0]);
  return program;
}

Program *program_draft(Arena *arena, Diagnostics *diags, const char *path, Sources bundled) {
  return load(arena, diags, path, bundled, 0);
}

Program *program_load(Arena *arena, Diagnostics *diags, const char *path, Sources bundled) {
  int errors = diags->errors;
  Program *program = load(arena, diags, path, bundled, errors);
  return diags->errors == errors ? program : NULL;
}

const Stmt *program_find_ask(const Program *program, const char *name) {
  int number = interner_find(&program->ask_names, name);
  return number < 0 ? NULL : program->asks.items[number];
}
