// Loops: of statements, of comprehensions, and of the functions that total a collection.
#include "compiler/back/looped/lower.h"

static bool is_simple(const Code *code) {
  return code->kind == LOOPED_NUMBER || code->kind == LOOPED_LOCAL;
}

static Code *named(Lowerer *lowerer, const char *name, Code *value) {
  return is_simple(value) ? value : code_read(lowerer, code_declare(lowerer, name, value));
}

static void insert(Lowerer *lowerer, Codes *block, int place, Code *code) {
  PUSH(lowerer->arena, *block, code);
  for (int i = block->count - 1; i > place; i--)
    block->items[i] = block->items[i - 1];
  block->items[place] = code;
}

// The loop is the last statement of the block in hand.
static void release_each_round(Lowerer *lowerer, Code *loop) {
  const Type *word = type_simple(TYPE_INT);
  Codes *block = lowerer->scope->block;
  block->count--;
  Local *mark = code_declare(lowerer, "mark", code_call(lowerer, word, LIB_scratch_mark, NO_CODES));
  PUSH(lowerer->arena, *block, loop);
  Code *release = code_call(lowerer, word, LIB_release, CODES(code_read(lowerer, mark)));
  insert(lowerer, &loop->body, 0, code_new(lowerer, LOOPED_DO, word, CODES(release)));
}

static Code *open_range(Lowerer *lowerer, const Node *range, const char *name) {
  const Type *word = type_simple(TYPE_INT);
  Code *first = lower_node(lowerer, node_kid(range, 0));
  Code *last = lower_node(lowerer, node_kid(range, 1));
  Code *end =
      last->kind == LOOPED_NUMBER && last->number < INT64_MAX
          ? code_number(lowerer, TYPE_INT, last->number + 1)
          : code_call(lowerer, word, LIB_add, CODES(last, code_number(lowerer, TYPE_INT, 1)));
  end = named(lowerer, text_format(lowerer->arena, "%s_end", name), end);
  Code *loop = code_new(lowerer, LOOPED_FOR, word, CODES(first, end));
  loop->local = code_local(lowerer, name, word);
  return loop;
}

// Declares the item at the top of the loop.
static Code *open_collection(Lowerer *lowerer, Code *collection, const char *name) {
  const Type *word = type_simple(TYPE_INT), *type = type_item(collection->type);
  Code *items = named(lowerer, text_format(lowerer->arena, "each_%s", name), collection);
  Code *loop = code_new(
      lowerer, LOOPED_FOR, word,
      CODES(code_number(lowerer, TYPE_INT, 0), code_call(lowerer, word, LIB_size, CODES(items))));
  loop->local = code_local(lowerer, text_format(lowerer->arena, "%s_place", name), word);
  Codes *block = lowerer->scope->block;
  lowerer->scope->block = &loop->body;
  code_declare(lowerer, name,
               code_call(lowerer, type ? type : type_simple(TYPE_ANY), LIB_item,
                         CODES(items, code_read(lowerer, loop->local))));
  lowerer->scope->block = block;
  return loop;
}

void lower_loop(Lowerer *lowerer, Loop wanted, Body *body, void *context) {
  Scope *scope = lowerer->scope;
  const char *name = wanted.symbol ? wanted.symbol->name : "part";
  Code *loop = wanted.range ? open_range(lowerer, wanted.range, name)
                            : open_collection(lowerer, wanted.collection, name);
  Local *item = wanted.range ? loop->local : loop->body.items[0]->local;
  LocalBinding outer = wanted.symbol ? lowerer->bindings[wanted.symbol->id] : (LocalBinding){0};
  if (wanted.symbol)
    code_bind(lowerer, wanted.symbol, item);
  if (wanted.place)
    *wanted.place = code_read(lowerer, loop->local);
  if (wanted.item)
    *wanted.item = code_read(lowerer, item);
  Codes *block = scope->block;
  int allocations = scope->allocations;
  PUSH(lowerer->arena, *block, loop);
  scope->block = &loop->body;
  scope->loops++;
  if (!lowerer->is_standalone)
    code_add(lowerer, LOOPED_DO, code_call(lowerer, type_simple(TYPE_INT), LIB_tick, NO_CODES));
  body(lowerer, context);
  if (outer.local)
    lowerer->bindings[wanted.symbol->id] = outer; // a def may be expanded within itself
  scope->loops--;
  scope->block = block;
  if (wanted.is_tidy && scope->allocations > allocations)
    release_each_round(lowerer, loop);
}

static Code *listed(Lowerer *lowerer, Code *collection) {
  return collection->type->kind == TYPE_SET && !lowerer->lacks_bits
             ? code_call(lowerer, collection->type, LIB_listed, CODES(collection))
             : collection;
}

typedef struct {
  const Node *clauses;
  int next;
  bool has_loop;
  bool is_tidy;
  Body *body;
  void *context;
} Nest;

static void lower_nest(Lowerer *lowerer, void *context) {
  Nest nest = *(Nest *)context;
  if (nest.next >= node_count(nest.clauses)) {
    nest.body(lowerer, nest.context);
    return;
  }
  const Node *clause = node_kid(nest.clauses, nest.next++), *operand = node_kid(clause, 0);
  if (clause->kind == NODE_FILTER && !nest.has_loop) {
    Codes *block = lowerer->scope->block;
    Code *test = code_add(lowerer, LOOPED_IF, lower_node(lowerer, operand));
    lowerer->scope->block = &test->body;
    lower_nest(lowerer, &nest);
    lowerer->scope->block = block;
    return;
  }
  if (clause->kind == NODE_FILTER) {
    code_leave_if(lowerer, code_not(lowerer, lower_node(lowerer, operand)), NULL);
    if (clause->ends_loop)
      lowerer->scope->block->items[lowerer->scope->block->count - 1]->body.items[0]->kind =
          LOOPED_BREAK;
    lower_nest(lowerer, &nest);
    return;
  }
  // A loop over one item, within another, only names it.
  if (operand->op == OP_LIST && operand->kind == NODE_OP && node_count(operand) == 1 &&
      nest.has_loop && !clause_while(nest.clauses, nest.next - 1)) {
    Code *item = lower_node(lowerer, node_kid(operand, 0));
    code_bind(lowerer, clause->symbol, code_declare(lowerer, clause->symbol->name, item));
    lower_nest(lowerer, &nest);
    return;
  }
  Loop loop = {.symbol = clause->symbol, .is_tidy = nest.is_tidy};
  if (operand->kind == NODE_OP && operand->op == OP_RANGE &&
      (lowerer->is_standalone || !operand->constant))
    loop.range = operand;
  else
    loop.collection = listed(lowerer, lower_items(lowerer, operand));
  nest.has_loop = true;
  lower_loop(lowerer, loop, lower_nest, &nest);
}

void lower_each(Lowerer *lowerer, const Node *clauses, int first, bool is_tidy, Body *body,
                void *context) {
  lower_nest(lowerer, &(Nest){clauses, first, false, is_tidy, body, context});
}

typedef struct {
  Op op;
  const Node *node; // of the item; NULL if it is in `item`
  Code *item;
  Local *result;
} Gathering;

static void gather(Lowerer *lowerer, void *context) {
  Gathering *gathering = context;
  Code *item = gathering->node ? lower_node(lowerer, gathering->node) : gathering->item;
  gathering->item = item;
  if (gathering->op == OP_ALL || gathering->op == OP_ANY) {
    code_leave_if(lowerer, gathering->op == OP_ALL ? code_not(lowerer, item) : item,
                  code_number(lowerer, TYPE_BOOL, gathering->op == OP_ANY));
    return;
  }
  Codes operands = CODES(code_read(lowerer, gathering->result), item);
  const Type *word = type_simple(TYPE_INT);
  if (gathering->op == OP_LIST)
    code_add(lowerer, LOOPED_DO, code_call(lowerer, word, LIB_push, operands));
  else
    code_set(
        lowerer, gathering->result,
        code_call(lowerer, word, gathering->op == OP_PRODUCT ? LIB_multiply : LIB_add, operands));
}

Code *lower_comprehension(Lowerer *lowerer, const Node *node) {
  Scope scope;
  const Type *type = lower_type_of(lowerer, node);
  if (type_holds(type, TYPE_REAL))
    return code_new(lowerer, LOOPED_NUMBER, type, NO_CODES);
  lower_open(lowerer, &scope, lower_name(lowerer, node->op == OP_SET ? "set" : "list", node->span),
             node->span, true);
  Code *is_nested = code_number(lowerer, TYPE_BOOL, type_is_nested(type->item));
  Gathering gathering = {.op = OP_LIST, .node = node_kid(node, 0)};
  gathering.result =
      code_declare(lowerer, "all", code_call(lowerer, type, LIB_new_list, CODES(is_nested)));
  lower_each(lowerer, node, 1, false, gather, &gathering);
  Code *all = code_read(lowerer, gathering.result);
  return lower_close_and_invoke(
      lowerer, node->op == OP_SET ? code_call(lowerer, type, LIB_make_set, CODES(all)) : all);
}

// No list is made of a comprehension, unless it is a set whose repeats would count.
Code *lower_total(Lowerer *lowerer, const Node *node) {
  const Node *operand = node_kid(node, 0);
  bool is_test = node->op == OP_ALL || node->op == OP_ANY;
  Scope scope;
  lower_open(lowerer, &scope, lower_name(lowerer, op_info(node->op)->spelling, node->span),
             node->span, true);
  Gathering gathering = {.op = node->op};
  if (!is_test)
    gathering.result =
        code_declare(lowerer, "total", code_number(lowerer, TYPE_INT, node->op == OP_PRODUCT));
  if (operand->kind == NODE_EACH && (is_test || operand->op == OP_LIST)) {
    gathering.node = node_kid(operand, 0);
    lower_each(lowerer, operand, 1, true, gather, &gathering);
  } else {
    Code *items = listed(lowerer, lower_items(lowerer, operand));
    lower_loop(lowerer, (Loop){.collection = items, .item = &gathering.item}, gather, &gathering);
  }
  return lower_close_and_invoke(lowerer, is_test
                                             ? code_number(lowerer, TYPE_BOOL, node->op == OP_ALL)
                                             : code_read(lowerer, gathering.result));
}
