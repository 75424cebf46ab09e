// Comparisons, indexing, and the functions over lists and sets.
#include <inttypes.h>

#include "compiler/front/value/picture.h"
#include "compiler/meaning/eval/apply.h"

static bool is_set(Value value) { return value.kind == VALUE_SET; }

// Two routes are the same if they go the same way.
static Value comparable(Eval *eval, Value value) {
  return value.kind == VALUE_ROUTE ? eval_apply(eval, OP_TRACK, &value, 1) : value;
}

static bool has_item(Eval *eval, Value collection, Value item) {
  if (!value_has_items(item) || items_count(collection) == 0)
    return eval_find_key(eval, collection, item) >= 0;
  if (is_set(items_get(collection, 0)))
    return items_have(collection, set_of(eval->arena, item));
  for (int64_t i = 0; is_set(item) && i < items_count(collection); i++)
    if (value_equal(set_of(eval->arena, items_get(collection, i)), item))
      return true;
  return !is_set(item) && items_have(collection, item);
}

Value apply_comparison(Eval *eval, Op op, Value a, Value b) {
  if (op == OP_IN || op == OP_NOT_IN)
    return value_bool(has_item(eval, eval_as_items(eval, b), a) == (op == OP_IN));
  if (op == OP_GREATER || op == OP_AT_LEAST)
    return apply_comparison(eval, op == OP_GREATER ? OP_LESS : OP_AT_MOST, b, a);
  if (is_set(a) || is_set(b)) {
    a = set_of(eval->arena, a);
    b = set_of(eval->arena, b);
    if (op == OP_LESS || op == OP_AT_MOST)
      return value_bool(set_within(a, b) && (op == OP_AT_MOST || items_count(a) < items_count(b)));
  }
  int order = value_compare(comparable(eval, a), comparable(eval, b));
  return value_bool(op == OP_EQUAL     ? order == 0
                    : op == OP_UNEQUAL ? order != 0
                    : op == OP_LESS    ? order < 0
                                       : order <= 0);
}

static Value join(Eval *eval, Value a, Value b, Value (*make)(Arena *, Values)) {
  if (!eval_may_build(eval, items_count(a)) || !eval_may_build(eval, items_count(b)) ||
      !eval_may_build(eval, items_count(a) + items_count(b)))
    return UNDEFINED;
  if (make == set_from && is_set(a) && is_set(b))
    return set_union(eval->arena, a, b);
  Values all = items_array(eval->arena, a);
  values_add_items(eval->arena, &all, b);
  return make(eval->arena, all);
}

Value apply_set_operation(Eval *eval, Op op, Value a, Value b) {
  if (op == OP_UNION)
    return join(eval, a, b, set_from);
  if (op == OP_XOR) {
    Value first = apply_set_operation(eval, OP_SUBTRACT, a, b);
    Value second = value_defined(first) ? apply_set_operation(eval, OP_SUBTRACT, b, a) : first;
    return value_defined(second) ? join(eval, first, second, set_from) : second;
  }
  a = set_of(eval->arena, a);
  b = set_of(eval->arena, b);
  bool walks_second =
      op == OP_INTERSECT ? items_count(b) < items_count(a) : a.items->form == ITEMS_BOX;
  if (!items_share_a_box(a, b) && !eval_may_build(eval, items_count(walks_second ? b : a)))
    return UNDEFINED;
  return set_filter(eval->arena, a, b, op == OP_INTERSECT);
}

static Value failed_lookup(Eval *eval, Value undefined) {
  eval->fault.is_lookup = true;
  return undefined;
}

Value apply_missing_key(Eval *eval, Value keys, Value key, const Sense *sense) {
  return failed_lookup(eval,
                       eval_fail(eval, FAULT_UNDEFINED, "%s is not among the keys %s",
                                 eval_show_as(eval, key, sense), eval_show_as(eval, keys, sense)));
}

// A search of many keys misses the processor's cache at each step. A hint is tested before it is
// used, so all sets can share one table of them.
int64_t eval_find_key(Eval *eval, Value keys, Value key) {
  enum { MANY = 1024 };
  int64_t count = items_count(keys);
  if (count < MANY || keys.kind != VALUE_SET || keys.items->form != ITEMS_STORED ||
      (key.kind != VALUE_POINT && key.kind != VALUE_INT))
    return items_find(keys, key);
  if (2 * count > (int64_t)1 << eval->hint_bits) {
    eval->hint_bits = 66 - __builtin_clzll((uint64_t)count);
    eval->hints = NEW_ARRAY(eval->lasting, int32_t, (int64_t)1 << eval->hint_bits);
  }
  uint64_t hash = ((uint64_t)key.number + ((uint64_t)key.z << 16)) * 0x9e3779b97f4a7c15;
  int32_t *hint = &eval->hints[hash >> (64 - eval->hint_bits)];
  if (*hint < 0 || *hint >= count || !value_equal(keys.items->stored[*hint], key))
    *hint = (int32_t)items_find(keys, key);
  return *hint;
}

static Value look_up(Eval *eval, Value map, Value key) {
  int64_t place = eval_find_key(eval, map.items->keys, key);
  if (place >= 0 || value_defined(map.items->absent))
    return place >= 0 ? items_get(map, place) : map.items->absent;
  return apply_missing_key(eval, map.items->keys, key, NULL);
}

static Value item_at(Eval *eval, Value list, Value index, bool from_end) {
  int64_t count = items_count(list),
          place = index.number + (from_end && index.number < 0 ? count : 0);
  if (index.kind == VALUE_INT && place >= 0 && place < count)
    return items_get(list, place);
  return failed_lookup(eval, eval_fail(eval, FAULT_UNDEFINED, "there is no item %s among %" PRId64,
                                       eval_show(eval, index), count));
}

static Value slice(Eval *eval, Value owner, Value indexes) {
  Value list = eval_as_items(eval, owner);
  if (indexes.items->form == ITEMS_RANGE && items_count(indexes) - 1 > items_count(list))
    indexes = list_range(eval->arena, indexes.items->first,
                         items_count(list) + 1); // one of these is missing already
  if (!eval_may_build(eval, items_count(indexes)))
    return UNDEFINED;
  Values items = items_array(eval->arena, indexes);
  Text text = {.arena = eval->arena};
  for (int i = 0; i < items.count; i++) {
    items.items[i] = item_at(eval, list, items.items[i], false);
    if (!value_defined(items.items[i]))
      return UNDEFINED;
    if (owner.kind == VALUE_TEXT)
      text_add(&text, "%s", items.items[i].text);
  }
  return owner.kind == VALUE_TEXT ? value_text(text_string(&text)) : list_from(eval->arena, items);
}

Value apply_index(Eval *eval, Op op, Value owner, Value key) {
  if (owner.kind == VALUE_MAP)
    return look_up(eval, owner, key);
  if (owner.kind == VALUE_PICTURE) {
    const char *symbol = picture_symbol(owner.picture, key);
    return symbol
               ? value_text(symbol)
               : failed_lookup(eval, eval_fail(eval, FAULT_UNDEFINED, "%s is outside the picture",
                                               eval_show(eval, key)));
  }
  return value_has_items(key) ? slice(eval, owner, key)
                              : item_at(eval, eval_as_items(eval, owner), key, op == OP_FROM_END);
}

static Value fold(Eval *eval, Op op, Value items) {
  Value total = value_int(op == OP_MULTIPLY);
  for (int64_t i = 0; i < items_count(items) && value_defined(total); i++)
    total = apply_arithmetic(eval, op, total, items_get(items, i));
  return total;
}

static Value extreme(Eval *eval, Op op, Value items) {
  if (items_count(items) == 0)
    return eval_fail(eval, FAULT_UNDEFINED, "there is no %s of nothing", op_info(op)->spelling);
  Value best = items_get(items, 0);
  for (int64_t i = 1; i < items_count(items); i++)
    if (value_compare(items_get(items, i), best) * (op == OP_MIN ? 1 : -1) < 0)
      best = items_get(items, i);
  return best;
}

static int64_t count_true(Value items) {
  int64_t count = 0;
  for (int64_t i = 0; i < items_count(items); i++)
    count += items_get(items, i).number;
  return count;
}

// Small ints, the usual case, need no sorting.
static bool are_distinct(Eval *eval, Value items) {
  uint64_t seen = 0;
  for (int64_t i = 0; i < items_count(items); i++) {
    Value item = items_get(items, i);
    if (item.kind != VALUE_INT || item.number < 0 || item.number >= 64)
      return items_count(set_of(eval->arena, items)) == items_count(items);
    if (seen >> item.number & 1)
      return false;
    seen |= (uint64_t)1 << item.number;
  }
  return true;
}

static Value reordered(Eval *eval, Op op, Value list) {
  Values items = items_array(eval->arena, list);
  if (op == OP_SORTED)
    values_sort(items);
  for (int i = 0; op == OP_REVERSED && i < items.count; i++)
    items.items[i] = items_get(list, items.count - 1 - i);
  return list_from(eval->arena, items);
}

static Value index_of(Eval *eval, Value items, Value item) {
  int64_t place = items_find(items, item);
  return place >= 0 ? value_int(place)
                    : eval_fail(eval, FAULT_UNDEFINED, "%s is not in %s", eval_show(eval, item),
                                eval_show(eval, items));
}

Value apply_to_items(Eval *eval, Op op, const Value *operands, int count) {
  if ((op == OP_MIN || op == OP_MAX) && count > 1)
    return extreme(
        eval, op,
        (Value){.kind = VALUE_LIST, .items = &(Items){.count = count, .stored = operands}});
  Value items = eval_as_items(eval, operands[0]);
  if (op != OP_SIZE && op != OP_INDEX_OF && !eval_may_build(eval, items_count(items)))
    return UNDEFINED;
  switch (op) {
  case OP_ADD: return join(eval, items, operands[1], list_from);
  case OP_ALL: return value_bool(count_true(items) == items_count(items));
  case OP_ANY: return value_bool(count_true(items) > 0);
  case OP_COUNT: return value_int(count_true(items));
  case OP_SUM: return fold(eval, OP_ADD, items);
  case OP_PRODUCT: return fold(eval, OP_MULTIPLY, items);
  case OP_MIN:
  case OP_MAX: return extreme(eval, op, items);
  case OP_SIZE: return value_int(items_count(items));
  case OP_ONLY:
    return items_count(items) == 1
               ? items_get(items, 0)
               : eval_fail(eval, FAULT_UNDEFINED, "there are %" PRId64 " items, not only one",
                           items_count(items));
  case OP_DISTINCT: return value_bool(are_distinct(eval, items));
  case OP_INDEX_OF: return index_of(eval, items, operands[1]);
  case OP_PART: return apply_part(eval, items, operands[1]);
  case OP_PERMUTATIONS: return apply_permutations(eval, set_of(eval->arena, items));
  case OP_SUBSETS:
    return apply_subsets(eval, set_of(eval->arena, items), count > 1 ? &operands[1] : NULL);
  default: return reordered(eval, op, items);
  }
}
