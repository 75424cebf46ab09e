// A puzzle file with everything that it uses, parsed.
#ifndef PZ_PROGRAM_H
#define PZ_PROGRAM_H

#include "base/diag.h"
#include "base/interner.h"
#include "compiler/front/syntax/ast.h"

typedef LIST(const Source *) Sources;

typedef struct {
  const char *title; // NULL if the file gives none
  Sources sources;   // the file itself first
  Stmts prelude;
  Stmts statements;   // the top level, with each `use` replaced by what it brings
  Stmts asks;         // at least one: a file with none has an empty `main`
  Interner ask_names; // numbered as in `asks`
  bool some_ask_places;
} Program;

// Files are taken from `bundled` if it has their name, else from disk. NULL after an error.
Program *program_load(Arena *arena, Diagnostics *diags, const char *path, Sources bundled);

// NULL if there is no such question.
const Stmt *program_find_ask(const Program *program, const char *name);

#endif
