// What a partly known collection may hold, and on what conditions.
#include "compiler/meaning/puzzle/partial.h"

enum { MOST_LISTED = 1 << 16, MOST_PARTS = 256, LARGEST_POOL = 1 << 12 };

typedef struct {
  Partialist *maker;
  Members found;
  int parts; // of unions and the like, which may be shared many times over
} Lister;

Value partial_widen_pool(Partialist *maker, Value pool, const Partial *item) {
  if (!value_defined(pool) || item->form == PARTIAL_UNDEFINED)
    return pool;
  Value more = item->form == PARTIAL_KNOWN ? set_single(maker->eval->arena, item->value)
               : item->form == PARTIAL_LEAF && item->value.kind == VALUE_SET ? item->value
                                                                             : UNDEFINED;
  if (!value_defined(more) || items_count(pool) == 0 || pool.items == more.items)
    return more;
  if (item->form == PARTIAL_KNOWN && items_have(pool, item->value))
    return pool;
  return items_count(pool) > LARGEST_POOL || items_count(more) > LARGEST_POOL
             ? UNDEFINED
             : eval_apply(maker->eval, OP_UNION, (Value[]){pool, more}, 2);
}

static void add(Lister *lister, Partial *item, Partial *condition, bool is_many) {
  PUSH(lister->maker->eval->arena, lister->found, (Member){item, condition, is_many});
}

static void add_many(Lister *lister, Value pool, Partial *condition) {
  if (!value_defined(pool) || items_count(pool))
    add(lister, partial_leaf(lister->maker, pool), condition, true);
}

static Partial *both(Lister *lister, Partial *a, Partial *b) {
  return partial_is_constant(a) && a->value.number ? b
                                                   : partial_apply2(lister->maker, OP_AND, a, b);
}

static void list_known(Lister *lister, const Partial *known, Partial *condition) {
  Partialist *maker = lister->maker;
  Value items = eval_as_items(maker->eval, known->value);
  if (items_count(items) > MOST_LISTED) {
    add_many(lister, set_of(maker->eval->arena, items), condition);
    return;
  }
  for (int64_t i = 0; i < items_count(items); i++) {
    Partial *item = partial_known(maker, items_get(items, i));
    item->varies = known->varies;
    item->was_constant = known->was_constant;
    add(lister, item, condition, false);
  }
}

static void list(Lister *lister, Partial *collection, Partial *condition);

static void list_filtered(Lister *lister, const Partial *operation, Partial *condition) {
  int first = lister->found.count;
  list(lister, operation->operands[0], condition);
  for (int i = first; i < lister->found.count; i++) {
    Member *member = &lister->found.items[i];
    member->condition =
        both(lister, member->condition,
             partial_apply2(lister->maker, operation->op == OP_INTERSECT ? OP_IN : OP_NOT_IN,
                            member->item, operation->operands[1]));
  }
}

// The sets that an op on a route or a piece gives are not in its pool, though their cells are.
static void list_operation(Lister *lister, Partial *operation, Partial *condition) {
  Partial **operands = operation->operands;
  switch (++lister->parts > MOST_PARTS ? OP_NONE : operation->op) {
  case OP_UNION:
  case OP_ADD:
  case OP_SORTED:
  case OP_REVERSED:
    for (int i = 0; i < operation->count; i++)
      list(lister, operands[i], condition);
    break;
  case OP_INTERSECT:
  case OP_SUBTRACT: list_filtered(lister, operation, condition); break;
  case OP_IF:
    list(lister, operands[1], both(lister, condition, operands[0]));
    list(lister, operands[2], both(lister, condition, partial_not(lister->maker, operands[0])));
    break;
  case OP_RANGE: {
    Partial *item = partial_leaf(lister->maker, UNDEFINED);
    add(lister, item,
        both(lister, condition,
             partial_apply2(lister->maker, OP_AT_MOST, operands[0], operands[1])),
        true);
    break;
  }
  default:
    add_many(lister,
             operation->op == OP_EDGES || operation->op == OP_COPIES ? UNDEFINED : operation->pool,
             condition);
  }
}

static void list(Lister *lister, Partial *collection, Partial *condition) {
  switch (collection->form) {
  case PARTIAL_UNDEFINED: break;
  case PARTIAL_KNOWN: list_known(lister, collection, condition); break;
  case PARTIAL_LEAF: add_many(lister, collection->pool, condition); break;
  case PARTIAL_OP: list_operation(lister, collection, condition); break;
  case PARTIAL_ITEMS:
    for (int i = 0; i < collection->count; i++)
      add(lister, collection->operands[i],
          collection->conditions ? both(lister, condition, collection->conditions[i]) : condition,
          false);
    if (collection->is_open)
      add_many(lister, collection->pool, condition);
    break;
  }
}

Members partial_members(Partialist *maker, Partial *collection) {
  Lister lister = {.maker = maker};
  list(&lister, collection, maker->truths[true]);
  return lister.found;
}
