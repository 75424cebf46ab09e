#include "compiler/front/value/value.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/collection.h"
#include "compiler/front/value/picture.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static const double REAL_TOLERANCE = 1e-9;

const Kind KIND_EMPTY = {.family = -1, .id = -1, .name = "empty", .symbol = "."};
const Kind KIND_WALL = {.family = INT_MAX, .id = -1, .name = "wall", .symbol = "#"};

double value_to_real(Value number) {
  if (number.kind == VALUE_BIG)
    return strtod(number.text, NULL);
  return number.kind == VALUE_REAL ? number.real : (double)number.number;
}

static bool is_number(Value value) { return value.kind >= VALUE_INT && value.kind <= VALUE_BIG; }

static int sign_if_big(Value value) {
  return value.kind != VALUE_BIG ? 0 : value.text[0] == '-' ? -1 : 1;
}

static int compare_numbers(Value a, Value b) {
  if (a.kind == VALUE_REAL || b.kind == VALUE_REAL) {
    double x = value_to_real(a), y = value_to_real(b);
    return fabs(x - y) <= REAL_TOLERANCE ? 0 : ORDER(x, y);
  }
  if (sign_if_big(a) != sign_if_big(b))
    return ORDER(sign_if_big(a), sign_if_big(b));
  int order = ORDER(strlen(a.text), strlen(b.text));
  order = order ? order : strcmp(a.text, b.text);
  return sign_if_big(a) * order;
}

// How many items come before the first hole that only one of them has.
static int64_t same_in_boxes(const Items *a, const Items *b) {
  int i = 0;
  while (i < a->holes.count && i < b->holes.count && a->holes.items[i] == b->holes.items[i])
    i++;
  int64_t in_a = i < a->holes.count ? a->holes.items[i] : INT64_MAX;
  int64_t in_b = i < b->holes.count ? b->holes.items[i] : INT64_MAX;
  return (in_a < in_b ? in_a : in_b) - i;
}

static int compare_items(Value a, Value b) {
  int64_t a_count = items_count(a), b_count = items_count(b);
  if (a.items == b.items)
    return 0;
  if (a.items->form == ITEMS_RANGE && b.items->form == ITEMS_RANGE &&
      a.items->first == b.items->first)
    return ORDER(a_count, b_count);
  int64_t first = items_share_a_box(a, b) ? same_in_boxes(a.items, b.items) : 0;
  for (int64_t i = first; i < a_count && i < b_count; i++) {
    int order = value_compare(items_get(a, i), items_get(b, i));
    if (order)
      return order;
  }
  return ORDER(a_count, b_count);
}

// Out of line, so that the usual kinds are compared with no stack frame.
__attribute__((noinline)) static int compare_others(Value a, Value b) {
  if (is_number(a) && is_number(b))
    return compare_numbers(a, b);
  if (value_has_items(a) && value_has_items(b))
    return compare_items(a, b);
  if (a.kind != b.kind)
    return ORDER(a.kind, b.kind);
  switch (a.kind) {
  case VALUE_UNDEFINED: return 0;
  case VALUE_ROUTE: return ORDER(a.route->id, b.route->id);
  case VALUE_PICTURE: return picture_compare(a.picture, b.picture);
  case VALUE_MOVEMENT: return ORDER((uintptr_t)a.movement, (uintptr_t)b.movement);
  default: return ORDER((uintptr_t)a.board, (uintptr_t)b.board);
  }
}

int value_compare(Value a, Value b) {
  switch (a.kind == b.kind ? a.kind : VALUE_UNDEFINED) {
  case VALUE_BOOL:
  case VALUE_INT: return ORDER(a.number, b.number);
  case VALUE_TEXT:
    return *a.text != *b.text ? (unsigned char)*a.text - (unsigned char)*b.text
           : a.text == b.text ? 0
                              : strcmp(a.text, b.text);
  case VALUE_POINT:
    return a.z != b.z ? ORDER(a.z, b.z) : a.y != b.y ? ORDER(b.y, a.y) : ORDER(a.x, b.x);
  case VALUE_PIECE:
    return a.piece->family != b.piece->family ? ORDER(a.piece->family, b.piece->family)
                                              : ORDER(a.piece->rank, b.piece->rank);
  default: return compare_others(a, b);
  }
}

Value value_copy(Arena *arena, Value value) {
  if (value.kind == VALUE_TEXT || value.kind == VALUE_BIG)
    value.text = arena_string(arena, value.text, strlen(value.text));
  if (!value_has_items(value))
    return value;
  Items *items = arena_copy(arena, value.items, sizeof *items);
  if (items->form == ITEMS_STORED) {
    Value *stored = NEW_ARRAY(arena, Value, items->count);
    for (int64_t i = 0; i < items->count; i++)
      stored[i] = value_copy(arena, items->stored[i]);
    items->stored = stored;
  }
  items->holes.items =
      arena_copy(arena, items->holes.items, sizeof(int64_t) * (size_t)items->holes.count);
  value.items = items;
  return value;
}
