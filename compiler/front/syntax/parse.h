// From text to syntax tree. Errors go to `diags`, and leave the result partial.
#ifndef PZ_PARSE_H
#define PZ_PARSE_H

#include "base/diag.h"
#include "compiler/front/syntax/ast.h"

Stmts parse_statements(Arena *arena, Diagnostics *diags, const Source *source);

// One expression, where `3,4` is a point. NULL after an error.
Node *parse_expression(Arena *arena, Diagnostics *diags, const Source *source);

#endif
