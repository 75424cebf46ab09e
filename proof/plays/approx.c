// The walk over the tree, as in the evaluator's eval.c.
#include "proof/plays/approx.h"

#include "compiler/front/resolve/dependence.h"

enum { MAX_DEPTH = 200 };

Approximator approximator_new(Puzzle *puzzle, Arena *arena) {
  return (Approximator){.puzzle = puzzle,
                        .eval = puzzle->eval,
                        .locals = NEW_ARRAY(arena, Approx, puzzle->question->symbol_count)};
}

bool approximator_spend(Approximator *walk, int64_t work) {
  if (work > walk->work_left || !eval_may_step(walk->eval) || walk->eval->budget->stop)
    walk->work_left = -1;
  else
    walk->work_left -= work;
  return walk->work_left >= 0;
}

// A `while` that fails returns false, which only its own loop sees.
static Approx run_filter(Approximator *walk, const Node *clauses, int at, Approx is_reached,
                         Approx truth, ApproxVisitor *visit, void *context) {
  if (node_kid(clauses, at)->ends_loop && !approx_is(truth, true))
    return !approx_is(is_reached, true) ? approx_open(is_reached.wanted)
           : approx_is(truth, false)    ? truth
                                        : approx_open(truth.wanted);
  return approx_each(walk, clauses, at + 1, approx_and(is_reached, truth), visit, context);
}

Approx approx_each(Approximator *walk, const Node *clauses, int at, Approx is_reached,
                   ApproxVisitor *visit, void *context) {
  if (approx_is(is_reached, false))
    return approx_bool(true);
  if (at >= node_count(clauses))
    return visit(walk, is_reached, context);
  const Node *clause = node_kid(clauses, at);
  Approx value = approx_node(walk, node_kid(clause, 0)), flow = approx_bool(true);
  if (value.form == APPROX_VOID)
    return approx_is(is_reached, true) ? value : approx_open(is_reached.wanted);
  if (clause->kind == NODE_FILTER)
    return run_filter(walk, clauses, at, is_reached, value, visit, context);
  ApproxMembers members;
  if (!approx_members(walk, value, &members))
    return approx_open(value.wanted);
  for (int i = 0; i < members.count && approx_is(flow, true); i++) {
    walk->locals[clause->symbol->id] = members.items[i].item;
    flow = approx_each(walk, clauses, at + 1, approx_and(is_reached, members.items[i].is_in), visit,
                       context);
  }
  return approx_is(flow, false) ? approx_bool(true) : flow;
}

typedef struct {
  const Node *item;
  bool is_negated;
  Approx so_far;
  ApproxMembers members;
} Rounds;

static Approx test_item(Approximator *walk, Approx is_reached, void *context) {
  Rounds *rounds = context;
  Approx truth = approx_node(walk, rounds->item);
  if (truth.form == APPROX_EXACT && truth.low.kind == VALUE_PICTURE)
    truth = approx_picture(walk, truth.low.picture);
  truth = approx_or(approx_not(is_reached), rounds->is_negated ? approx_not(truth) : truth);
  rounds->so_far = approx_and(rounds->so_far, truth);
  return approx_fails(rounds->so_far) ? approx_open(0) : approx_bool(true);
}

static Approx test_all(Approximator *walk, const Node *clauses, int at, Rounds rounds) {
  rounds.so_far = approx_bool(true);
  Approx flow = approx_each(walk, clauses, at, approx_bool(true), test_item, &rounds);
  return approx_and(rounds.so_far, flow);
}

Approx approx_condition(Approximator *walk, const Stmt *stmt) {
  return test_all(walk, stmt->clauses, 0, (Rounds){.item = stmt->value});
}

static Approx gather_item(Approximator *walk, Approx is_reached, void *context) {
  Rounds *rounds = context;
  Approx item = approx_node(walk, rounds->item);
  if (item.form != APPROX_VOID)
    PUSH(walk->eval->arena, rounds->members, (ApproxMember){item, is_reached});
  return item.form == APPROX_VOID && approx_is(is_reached, true) ? item : approx_bool(true);
}

static Approx comprehend(Approximator *walk, const Node *node) {
  Rounds rounds = {.item = node_kid(node, 0)};
  Approx flow = approx_each(walk, node, 1, approx_bool(true), gather_item, &rounds);
  return !approx_is(flow, true) ? flow
         : node->op == OP_SET   ? approx_set(walk, rounds.members)
                                : approx_list(walk, rounds.members, UNDEFINED);
}

static Approx branch(Approximator *walk, const Node *node) {
  Approx first = approx_node(walk, node_kid(node, 0));
  first = node->op == OP_IMPLIES ? approx_not(first) : first;
  if (first.form == APPROX_VOID || (node->op != OP_IF && approx_is(first, node->op != OP_AND)))
    return first;
  Approx second =
      approx_node(walk, node_kid(node, node->op == OP_IF && approx_fails(first) ? 2 : 1));
  if (node->op != OP_IF)
    return (node->op == OP_AND ? approx_and : approx_or)(first, second);
  return first.form == APPROX_EXACT
             ? second
             : approx_choice(first, second, approx_node(walk, node_kid(node, 2)));
}

static bool is_unknown(const Node *node) {
  return node->kind == NODE_NAME &&
         (node->symbol->kind == SYMBOL_VAR || node->symbol->kind == SYMBOL_FIND);
}

static Approx read_name(Approximator *walk, const Node *node) {
  const Symbol *symbol = node->symbol;
  const Binding *binding = &walk->eval->bindings[symbol->id];
  if (symbol->kind == SYMBOL_LOCAL)
    return approx_refresh(walk, walk->locals[symbol->id]);
  if (!is_unknown(node))
    return symbol->depends & DEPENDS_ON_WORLD ? approx_node(walk, symbol->value)
                                              : approx_computed(walk, eval_node(walk->eval, node));
  if (!value_defined(binding->value))
    return approx_unknown(walk, binding->first);
  ApproxMembers members = {0};
  if (!approximator_spend(walk, items_count(binding->value)))
    return approx_open(0);
  for (int i = 0; i < items_count(binding->value); i++)
    PUSH(walk->eval->arena, members,
         (ApproxMember){approx_unknown(walk, binding->first + i), approx_bool(true)});
  return approx_list(walk, members, binding->value);
}

static Approx read_array_item(Approximator *walk, const Node *node) {
  const Binding *array = &walk->eval->bindings[node_kid(node, 0)->symbol->id];
  Approx key = approx_node(walk, node_kid(node, 1));
  if (key.form != APPROX_EXACT)
    return key.form == APPROX_VOID ? key : approx_open(key.wanted);
  int64_t place = items_find(array->value, key.low);
  return place < 0 ? approx_void() : approx_unknown(walk, array->first + (int)place);
}

static Approx apply_strictly(Approximator *walk, const Node *node) {
  int count = node_count(node);
  Approx *operands = NEW_ARRAY(walk->eval->arena, Approx, count);
  for (int i = 0; i < count; i++) {
    operands[i] = approx_node(walk, node_kid(node, i));
    if (operands[i].form == APPROX_VOID)
      return operands[i];
  }
  if (node->kind == NODE_OP)
    return (dependence_reads_world(node->op) ? approx_reading : approx_apply)(walk, node->op,
                                                                              operands, count);
  for (int i = 0; i < count; i++)
    walk->locals[node_kid(node->symbol->stmt->params, i)->symbol->id] = operands[i];
  return approx_node(walk, node->symbol->value);
}

static Approx run_op(Approximator *walk, const Node *node) {
  const Node *first = node_count(node) ? node_kid(node, 0) : node;
  Op op = node->op;
  if (op == OP_INDEX && is_unknown(first) && first->symbol->type->kind == TYPE_MAP)
    return read_array_item(walk, node);
  if (op == OP_IF || op == OP_AND || op == OP_OR || op == OP_IMPLIES)
    return branch(walk, node);
  if ((op != OP_ALL && op != OP_ANY) || first->kind != NODE_EACH)
    return apply_strictly(walk, node);
  Approx all = test_all(walk, first, 1, (Rounds){node_kid(first, 0), .is_negated = op == OP_ANY});
  return op == OP_ANY ? approx_not(all) : all;
}

Approx approx_node(Approximator *walk, const Node *node) {
  if (!approximator_spend(walk, 1) || walk->depth == MAX_DEPTH)
    return approx_open(0);
  if (node->constant || node->kind < NODE_NAME)
    return approx_computed(walk, eval_node(walk->eval, node));
  walk->depth++;
  Approx value = node->kind == NODE_NAME   ? read_name(walk, node)
                 : node->kind == NODE_OP   ? run_op(walk, node)
                 : node->kind == NODE_CALL ? apply_strictly(walk, node)
                                           : comprehend(walk, node);
  walk->depth--;
  return value;
}
