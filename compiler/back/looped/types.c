// The type of an expression in the def instance in hand, which the typer leaves on no node.
#include "compiler/back/looped/lower.h"
#include "compiler/front/resolve/typer.h"

bool type_is_nested(const Type *type) {
  return type_is_collection(type) || type->kind == TYPE_TEXT || type->kind == TYPE_PICTURE ||
         type->kind == TYPE_TUPLE;
}

bool type_holds(const Type *type, TypeKind kind) {
  return type &&
         (type->kind == kind || type_holds(type->item, kind) || type_holds(type->key, kind));
}

const Type *lower_cell_type(const Lowerer *lowerer) {
  const Symbol *board = lowerer->question->board;
  return board && board->type->kind == TYPE_BOARD ? board->type->item : type_simple(TYPE_POINT);
}

// Every symbol has its type by now, so this changes nothing in the question.
static const Type *type_of_op(Lowerer *lowerer, const Node *node, const Type **operands) {
  Typer typer = {.arena = lowerer->arena,
                 .diags = &lowerer->silent,
                 .question = (Question *)lowerer->question};
  return typer_operation(&typer, node, operands);
}

const Type *lower_type_of_op(Lowerer *lowerer, const Node *node, Codes operands) {
  const Type **types = NEW_ARRAY(lowerer->arena, const Type *, operands.count);
  for (int i = 0; i < operands.count; i++)
    types[i] = operands.items[i]->type;
  return type_of_op(lowerer, node, types);
}

// A call that has not been typed so is refused like a real.
static const Type *type_of_call(const Symbol *def, const Type **arguments, int count) {
  const Instance *instance = symbol_instance(def, arguments, count);
  return instance ? instance->result : type_simple(TYPE_REAL);
}

static const Type *type_of_comprehension(Lowerer *lowerer, const Node *node) {
  for (int i = 1; i < node_count(node); i++) {
    const Node *clause = node_kid(node, i);
    if (clause->kind == NODE_FOR)
      lowerer->bindings[clause->symbol->id].type =
          type_item(lower_type_of(lowerer, node_kid(clause, 0)));
    if (clause->kind == NODE_FOR && !lowerer->bindings[clause->symbol->id].type)
      return type_simple(TYPE_REAL);
  }
  return type_new(lowerer->arena, node->op == OP_SET ? TYPE_SET : TYPE_LIST,
                  lower_type_of(lowerer, node_kid(node, 0)), NULL);
}

const Type *lower_type_of(Lowerer *lowerer, const Node *node) {
  switch (node->kind) {
  case NODE_INT: return type_simple(TYPE_INT);
  case NODE_BOOL: return type_simple(TYPE_BOOL);
  case NODE_TEXT: return type_simple(TYPE_TEXT);
  case NODE_PICTURE: return type_simple(TYPE_PICTURE);
  case NODE_EACH: return type_of_comprehension(lowerer, node);
  case NODE_NAME:
    return node->symbol->kind == SYMBOL_LOCAL ? lowerer->bindings[node->symbol->id].type
                                              : node->symbol->type;
  case NODE_OP:
  case NODE_CALL: break;
  default: return type_simple(TYPE_REAL);
  }
  const Type **operands = NEW_ARRAY(lowerer->arena, const Type *, node_count(node));
  for (int i = 0; i < node_count(node); i++)
    operands[i] = lower_type_of(lowerer, node_kid(node, i));
  return node->kind == NODE_OP ? type_of_op(lowerer, node, operands)
                               : type_of_call(node->symbol, operands, node_count(node));
}
