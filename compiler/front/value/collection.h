// Lists, sets and maps.
//
// A range or a grid's cells is a formula and not an array, so `1..1000000000`
// and an 8000 x 8000 board cost nothing until something walks over them.
#ifndef PZ_COLLECTION_H
#define PZ_COLLECTION_H

#include "compiler/front/value/value.h"

// These keep the array that they are given; a set sorts it.
Value list_from(Arena *arena, Values values);
Value set_from(Arena *arena, Values values);
Value tuple_from(Arena *arena, Values values);
Value map_from(Arena *arena, Value keys, const Value *values);

Value list_pair(Arena *arena, Value a, Value b);
Value set_pair(Arena *arena, Value a, Value b);
Value set_single(Arena *arena, Value item);
Value list_range(Arena *arena, int64_t first, int64_t count);
Value set_box(Arena *arena, int width, int height, int depth);

static inline int64_t items_count(Value collection) { return collection.items->count; }
Value items_compute(const Items *items, int64_t i);
static inline Value items_get(Value collection, int64_t i) {
  const Items *items = collection.items;
  return items->form == ITEMS_STORED ? items->stored[i] : items_compute(items, i);
}

// The first place of an item, or -1.
int64_t items_find(Value collection, Value item);
static inline bool items_have(Value collection, Value item) {
  return items_find(collection, item) >= 0;
}

// A fresh array of the items. The caller has seen to it that there are at most MAX_ITEMS.
Values items_array(Arena *arena, Value collection);
void values_add_items(Arena *arena, Values *values, Value collection);

void values_sort(Values values);

// Whether both are one box but for their holes, so that only those need be looked at.
bool items_share_a_box(Value a, Value b);

// Any collection as a set.
Value set_of(Arena *arena, Value collection);
bool set_within(Value part, Value whole);

// The items of `set` that are, or are not, in `other`.
Value set_filter(Arena *arena, Value set, Value other, bool keep_shared);

// Of two sets.
Value set_union(Arena *arena, Value a, Value b);

#endif
