// The values of names. A definition is computed when it is first needed, so statements may come
// in any order, and is kept for as long as what it reads stays the same.
#include "compiler/front/value/picture.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/eval/eval.h"

enum { MAX_FAMILY = 1 << 16 };

static Value new_kind(Eval *eval, const Symbol *symbol, const char *name, int rank, Value key) {
  Kind *kind = NEW(eval->arena, Kind);
  *kind = (Kind){.family = symbol->id,
                 .rank = rank,
                 .layer = stmt_layer(symbol->stmt),
                 .name = name,
                 .key = key};
  kind->symbol = value_defined(key) ? print_string(eval->arena, key, PRINT_PLAIN) : name;
  return value_piece(kind);
}

static Value new_route(Eval *eval, const Symbol *symbol, const char *name, Value key) {
  RouteSpec *spec = NEW(eval->arena, RouteSpec);
  *spec = (RouteSpec){.id = eval->route_count++, .name = name, .key = key, .stmt = symbol->stmt};
  return (Value){.kind = VALUE_ROUTE, .route = spec};
}

// Only who a piece or route is: elaboration fills in the rest, which may mention the family.
static Value new_member(Eval *eval, const Symbol *symbol, int rank, Value key) {
  unsigned style = symbol->kind == SYMBOL_PIECE ? PRINT_SOURCE : PRINT_PLAIN;
  const char *name = value_defined(key)
                         ? text_format(eval->arena, "%s[%s]", symbol->name,
                                       print_string_as(eval->arena, key, symbol->sense->key, style))
                         : symbol->name;
  return symbol->kind == SYMBOL_PIECE ? new_kind(eval, symbol, name, rank, key)
                                      : new_route(eval, symbol, name, key);
}

static Value new_family(Eval *eval, const Symbol *symbol) {
  if (!symbol_keys(symbol))
    return new_member(eval, symbol, 0, UNDEFINED);
  Value keys = eval_items(eval, node_kid(symbol_keys(symbol), 0));
  if (!value_defined(keys))
    return keys;
  if (items_count(keys) > MAX_FAMILY)
    return eval_fail(eval, FAULT_LIMIT, "a family may have %d members at most", MAX_FAMILY);
  keys = set_of(eval->arena, keys);
  Values members = items_array(eval->arena, keys);
  for (int i = 0; i < members.count; i++)
    members.items[i] = new_member(eval, symbol, i, members.items[i]);
  return map_from(eval->arena, keys, members.items);
}

static Value compute(Eval *eval, const Symbol *symbol) {
  if (symbol->kind == SYMBOL_PIECE || symbol->kind == SYMBOL_ROUTE)
    return new_family(eval, symbol);
  Value value = eval_node(eval, symbol->value);
  if (symbol->kind == SYMBOL_BOARD && value.kind == VALUE_PICTURE)
    return value_board(board_of_picture(eval->arena, value.picture));
  return value;
}

static Value define(Eval *eval, const Symbol *symbol, Binding *binding) {
  if (binding->busy)
    return eval_fail(eval, FAULT_LIMIT, "'%s' depends on itself", symbol->name);
  bool varies = symbol->kind == SYMBOL_LET && symbol->reads;
  Arena *arena = eval->arena;
  int conditions = eval->conditions;
  eval->arena = varies ? &eval->cache : eval->lasting;
  eval->conditions = varies ? conditions : 0;
  binding->busy = true;
  Value value = compute(eval, symbol);
  binding->busy = false;
  eval->conditions = conditions;
  eval->arena = arena;
  if (value_defined(value)) {
    binding->value = value;
    binding->stamp = varies ? eval->stamp : STAMP_FOR_EVER;
  }
  return value;
}

Value eval_symbol(Eval *eval, const Symbol *symbol) {
  Binding *binding = &eval->bindings[symbol->id];
  eval->reads += binding->varies || symbol->reads;
  eval->arguments_read |= binding->arguments;
  switch (symbol->kind) {
  case SYMBOL_LOCAL: return binding->value;
  case SYMBOL_RESULT:
    if (!value_defined(binding->value))
      return eval_fail(eval, FAULT_UNDEFINED, "the result has no '%s'", symbol->name);
    return binding->value;
  case SYMBOL_VAR:
  case SYMBOL_FIND:
    if (!value_defined(binding->value))
      return eval->world->values[binding->first];
    return map_from(eval->arena, binding->value, eval->world->values + binding->first);
  default: return binding->stamp >= eval->stamp ? binding->value : define(eval, symbol, binding);
  }
}

const Board *eval_board(Eval *eval) {
  if (!eval->question->board)
    return board_plane(eval->arena);
  Value board = eval_symbol(eval, eval->question->board);
  return value_defined(board) ? board.board : NULL;
}
