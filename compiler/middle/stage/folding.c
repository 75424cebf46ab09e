// What the stager hands to the evaluator: ops, pure defs and loops, where all that they read is
// constant.
//
// Unrolling `b in queen(a) for a in cells for b in cells` meets each `queen(a)` once for every b,
// and nothing that the stager makes is freed. So large results are kept and found again.
#include <string.h>

#include "compiler/front/resolve/dependence.h"
#include "compiler/middle/stage/staged.h"

enum { BUCKET_BITS = 12, LONGEST_SEARCH = 16, LARGE = 16 };

struct Folded {
  const Node *loop; // or else the def, or else the op
  const Symbol *def;
  Op op;
  int count;
  const Value *operands; // compared by their bits, so a collection is known by its address
  uint64_t stamp;        // the evaluator's, which changes before an address can be used again
  Value result;
  const Staged *tabulated; // in place of that, where an operand is the address of a choice
  const Folded *older;
};

static size_t bucket_of(const Folded *key) {
  uint64_t hash = (uintptr_t)key->loop + (uintptr_t)key->def + key->op;
  for (int i = 0; i < key->count; i++)
    hash = (hash + (uint64_t)key->operands[i].number + ((uint64_t)key->operands[i].z << 16)) *
           0x9e3779b97f4a7c15;
  return hash >> (64 - BUCKET_BITS);
}

static bool is_same(const Folded *a, const Folded *b) {
  return a->loop == b->loop && a->def == b->def && a->op == b->op && a->count == b->count &&
         a->stamp == b->stamp &&
         memcmp(a->operands, b->operands, sizeof(Value) * (size_t)a->count) == 0;
}

static void keep(Stager *stager, Folded folded) {
  if (!stager->folded)
    stager->folded = NEW_ARRAY(stager->arena, const Folded *, 1 << BUCKET_BITS);
  const Folded **newest = &stager->folded[bucket_of(&folded)];
  folded.operands =
      arena_copy(stager->arena, folded.operands, sizeof(Value) * (size_t)folded.count);
  folded.older = *newest;
  *newest = arena_copy(stager->arena, &folded, sizeof folded);
}

// Even a few targets of a movement take much work.
static bool is_worth_keeping(const Folded *folded) {
  Value value = folded->result;
  return folded->count && (value.kind == VALUE_LIST || value.kind == VALUE_SET) &&
         value.items->form == ITEMS_STORED &&
         (items_count(value) >= LARGE || folded->op == OP_TARGETS);
}

// The comprehension that the node is or sums up; else NULL.
static const Node *comprehension_of(const Node *node) {
  const Node *each = node->kind == NODE_OP && node_count(node) == 1 ? node_kid(node, 0) : node;
  return each->kind == NODE_EACH ? each : NULL;
}

static Value compute(Eval *eval, const Folded *key) {
  if (!key->loop)
    return key->def ? eval_call(eval, key->def, key->operands, false)
                    : eval_apply(eval, key->op, key->operands, key->count);
  for (int i = 0; i < key->count; i++)
    eval_bind(eval, comprehension_of(key->loop)->locals.items[i], key->operands[i]);
  return eval_tidily(eval, key->loop);
}

static const Folded *find(const Stager *stager, Folded *key) {
  key->stamp = stager->eval->stamp;
  const Folded *known = stager->folded ? stager->folded[bucket_of(key)] : NULL;
  for (int i = 0; known && i < LONGEST_SEARCH; i++, known = known->older)
    if (is_same(known, key))
      return known;
  return NULL;
}

static Value fold(Stager *stager, Folded key) {
  const Folded *known = find(stager, &key);
  if (known)
    return known->result;
  key.result = compute(stager->eval, &key);
  if (is_worth_keeping(&key))
    keep(stager, key);
  return key.result;
}

// Comparisons and arithmetic on scalars give nothing that is worth looking for.
Value stage_fold(Stager *stager, Op op, const Value *operands, int count) {
  bool is_on_scalars = op >= OP_ADD && op <= OP_MULTIPLY && operands[0].kind <= VALUE_POINT;
  if (is_on_scalars || op_is_comparison(op))
    return eval_apply(stager->eval, op, operands, count);
  return fold(stager, (Folded){.op = op, .count = count, .operands = operands});
}

// The choice stands in the key as an undefined value that holds its address.
const Staged *stage_test_of_choice(Stager *stager, Op op, const Staged *const *operands) {
  Value parts[] = {{.number = (int64_t)(intptr_t)operands[0]}, operands[1]->value};
  Folded key = {.op = op, .count = 2, .operands = parts};
  const Folded *known = find(stager, &key);
  if (known)
    return known->tabulated;
  int needs = stager->needs.count;
  key.tabulated = staged_lift(stager, op, operands, 2);
  if (key.tabulated && !stager->stuck && stager->needs.count == needs)
    keep(stager, key);
  return key.tabulated;
}

static bool is_flat(Value value) {
  if (value.kind != VALUE_LIST && value.kind != VALUE_SET)
    return false;
  bool flat = value.items->form == ITEMS_STORED;
  for (int64_t i = 0; flat && i < items_count(value); i++)
    flat = items_get(value, i).kind == VALUE_INT || items_get(value, i).kind == VALUE_POINT;
  return flat;
}

// Building a collection takes several times its size, which is given back if it can be moved.
static Value call_tidily(Stager *stager, const Symbol *def, const Value *arguments) {
  Eval *eval = stager->eval;
  ArenaMark mark = arena_mark(&eval->scratch);
  uint64_t steps = eval->steps;
  Value result = eval_call(eval, def, arguments, false);
  if (!value_has_items(result) || eval->arena != &eval->scratch || stager->arena == eval->arena ||
      eval->steps - steps <= (uint64_t)items_count(result) || !is_flat(result))
    return result;
  result = value_copy(stager->arena, result);
  arena_release(&eval->scratch, mark);
  return result;
}

// The evaluator itself keeps the results of defs with loops.
Value stage_fold_call(Stager *stager, const Symbol *def, const Value *arguments, int count) {
  return def->has_loop ? call_tidily(stager, def, arguments)
                       : fold(stager, (Folded){.def = def, .count = count, .operands = arguments});
}

// A route is only a name for something in the world.
static bool holds_route(Value value) {
  bool is_collection = value.kind >= VALUE_LIST;
  return value.kind == VALUE_ROUTE ||
         (is_collection && items_count(value) && holds_route(items_get(value, 0)));
}

bool stage_fold_loop(Stager *stager, const Node *node, Value *result) {
  const Node *each = node->depends & DEPENDS_ON_WORLD ? NULL : comprehension_of(node);
  if (!each)
    return false;
  Value few[FEW_STAGED];
  Value *values =
      each->locals.count <= FEW_STAGED ? few : NEW_ARRAY(stager->arena, Value, each->locals.count);
  for (int i = 0; i < each->locals.count; i++) {
    const Staged *local = stager->bindings[each->locals.items[i]->id].value;
    if (!local || !staged_is_const(local) || holds_route(local->value))
      return false;
    values[i] = local->value;
  }
  *result = fold(stager, (Folded){.loop = node, .count = each->locals.count, .operands = values});
  return true;
}
