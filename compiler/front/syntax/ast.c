#include "compiler/front/syntax/ast.h"

#include <string.h>

static const struct {
  const char *word, *places;
} STATEMENTS[] = {
#define X(id, word, places) {word, places},
    PZ_STATEMENTS(X)
#undef X
};

const char *stmt_word(StmtKind kind) { return STATEMENTS[kind].word; }

bool stmt_is_route(const Stmt *stmt) { return stmt->kind >= STMT_WALK && stmt->kind <= STMT_TOUR; }

bool stmt_may_stand(StmtKind kind, char place) { return strchr(STATEMENTS[kind].places, place); }

Node *stmt_name(const Stmt *stmt) { return node_kid(stmt->names, 0); }

Node *node_new(Arena *arena, NodeKind kind, Span span) {
  Node *node = NEW(arena, Node);
  *node = (Node){.kind = kind, .op = OP_NONE, .span = span, .depth = 1, .size = 1};
  return node;
}

Node *node_add(Arena *arena, Node *node, Node *kid) {
  PUSH(arena, node->kids, kid);
  // Clauses nest when they are run, though they stand side by side.
  int depth = kid->kind == NODE_FOR || kid->kind == NODE_FILTER ? node->depth + 1 : 0;
  if (depth <= kid->depth)
    depth = kid->depth + 1;
  if (node->depth < depth)
    node->depth = depth;
  node->size += kid->size;
  return node;
}

Node *node_int(Arena *arena, Span span, int64_t number) {
  Node *node = node_new(arena, NODE_INT, span);
  node->number = number;
  return node;
}

Node *node_named(Arena *arena, NodeKind kind, Span span, const char *text, Node *kid) {
  Node *node = node_new(arena, kind, span);
  node->text = text;
  return kid ? node_add(arena, node, kid) : node;
}

Node *node_op(Arena *arena, Op op, Span span, Node *a, Node *b) {
  Node *node = node_add(arena, node_new(arena, NODE_OP, span), a);
  node->op = op;
  return b ? node_add(arena, node, b) : node;
}

Node *node_binding(Arena *arena, Span span, const char *name, Node *value) {
  return node_named(arena, NODE_FOR, span, name, node_op(arena, OP_LIST, span, value, NULL));
}

Node *node_copy(Arena *arena, const Node *node) {
  if (!node)
    return NULL;
  Node *copy = arena_copy(arena, node, sizeof *node);
  copy->kids.items = NEW_ARRAY(arena, Node *, node->kids.count);
  copy->kids.capacity = node->kids.count;
  for (int i = 0; i < node->kids.count; i++)
    copy->kids.items[i] = node_copy(arena, node_kid(node, i));
  return copy;
}

Stmt *stmt_copy(Arena *arena, const Stmt *stmt) {
  Stmt *copy = arena_copy(arena, stmt, sizeof *stmt);
  Node **parts[] = {&copy->names,  &copy->params, &copy->value,  &copy->target,
                    &copy->domain, &copy->from,   &copy->shape,  &copy->movement,
                    &copy->layer,  &copy->words,  &copy->clauses};
  for (int i = 0; i < COUNT_OF(parts); i++)
    *parts[i] = node_copy(arena, *parts[i]);
  copy->body = (Stmts){0};
  for (int i = 0; i < stmt->body.count; i++)
    PUSH(arena, copy->body, stmt_copy(arena, stmt->body.items[i]));
  return copy;
}
