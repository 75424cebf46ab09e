// Ops and pure defs whose operands are all constant.
//
// Unrolling `b in queen(a) for a in cells for b in cells` meets each `queen(a)` once for every b,
// and nothing that the stager makes is freed. So large results are kept and found again.
#include <string.h>

#include "compiler/stage/staged.h"

enum { BUCKET_BITS = 12, LONGEST_SEARCH = 16, LARGE = 16 };

struct Folded {
  const Symbol *def; // or else the op
  Op op;
  int count;
  const Value *operands; // compared by their bits, so a collection is known by its address
  uint64_t stamp;        // the evaluator's, which changes before an address can be used again
  Value result;
  const Folded *older;
};

static size_t bucket_of(const Folded *key) {
  uint64_t hash = key->def ? (uint64_t)key->def->id : key->op;
  for (int i = 0; i < key->count; i++)
    hash = (hash + (uint64_t)key->operands[i].number + ((uint64_t)key->operands[i].z << 16)) *
           0x9e3779b97f4a7c15;
  return hash >> (64 - BUCKET_BITS);
}

static bool is_same(const Folded *a, const Folded *b) {
  return a->def == b->def && a->op == b->op && a->count == b->count && a->stamp == b->stamp &&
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

static bool is_large(Value value) {
  return (value.kind == VALUE_LIST || value.kind == VALUE_SET) &&
         value.items->form == ITEMS_STORED && items_count(value) >= LARGE;
}

static Value fold(Stager *stager, Folded key) {
  key.stamp = stager->eval->stamp;
  const Folded *known = stager->folded ? stager->folded[bucket_of(&key)] : NULL;
  for (int i = 0; known && i < LONGEST_SEARCH; i++, known = known->older)
    if (is_same(known, &key))
      return known->result;
  key.result = key.def ? eval_call(stager->eval, key.def, key.operands, false)
                       : eval_apply(stager->eval, key.op, key.operands, key.count);
  if (key.count && is_large(key.result))
    keep(stager, key);
  return key.result;
}

Value stage_fold(Stager *stager, Op op, const Value *operands, int count) {
  return fold(stager, (Folded){.op = op, .count = count, .operands = operands});
}

// The evaluator itself keeps the results of defs with loops.
Value stage_fold_call(Stager *stager, const Symbol *def, const Value *arguments, int count) {
  return def->has_loop ? eval_call(stager->eval, def, arguments, false)
                       : fold(stager, (Folded){.def = def, .count = count, .operands = arguments});
}
