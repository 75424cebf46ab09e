// The walk over the tree: names, calls, loops and the ops that evaluate only what they need.
#include "compiler/meaning/eval/eval.h"

#include <stdlib.h>

#include "compiler/front/resolve/dependence.h"
#include "compiler/front/value/hex_picture.h"
#include "compiler/front/value/picture.h"
#include "compiler/meaning/eval/apply.h"
#include "compiler/meaning/eval/constants.h"

enum { MAX_DEPTH = 4000, STEPS_BETWEEN_POLLS = 4096, FEW_OPERANDS = 4, FIRST_ROOM = 8 };

Eval *eval_new(Arena *lasting, Budget *budget, const Question *question) {
  Eval *eval = NEW(lasting, Eval);
  eval->arena = &eval->scratch;
  eval->lasting = lasting;
  eval->scratch.budget = eval->cache.budget = eval->budget = budget;
  eval->question = question;
  eval->bindings = NEW_ARRAY(lasting, Binding, question->symbol_count);
  eval->constants = NEW_ARRAY(lasting, Constant, question->constant_count + 1);
  eval->recalled = NEW_ARRAY(lasting, Recalled *, question->recalled_count + 1);
  eval->given = DEPENDS_ON_BOARD;
  eval->stamp = 1;
  return eval;
}

void eval_free(Eval *eval) {
  arena_free(&eval->scratch);
  arena_free(&eval->cache);
}

EvalMark eval_mark(const Eval *eval) {
  return (EvalMark){arena_mark(&eval->scratch), arena_mark(&eval->cache)};
}

void eval_release(Eval *eval, EvalMark mark) {
  arena_release(&eval->scratch, mark.scratch);
  arena_release(&eval->cache, mark.cache);
  eval->stamp++;
}

void eval_set_world(Eval *eval, const World *world) {
  eval->world = world;
  eval->stamp++;
}

void eval_bind(Eval *eval, const Symbol *symbol, Value value) {
  eval->bindings[symbol->id].value = value;
  eval->bindings[symbol->id].stamp = STAMP_FOR_EVER;
  eval->given |= symbol->bit;
}

bool eval_may_step(Eval *eval) {
  if (++eval->steps % STEPS_BETWEEN_POLLS || !budget_spent(eval->budget))
    return true;
  eval_fail(eval, FAULT_LIMIT, "%s", eval->budget->stop_reason);
  return false;
}

static void note_variable(Eval *eval, const Symbol *symbol) {
  Variables *variables = &eval->fault.variables;
  if (variables->count < COUNT_OF(variables->items) && !symbol->span.source->is_prelude)
    variables->items[variables->count++] = (Variable){symbol, eval->bindings[symbol->id].value};
}

Value eval_as_items(Eval *eval, Value value) {
  if (value.kind != VALUE_TEXT)
    return value;
  Strings chars = text_chars(eval->arena, value.text);
  Values items = {0};
  for (int i = 0; i < chars.count; i++)
    PUSH(eval->arena, items, value_text(chars.items[i]));
  return list_from(eval->arena, items);
}

Value eval_items(Eval *eval, const Node *node) {
  return eval_as_items(eval, eval_node(eval, node));
}

Value eval_tidily(Eval *eval, const Node *node) {
  ArenaMark mark = arena_mark(&eval->scratch);
  Value value = eval_node(eval, node);
  if (value.kind == VALUE_BOOL || value.kind == VALUE_INT)
    arena_release(&eval->scratch, mark);
  return value;
}

// One round of a loop, from its `while` on.
static Flow run_while(Eval *eval, const Node *clauses, int at, bool *goes_on, Visitor *visit,
                      void *context) {
  uint64_t reads = eval->reads;
  Value truth = eval_tidily(eval, node_kid(node_kid(clauses, at), 0));
  if (!value_defined(truth))
    return FLOW_FAULT;
  *goes_on = truth.number;
  eval->conditions += eval->reads != reads; // for the later rounds too, until the loop ends
  return *goes_on ? eval_each(eval, clauses, at + 1, visit, context) : FLOW_ON;
}

static Flow run_loop(Eval *eval, const Node *clauses, int at, Value domain, bool varies,
                     Visitor *visit, void *context) {
  const Symbol *variable = node_kid(clauses, at)->symbol;
  const Node *condition = clause_while(clauses, at);
  bool is_last = at + 1 == node_count(clauses), goes_on = true;
  for (int64_t i = 0; goes_on && i < items_count(domain); i++) {
    eval->bindings[variable->id].value = items_get(domain, i);
    eval->bindings[variable->id].varies = varies;
    Flow flow = !eval_may_step(eval) ? FLOW_FAULT
                : is_last            ? visit(eval, context)
                : condition          ? run_while(eval, clauses, at + 1, &goes_on, visit, context)
                                     : eval_each(eval, clauses, at + 1, visit, context);
    if (flow != FLOW_ON) {
      note_variable(eval, variable);
      return flow;
    }
  }
  return FLOW_ON;
}

Flow eval_each(Eval *eval, const Node *clauses, int first, Visitor *visit, void *context) {
  if (first >= node_count(clauses))
    return visit(eval, context);
  const Node *clause = node_kid(clauses, first);
  uint64_t reads = eval->reads;
  Value value = (clause->kind == NODE_FILTER ? eval_tidily : eval_items)(eval, node_kid(clause, 0));
  if (!value_defined(value))
    return FLOW_FAULT;
  bool varies = eval->reads != reads;
  int conditions = eval->conditions;
  eval->conditions += varies;
  Flow flow = clause->kind == NODE_FOR
                  ? run_loop(eval, clauses, first, value, varies, visit, context)
              : value.number ? eval_each(eval, clauses, first + 1, visit, context)
                             : FLOW_ON;
  eval->conditions = conditions;
  return flow;
}

typedef struct {
  const Node *item;
  Values values;
  bool decisive;  // the item that settles `all` or `any`
  uint64_t reads; // when the loop began
} Gathering;

static Flow gather_item(Eval *eval, void *context) {
  Gathering *gathering = context;
  Value item = eval_node(eval, gathering->item);
  Values *values = &gathering->values;
  if (!value_defined(item))
    return FLOW_FAULT;
  if (values->count == values->capacity) {
    int room = values->count ? 2 * values->count : FIRST_ROOM;
    if (!eval_may_build(eval, room))
      return FLOW_FAULT;
    Value *larger = NEW_ARRAY(eval->arena, Value, room);
    for (int i = 0; i < values->count; i++)
      larger[i] = values->items[i];
    *values = (Values){larger, values->count, room};
  }
  values->items[values->count++] = item;
  return FLOW_ON;
}

static Value eval_comprehension(Eval *eval, const Node *node) {
  Gathering gathering = {.item = node_kid(node, 0)};
  if (eval_each(eval, node, 1, gather_item, &gathering) == FLOW_FAULT)
    return UNDEFINED;
  return (node->op == OP_SET ? set_from : list_from)(eval->arena, gathering.values);
}

// Evaluates what is reached only because of how the readings since `reads` came out.
static Value eval_guarded(Eval *eval, const Node *node, uint64_t reads,
                          Value (*how)(Eval *, const Node *)) {
  bool varies = eval->reads != reads;
  eval->conditions += varies;
  Value value = how(eval, node);
  eval->conditions -= varies;
  return value;
}

static Flow test_item(Eval *eval, void *context) {
  const Gathering *gathering = context;
  Value truth = eval_guarded(eval, gathering->item, gathering->reads, eval_tidily);
  return !value_defined(truth)                 ? FLOW_FAULT
         : truth.number == gathering->decisive ? FLOW_STOP
                                               : FLOW_ON;
}

static Value eval_quantifier(Eval *eval, const Node *node) {
  const Node *each = node_kid(node, 0);
  Gathering gathering = {
      .item = node_kid(each, 0), .decisive = node->op == OP_ANY, .reads = eval->reads};
  Flow flow = eval_each(eval, each, 1, test_item, &gathering);
  return flow == FLOW_FAULT ? UNDEFINED : value_bool((flow == FLOW_STOP) == gathering.decisive);
}

static Value eval_branching(Eval *eval, const Node *node) {
  uint64_t reads = eval->reads;
  Value first = eval_tidily(eval, node_kid(node, 0));
  if (!value_defined(first))
    return first;
  if (node->op == OP_IF)
    return eval_guarded(eval, node_kid(node, first.number ? 1 : 2), reads, eval_node);
  if (first.number == (node->op == OP_OR))
    return value_bool(node->op != OP_AND);
  return eval_guarded(eval, node_kid(node, 1), reads, eval_node);
}

Value eval_call(Eval *eval, const Symbol *def, const Value *arguments, bool varies) {
  KnownCall *known = constants_find_call(eval, def, arguments);
  if (known && known->def)
    return known->result;
  const Node *params = def->stmt->params;
  for (int i = 0; i < node_count(params); i++) {
    eval_bind(eval, node_kid(params, i)->symbol, arguments[i]);
    eval->bindings[node_kid(params, i)->symbol->id].varies = varies;
  }
  Value result = eval_tidily(eval, def->value);
  if (known)
    constants_keep_call(eval, known, def, arguments, result);
  for (int i = node_count(params) - 1; i >= 0 && !value_defined(result) && !def->stmt->composite;
       i--)
    note_variable(eval, node_kid(params, i)->symbol);
  return result;
}

static Value eval_strict(Eval *eval, const Node *node) {
  int count = node_count(node);
  uint64_t reads = eval->reads;
  Value few[FEW_OPERANDS];
  Value *operands = count <= FEW_OPERANDS ? few : NEW_ARRAY(eval->arena, Value, count);
  for (int i = 0; i < count; i++) {
    operands[i] = eval_node(eval, node_kid(node, i));
    if (!value_defined(operands[i]))
      return UNDEFINED;
  }
  if (node->kind == NODE_CALL)
    return eval_call(eval, node->symbol, operands, eval->reads != reads);
  return eval_apply(eval, node->op, operands, count);
}

// An item of an array of unknowns is read without making a map of them all.
static Value eval_array_item(Eval *eval, const Node *node) {
  const Binding *array = &eval->bindings[node_kid(node, 0)->symbol->id];
  eval->reads++;
  Value key = eval_node(eval, node_kid(node, 1));
  if (!value_defined(key))
    return key;
  int64_t place = eval_find_key(eval, array->value, key);
  if (place >= 0)
    return eval->world->values[array->first + place];
  return apply_missing_key(eval, array->value, key, node_kid(node, 0)->symbol->sense->key);
}

static bool is_array(const Node *node) {
  return node->kind == NODE_NAME &&
         (node->symbol->kind == SYMBOL_FIND || node->symbol->kind == SYMBOL_VAR) &&
         node->symbol->type->kind == TYPE_MAP;
}

static Value eval_op(Eval *eval, const Node *node) {
  if (node->op == OP_INDEX && is_array(node_kid(node, 0)))
    return eval_array_item(eval, node);
  if (node->op == OP_IF || node->op == OP_AND || node->op == OP_OR || node->op == OP_IMPLIES)
    return eval_branching(eval, node);
  if ((node->op == OP_ALL || node->op == OP_ANY) && node_kid(node, 0)->kind == NODE_EACH)
    return eval_quantifier(eval, node);
  return eval_strict(eval, node);
}

static Value eval_picture(Eval *eval, const Node *node) {
  Strings rows = {0};
  for (int i = 0; i < node_count(node); i++)
    PUSH(eval->arena, rows, node_kid(node, i)->text);
  int bad_row = 0;
  const char *problem = NULL;
  const Picture *picture =
      node->number ? hex_picture_from_rows(eval->arena, rows, (HexReading){0}, &bad_row, &problem)
                   : picture_from_rows(eval->arena, rows, &bad_row, &problem);
  if (picture)
    return value_picture(picture);
  eval_fail(eval, FAULT_UNDEFINED, "%s", problem);
  eval->fault.span = node_kid(node, bad_row)->span;
  eval->fault.constant = true;
  return UNDEFINED;
}

static Value eval_by_kind(Eval *eval, const Node *node) {
  switch (node->kind) {
  case NODE_INT: return value_int(node->number);
  case NODE_BIG_INT: return (Value){.kind = VALUE_BIG, .text = node->text};
  case NODE_REAL: return value_real(strtod(node->text, NULL));
  case NODE_BOOL: return value_bool(node->number);
  case NODE_TEXT: return value_text(node->text);
  case NODE_PICTURE: return eval_picture(eval, node);
  case NODE_NAME: return eval_symbol(eval, node->symbol);
  case NODE_OP: return eval_op(eval, node);
  case NODE_CALL: return eval_strict(eval, node);
  default: return eval_comprehension(eval, node);
  }
}

// A fault belongs to the innermost expression of the user's that has no value.
static Value compute(Eval *eval, const Node *node) {
  uint64_t reads = eval->reads;
  eval->depth++;
  Value value;
  if (eval->depth > MAX_DEPTH)
    value = eval_fail(eval, FAULT_LIMIT, "definitions may be nested %d deep at most", MAX_DEPTH);
  else
    value = eval_may_step(eval) ? eval_by_kind(eval, node) : UNDEFINED;
  eval->depth--;
  if (!value_defined(value) && (!eval->fault.span.source || eval->fault.span.source->is_prelude)) {
    eval->fault.span = node->span;
    eval->fault.constant = eval->reads == reads && eval->conditions == 0;
  }
  return value;
}

Value eval_node(Eval *eval, const Node *node) {
  if (node->kind == NODE_NAME && node->symbol->kind == SYMBOL_LOCAL) {
    const Binding *local = &eval->bindings[node->symbol->id];
    eval->reads += local->varies;
    eval->arguments_read |= local->arguments;
    return local->value;
  }
  if (node->kind == NODE_INT)
    return value_int(node->number);
  if (!node->constant)
    return node->recalled ? constants_recall(eval, node, compute) : compute(eval, node);
  Value known = eval->constants[node->constant].value;
  return value_defined(known) ? known : constants_find(eval, node, compute);
}
