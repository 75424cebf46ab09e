// The types of expressions and of the symbols that they name.
#include "compiler/front/resolve/typer.h"

enum { MAX_DEPTH = 3000, MAX_TYPE_DEPTH = 32 };

const Type *typer_error(Typer *typer, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = text_vformat(typer->arena, format, arguments);
  va_end(arguments);
  const Node *use = typer->prelude_use;
  if (use && span.source->is_prelude)
    diag_error(typer->diags, use->span, "'%s' does not work here: %s", use->symbol->name, message);
  else
    diag_error(typer->diags, span, "%s", message);
  return type_simple(TYPE_ANY);
}

bool typer_accept(Typer *typer, const Node *node, const Type *type, const Type *wanted) {
  if (type_join(typer->arena, type, wanted) &&
      !(type->kind == TYPE_REAL && wanted->kind == TYPE_INT))
    return true;
  typer_error(typer, node->span, "expected %s, not %s", type_name(typer->arena, wanted),
              type_name(typer->arena, type));
  return false;
}

void typer_expect(Typer *typer, const Node *node, const Type *wanted) {
  if (node)
    typer_accept(typer, node, typer_expression(typer, node), wanted);
}

const Type *typer_items(Typer *typer, const Node *node, const Type *type) {
  if (type_item(type))
    return type_item(type);
  return typer_error(typer, node->span, "expected a list or a set, not %s",
                     type_name(typer->arena, type));
}

// Types an expression that may read no unknown, and nothing of a play.
static const Type *type_constant(Typer *typer, const Node *node, const char *what) {
  unsigned outer = typer->reads;
  typer->reads = 0;
  const Type *type = typer_expression(typer, node);
  unsigned excess = typer->reads;
  typer->reads = outer;
  if (excess)
    typer_error(typer, node->span, "%s cannot read %s", what,
                excess & READS_MEASURES   ? "'moves', 'cost' or 'plays'"
                : excess & READS_POSITION ? "the position"
                                          : "an unknown");
  return type;
}

void typer_clauses(Typer *typer, const Node *clauses, int first) {
  for (int i = first; i < node_count(clauses); i++) {
    const Node *clause = node_kid(clauses, i), *operand = node_kid(clause, 0);
    if (clause->kind == NODE_FILTER)
      typer_expect(typer, operand, type_simple(TYPE_BOOL));
    else
      clause->symbol->type = typer_items(typer, operand, typer_expression(typer, operand));
  }
}

const Type *typer_cell(Typer *typer, Span use) {
  Symbol *board = typer->question->board;
  const Type *type = board ? typer_symbol(typer, board, use) : type_simple(TYPE_PICTURE);
  return type->kind == TYPE_BOARD ? type->item
                                  : type_simple(type->kind == TYPE_ANY ? TYPE_ANY : TYPE_POINT);
}

static const Type *type_board(Typer *typer, const Symbol *symbol) {
  const Type *type = type_constant(typer, symbol->value, "the board");
  if (type->kind == TYPE_BOARD || type->kind == TYPE_PICTURE || type->kind == TYPE_ANY)
    return type;
  if (symbol->stmt->kind == STMT_START)
    return type_simple(TYPE_ANY);
  return typer_error(typer, symbol->span, "expected a board or a picture, not %s",
                     type_name(typer->arena, type));
}

// An int param that is given a list is swept.
static const Type *type_param(Typer *typer, Symbol *param) {
  const Type *usual = type_constant(typer, param->stmt->value, "a param");
  if (param->value == param->stmt->value)
    return usual;
  const Type *given = type_constant(typer, param->value, "a param");
  param->swept |= usual->kind == TYPE_INT && type_is_collection(given);
  if (param->swept) {
    given = typer_items(typer, param->value, given);
    PUSH(typer->arena, typer->question->sweeps, param);
  }
  bool interchangeable = type_is_collection(usual) && type_is_collection(given) &&
                         type_join(typer->arena, usual->item, given->item);
  return interchangeable || typer_accept(typer, param->value, given, usual) ? given : usual;
}

static const Type *type_family(Typer *typer, const Symbol *symbol) {
  const Node *loop = symbol_keys(symbol);
  const Type *key = NULL, *member;
  if (loop) {
    const Node *keys = node_kid(loop, 0);
    key = loop->symbol->type = typer_items(
        typer, keys,
        type_constant(typer, keys, symbol->stmt->composite ? "a domain" : "a set of keys"));
  }
  const Node *domain = symbol->stmt->domain;
  if (symbol->kind == SYMBOL_PIECE)
    member = type_new(typer->arena, TYPE_PIECE, NULL, key);
  else if (symbol->kind == SYMBOL_ROUTE)
    member = type_simple(TYPE_ROUTE);
  else
    member = typer_items(typer, domain, type_constant(typer, domain, "a domain"));
  typer->reads = symbol->kind == SYMBOL_VAR     ? READS_POSITION
                 : symbol->kind == SYMBOL_FIND  ? READS_FIND
                 : symbol->kind == SYMBOL_ROUTE ? READS_ROUTE
                                                : 0;
  return key ? type_new(typer->arena, TYPE_MAP, member, key) : member;
}

static const Type *type_definition(Typer *typer, Symbol *symbol) {
  switch (symbol->kind) {
  case SYMBOL_PARAM: return type_param(typer, symbol);
  case SYMBOL_LET: return typer_expression(typer, symbol->value);
  case SYMBOL_BOARD: return type_board(typer, symbol);
  default: return type_family(typer, symbol);
  }
}

static const Type *report_cycle(Typer *typer, const Symbol *symbol, Span use) {
  return typer_error(typer, use, "'%s' depends on itself", symbol->name);
}

const Type *typer_symbol(Typer *typer, Symbol *symbol, Span use) {
  if (symbol->being_typed)
    return report_cycle(typer, symbol, use);
  if (!symbol->type) {
    Typer inner = *typer;
    inner.reads = 0;
    inner.in_expect = false;
    symbol->being_typed = true;
    symbol->type = type_definition(&inner, symbol);
    symbol->being_typed = false;
    symbol->reads = inner.reads;
  }
  typer->reads |= symbol->reads;
  return symbol->type;
}

const Instance *symbol_instance(const Symbol *def, const Type **arguments, int count) {
  for (int i = 0; i < def->instances.count; i++) {
    int same = 0;
    while (same < count && type_equal(def->instances.items[i].arguments[same], arguments[same]))
      same++;
    if (same == count)
      return &def->instances.items[i];
  }
  return NULL;
}

static Instance instantiate(const Typer *typer, const Node *call, const Type **arguments) {
  Symbol *def = call->symbol;
  for (int i = 0; i < node_count(call); i++)
    node_kid(def->stmt->params, i)->symbol->type = arguments[i];
  Typer inner = *typer;
  inner.reads = 0;
  inner.in_drawn_def = typer->in_drawing;
  int errors = typer->diags->errors;
  def->being_typed = true;
  const Type *result = typer_expression(&inner, def->value);
  def->being_typed = false;
  if (typer->diags->errors > errors && !def->span.source->is_prelude &&
      call->span.start != def->span.start)
    diag_note(typer->diags, call->span, "'%s' is called here", def->name);
  return (Instance){arguments, result, inner.reads};
}

static const Type *type_call(Typer *typer, const Node *call, const Type **arguments) {
  Symbol *def = call->symbol;
  int wanted = node_count(def->stmt->params), count = node_count(call);
  if (count != wanted)
    return typer_error(typer, call->span, "'%s' takes %d argument%s, not %d", def->name, wanted,
                       wanted == 1 ? "" : "s", count);
  if (def->being_typed)
    return report_cycle(typer, def, call->span);
  const Instance *known = symbol_instance(def, arguments, count);
  Instance instance = known ? *known : instantiate(typer, call, arguments);
  if (!known)
    PUSH(typer->arena, def->instances, instance);
  typer->reads |= instance.reads;
  return instance.result;
}

static const Type *type_name_use(Typer *typer, const Node *node) {
  if (!node->symbol)
    return typer->unused
               ? type_simple(TYPE_ANY)
               : typer_error(typer, node->span, "'%s' is not declared in the question '%s'",
                             node->text, typer->question->name);
  if (node->symbol->kind == SYMBOL_DEF)
    return typer_error(typer, node->span, "'%s' is a function, and needs arguments", node->text);
  if (node->symbol->kind == SYMBOL_RESULT && !node->symbol->type)
    return typer_error(typer, node->span, "this question gives no '%s'", node->text);
  return typer_symbol(typer, node->symbol, node->span);
}

static const Type *type_use(Typer *typer, const Node *node, const Type **arguments) {
  const Node *outer = typer->prelude_use;
  if (node->symbol && !node->span.source->is_prelude)
    typer->prelude_use = node;
  const Type *type = node->kind == NODE_CALL && node->symbol ? type_call(typer, node, arguments)
                                                             : type_name_use(typer, node);
  typer->prelude_use = outer;
  return type;
}

static const Type **type_operands(Typer *typer, const Node *node) {
  const Type **types = NEW_ARRAY(typer->arena, const Type *, node_count(node));
  for (int i = 0; i < node_count(node); i++)
    types[i] = typer_expression(typer, node_kid(node, i));
  return types;
}

static const Type *type_node(Typer *typer, const Node *node) {
  switch (node->kind) {
  case NODE_INT: return type_simple(TYPE_INT);
  case NODE_BIG_INT:
    return typer->in_expect ? type_simple(TYPE_INT)
                            : typer_error(typer, node->span, "this number does not fit in 64 bits");
  case NODE_REAL: return type_simple(TYPE_REAL);
  case NODE_BOOL: return type_simple(TYPE_BOOL);
  case NODE_TEXT: return type_simple(TYPE_TEXT);
  case NODE_PICTURE: return type_simple(TYPE_PICTURE);
  case NODE_NAME:
  case NODE_CALL: return type_use(typer, node, type_operands(typer, node));
  case NODE_OP: return typer_operation(typer, node, type_operands(typer, node));
  case NODE_EACH:
    typer_clauses(typer, node, 1);
    return type_new(typer->arena, node->op == OP_SET ? TYPE_SET : TYPE_LIST,
                    typer_expression(typer, node_kid(node, 0)), NULL);
  default: return type_simple(TYPE_ANY);
  }
}

static void note_number(Typer *typer, Node *node, const Type *type) {
  node->may_be_int |= type->kind == TYPE_INT;
  node->may_be_real |= type->kind == TYPE_REAL;
  if (node->kind == NODE_CALL ||
      (node->kind == NODE_OP && (node->op == OP_DIVIDE || node->op == OP_POW)))
    PUSH(typer->arena, typer->question->real_users, node);
}

const Type *typer_expression(Typer *typer, const Node *node) {
  if (typer->depth == MAX_DEPTH)
    return typer_error(typer, node->span, "definitions may be nested %d deep at most", MAX_DEPTH);
  typer->depth++;
  const Type *type = type_node(typer, node);
  typer->depth--;
  if (!typer->unused && !typer->in_drawn_def)
    note_number(typer, (Node *)node, type);
  if (type->depth > MAX_TYPE_DEPTH)
    return typer_error(typer, node->span, "collections may be nested %d deep at most",
                       MAX_TYPE_DEPTH);
  return type;
}
