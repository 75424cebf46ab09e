// Stages the ops with which patterns, several keys and composite unknowns are rewritten.
#include "compiler/meaning/puzzle/encodings.h"
#include "compiler/middle/stage/staged.h"

static const Staged *take_apart(Stager *stager, Op op, const Staged *item, int64_t names) {
  if (op == OP_AS_POINT) {
    if (names == 2)
      stager_need(stager, term_is(stager->terms, staged_coordinate(stager, item, 2), 0));
    return item;
  }
  const Staged *size = stage_apply(stager, OP_SIZE, &item, 1);
  if (!size)
    return NULL;
  stager_need(stager, term_is(stager->terms, staged_term(stager, size), names));
  return op == OP_AS_SET ? stage_apply(stager, OP_SORTED, &item, 1) : item;
}

static const Staged *make_partition(Stager *stager, const Staged *pool, const Staged *list) {
  Entries entries = staged_open(stager, list)->entries,
          members = staged_open(stager, pool)->entries;
  const Staged **parts = NEW_ARRAY(stager->arena, const Staged *, members.count);
  for (int i = 0; i < entries.count && i < members.count; i++)
    parts[i] = entries.items[i].item;
  return staged_partition(stager, (StagedPartition){members, parts, NULL});
}

const Staged *stage_rewritten(Stager *stager, Op op, const Staged *const *operands, int count) {
  Staged list = {.kind = STAGED_LIST};
  switch (op) {
  case OP_TUPLE:
    for (int i = 0; i < count; i++)
      PUSH(stager->arena, list.entries, (Entry){stager->terms->one, operands[i]});
    return staged_collection(stager, list);
  case OP_TUPLE_PART:
    return staged_nth(stager, operands[0], staged_term(stager, operands[1]), false);
  case OP_MAP:
    list.value = operands[0]->value;
    list.entries = staged_open(stager, operands[1])->entries;
    return staged_collection(stager, list);
  case OP_APART: return staged_bool(stager, stage_apart(stager, operands[0], operands[1]));
  case OP_TO_SET: return staged_collection(stager, *staged_as_set(stager, operands[0], true));
  case OP_PARTS: return make_partition(stager, operands[0], operands[1]);
  default: return take_apart(stager, op, operands[0], operands[1]->value.number);
  }
}

// The first key that is not known picks among the items for each of its values.
static const Staged *pick_item(Stager *stager, const Staged *array, const Staged **keys,
                               int count) {
  int open = 0;
  while (open < count && staged_is_const(keys[open]))
    open++;
  if (open == count)
    return stage_apply(stager, OP_INDEX,
                       (const Staged *[]){array, stage_apply(stager, OP_TUPLE, keys, count)}, 2);
  const Staged *choice = keys[open];
  Term *index = choice->terms[0];
  const Staged **items = NEW_ARRAY(stager->arena, const Staged *, index->high + 1);
  for (int64_t i = index->low; i <= index->high && stager_spend(stager, 1); i++) {
    keys[open] = staged_const(stager, items_get(choice->value, i));
    PUSH(stager->arena, stager->path, term_is(stager->terms, index, i));
    items[i] = pick_item(stager, array, keys, count);
    stager->path.count--;
  }
  keys[open] = choice;
  return staged_pick(stager, index, items, (int)index->high + 1);
}

const Staged *stage_item_by_keys(Stager *stager, const Staged *array, const Staged *tuple,
                                 bool *is_done) {
  enum { MOST_CASES_FOR_A_KEY = 4 };
  const Staged **keys = NEW_ARRAY(stager->arena, const Staged *, tuple->entries.count);
  int64_t cases = 1;
  *is_done = true;
  for (int i = 0; *is_done && i < tuple->entries.count; i++) {
    keys[i] = staged_as_choice(stager, tuple->entries.items[i].item);
    cases *= keys[i] && !staged_is_const(keys[i]) ? keys[i]->terms[0]->high + 1 : 1;
    *is_done = keys[i] && cases <= MOST_CASES_FOR_A_KEY * array->entries.count;
  }
  return *is_done ? pick_item(stager, array, keys, tuple->entries.count) : NULL;
}

// -1 unless the item is that of one of the array's entries.
static int entry_of(const Staged *array, const Staged *item) {
  for (int i = 0; i < array->entries.count; i++)
    if (array->entries.items[i].item == item)
      return i;
  return -1;
}

static bool is_rearrangement_of(Stager *stager, const Symbol *symbol, Entries entries) {
  const Staged *array = stager->bindings[symbol->id].value;
  const Unknown *unknowns =
                    stager->puzzle->unknowns.items + stager->eval->bindings[symbol->id].first,
                *first = NULL;
  bool *is_taken = array ? NEW_ARRAY(stager->arena, bool, array->entries.count) : NULL;
  for (int i = 0; array && i < entries.count; i++) {
    int entry = entry_of(array, entries.items[i].item);
    if (entry < 0 || is_taken[entry] ||
        (first && !value_equal(encoding_key_of(first), encoding_key_of(&unknowns[entry]))))
      return false;
    is_taken[entry] = true;
    first = &unknowns[entry];
  }
  return array;
}

bool stage_is_rearrangement(Stager *stager, Entries entries) {
  const Question *question = stager->puzzle->question;
  for (int i = 0; i < question->composites.count; i++) {
    const Composite *composite = question->composites.items[i];
    if (composite->op == OP_PERMUTATIONS && composite->source->kind == STMT_VAR &&
        is_rearrangement_of(stager, composite_symbol(composite, HIDDEN_ARRAY), entries))
      return true;
  }
  return false;
}
