#include "compiler/front/value/collection.h"

#include <stdlib.h>

static Value wrap(Arena *arena, ValueKind kind, Items items) {
  return (Value){.kind = kind, .items = arena_copy(arena, &items, sizeof items)};
}

Value list_from(Arena *arena, Values values) {
  return wrap(arena, VALUE_LIST, (Items){.count = values.count, .stored = values.items});
}

Value tuple_from(Arena *arena, Values values) {
  return wrap(arena, VALUE_LIST,
              (Items){.is_tuple = true, .count = values.count, .stored = values.items});
}

static int compare_entries(const void *a, const void *b) {
  return value_compare(*(const Value *)a, *(const Value *)b);
}

static void reverse_if_descending(Values values) {
  for (int i = 1; i < values.count; i++)
    if (value_compare(values.items[i - 1], values.items[i]) <= 0)
      return;
  for (int i = 0, j = values.count - 1; i < j; i++, j--) {
    Value first = values.items[i];
    values.items[i] = values.items[j];
    values.items[j] = first;
  }
}

void values_sort(Values values) {
  reverse_if_descending(values);
  for (int i = 1; i < values.count; i++)
    if (value_compare(values.items[i - 1], values.items[i]) > 0) {
      qsort(values.items, (size_t)values.count, sizeof(Value), compare_entries);
      return;
    }
}

Value set_from(Arena *arena, Values values) {
  values_sort(values);
  int kept = 0;
  for (int i = 0; i < values.count; i++)
    if (kept == 0 || !value_equal(values.items[kept - 1], values.items[i]))
      values.items[kept++] = values.items[i];
  return wrap(arena, VALUE_SET, (Items){.count = kept, .stored = values.items});
}

Value set_union(Arena *arena, Value a, Value b) {
  Value *merged = NEW_ARRAY(arena, Value, items_count(a) + items_count(b));
  int64_t count = 0;
  for (int64_t i = 0, j = 0; i < items_count(a) || j < items_count(b);) {
    int order = i == items_count(a)   ? 1
                : j == items_count(b) ? -1
                                      : value_compare(items_get(a, i), items_get(b, j));
    merged[count++] = order <= 0 ? items_get(a, i) : items_get(b, j);
    i += order <= 0;
    j += order >= 0;
  }
  return wrap(arena, VALUE_SET, (Items){.count = count, .stored = merged});
}

Value map_from(Arena *arena, Value keys, const Value *values) {
  return wrap(arena, VALUE_MAP,
              (Items){.count = items_count(keys), .stored = values, .keys = keys});
}

static Values two(Arena *arena, Value a, Value b) {
  return (Values){arena_copy(arena, (Value[]){a, b}, 2 * sizeof a), 2, 2};
}

Value list_pair(Arena *arena, Value a, Value b) { return list_from(arena, two(arena, a, b)); }

Value set_pair(Arena *arena, Value a, Value b) { return set_from(arena, two(arena, a, b)); }

Value set_single(Arena *arena, Value item) { return set_pair(arena, item, item); }

Value list_range(Arena *arena, int64_t first, int64_t count) {
  return wrap(arena, VALUE_LIST, (Items){.form = ITEMS_RANGE, .count = count, .first = first});
}

Value set_box(Arena *arena, int width, int height, int depth) {
  return wrap(arena, VALUE_SET,
              (Items){.form = ITEMS_BOX,
                      .count = (int64_t)width * height * depth,
                      .width = width,
                      .height = height,
                      .depth = depth});
}

// How many holes lie before a place in the box or, with `by_rank`, before the item of that rank.
static int holes_before(const Items *box, int64_t place, bool by_rank) {
  int low = 0, high = box->holes.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (by_rank ? box->holes.items[middle] - middle <= place : box->holes.items[middle] < place)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static inline int64_t box_place(const Items *box, Value point) {
  if (point.kind != VALUE_POINT || point.x < 0 || point.x >= box->width || point.y < 0 ||
      point.y >= box->height || point.z < 0 || point.z >= box->depth)
    return -1;
  return ((int64_t)point.z * box->height + (box->height - 1 - point.y)) * box->width + point.x;
}

static inline int64_t box_find(const Items *box, Value point) {
  int64_t place = box_place(box, point);
  if (place < 0 || box->holes.count == 0)
    return place;
  int holes = holes_before(box, place, false);
  return holes < box->holes.count && box->holes.items[holes] == place ? -1 : place - holes;
}

Value items_compute(const Items *items, int64_t i) {
  if (items->form == ITEMS_RANGE)
    return value_int(items->first + i);
  int64_t place = i + holes_before(items, i, true), row = place / items->width;
  if (items->depth == 1)
    return value_point(place % items->width, items->height - 1 - row, 0);
  return value_point(place % items->width, items->height - 1 - row % items->height,
                     row / items->height);
}

static int64_t search_sorted(Value collection, Value item) {
  int64_t low = 0, high = items_count(collection);
  while (low < high) {
    int64_t middle = low + (high - low) / 2;
    int order = value_compare(items_get(collection, middle), item);
    if (order == 0)
      return middle;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

int64_t items_find(Value collection, Value item) {
  const Items *items = collection.items;
  if (items->form == ITEMS_BOX)
    return box_find(items, item);
  if (items->form == ITEMS_RANGE && item.kind == VALUE_INT) {
    uint64_t offset = (uint64_t)item.number - (uint64_t)items->first;
    return item.number >= items->first && offset < (uint64_t)items->count ? (int64_t)offset : -1;
  }
  if (collection.kind == VALUE_SET || items->form == ITEMS_RANGE)
    return search_sorted(collection, item);
  for (int64_t i = 0; i < items->count; i++)
    if (value_equal(items->stored[i], item))
      return i;
  return -1;
}

void values_add_items(Arena *arena, Values *values, Value collection) {
  for (int64_t i = 0; i < items_count(collection); i++)
    PUSH(arena, *values, items_get(collection, i));
}

Values items_array(Arena *arena, Value collection) {
  int count = (int)items_count(collection);
  Values values = {NEW_ARRAY(arena, Value, count), count, count};
  for (int i = 0; i < count; i++)
    values.items[i] = items_get(collection, i);
  return values;
}

Value set_of(Arena *arena, Value collection) {
  if (collection.kind != VALUE_SET && collection.items->form == ITEMS_STORED)
    return set_from(arena, items_array(arena, collection));
  collection.kind = VALUE_SET;
  return collection;
}

bool items_share_a_box(Value a, Value b) {
  return a.items->form == ITEMS_BOX && b.items->form == ITEMS_BOX &&
         a.items->width == b.items->width && a.items->height == b.items->height &&
         a.items->depth == b.items->depth;
}

static Value hole_at(const Items *box, int i) {
  Items whole = {.form = ITEMS_BOX, .width = box->width, .height = box->height};
  return items_compute(&whole, box->holes.items[i]);
}

static bool box_within(const Items *part, Value whole) {
  for (int i = 0; i < whole.items->holes.count; i++)
    if (box_find(part, hole_at(whole.items, i)) >= 0)
      return false;
  return true;
}

static Value box_holes(Arena *arena, const Items *box) {
  Values holes = {0};
  for (int i = 0; i < box->holes.count; i++)
    PUSH(arena, holes, hole_at(box, i));
  return set_from(arena, holes);
}

bool set_within(Value part, Value whole) {
  if (part.items == whole.items)
    return true;
  if (items_count(part) > items_count(whole))
    return false;
  if (items_share_a_box(part, whole))
    return box_within(part.items, whole);
  if (part.items->form == ITEMS_RANGE && whole.items->form == ITEMS_RANGE && items_count(part))
    return items_have(whole, items_get(part, 0)) &&
           items_have(whole, items_get(part, items_count(part) - 1));
  for (int64_t i = 0; i < items_count(part); i++)
    if (!items_have(whole, items_get(part, i)))
      return false;
  return true;
}

static Value box_without(Arena *arena, Value set, Value other) {
  Items box = *set.items;
  int old = 0;
  box.holes.items = NULL;
  box.holes.count = 0;
  for (int64_t i = 0; i <= items_count(other); i++) {
    bool last = i == items_count(other);
    if (!last && !items_have(set, items_get(other, i)))
      continue;
    int64_t place = last ? INT64_MAX : box_place(&box, items_get(other, i));
    for (; old < set.items->holes.count && set.items->holes.items[old] < place; old++)
      PUSH(arena, box.holes, set.items->holes.items[old]);
    if (!last)
      PUSH(arena, box.holes, place);
  }
  box.count -= box.holes.count - old;
  return wrap(arena, VALUE_SET, box);
}

Value set_filter(Arena *arena, Value set, Value other, bool keep_shared) {
  if (items_share_a_box(set, other))
    return set_filter(arena, set, box_holes(arena, other.items), !keep_shared);
  if (keep_shared && items_count(other) < items_count(set))
    return set_filter(arena, other, set, true);
  if (!keep_shared && set.items->form == ITEMS_BOX)
    return box_without(arena, set, other);
  Values kept = {0};
  for (int64_t i = 0; i < items_count(set); i++)
    if (items_have(other, items_get(set, i)) == keep_shared)
      PUSH(arena, kept, items_get(set, i));
  return set_from(arena, kept);
}
