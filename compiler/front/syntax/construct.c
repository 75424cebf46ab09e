// The constructors that the grammar's actions call.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/syntax/parser_state.h"

// Every later pass recurses over the tree, so its depth is bounded here.
enum { MAX_DEPTH = 1000, MAX_NODES = 5000000 };

static Node *bounded(Parser *parser, Node *node) {
  if (node->depth <= MAX_DEPTH && node->size <= MAX_NODES)
    return node;
  diag_error(parser->diags, (Span){node->span.source, node->span.start, node->span.start},
             "an expression may be %d levels deep and have %d parts at most", MAX_DEPTH, MAX_NODES);
  return node_new(parser->arena, NODE_ERROR, node->span);
}

static Node *add_all(Parser *parser, Node *node, const Node *group) {
  for (int i = 0; i < node_count(group); i++)
    node_add(parser->arena, node, node_kid(group, i));
  return bounded(parser, node);
}

static const char *digits_of(Arena *arena, const char *spelling) {
  Text digits = {.arena = arena};
  for (; *spelling; spelling++)
    if (*spelling != '_')
      text_add_bytes(&digits, spelling, 1);
  return text_string(&digits);
}

static const char *unquote(Arena *arena, const char *spelling) {
  Text text = {.arena = arena};
  for (spelling++; *spelling != '"'; spelling++) {
    spelling += *spelling == '\\';
    text_add_bytes(&text, spelling, 1);
  }
  return text_string(&text);
}

Node *make_literal(Parser *parser, NodeKind kind, Span span) {
  Node *node = node_new(parser->arena, kind, span);
  const char *spelling = span_text(parser->arena, span);
  node->text = (kind == NODE_TEXT ? unquote : digits_of)(parser->arena, spelling);
  if (kind == NODE_BOOL)
    node->number = text_equal(spelling, "true");
  if (kind == NODE_INT) {
    errno = 0;
    node->number = strtoll(node->text, NULL, 10);
    if (errno == ERANGE)
      node->kind = NODE_BIG_INT;
  }
  return node;
}

Node *make_named(Parser *parser, NodeKind kind, Span name, Node *kid) {
  return node_named(parser->arena, kind, name, span_text(parser->arena, name), kid);
}

Node *make_op(Parser *parser, Op op, Span span, Node *a, Node *b, Node *c) {
  Node *node = node_new(parser->arena, NODE_OP, span), *operands[] = {a, b, c};
  node->op = op;
  for (int i = 0; i < COUNT_OF(operands) && operands[i]; i++)
    node_add(parser->arena, node, operands[i]);
  return bounded(parser, node);
}

// `a < b < c` is `a < b and b < c`. A bare `and` binds too loosely to be the left operand, so
// one that is found there is the chain so far.
Node *make_comparison(Parser *parser, Op op, Node *left, Node *right) {
  Span span = span_join(left->span, right->span);
  const Node *link = left->op == OP_AND && !left->bracketed ? node_kid(left, 1) : left;
  if (!op_is_comparison(link->op) || link->bracketed)
    return make_op(parser, op, span, left, right, NULL);
  Node *shared = node_kid(link, 1);
  Node *next = make_op(parser, op, span_join(shared->span, right->span), shared, right, NULL);
  return make_op(parser, OP_AND, span, left, next, NULL);
}

Node *make_index(Parser *parser, Span span, Node *collection, Node *keys) {
  Node *key = node_count(keys) == 1 ? node_kid(keys, 0)
                                    : make_collection(parser, OP_TUPLE, keys->span, keys);
  bool negative_literal = key->op == OP_NEGATE && node_kid(key, 0)->kind == NODE_INT;
  return make_op(parser, negative_literal ? OP_FROM_END : OP_INDEX, span, collection, key, NULL);
}

Node *make_attribute(Parser *parser, Node *owner, Span name) {
  Node *node = make_named(parser, NODE_ATTRIBUTE, name, owner);
  node->span = span_join(owner->span, name);
  return bounded(parser, node);
}

Node *make_call(Parser *parser, Span span, Node *callee, Node *arguments) {
  Node *call = node_new(parser->arena, NODE_CALL, span);
  return add_all(parser, node_add(parser->arena, call, callee), arguments);
}

Node *make_brackets(Parser *parser, Span span, Node *items) {
  if (node_count(items) != 1)
    return make_collection(parser, OP_POINT, span, items);
  Node *inner = node_kid(items, 0);
  inner->bracketed = true;
  inner->span = span;
  return inner;
}

Node *make_collection(Parser *parser, Op op, Span span, Node *items) {
  return add_all(parser, make_op(parser, op, span, NULL, NULL, NULL), items);
}

Node *make_each(Parser *parser, Op op, Span span, Node *item, Node *clauses) {
  Node *each = node_new(parser->arena, NODE_EACH, span);
  each->op = op;
  return add_all(parser, node_add(parser->arena, each, item), clauses);
}

Node *make_filter(Parser *parser, Node *condition) {
  return node_add(parser->arena, node_new(parser->arena, NODE_FILTER, condition->span), condition);
}

// `x[S]` gets a loop too, over a variable that no expression can name.
static Node *loop_over_keys(Parser *parser, Node *keys) {
  bool named = keys->op == OP_IN && node_kid(keys, 0)->kind == NODE_NAME;
  Node *loop = named ? make_named(parser, NODE_FOR, node_kid(keys, 0)->span, node_kid(keys, 1))
                     : make_named(parser, NODE_FOR, keys->span, keys);
  if (!named)
    loop->text = THE_KEY;
  return loop;
}

Node *make_family(Parser *parser, Span name, Node *keys) {
  Node *family = make_named(parser, NODE_DECLARE, name, NULL);
  for (int i = 0; i < node_count(keys); i++)
    node_add(parser->arena, family, loop_over_keys(parser, node_kid(keys, i)));
  return bounded(parser, family);
}

Node *make_clauses(Parser *parser, Node *clauses, Node *more) {
  if (!clauses)
    return more;
  clauses->span = span_join(clauses->span, more->span);
  return add_all(parser, clauses, more);
}

Node *make_row(Parser *parser, Node *picture, Span row) {
  if (!picture)
    picture = node_new(parser->arena, NODE_PICTURE, row);
  Node *line = node_new(parser->arena, NODE_TEXT, row);
  line->text = span_text(parser->arena, row) + 1;
  picture->span = span_join(picture->span, row);
  return node_add(parser->arena, picture, line);
}

// Bars at the right are more likely a frame than a column of symbols, but may be either.
Node *finish_picture(Parser *parser, Node *picture) {
  for (int i = 0; i < node_count(picture); i++) {
    const char *row = text_trim(parser->arena, node_kid(picture, i)->text);
    if (!*row || row[strlen(row) - 1] != '|')
      return picture;
  }
  diag_error(parser->diags, node_kid(picture, 0)->span, "every row of this picture ends with '|'");
  diag_note(parser->diags, (Span){0},
            "only the first '|' marks a row; take the others out or, if they are symbols, use "
            "another character");
  return picture;
}

Node *finish_hex_picture(Parser *parser, Span span, Node *picture) {
  picture->number = true;
  picture->span = span;
  return finish_picture(parser, picture);
}

Node *make_group(Parser *parser, Node *group, Node *item) {
  if (!group)
    group = node_new(parser->arena, NODE_GROUP, item->span);
  group->span = span_join(group->span, item->span);
  return bounded(parser, node_add(parser->arena, group, item));
}

Stmt *make_statement(Parser *parser, StmtKind kind, Span span, Stmt parts) {
  parts.kind = kind;
  parts.span = span;
  return arena_copy(parser->arena, &parts, sizeof parts);
}

Stmt *add_part(Parser *parser, Stmt *stmt, Node **part, Span span, Node *value) {
  if (*part)
    diag_error(parser->diags, span, "this clause is given twice");
  *part = value;
  stmt->span = span_join(stmt->span, span);
  return stmt;
}

Stmts add_statement(Parser *parser, Stmts statements, Stmt *stmt) {
  if (stmt)
    PUSH(parser->arena, statements, stmt);
  return statements;
}
