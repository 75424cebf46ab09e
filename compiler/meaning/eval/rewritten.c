// The ops with which patterns, several keys, labels and composite unknowns are rewritten.
#include <inttypes.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/eval/apply.h"

enum { MOST_LABELS = 1 << 16 };

static Value take_apart(Eval *eval, Op op, Value item, int64_t names) {
  int64_t parts = op != OP_AS_POINT ? items_count(item) : item.z ? 3 : names;
  if (parts != names)
    return eval_fail(eval, FAULT_UNDEFINED,
                     "this pattern has %" PRId64 " part%s, and %s has %" PRId64, names,
                     names == 1 ? "" : "s", eval_show(eval, item), parts);
  item.kind = op == OP_AS_SET ? VALUE_LIST : item.kind;
  return item;
}

// Whether no part holds both of a pair.
static Value keeps_apart(Value parts, Value pairs) {
  for (int64_t i = 0; i < items_count(pairs); i++)
    for (int64_t j = 0; j < items_count(parts); j++)
      if (set_within(items_get(pairs, i), items_get(parts, j)))
        return value_bool(false);
  return value_bool(true);
}

static Value new_label(Eval *eval, int64_t set, int64_t rank, const char *name, Value key) {
  Kind label = {.family = (int)set,
                .rank = (int)rank,
                .id = -1,
                .name = name,
                .symbol = name,
                .key = key,
                .is_label = true};
  if (value_defined(key)) {
    label.name =
        text_format(eval->arena, "%s[%s]", name, print_string(eval->arena, key, PRINT_SOURCE));
    label.symbol = print_string(eval->arena, key, PRINT_PLAIN);
  }
  return value_piece(arena_copy(eval->arena, &label, sizeof label));
}

static Value new_labels(Eval *eval, int64_t set, const char *name, Value keys) {
  if (items_count(keys) > MOST_LABELS)
    return eval_fail(eval, FAULT_LIMIT, "a family may have %d members at most", MOST_LABELS);
  keys = set_of(eval->arena, keys);
  Values labels = items_array(eval->arena, keys);
  for (int i = 0; i < labels.count; i++)
    labels.items[i] = new_label(eval, set, i, name, labels.items[i]);
  return map_from(eval->arena, keys, labels.items);
}

Value apply_rewritten(Eval *eval, Op op, const Value *operands, int count) {
  Arena *arena = eval->arena;
  switch (op) {
  case OP_TUPLE:
    return tuple_from(
        arena, (Values){arena_copy(arena, operands, sizeof(Value) * (size_t)count), count, count});
  case OP_TUPLE_PART: return items_get(operands[0], operands[1].number);
  case OP_MAP: return map_from(arena, operands[0], items_array(arena, operands[1]).items);
  case OP_APART: return keeps_apart(operands[0], operands[1]);
  case OP_TO_SET: return set_of(arena, eval_as_items(eval, operands[0]));
  case OP_PARTS: return set_of(arena, operands[1]);
  case OP_LABEL:
    return new_label(eval, operands[0].number, operands[1].number, operands[2].text, UNDEFINED);
  case OP_LABELS:
    return new_labels(eval, operands[0].number, operands[1].text, eval_as_items(eval, operands[2]));
  default: return take_apart(eval, op, operands[0], operands[1].number);
  }
}
