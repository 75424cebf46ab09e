// The loops of a comprehension whose domains and conditions may read the unknowns.
#include "standalone/writer.h"

typedef struct {
  Nest nest;
  const Node *each; // its item, and then its clauses
  int next;
  Code *bag, *place; // of the loop in hand, if that is over a bag
} Level;

static void descend(Level level);

Code *nest_guard(const Nest *nest) {
  Code *guard = nest->guards.count ? nest->guards.items[0]
                                   : code_named(nest->writer->lowerer, TYPE_INT, 0, "LIT_TRUE");
  for (int i = 1; i < nest->guards.count; i++)
    guard = OWN(nest->writer, "both", guard, nest->guards.items[i]);
  return guard;
}

static void add_guard(Nest *nest, const char *name, Code *lit) {
  Lowerer *lowerer = nest->writer->lowerer;
  nest->guards.capacity = nest->guards.count;
  PUSH(lowerer->arena, nest->guards, code_read(lowerer, code_declare(lowerer, name, lit)));
}

static void enter_loop(Lowerer *lowerer, void *context) {
  Level level = *(Level *)context;
  (void)lowerer;
  if (level.bag)
    add_guard(&level.nest, "is_there", OWN(level.nest.writer, "bag_lit", level.bag, level.place));
  descend(level);
}

static void open_loop(Level level, const Node *clause) {
  Writer *writer = level.nest.writer;
  Lowerer *lowerer = writer->lowerer;
  const Node *domain = node_kid(clause, 0);
  Loop loop = {.symbol = clause->symbol, .is_tidy = level.nest.is_rule, .place = &level.place};
  level.bag = NULL;
  if (is_known(writer, domain)) {
    Code *items = lower_items(lowerer, domain);
    loop.collection = code_call(lowerer, items->type, LIB_listed, CODES(items));
  } else {
    Code *bag = ground_bag(writer, domain);
    bag = level.nest.is_rule ? OWN(writer, "grounded_bag", bag) : bag;
    level.bag = code_read(lowerer, code_declare(lowerer, "bag", bag));
    loop.collection =
        code_call_own(lowerer, lower_type_of(lowerer, domain), "bag_values", CODES(level.bag));
  }
  lower_loop(lowerer, loop, enter_loop, &level);
}

// What follows a condition is not looked at where that is surely false.
static void filter(Level level, const Node *clause) {
  Writer *writer = level.nest.writer;
  Lowerer *lowerer = writer->lowerer;
  const Node *condition = node_kid(clause, 0);
  Code *holds = NULL;
  if (is_known(writer, condition)) {
    holds = lower_node(lowerer, condition);
  } else {
    Code *lit = ground_condition(writer, condition);
    add_guard(&level.nest, "condition",
              level.nest.is_rule ? OWN(writer, "grounded_lit", lit) : lit);
    holds = OWN(writer, "may_be_true", level.nest.guards.items[level.nest.guards.count - 1]);
  }
  Codes *block = lowerer->scope->block;
  if (clause->ends_loop && !is_known(writer, condition))
    writer_refuse(writer, clause->span, "'while' reads an unknown");
  if (clause->ends_loop) {
    lowerer->scope->block = &code_add(lowerer, LOOPED_IF, code_not(lowerer, holds))->body;
    code_add(lowerer, LOOPED_BREAK, NULL);
    lowerer->scope->block = block;
  } else {
    lowerer->scope->block = &code_add(lowerer, LOOPED_IF, holds)->body;
  }
  descend(level);
  lowerer->scope->block = block;
}

// The rest of the comprehension, with `value` for the clause's name, after the clauses of `inner`.
static Node *rest_with(const Level *level, const Node *clause, const Node *value,
                       const Node *inner) {
  Arena *arena = level->nest.writer->arena;
  Node *rest = node_new(arena, NODE_EACH, level->each->span);
  PUSH(arena, rest->kids, node_with(arena, node_kid(level->each, 0), clause->symbol, value));
  for (int i = 1; i < node_count(inner); i++)
    PUSH(arena, rest->kids, node_kid(inner, i));
  for (int i = level->next; i < node_count(level->each); i++)
    PUSH(arena, rest->kids, node_with(arena, node_kid(level->each, i), clause->symbol, value));
  return rest;
}

// A loop over items that are written out, and read the unknowns, goes over those expressions.
// Returns false for any other.
static bool fuse(const Level *level, const Node *clause) {
  Writer *writer = level->nest.writer;
  const Node *domain = ground_resolve(writer, node_kid(clause, 0));
  bool may_fuse = domain->op == OP_LIST || (domain->op == OP_SET && level->nest.may_repeat);
  if (!may_fuse || (domain->kind != NODE_EACH && domain->kind != NODE_OP) ||
      is_known(writer, domain->kind == NODE_EACH ? node_kid(domain, 0) : domain))
    return false;
  writer->has_doubt |= !level->each->span.source->is_prelude;
  for (int i = 0; i < (domain->kind == NODE_EACH ? 1 : node_count(domain)); i++)
    ground_each(level->nest, rest_with(level, clause, node_kid(domain, i),
                                       domain->kind == NODE_EACH ? domain : NULL));
  return true;
}

static void descend(Level level) {
  if (level.next == node_count(level.each)) {
    level.nest.body(&level.nest, node_kid(level.each, 0));
    return;
  }
  const Node *clause = node_kid(level.each, level.next++);
  bool may_end = clause_while(level.each, level.next - 1);
  if (may_end && !is_known(level.nest.writer, clause))
    writer_refuse(level.nest.writer, clause->span, "'while' ends a loop over unknowns");
  if (clause->kind == NODE_FILTER)
    filter(level, clause);
  else if (may_end || !fuse(&level, clause))
    open_loop(level, clause);
}

void ground_each(Nest nest, const Node *each) {
  descend((Level){.nest = nest, .each = each, .next = 1});
}
