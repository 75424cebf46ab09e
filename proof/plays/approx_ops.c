// Logic with three values, bounds on numbers, and collections whose members are in doubt.
#include "proof/plays/approx.h"

static int either_wanted(Approx a, Approx b) { return a.wanted ? a.wanted : b.wanted; }

static bool is_set(Approx a) {
  return a.form == APPROX_SET || (a.form == APPROX_EXACT && a.low.kind == VALUE_SET);
}

Approx approx_computed(const Approximator *walk, Value value) {
  return value_defined(value)                        ? approx_exact(value)
         : walk->eval->fault.kind == FAULT_UNDEFINED ? approx_void()
                                                     : approx_open(0);
}

Approx approx_not(Approx truth) {
  return truth.form == APPROX_EXACT  ? approx_bool(!truth.low.number)
         : truth.form == APPROX_VOID ? truth
                                     : (Approx){.wanted = truth.wanted, .sign = -truth.sign};
}

Approx approx_and(Approx a, Approx b) {
  if (a.form == APPROX_EXACT || a.form == APPROX_VOID)
    return approx_fails(a) ? a : b;
  return approx_fails(b)      ? approx_bool(false)
         : approx_is(b, true) ? a
                              : approx_open(either_wanted(a, b));
}

Approx approx_or(Approx a, Approx b) {
  return approx_not(approx_and(approx_not(a), approx_not(b)));
}

static Approx same_truth(Approx a, Approx b) {
  return approx_or(approx_and(a, b), approx_and(approx_not(a), approx_not(b)));
}

static bool has_int_bounds(Approx a) { return a.low.kind == VALUE_INT && a.high.kind == VALUE_INT; }

Approx approx_choice(Approx truth, Approx yes, Approx no) {
  if (truth.form == APPROX_EXACT)
    return truth.low.number ? yes : no;
  Approx both = approx_open(truth.wanted);
  if (has_int_bounds(yes) && has_int_bounds(no)) {
    both.low = yes.low.number < no.low.number ? yes.low : no.low;
    both.high = yes.high.number > no.high.number ? yes.high : no.high;
  }
  return both;
}

static bool is_number(Value value) { return value.kind == VALUE_INT || value.kind == VALUE_REAL; }

// Undefined, which is no bound, unless both are numbers and so is the result.
static Value on_bounds(Approximator *walk, Op op, Value a, Value b) {
  return is_number(a) && is_number(b) ? eval_apply(walk->eval, op, (Value[]){a, b}, 2) : UNDEFINED;
}

static bool is_surely(Approximator *walk, Op op, Value a, Value b) {
  Value truth = on_bounds(walk, op, a, b);
  return value_defined(truth) && truth.number;
}

static Approx less(Approximator *walk, Approx a, Approx b) {
  return is_surely(walk, OP_LESS, a.high, b.low)      ? approx_bool(true)
         : is_surely(walk, OP_AT_MOST, b.high, a.low) ? approx_bool(false)
                                                      : approx_open(either_wanted(a, b));
}

static bool is_natural(Value bound) { return is_number(bound) && value_to_real(bound) >= 0; }

static Approx arithmetic(Approximator *walk, Op op, Approx a, Approx b) {
  Approx result = approx_open(either_wanted(a, b));
  bool may_divide = b.form == APPROX_EXACT && is_number(b.low) && value_to_real(b.low) > 0;
  if (op == OP_ADD || op == OP_SUBTRACT || (op == OP_DIVIDE && may_divide) ||
      (op == OP_MULTIPLY && is_natural(a.low) && is_natural(b.low))) {
    result.low = on_bounds(walk, op, a.low, op == OP_SUBTRACT ? b.high : b.low);
    result.high = on_bounds(walk, op, a.high, op == OP_SUBTRACT ? b.low : b.high);
  } else if (op == OP_MODULO && may_divide) {
    if (a.step && a.step % b.low.number == 0)
      return approx_exact(on_bounds(walk, op, a.low, b.low));
    result.low = value_int(0);
    result.high = value_int(b.low.number - 1);
  }
  return result;
}

bool approx_members(Approximator *walk, Approx collection, ApproxMembers *members) {
  *members = collection.members;
  if (collection.form != APPROX_EXACT)
    return collection.form >= APPROX_LIST && approximator_spend(walk, members->count);
  enum { MOST_MEMBERS = 1 << 16 };
  Value items = eval_as_items(walk->eval, collection.low);
  if (!value_has_items(items) || items_count(items) > MOST_MEMBERS ||
      !approximator_spend(walk, items_count(items)))
    return false;
  members->count = members->capacity = (int)items_count(items);
  members->items = NEW_ARRAY(walk->eval->arena, ApproxMember, members->count);
  for (int i = 0; i < members->count; i++)
    members->items[i] = (ApproxMember){approx_exact(items_get(items, i)), approx_bool(true)};
  return true;
}

Approx approx_list(Approximator *walk, ApproxMembers members, Value keys) {
  Arena *arena = walk->eval->arena;
  Approx list = {APPROX_LIST, .keys = keys, .members = members};
  Values items = {0};
  for (const ApproxMember *one = members.items; items.count < members.count; one++) {
    if (one->item.form != APPROX_EXACT || !approx_is(one->is_in, true)) {
      list.wanted = either_wanted(one->is_in, one->item);
      return list;
    }
    PUSH(arena, items, one->item.low);
  }
  return approx_exact(value_defined(keys) ? map_from(arena, keys, items.items)
                                          : list_from(arena, items));
}

Approx approx_set(Approximator *walk, ApproxMembers members) {
  Arena *arena = walk->eval->arena;
  Values items = {0};
  for (int i = 0; i < members.count; i++) {
    if (members.items[i].item.form != APPROX_EXACT)
      return approx_open(either_wanted(members.items[i].is_in, members.items[i].item));
    if (!approx_is(members.items[i].is_in, false))
      PUSH(arena, items, members.items[i].item.low);
  }
  Approx set = {APPROX_SET, .keys = set_from(arena, items)};
  if (!approx_members(walk, approx_exact(set.keys), &set.members))
    return approx_open(0);
  for (int i = 0; i < set.members.count; i++)
    set.members.items[i].is_in = approx_bool(false);
  for (int i = 0; i < members.count; i++) {
    int64_t place = items_find(set.keys, members.items[i].item.low);
    if (place >= 0)
      set.members.items[place].is_in =
          approx_or(set.members.items[place].is_in, members.items[i].is_in);
  }
  for (int i = 0; i < set.members.count; i++)
    if (!approx_is(set.members.items[i].is_in, true)) {
      set.wanted = set.members.items[i].is_in.wanted;
      return set;
    }
  return approx_exact(set.keys);
}

static Approx as_set(Approximator *walk, Approx a) {
  return a.form == APPROX_LIST ? approx_set(walk, a.members)
         : a.form == APPROX_EXACT && value_has_items(a.low)
             ? approx_exact(set_of(walk->eval->arena, a.low))
             : a;
}

static Approx set_has(Approx set, Value item) {
  int64_t place = items_find(set.form == APPROX_SET ? set.keys : set.low, item);
  return place >= 0 && set.form == APPROX_SET ? set.members.items[place].is_in
                                              : approx_bool(place >= 0);
}

// For `==` and `<=`, each item gets whether it keeps to that.
static Approx on_sets(Approximator *walk, Op op, Approx a, Approx b) {
  a = as_set(walk, a);
  b = as_set(walk, b);
  ApproxMembers sides[2], all = {0};
  if (!is_set(a) || !is_set(b) || !approx_members(walk, a, &sides[0]) ||
      !approx_members(walk, b, &sides[1]))
    return approx_open(either_wanted(a, b));
  Approx holds = approx_bool(true);
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < sides[side].count; i++) {
      Approx item = sides[side].items[i].item, p = set_has(a, item.low), q = set_has(b, item.low);
      Approx truth = op == OP_UNION       ? approx_or(p, q)
                     : op == OP_INTERSECT ? approx_and(p, q)
                     : op == OP_SUBTRACT  ? approx_and(p, approx_not(q))
                     : op == OP_AT_MOST   ? approx_or(approx_not(p), q)
                     : op == OP_EQUAL     ? same_truth(p, q)
                                          : approx_not(same_truth(p, q));
      holds = approx_and(holds, truth);
      PUSH(walk->eval->arena, all, (ApproxMember){item, truth});
    }
  return op == OP_EQUAL || op == OP_AT_MOST ? holds : approx_set(walk, all);
}

// Returns false unless it is a list whose length is known.
static bool items_of_list(Approximator *walk, Approx list, ApproxMembers *members) {
  bool is_known = approx_members(walk, list, members);
  for (int i = 0; is_known && i < members->count; i++)
    is_known = approx_is(members->items[i].is_in, true);
  return is_known;
}

// Items that are collections have an order of their own, in which a list is no set.
static Approx equal_lists(Approximator *walk, Approx a, Approx b) {
  ApproxMembers p, q;
  if (!items_of_list(walk, a, &p) || !items_of_list(walk, b, &q))
    return approx_open(either_wanted(a, b));
  Approx holds = approx_bool(p.count == q.count);
  for (int i = 0; i < p.count && !approx_fails(holds); i++) {
    Approx x = p.items[i].item, y = q.items[i].item;
    holds = approx_and(holds, is_set(x) || is_set(y) ? approx_open(either_wanted(x, y))
                                                     : approx_equal(walk, x, y));
  }
  return holds;
}

Approx approx_equal(Approximator *walk, Approx a, Approx b) {
  if (a.form == APPROX_EXACT && b.form == APPROX_EXACT)
    return approx_computed(walk, eval_apply(walk->eval, OP_EQUAL, (Value[]){a.low, b.low}, 2));
  if (a.form == APPROX_EXACT)
    return approx_equal(walk, b, a);
  if (a.is_slot && b.form == APPROX_EXACT && !value_has_items(b.low)) {
    int fact = box_fact(walk->box, walk->box->slot_of.items[a.wanted], b.low);
    return fact && !walk->box->is_out[fact] ? (Approx){.wanted = fact, .sign = 1}
                                            : approx_bool(false);
  }
  if (is_set(a) || is_set(b))
    return on_sets(walk, OP_EQUAL, a, b);
  if (a.form == APPROX_LIST)
    return equal_lists(walk, a, b);
  return approx_is(less(walk, a, b), true) || approx_is(less(walk, b, a), true)
             ? approx_bool(false)
             : approx_open(either_wanted(a, b));
}

Approx approx_has(Approximator *walk, Approx collection, Approx item) {
  if (item.form == APPROX_EXACT && is_set(collection) && !value_has_items(item.low))
    return set_has(collection, item.low);
  ApproxMembers members;
  if (!approx_members(walk, collection, &members))
    return approx_open(either_wanted(collection, item));
  Approx has = approx_bool(false);
  for (int i = 0; i < members.count && !approx_is(has, true); i++)
    has = approx_or(
        has, approx_and(members.items[i].is_in, approx_equal(walk, item, members.items[i].item)));
  return has;
}

static Approx add_up(Approximator *walk, Op op, ApproxMembers members, int wanted) {
  Approx zero = approx_exact(value_int(0)), one = approx_exact(value_int(1)), sum = zero;
  for (int i = 0; i < members.count; i++) {
    Approx item = members.items[i].item;
    item = op == OP_SIZE ? one : op == OP_COUNT ? approx_choice(item, one, zero) : item;
    item = approx_choice(members.items[i].is_in, item, zero);
    if (!has_int_bounds(item))
      return approx_open(wanted);
    sum = arithmetic(walk, OP_ADD, sum, item);
  }
  return has_int_bounds(sum) && sum.low.number == sum.high.number ? approx_exact(sum.low) : sum;
}

static Approx only_item(Approximator *walk, ApproxMembers members) {
  const Approx *item = NULL;
  int wanted = 0;
  for (int i = 0; i < members.count; i++) {
    if (approx_is(members.items[i].is_in, true) && item)
      return approx_void();
    item = approx_is(members.items[i].is_in, true) ? &members.items[i].item : item;
    wanted = wanted ? wanted : members.items[i].is_in.wanted;
  }
  walk->doubt = walk->doubt || !item ? walk->doubt : wanted;
  return item ? *item : approx_open(wanted);
}

static bool has_twins(ApproxMembers members) {
  for (const ApproxMember *a = members.items; a < members.items + members.count; a++)
    for (const ApproxMember *b = members.items; b < a && a->item.form == APPROX_EXACT; b++)
      if (b->item.form == APPROX_EXACT && value_equal(a->item.low, b->item.low) &&
          approx_is(a->is_in, true) && approx_is(b->is_in, true))
        return true;
  return false;
}

static Approx on_members(Approximator *walk, Op op, Approx collection) {
  ApproxMembers members;
  if (!approx_members(walk, collection, &members))
    return (Approx){.wanted = collection.wanted,
                    .low = op == OP_SIZE || op == OP_COUNT ? value_int(0) : UNDEFINED};
  if (op == OP_ONLY)
    return only_item(walk, members);
  if (op == OP_DISTINCT)
    return has_twins(members) ? approx_bool(false) : approx_open(collection.wanted);
  if (op == OP_ALL || op == OP_ANY) {
    Approx has = approx_has(walk, collection, approx_bool(op == OP_ANY));
    return op == OP_ANY ? has : approx_not(has);
  }
  return add_up(walk, op, members, collection.wanted);
}

static Approx item_at(Approximator *walk, Approx list, Approx key) {
  ApproxMembers members;
  if (list.form != APPROX_LIST || key.form != APPROX_EXACT || !items_of_list(walk, list, &members))
    return approx_open(either_wanted(key, list));
  int64_t place = value_defined(list.keys)    ? items_find(list.keys, key.low)
                  : key.low.kind == VALUE_INT ? key.low.number
                                              : -1;
  return place >= 0 && place < members.count ? members.items[place].item : approx_open(list.wanted);
}

static Approx on_two(Approximator *walk, Op op, Approx a, Approx b) {
  bool of_sets = is_set(a) || is_set(b);
  switch (op) {
  case OP_EQUAL: return approx_equal(walk, a, b);
  case OP_UNEQUAL: return approx_not(approx_equal(walk, a, b));
  case OP_LESS: return less(walk, a, b);
  case OP_AT_MOST: return of_sets ? on_sets(walk, op, a, b) : approx_not(less(walk, b, a));
  case OP_GREATER: return on_two(walk, OP_LESS, b, a);
  case OP_AT_LEAST: return on_two(walk, OP_AT_MOST, b, a);
  case OP_IN: return approx_has(walk, b, a);
  case OP_NOT_IN: return approx_not(approx_has(walk, b, a));
  case OP_INDEX: return item_at(walk, a, b);
  case OP_UNION:
  case OP_INTERSECT:
  case OP_XOR:
  case OP_SUBTRACT: return of_sets ? on_sets(walk, op, a, b) : arithmetic(walk, op, a, b);
  default: return arithmetic(walk, op, a, b);
  }
}

static Approx on_one(Approximator *walk, Op op, Approx a) {
  switch (op) {
  case OP_NOT: return approx_not(a);
  case OP_NEGATE: return arithmetic(walk, OP_SUBTRACT, approx_exact(value_int(0)), a);
  case OP_TO_SET: return a.form >= APPROX_LIST ? as_set(walk, a) : approx_open(a.wanted);
  case OP_ALL:
  case OP_ANY:
  case OP_COUNT:
  case OP_SUM:
  case OP_SIZE:
  case OP_ONLY:
  case OP_DISTINCT: return on_members(walk, op, a);
  default: return approx_open(a.wanted);
  }
}

Approx approx_apply(Approximator *walk, Op op, const Approx *operands, int count) {
  Arena *arena = walk->eval->arena;
  Value *values = NEW_ARRAY(arena, Value, count);
  int known = 0;
  for (; known < count && operands[known].form == APPROX_EXACT; known++)
    values[known] = operands[known].low;
  if (known == count)
    return approx_computed(walk, eval_apply(walk->eval, op, values, count));
  if (op != OP_LIST)
    return count == 1   ? on_one(walk, op, operands[0])
           : count == 2 ? on_two(walk, op, operands[0], operands[1])
                        : approx_open(operands[known].wanted);
  ApproxMembers members = {0};
  for (int i = 0; i < count; i++)
    PUSH(arena, members, (ApproxMember){operands[i], approx_bool(true)});
  return approx_list(walk, members, UNDEFINED);
}
