#include "compiler/front/format/sameness.h"

#include "compiler/front/format/rows.h"
#include "compiler/front/syntax/draft.h"
#include "compiler/front/syntax/parse.h"

static Strings rows_of(Arena *arena, const Node *picture) {
  Strings rows = {0};
  for (int i = 0; i < node_count(picture); i++)
    PUSH(arena, rows, node_kid(picture, i)->text);
  return rows;
}

// The name of a loop's pattern is its own spelling, with the spaces in it.
static bool nodes_are_same(Arena *arena, const Node *a, const Node *b) {
  if (!a || !b)
    return a == b;
  if (a->kind != b->kind || a->op != b->op || a->number != b->number ||
      a->ends_loop != b->ends_loop || node_count(a) != node_count(b) || !a->text != !b->text)
    return false;
  if (a->kind == NODE_PICTURE)
    return rows_are_same(arena, rows_of(arena, a), rows_of(arena, b), a->number);
  bool are_same =
      !a->text || text_equal_but_for(a->text, b->text, a->kind == NODE_TEXT ? "" : " \t\f");
  for (int i = 0; are_same && i < node_count(a); i++)
    are_same = nodes_are_same(arena, node_kid(a, i), node_kid(b, i));
  return are_same;
}

static bool statements_are_same(Arena *arena, Stmts a, Stmts b) {
  bool are_same = a.count == b.count;
  for (int i = 0; are_same && i < a.count; i++) {
    const Stmt *first = a.items[i], *second = b.items[i];
    StmtParts these = stmt_parts(first), those = stmt_parts(second);
    are_same = first->kind == second->kind && first->closed == second->closed &&
               statements_are_same(arena, first->body, second->body);
    for (int part = 0; are_same && part < COUNT_OF(these.items); part++)
      are_same = nodes_are_same(arena, these.items[part], those.items[part]);
  }
  return are_same;
}

bool sources_are_same(Arena *arena, const Source *a, const Source *b) {
  Diagnostics quiet = {.arena = arena};
  Stmts first = parse_statements(arena, &quiet, a), second = parse_statements(arena, &quiet, b);
  return quiet.errors == 0 && text_equal_but_for(a->text, b->text, " \t\f\n;") &&
         statements_are_same(arena, first, second);
}
