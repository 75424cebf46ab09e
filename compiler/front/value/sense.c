#include "compiler/front/value/sense.h"

enum { MOST_PARTS = 16 };

Sense *sense_leaf(Arena *arena, SenseKind kind) {
  return arena_copy(arena, &(Sense){.kind = kind}, sizeof(Sense));
}

Sense *sense_items(Arena *arena, Sense *item, Sense *key) {
  return arena_copy(arena, &(Sense){.kind = SENSE_ITEMS, .item = item, .key = key}, sizeof(Sense));
}

// Only a list of leaves or of flat collections keeps its parts, so that a sense stays small.
Sense *sense_list(Arena *arena, Sense **parts, int count) {
  Sense *list = sense_items(arena, sense_leaf(arena, SENSE_EMPTY), NULL);
  bool keeps_parts = count <= MOST_PARTS;
  for (int i = 0; i < count; i++) {
    list->item = sense_join(arena, list->item, parts[i]);
    keeps_parts &= sense_item(sense_item(parts[i]))->kind != SENSE_ITEMS;
  }
  list->parts = parts;
  list->part_count = keeps_parts ? count : 0;
  return list;
}

Sense *sense_tuple(Arena *arena, Sense **parts, int count) {
  Sense *tuple = sense_list(arena, parts, count);
  tuple->part_count = count;
  return tuple;
}

Sense *sense_join(Arena *arena, Sense *a, Sense *b) {
  if (!a || !b || a == b)
    return a ? a : b;
  if (a->kind > b->kind)
    return sense_join(arena, b, a);
  if (a->kind == SENSE_EMPTY)
    return b;
  if (b->kind != SENSE_ITEMS)
    return a->kind == b->kind         ? (a->is_declared ? a : b)
           : a->kind == SENSE_WRITTEN ? b
                                      : sense_leaf(arena, SENSE_MIXED);
  Sense *joined = sense_items(arena, sense_join(arena, sense_item(a), b->item),
                              sense_join(arena, a->key, b->key));
  joined->part_count = a->part_count == b->part_count ? a->part_count : 0;
  joined->parts = NEW_ARRAY(arena, Sense *, joined->part_count);
  for (int i = 0; i < joined->part_count; i++)
    joined->parts[i] = sense_join(arena, a->parts[i], b->parts[i]);
  return joined;
}

const Sense *sense_part(const Sense *sense, int64_t i, int64_t count) {
  if (!sense || sense->kind != SENSE_ITEMS)
    return sense;
  return sense->part_count == count ? sense->parts[i] : sense->item;
}

bool sense_holds(const Sense *sense, SenseKind kind) {
  if (!sense || sense->kind != SENSE_ITEMS)
    return sense && sense->kind == kind;
  bool holds =
      sense_holds(sense->key, kind) || (!sense->part_count && sense_holds(sense->item, kind));
  for (int i = 0; i < sense->part_count && !holds; i++)
    holds = sense_holds(sense->parts[i], kind);
  return holds;
}
