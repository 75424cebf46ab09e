// The walk over the tree, as in the evaluator, but down every branch that may be taken.
#include "compiler/front/resolve/dependence.h"
#include "proof/clauses/encoder.h"

enum { MOST_DEPTH = 2000 };

// A route is only a name for something in the world.
static bool holds_route(Value value) {
  for (int64_t i = 0;
       value_has_items(value) && value.items->form == ITEMS_STORED && i < items_count(value); i++)
    if (holds_route(items_get(value, i)))
      return true;
  return value.kind == VALUE_ROUTE;
}

static void bind(Encoder *encoder, const Symbol *local, Sym *value) {
  bool is_known = sym_is_known(value) && !holds_route(sym_value(value));
  encoder->bindings[local->id] = (SymBinding){value, .is_known = is_known};
  if (is_known)
    eval_bind(encoder->eval, local, sym_value(value));
}

// A local that has never been bound here belongs to a loop inside the node.
static bool has_known_locals(const Encoder *encoder, const Node *node) {
  if (node->kind == NODE_NAME && node->symbol->kind == SYMBOL_LOCAL)
    return encoder->bindings[node->symbol->id].is_known ||
           !encoder->bindings[node->symbol->id].value;
  for (int i = 0; i < node_count(node); i++)
    if (!has_known_locals(encoder, node_kid(node, i)))
      return false;
  return true;
}

static Bit encode_truth(Encoder *encoder, const Node *node) {
  return sym_truth(encoder, encode_node(encoder, node));
}

static Sym *encode_if_reached(Encoder *encoder, Bit condition, const Node *node) {
  if (condition == NO)
    return sym_from_cases(encoder, (SymCases){0});
  encoder_assume(encoder, condition);
  Sym *value = encode_node(encoder, node);
  encoder_unassume(encoder);
  return value;
}

typedef struct {
  Encoder *encoder;
  const Node *clauses, *item;
  SymMembers members;
  Telling tells;
  // Of `all` and `any`: the place among the conditions of one that no item has settled it yet.
  int unsettled;
  int settling; // -1 if a false item does, 1 if a true one does, and 0 for a plain loop
} Loop;

static void run_from(Loop *loop, int at, Bit when);

static void run_if(Loop *loop, int at, Bit when, Bit condition) {
  Encoder *encoder = loop->encoder;
  when = gates_and(encoder->gates, when, condition);
  if (when == NO || (loop->settling && encoder->conditions.items[loop->unsettled] == NO))
    return;
  encoder_assume(encoder, condition);
  run_from(loop, at, when);
  encoder_unassume(encoder);
}

static void run_for(Loop *loop, int at, Bit when) {
  Encoder *encoder = loop->encoder;
  const Node *clause = node_kid(loop->clauses, at), *test = clause_while(loop->clauses, at);
  const Sym *items = sym_items(encoder, encode_node(encoder, node_kid(clause, 0)));
  encoder_need(encoder, items->tells, test ? TELLS_ORDER : TELLS_ITEMS);
  loop->tells = items->tells > loop->tells ? items->tells : loop->tells;
  Bit goes_on = YES;
  for (int i = 0; i < items->members.count; i++) {
    Bit comes = gates_and(encoder->gates, goes_on, items->members.items[i].when);
    bind(encoder, clause->symbol, items->members.items[i].item);
    Bit passes = test ? sym_truth(encoder, encode_if_reached(encoder, comes, test)) : YES;
    goes_on = gates_and(encoder->gates, goes_on,
                        gates_or(encoder->gates, -items->members.items[i].when, passes));
    run_if(loop, at + (test ? 2 : 1), when, gates_and(encoder->gates, comes, passes));
  }
}

static void run_from(Loop *loop, int at, Bit when) {
  Encoder *encoder = loop->encoder;
  if (at < node_count(loop->clauses)) {
    if (node_kid(loop->clauses, at)->kind == NODE_FOR)
      run_for(loop, at, when);
    else
      run_if(loop, at + 1, when, encode_truth(encoder, node_kid(node_kid(loop->clauses, at), 0)));
    return;
  }
  Sym *item = encode_node(encoder, loop->item);
  PUSH(encoder->arena, loop->members, (SymMember){when, item});
  if (loop->settling && loop->tells == TELLS_ORDER) {
    Bit *unsettled = &encoder->conditions.items[loop->unsettled];
    Bit settles = gates_and(encoder->gates, when, loop->settling * sym_truth(encoder, item));
    *unsettled = gates_and(encoder->gates, *unsettled, -settles);
  }
}

// Whether some item of the loop has that truth.
static Bit some_item(const Loop *loop, int sign) {
  Encoder *encoder = loop->encoder;
  Bits hits = {0};
  for (int i = 0; i < loop->members.count; i++)
    PUSH(encoder->arena, hits,
         gates_and(encoder->gates, loop->members.items[i].when,
                   sign * sym_truth(encoder, loop->members.items[i].item)));
  return gates_any(encoder->gates, hits);
}

Bit encode_rule(Encoder *encoder, const Stmt *rule) {
  Loop loop = {encoder, rule->clauses, .item = rule->value};
  run_from(&loop, 0, YES);
  return -some_item(&loop, -1);
}

// It stops at the item that settles it, so the order matters just if some item may be undefined.
static Sym *encode_quantifier(Encoder *encoder, const Node *node) {
  const Node *each = node_kid(node, 0);
  Loop loop = {encoder, each, node_kid(each, 0), .unsettled = encoder->conditions.count,
               .settling = node->op == OP_ANY ? 1 : -1};
  int failures = encoder->failures.count;
  encoder_assume(encoder, YES);
  run_from(&loop, 1, YES);
  encoder_unassume(encoder);
  encoder_need(encoder, loop.tells, encoder->failures.count > failures ? TELLS_ORDER : TELLS_ITEMS);
  return sym_bool(encoder, loop.settling * some_item(&loop, loop.settling));
}

static Sym *encode_comprehension(Encoder *encoder, const Node *node) {
  Loop loop = {encoder, node, .item = node_kid(node, 0)};
  run_from(&loop, 1, YES);
  Sym *list = sym_list(encoder, loop.members, loop.tells);
  return node->op == OP_SET ? sym_set(encoder, list) : list;
}

static Sym *encode_branching(Encoder *encoder, const Node *node) {
  Bit first = encode_truth(encoder, node_kid(node, 0)),
      goes_on = node->op == OP_OR ? -first : first;
  Sym *second = encode_if_reached(encoder, goes_on, node_kid(node, 1));
  if (node->op == OP_IF)
    return sym_if(encoder, first, second, encode_if_reached(encoder, -first, node_kid(node, 2)));
  Bit truth = sym_truth(encoder, second);
  return sym_bool(encoder, node->op == OP_AND ? gates_and(encoder->gates, first, truth)
                                              : gates_or(encoder->gates, -goes_on, truth));
}

// A `let` is encoded once, and fails wherever it is read.
static Sym *encode_name(Encoder *encoder, const Symbol *symbol) {
  SymBinding *binding = &encoder->bindings[symbol->id];
  if (symbol->kind == SYMBOL_ROUTE)
    return encoder_take(encoder, eval_symbol(encoder->eval, symbol));
  if (symbol->kind == SYMBOL_LOCAL || symbol->kind == SYMBOL_FIND)
    return binding->value;
  if (!binding->value) {
    Bits failures = encoder->failures;
    int first_condition = encoder->first_condition;
    encoder->failures = (Bits){0};
    encoder->first_condition = encoder->conditions.count;
    binding->value = symbol->kind == SYMBOL_LET && symbol->depends & DEPENDS_ON_WORLD
                         ? encode_node(encoder, symbol->value)
                         : encoder_take(encoder, eval_symbol(encoder->eval, symbol));
    binding->fails = gates_any(encoder->gates, encoder->failures);
    encoder->failures = failures;
    encoder->first_condition = first_condition;
  }
  encoder_fail(encoder, binding->fails);
  return binding->value;
}

static Sym *encode_strict(Encoder *encoder, const Node *node) {
  int count = node_count(node);
  Sym **operands = NEW_ARRAY(encoder->arena, Sym *, count);
  for (int i = 0; i < count; i++) {
    operands[i] = encode_node(encoder, node_kid(node, i));
    if (sym_is_void(operands[i]))
      return operands[i];
  }
  if (node->kind == NODE_OP)
    return sym_apply(encoder, node->op, operands, count);
  Sym *result = sym_call(encoder, node->symbol, operands, count);
  for (int i = 0; !result && i < count; i++)
    bind(encoder, node_kid(node->symbol->stmt->params, i)->symbol, operands[i]);
  return result ? result : encode_node(encoder, node->symbol->value);
}

static Sym *encode_by_kind(Encoder *encoder, const Node *node) {
  if (node->kind == NODE_NAME)
    return encode_name(encoder, node->symbol);
  if (node->kind == NODE_EACH)
    return encode_comprehension(encoder, node);
  Op op = node->kind == NODE_OP ? node->op : OP_NONE;
  if (op == OP_IF || op == OP_AND || op == OP_OR || op == OP_IMPLIES)
    return encode_branching(encoder, node);
  if ((op == OP_ALL || op == OP_ANY) && node_kid(node, 0)->kind == NODE_EACH)
    return encode_quantifier(encoder, node);
  return encode_strict(encoder, node);
}

Sym *encode_node(Encoder *encoder, const Node *node) {
  Gates *gates = encoder->gates;
  if (encoder->constants[node->constant])
    return encoder->constants[node->constant];
  Span outer = gates->place;
  gates->place = node->span.source && !node->span.source->is_prelude ? node->span : outer;
  if (++encoder->depth > MOST_DEPTH)
    gates_give_up(gates, STOP_TOO_LARGE, "this is nested too deep");
  Sym *value = node->kind != NODE_NAME && !(node->depends & DEPENDS_ON_WORLD) &&
                       has_known_locals(encoder, node)
                   ? encoder_take(encoder, eval_tidily(encoder->eval, node))
                   : encode_by_kind(encoder, node);
  if (node->constant && sym_is_known(value))
    encoder->constants[node->constant] = value;
  encoder->depth--;
  gates->place = outer;
  return value;
}
