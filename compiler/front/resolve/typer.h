// Infers and checks static types, and what each statement reads.
//
// Little is left in the tree: once a question has passed, the evaluator and the
// stager can trust the kinds of the values that they meet.
#ifndef PZ_TYPER_H
#define PZ_TYPER_H

#include "compiler/front/resolve/question.h"

void typer_check(Arena *arena, Diagnostics *diags, Question *question);

// The rest is shared by the typer's own files.

typedef struct {
  Arena *arena;
  Diagnostics *diags;
  Question *question;
  unsigned reads;          // by what has been typed so far
  const Node *prelude_use; // where the puzzle entered the prelude, which takes the blame
  bool unused;             // typing a definition that this question does not need
  bool in_expect, in_drawing;
  bool in_drawn_def; // which rules may call too, and whose arithmetic a `draw` must not change
  int depth;
} Typer;

const Type *typer_expression(Typer *typer, const Node *node);
const Type *typer_symbol(Typer *typer, Symbol *symbol, Span use);
const Type *typer_operation(Typer *typer, const Node *node, const Type **operands);
const Type *typer_cell(Typer *typer, Span use);
void typer_drawing(Typer *typer, const Stmt *stmt);

// Types loops and filters, from `first` on.
void typer_clauses(Typer *typer, const Node *clauses, int first);

// The items of what `node` gives.
const Type *typer_items(Typer *typer, const Node *node, const Type *type);

// Reports an error unless `type` may stand where `wanted` is.
bool typer_accept(Typer *typer, const Node *node, const Type *type, const Type *wanted);
void typer_expect(Typer *typer, const Node *node, const Type *wanted);

// Returns TYPE_ANY, which silences the errors that would follow.
PRINTF_LIKE(3) const Type *typer_error(Typer *typer, Span span, const char *format, ...);

#endif
