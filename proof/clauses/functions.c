// The ops on symbolic values. Whatever has no form of its own here goes to the evaluator, once for
// each combination of its operands' cases.
#include "compiler/front/resolve/dependence.h"
#include "proof/clauses/encoder.h"

enum { MOST_COMBINATIONS = 1 << 20, FEW_COMBINATIONS = 1 << 10 };

typedef struct {
  Encoder *encoder;
  Op op;
  const Symbol *def; // NULL for an op
  Sym **operands;
  int first, count; // the operands before `first` stay symbolic
  Value *values;
  SymMembers results;
} Split;

static Sym *nothing(Encoder *encoder) { return sym_from_cases(encoder, (SymCases){0}); }

static Sym *item_at(Encoder *encoder, Sym *list, int64_t place) {
  SymMembers members = sym_packed(encoder, list)->members;
  bool may_be = place >= 0 && place < members.count;
  encoder_fail(encoder, may_be ? -members.items[place].when : YES);
  return may_be ? members.items[place].item : nothing(encoder);
}

static Sym *reversed(Encoder *encoder, Sym *list) {
  list = sym_items(encoder, list);
  SymMembers members = {0};
  for (int i = list->members.count - 1; i >= 0; i--)
    PUSH(encoder->arena, members, list->members.items[i]);
  return sym_list(encoder, members, list->tells);
}

static Sym *look_up(Encoder *encoder, Op op, Sym *owner, Value key) {
  if (owner->kind == VALUE_MAP)
    return item_at(encoder, owner, eval_find_key(encoder->eval, owner->keys, key));
  if (!value_has_items(key))
    return op == OP_FROM_END && key.number < 0
               ? item_at(encoder, reversed(encoder, owner), -1 - key.number)
               : item_at(encoder, owner, key.number);
  SymMembers slice = {0};
  for (int64_t i = 0; i < items_count(key); i++)
    PUSH(encoder->arena, slice,
         (SymMember){YES, item_at(encoder, owner, items_get(key, i).number)});
  return sym_list(encoder, slice, TELLS_ORDER);
}

static bool reads_route(Op op, ValueKind kind) {
  return kind == VALUE_ROUTE &&
         ((op >= OP_STOPS && op <= OP_SYMMETRIES) || op == OP_ENTERS || op == OP_CELLS_OF);
}

static Sym *apply_to_values(const Split *split) {
  Encoder *encoder = split->encoder;
  const Value *values = split->values;
  if (split->def)
    return encoder_take(encoder, eval_call(encoder->eval, split->def, values, true));
  if (split->first)
    return look_up(encoder, split->op, split->operands[0], values[1]);
  if (split->count && reads_route(split->op, values[0].kind))
    return sym_read_route(encoder, split->op, values[0].route,
                          split->operands[split->op == OP_ENTERS]);
  if (dependence_reads_world(split->op))
    return sym_read_position(encoder, split->op, values, split->count);
  return encoder_take(encoder, eval_apply(encoder->eval, split->op, values, split->count));
}

static void split_from(Split *split, int place, Bit when) {
  Encoder *encoder = split->encoder;
  if (place == split->count) {
    encoder_assume(encoder, when);
    Sym *result = apply_to_values(split);
    encoder_unassume(encoder);
    PUSH(encoder->arena, split->results, (SymMember){when, result});
    return;
  }
  SymCases cases = sym_cases(encoder, split->operands[place]);
  for (int i = 0; i < cases.count; i++) {
    Bit both = gates_and(encoder->gates, when, cases.items[i].when);
    split->values[place] = cases.items[i].value;
    if (both != NO)
      split_from(split, place + 1, both);
  }
}

static int64_t combinations(Encoder *encoder, Sym **operands, int count) {
  int64_t product = 1;
  for (int i = 0; i < count && product <= MOST_COMBINATIONS; i++)
    product *= sym_cases(encoder, operands[i]).count;
  return product;
}

static Sym *by_cases(Split split) {
  Encoder *encoder = split.encoder;
  if (combinations(encoder, split.operands + split.first, split.count - split.first) >
      MOST_COMBINATIONS)
    gates_give_up(encoder->gates, STOP_TOO_LARGE, "'%s' has too many cases here",
                  op_info(split.op)->spelling);
  split.values = NEW_ARRAY(encoder->arena, Value, split.count + 1);
  split_from(&split, split.first, YES);
  return sym_choose(encoder, split.results);
}

static bool are_cases(Sym **operands, int count) {
  for (int i = 0; i < count; i++)
    if (operands[i]->form != SYM_CASES)
      return false;
  return true;
}

Sym *sym_call(Encoder *encoder, const Symbol *def, Sym **operands, int count) {
  return def->is_pure && are_cases(operands, count) &&
                 combinations(encoder, operands, count) <= FEW_COMBINATIONS
             ? by_cases((Split){encoder, OP_NONE, def, operands, .count = count})
             : NULL;
}

// `op` is `<` or `<=`.
static Bit comes_before(Encoder *encoder, Op op, Sym *a, Sym *b) {
  Gates *gates = encoder->gates;
  SymMembers these = sym_packed(encoder, a)->members, those = sym_packed(encoder, b)->members;
  Bit at_end = op == OP_AT_MOST ? YES : NO, before = at_end;
  for (int i = these.count < those.count ? these.count : those.count; i >= 0; i--) {
    Bit here = i < these.count ? these.items[i].when : NO,
        there = i < those.count ? those.items[i].when : NO;
    if (here != NO && there != NO) {
      Sym *x = these.items[i].item, *y = those.items[i].item;
      if (x->kind == VALUE_ROUTE)
        gates_give_up(gates, STOP_UNDECIDED, "routes cannot be put in order");
      Bit is_less = x->kind >= VALUE_LIST ? comes_before(encoder, OP_LESS, x, y)
                                          : sym_compare(encoder, OP_LESS, x, y);
      before = gates_or(gates, is_less, gates_and(gates, sym_same(encoder, x, y), before));
    }
    before = gates_if(gates, here, gates_and(gates, there, before), gates_or(gates, there, at_end));
  }
  return before;
}

static Bit is_in(Encoder *encoder, Sym *item, Sym *collection) {
  Value range = sym_is_known(collection) ? sym_value(collection) : UNDEFINED;
  if (!value_has_items(range) || range.items->form != ITEMS_RANGE || item->kind != VALUE_INT ||
      items_count(range) == 0)
    return sym_has(encoder, collection, item);
  Sym *first = sym_known(encoder, items_get(range, 0)),
      *last = sym_known(encoder, items_get(range, items_count(range) - 1));
  return gates_and(encoder->gates, sym_compare(encoder, OP_AT_MOST, first, item),
                   sym_compare(encoder, OP_AT_MOST, item, last));
}

Bit sym_compare(Encoder *encoder, Op op, Sym *a, Sym *b) {
  if (sym_is_void(a) || sym_is_void(b))
    return NO;
  if (op == OP_UNEQUAL || op == OP_NOT_IN)
    return -sym_compare(encoder, op == OP_UNEQUAL ? OP_EQUAL : OP_IN, a, b);
  if (op == OP_GREATER || op == OP_AT_LEAST)
    return sym_compare(encoder, op == OP_GREATER ? OP_LESS : OP_AT_MOST, b, a);
  if (op != OP_IN && a->kind == VALUE_ROUTE)
    return sym_compare(encoder, op, sym_apply(encoder, OP_TRACK, &a, 1),
                       sym_apply(encoder, OP_TRACK, &b, 1));
  Sym *operands[] = {a, b}, *result = sym_arithmetic(encoder, op, a, b);
  if (op == OP_EQUAL && a->kind < VALUE_LIST)
    return sym_same(encoder, a, b);
  if (!result && (are_cases(operands, 2) || (op != OP_IN && a->kind < VALUE_LIST)))
    result = by_cases((Split){encoder, op, .operands = operands, .count = 2});
  if (result)
    return sym_truth(encoder, result);
  if (op == OP_IN)
    return is_in(encoder, a, b);
  if (a->kind != VALUE_SET && b->kind != VALUE_SET)
    return op == OP_EQUAL ? sym_same(encoder, a, b) : comes_before(encoder, op, a, b);
  a = sym_set(encoder, a);
  b = sym_set(encoder, b);
  Bit holds_back = op == OP_AT_MOST ? YES : sym_within(encoder, b, a);
  return gates_and(encoder->gates, sym_within(encoder, a, b),
                   op == OP_LESS ? -holds_back : holds_back);
}

static Sym *list_of(Encoder *encoder, Sym **items, int count) {
  SymMembers members = {0};
  for (int i = 0; i < count; i++)
    PUSH(encoder->arena, members, (SymMember){YES, items[i]});
  return sym_list(encoder, members, TELLS_ORDER);
}

static Sym *joined(Encoder *encoder, Sym *a, Sym *b) {
  const Sym *parts[] = {sym_items(encoder, a), sym_items(encoder, b)};
  SymMembers members = {0};
  for (int part = 0; part < 2; part++)
    for (int i = 0; i < parts[part]->members.count; i++)
      PUSH(encoder->arena, members, parts[part]->members.items[i]);
  return sym_list(encoder, members, parts[parts[0]->tells < parts[1]->tells]->tells);
}

static Sym *filtered(Encoder *encoder, Sym *a, Sym *b, bool keeps_shared) {
  a = sym_items(encoder, sym_set(encoder, a));
  b = sym_items(encoder, sym_set(encoder, b));
  if (keeps_shared && b->members.count < a->members.count)
    return filtered(encoder, b, a, true);
  SymMembers kept = {0};
  for (int i = 0; i < a->members.count; i++) {
    SymMember member = a->members.items[i];
    Bit is_shared = sym_has(encoder, b, member.item);
    member.when = gates_and(encoder->gates, member.when, keeps_shared ? is_shared : -is_shared);
    PUSH(encoder->arena, kept, member);
  }
  return sym_set(encoder, sym_list(encoder, kept, TELLS_COUNTS));
}

// One member after another. An extreme has no value to begin with.
static Sym *fold(Encoder *encoder, Op op, const Sym *list) {
  Gates *gates = encoder->gates;
  bool is_extreme = op == OP_MIN || op == OP_MAX, are_ints = true;
  for (int i = 0; i < list->members.count; i++)
    are_ints &= list->members.items[i].item->kind == VALUE_INT;
  encoder_need(encoder, list->tells, is_extreme ? TELLS_ITEMS : TELLS_COUNTS);
  if (op == OP_ADD && are_ints)
    return sym_sum(encoder, list->members);
  Sym *total = is_extreme ? nothing(encoder) : sym_known(encoder, value_int(op == OP_MULTIPLY));
  Bit has_total = is_extreme ? NO : YES;
  for (int i = 0; i < list->members.count; i++) {
    SymMember member = list->members.items[i];
    encoder_assume(encoder, gates_and(gates, has_total, member.when));
    Sym *both =
        are_ints || !is_extreme
            ? sym_binary(encoder, op, total, member.item)
            : sym_if(encoder,
                     sym_compare(encoder, op == OP_MIN ? OP_LESS : OP_GREATER,
                                 list_of(encoder, &member.item, 1), list_of(encoder, &total, 1)),
                     member.item, total);
    encoder_unassume(encoder);
    total = sym_if(encoder, member.when, sym_if(encoder, has_total, both, member.item), total);
    has_total = gates_or(gates, has_total, member.when);
  }
  encoder_fail(encoder, -has_total);
  return total;
}

static Sym *tally(Encoder *encoder, Op op, const Sym *list) {
  Bits hits = {0};
  for (int i = 0; i < list->members.count; i++) {
    Bit truth = sym_truth(encoder, list->members.items[i].item);
    PUSH(encoder->arena, hits,
         gates_and(encoder->gates, list->members.items[i].when, op == OP_ALL ? -truth : truth));
  }
  encoder_need(encoder, list->tells, op == OP_COUNT ? TELLS_COUNTS : TELLS_ITEMS);
  return op == OP_COUNT
             ? sym_count(encoder, hits)
             : sym_bool(encoder, (op == OP_ALL ? -1 : 1) * gates_any(encoder->gates, hits));
}

// The one member, or the one that holds `item` if that is given.
static SymPart find_only(Encoder *encoder, const Sym *list, Sym *item) {
  encoder_need(encoder, list->tells, TELLS_COUNTS);
  SymMembers choices = {0};
  Bits whens = {0};
  for (int i = 0; i < list->members.count; i++) {
    SymMember member = list->members.items[i];
    if (item)
      member.when = gates_and(encoder->gates, member.when, sym_has(encoder, member.item, item));
    PUSH(encoder->arena, choices, member);
    PUSH(encoder->arena, whens, member.when);
  }
  return (SymPart){item && sym_is_known(item) ? sym_value(item) : UNDEFINED,
                   sym_choose(encoder, choices), -gates_one(encoder->gates, whens)};
}

// Rules ask for the same part again and again.
static Sym *only(Encoder *encoder, Sym *list, Sym *item) {
  int i = item && sym_is_known(item) ? 0 : list->parts.count;
  while (i < list->parts.count && !value_equal(list->parts.items[i].item, sym_value(item)))
    i++;
  if (i == list->parts.count) {
    SymPart found = find_only(encoder, list, item);
    PUSH(encoder->arena, list->parts, found);
  }
  encoder_fail(encoder, list->parts.items[i].fails);
  return list->parts.items[i].part;
}

static Sym *index_of(Encoder *encoder, Sym *list, Sym *item) {
  SymMembers members = sym_packed(encoder, list)->members;
  SymCases places = {0};
  Bit is_found = NO;
  for (int i = 0; i < members.count; i++) {
    Bit is_here = gates_and(encoder->gates, members.items[i].when,
                            sym_same(encoder, members.items[i].item, item));
    PUSH(encoder->arena, places,
         (SymCase){gates_and(encoder->gates, is_here, -is_found), value_int(i)});
    is_found = gates_or(encoder->gates, is_found, is_here);
  }
  encoder_fail(encoder, -is_found);
  return sym_from_cases(encoder, places);
}

// By insertion, in which the members that are not there sink to the end.
static Sym *sorted(Encoder *encoder, const Sym *list) {
  Gates *gates = encoder->gates;
  if (list->kind == VALUE_SET && list->tells == TELLS_ORDER)
    return sym_list(encoder, list->members, TELLS_ORDER);
  encoder_need(encoder, list->tells, TELLS_COUNTS);
  SymMembers members = {0};
  for (int i = 0; i < list->members.count; i++) {
    PUSH(encoder->arena, members, list->members.items[i]);
    for (SymMember *pair = members.items + i - 1; pair >= members.items; pair--) {
      SymMember a = pair[0], b = pair[1];
      Bit is_less = sym_compare(encoder, OP_LESS, list_of(encoder, &b.item, 1),
                                list_of(encoder, &a.item, 1)),
          swaps = gates_and(gates, b.when, gates_or(gates, -a.when, is_less));
      pair[0] =
          (SymMember){gates_or(gates, a.when, b.when), sym_if(encoder, swaps, b.item, a.item)};
      pair[1] =
          (SymMember){gates_and(gates, a.when, b.when), sym_if(encoder, swaps, a.item, b.item)};
    }
  }
  Sym *result = sym_list(encoder, members, TELLS_ORDER);
  result->is_packed = true;
  return result;
}

// NULL unless the set's items are known, and so is the size if one is given.
static Sym *subsets(Encoder *encoder, Sym **operands, int count) {
  Sym *set = sym_items(encoder, sym_set(encoder, operands[0]));
  if (!set->is_table || (count > 1 && !sym_is_known(operands[1])))
    return NULL;
  Values pool = {0};
  for (int i = 0; i < set->members.count; i++)
    PUSH(encoder->arena, pool, sym_value(set->members.items[i].item));
  Value values[] = {set_from(encoder->arena, pool), count > 1 ? sym_value(operands[1]) : UNDEFINED};
  Sym *all = encoder_take(encoder, eval_apply(encoder->eval, OP_SUBSETS, values, count));
  SymMembers members = sym_items(encoder, all)->members;
  SymCases cases = {0};
  for (int i = 0; i < members.count; i++)
    PUSH(encoder->arena, cases,
         (SymCase){sym_within(encoder, members.items[i].item, set),
                   sym_value(members.items[i].item)});
  return sym_table(encoder, cases);
}

// Applies the op to each member, with `more` as its second operand unless that is NULL. A link is
// a list of one.
static SymMembers each_member(Encoder *encoder, Op op, const Sym *list, Sym *more) {
  SymMembers results = {0};
  for (int i = 0; i < list->members.count; i++) {
    SymMember member = list->members.items[i];
    Sym *operands[] = {op == OP_LINKS ? list_of(encoder, &member.item, 1) : member.item, more};
    encoder_assume(encoder, member.when);
    member.item = by_cases((Split){encoder, op, .operands = operands, .count = more ? 2 : 1});
    encoder_unassume(encoder);
    PUSH(encoder->arena, results, member);
  }
  return results;
}

// Only `regions` has this, so each cell of a pair is in one part.
static Sym *keeps_apart(Encoder *encoder, Sym *parts, const Sym *pairs) {
  Bits breaches = {0};
  for (int i = 0; i < pairs->members.count; i++) {
    SymMember pair = pairs->members.items[i];
    Sym *part = only(encoder, parts, sym_items(encoder, pair.item)->members.items[0].item);
    PUSH(encoder->arena, breaches,
         gates_and(encoder->gates, pair.when, sym_within(encoder, pair.item, part)));
  }
  return sym_bool(encoder, -gates_any(encoder->gates, breaches));
}

// NULL if it must go by cases.
static Sym *apply_to_collection(Encoder *encoder, Op op, Sym **operands, int count) {
  Sym *a = sym_items(encoder, operands[0]), *b = count > 1 ? operands[1] : NULL;
  switch (op) {
  case OP_ALL:
  case OP_ANY:
  case OP_COUNT: return tally(encoder, op, a);
  case OP_SUM: return fold(encoder, OP_ADD, a);
  case OP_PRODUCT: return fold(encoder, OP_MULTIPLY, a);
  case OP_MIN:
  case OP_MAX:
    return fold(encoder, op, b ? sym_items(encoder, list_of(encoder, operands, count)) : a);
  case OP_SIZE: return sym_size(encoder, a);
  case OP_ONLY:
  case OP_PART: return only(encoder, a, b);
  case OP_DISTINCT: return sym_bool(encoder, sym_distinct(encoder, a));
  case OP_SORTED: return sorted(encoder, a);
  case OP_REVERSED: return reversed(encoder, a);
  case OP_SUBSETS: return subsets(encoder, operands, count);
  case OP_TO_SET: return sym_set(encoder, a);
  case OP_ROTATE:
  case OP_MIRROR:
    return sym_set(encoder, sym_list(encoder, each_member(encoder, op, a, b), TELLS_ITEMS));
  case OP_LINKS:
    return sym_new(encoder,
                   (Sym){SYM_ITEMS, VALUE_MOVEMENT, .members = each_member(encoder, op, a, NULL)});
  default: return NULL;
  }
}

// The first operand is a collection. NULL if it must go by cases.
static Sym *apply_to_two(Encoder *encoder, Op op, Sym *a, Sym *b) {
  switch (op) {
  case OP_ADD: return joined(encoder, a, b);
  case OP_UNION: return sym_set(encoder, joined(encoder, a, b));
  case OP_INTERSECT:
  case OP_SUBTRACT: return filtered(encoder, a, b, op == OP_INTERSECT);
  case OP_XOR:
    return sym_set(encoder,
                   joined(encoder, filtered(encoder, a, b, false), filtered(encoder, b, a, false)));
  case OP_INDEX_OF: return index_of(encoder, a, b);
  case OP_APART: return keeps_apart(encoder, sym_items(encoder, a), sym_items(encoder, b));
  case OP_AS_LIST:
  case OP_AS_SET:
    encoder_fail(encoder, -sym_same(encoder, sym_size(encoder, a), b));
    return sym_list(encoder, a->members, a->tells);
  case OP_MAP:
    b = sym_items(encoder, b);
    return b->members.count < items_count(sym_value(a))
               ? nothing(encoder)
               : sym_new(encoder, (Sym){SYM_ITEMS, VALUE_MAP, .members = b->members,
                                        .is_packed = true, .keys = sym_value(a)});
  // Each item's part is listed in turn, so where they are a partition the first of each are in
  // order.
  case OP_PARTS:
    b = sym_new(encoder, *sym_set(encoder, b));
    b->tells = TELLS_ORDER;
    return b;
  default: return NULL;
  }
}

Sym *sym_apply(Encoder *encoder, Op op, Sym **operands, int count) {
  Split split = {encoder, op, .operands = operands, .count = op == OP_ENTERS ? 1 : count};
  for (int i = 0; i < count; i++)
    if (sym_is_void(operands[i]))
      return operands[i];
  if (count == 0)
    return by_cases(split);
  Sym *a = operands[0], *b = count == 2 ? operands[1] : NULL, *result = NULL;
  if (b && op_is_comparison(op))
    return sym_bool(encoder, sym_compare(encoder, op, a, b));
  if (op == OP_LIST || op == OP_SET)
    return op == OP_SET ? sym_set(encoder, list_of(encoder, operands, count))
                        : list_of(encoder, operands, count);
  if ((op == OP_MIN || op == OP_MAX) && count > 2)
    return fold(encoder, op, sym_items(encoder, list_of(encoder, operands, count)));
  if (op >= OP_CONNECTED && op <= OP_COMPONENTS && !are_cases(operands, count))
    return sym_connect(encoder, op, operands, count);
  split.first = (op == OP_INDEX || op == OP_FROM_END) && a->form == SYM_ITEMS;
  if (a->kind < VALUE_LIST)
    result = sym_arithmetic(encoder, op, a, b);
  else if (!split.first && !are_cases(operands, count))
    result = b ? apply_to_two(encoder, op, a, b) : NULL;
  if (!result && a->kind >= VALUE_LIST && !split.first && !are_cases(operands, count))
    result = apply_to_collection(encoder, op, operands, count);
  return result ? result : by_cases(split);
}
