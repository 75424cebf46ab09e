// Turns a loop that takes its item apart into plain loops.
//
// `for [a, b] in S` becomes `for t in S for a in [t[0]] for b in [t[1]]`, where each reading of t
// also tests its shape. The pattern's own text is t's name, so no expression can name it.
#include "base/interner.h"
#include "base/text.h"
#include "compiler/front/syntax/parser_state.h"

static const char *name_of(Parser *parser, const Node *pattern) {
  return span_text(parser->arena, pattern->span);
}

static Node *part_of(Parser *parser, const Node *pattern, int place) {
  Arena *arena = parser->arena;
  Span span = pattern->span;
  Node *whole = node_op(arena, pattern->op, span,
                        node_named(arena, NODE_NAME, span, name_of(parser, pattern), NULL),
                        node_int(arena, span, node_count(pattern)));
  return pattern->op == OP_AS_POINT
             ? node_op(arena, (Op)(OP_X + place % 3), span, whole, NULL)
             : node_op(arena, OP_INDEX, span, whole, node_int(arena, span, place));
}

static Node *bind_parts(Parser *parser, const Node *pattern, Node *clauses) {
  for (int i = 0; i < node_count(pattern); i++) {
    const Node *part = node_kid(pattern, i);
    clauses = make_group(parser, clauses,
                         node_binding(parser->arena, part->span, name_of(parser, part),
                                      part_of(parser, pattern, i)));
    clauses = bind_parts(parser, part, clauses);
  }
  return clauses;
}

// `_` may stand for any number of parts that are not wanted.
static void check_pattern(Parser *parser, const Node *pattern, Interner *names) {
  int count = node_count(pattern), known = names->strings.count;
  if (pattern->op == OP_AS_POINT && count != 2 && count != 3)
    diag_error(parser->diags, pattern->span, "a point has 2 or 3 coordinates, not %d", count);
  if (pattern->text && !text_equal(pattern->text, "_") &&
      interner_add(names, pattern->text) < known)
    diag_error(parser->diags, pattern->span, "this pattern names '%s' twice", pattern->text);
  for (int i = 0; i < count; i++)
    check_pattern(parser, node_kid(pattern, i), names);
}

// It stands next to its loop, before the parts have their names, so it names them for itself.
static Node *make_while(Parser *parser, const Node *pattern, Node *condition) {
  Node *parts = bind_parts(parser, pattern, NULL);
  if (parts)
    condition = make_op(parser, OP_ALL, condition->span,
                        make_each(parser, OP_LIST, condition->span, condition, parts), NULL, NULL);
  Node *filter = make_filter(parser, condition);
  filter->ends_loop = true;
  return filter;
}

Node *make_iteration(Parser *parser, Node *pattern, Node *items, Node *condition) {
  check_pattern(parser, pattern, &(Interner){.arena = parser->arena});
  Node *clauses = make_group(parser, NULL, make_named(parser, NODE_FOR, pattern->span, items));
  if (condition)
    clauses = make_group(parser, clauses, make_while(parser, pattern, condition));
  return bind_parts(parser, pattern, clauses);
}
