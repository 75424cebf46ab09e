// Families of sets: subsets, orders and parts.
#include "compiler/meaning/eval/apply.h"

// Stops counting past MAX_ITEMS.
static int64_t binomial(int64_t n, int64_t k) {
  int64_t count = k >= 0 && k <= n;
  for (int64_t i = 0; count && count <= MAX_ITEMS && i < k && i < n - k; i++)
    count = i ? count * (n - i) / (i + 1) : n;
  return count;
}

static Value subsets(Eval *eval, Value set, int64_t size) {
  int64_t n = items_count(set), count = binomial(n, size);
  if (!eval_may_build(eval, count) || !eval_may_build(eval, count ? count * size : 0))
    return UNDEFINED;
  Values all = {0};
  int64_t *chosen = NEW_ARRAY(eval->arena, int64_t, count ? size : 0);
  for (int64_t moved = -1; all.count < count;) {
    for (int64_t i = moved + 1; i < size; i++)
      chosen[i] = i ? chosen[i - 1] + 1 : 0;
    Values subset = {0};
    for (int64_t i = 0; i < size; i++)
      PUSH(eval->arena, subset, items_get(set, chosen[i]));
    Value made = set_from(eval->arena, subset);
    PUSH(eval->arena, all, made);
    for (moved = size - 1; moved > 0 && chosen[moved] == n - size + moved;)
      moved--;
    if (moved >= 0)
      chosen[moved]++;
  }
  return set_from(eval->arena, all);
}

Value apply_subsets(Eval *eval, Value set, const Value *size) {
  enum { MOST_MEMBERS = 32 };
  if (size)
    return subsets(eval, set, size->number);
  int64_t n = items_count(set);
  if (!eval_may_build(eval, n < MOST_MEMBERS ? n << n >> 1 : INT64_MAX))
    return UNDEFINED;
  Values all = {0};
  for (int64_t chosen = 0; chosen < (int64_t)1 << n; chosen++) {
    Values subset = {0};
    for (int64_t i = 0; i < n; i++)
      if (chosen >> i & 1)
        PUSH(eval->arena, subset, items_get(set, i));
    Value made = set_from(eval->arena, subset);
    PUSH(eval->arena, all, made);
  }
  return set_from(eval->arena, all);
}

// The digits of `rank`, in the factorial number system, say which of the items that are left is
// next.
static Value nth_order(Eval *eval, Value set, int64_t rank, int64_t orders) {
  Values order = items_array(eval->arena, set);
  for (int i = 0; i < order.count; i++, rank %= orders) {
    orders /= order.count - i;
    Value next = order.items[i + rank / orders];
    for (int64_t j = i + rank / orders; j > i; j--)
      order.items[j] = order.items[j - 1];
    order.items[i] = next;
  }
  return list_from(eval->arena, order);
}

Value apply_permutations(Eval *eval, Value set) {
  int64_t orders = 1;
  for (int64_t i = 2; i <= items_count(set) && orders <= MAX_ITEMS; i++)
    orders *= i;
  if (!eval_may_build(eval, orders * items_count(set)))
    return UNDEFINED;
  Values all = {NEW_ARRAY(eval->arena, Value, orders), (int)orders, 0};
  for (int rank = 0; rank < all.count; rank++)
    all.items[rank] = nth_order(eval, set, rank, orders);
  return set_from(eval->arena, all);
}

Value apply_part(Eval *eval, Value parts, Value item) {
  Value found = UNDEFINED;
  for (int64_t i = 0; i < items_count(parts); i++) {
    if (!items_have(items_get(parts, i), item))
      continue;
    if (value_defined(found))
      return eval_fail(eval, FAULT_UNDEFINED, "%s is in more than one part", eval_show(eval, item));
    found = items_get(parts, i);
  }
  return value_defined(found)
             ? found
             : eval_fail(eval, FAULT_UNDEFINED, "%s is in no part", eval_show(eval, item));
}
