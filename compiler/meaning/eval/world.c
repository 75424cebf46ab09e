#include "compiler/meaning/eval/world.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHIFTS_AN_ITEM = 8 };

static inline int compare_cells(Value a, Value b) {
  if (a.kind != VALUE_POINT || a.z != b.z)
    return value_compare(a, b);
  return a.y != b.y ? (a.y < b.y) - (a.y > b.y) : (a.x > b.x) - (a.x < b.x);
}

static int compare_pieces(const void *first, const void *second) {
  const Piece *a = first, *b = second;
  return a->kind->layer != b->kind->layer ? a->kind->layer - b->kind->layer
                                          : compare_cells(a->anchor, b->anchor);
}

static int compare_covers(const void *first, const void *second) {
  const Cover *a = first, *b = second;
  return a->layer != b->layer ? a->layer - b->layer : compare_cells(a->cell, b->cell);
}

// After a move nearly all is still in order, so insertion is tried first.
static inline void sort_nearly_sorted(void *items, int count, size_t size,
                                      int (*compare)(const void *, const void *)) {
  char *all = items;
  int64_t shifts_left = (int64_t)count * MOST_SHIFTS_AN_ITEM;
  for (int i = 1; i < count && shifts_left >= 0; i++) {
    union {
      Piece piece;
      Cover cover;
    } held;
    memcpy(&held, all + i * size, size);
    int place = i;
    for (; place > 0 && compare(all + (place - 1) * size, &held) > 0; place--, shifts_left--)
      memcpy(all + place * size, all + (place - 1) * size, size);
    memcpy(all + place * size, &held, size);
  }
  if (shifts_left < 0)
    qsort(items, (size_t)count, size, compare);
}

Value world_set_pieces(Arena *arena, World *world, Pieces pieces) {
  world->pieces = pieces;
  world->covers.items = NULL;
  world->covers.count = world->covers.capacity = 0;
  if (pieces.count == 0)
    return UNDEFINED;
  sort_nearly_sorted(pieces.items, pieces.count, sizeof(Piece), compare_pieces);
  for (int i = 0; i < pieces.count; i++)
    for (int64_t j = 0; j < items_count(pieces.items[i].cells); j++)
      PUSH(arena, world->covers,
           (Cover){items_get(pieces.items[i].cells, j), i, pieces.items[i].kind->layer});
  if (world->covers.items && world->covers.count > pieces.count)
    sort_nearly_sorted(world->covers.items, world->covers.count, sizeof(Cover), compare_covers);
  for (int i = 1; i < world->covers.count; i++)
    if (compare_covers(&world->covers.items[i - 1], &world->covers.items[i]) == 0)
      return world->covers.items[i].cell;
  return UNDEFINED;
}

// Fills in each piece's new place, by its old one; -1 if it is lifted.
static Pieces merge_pieces(Arena *arena, Pieces old, const bool *lifted, Pieces landed,
                           int *places) {
  Pieces all = {NEW_ARRAY(arena, Piece, old.count + landed.count), 0, 0};
  for (int i = 0, j = 0; i < old.count || j < landed.count;) {
    if (i < old.count && lifted[i]) {
      places[i++] = -1;
      continue;
    }
    bool is_old =
        j == landed.count || (i < old.count && compare_pieces(&old.items[i], &landed.items[j]) < 0);
    places[is_old ? i : old.count + j] = all.count;
    all.items[all.count++] = is_old ? old.items[i++] : landed.items[j++];
  }
  return all;
}

Value world_change_pieces(Arena *arena, World *world, const bool *lifted, Pieces landed) {
  World old = *world, fresh = {0};
  Value shared = world_set_pieces(arena, &fresh, landed);
  int *places = NEW_ARRAY(arena, int, old.pieces.count + landed.count);
  world->pieces = merge_pieces(arena, old.pieces, lifted, landed, places);
  Cover *covers = NEW_ARRAY(arena, Cover, old.covers.count + fresh.covers.count);
  int count = 0;
  for (int i = 0, j = 0; i < old.covers.count || j < fresh.covers.count;) {
    int order = j == fresh.covers.count ? -1
                : i == old.covers.count
                    ? 1
                    : compare_covers(&old.covers.items[i], &fresh.covers.items[j]);
    Cover cover = order <= 0 ? old.covers.items[i++] : fresh.covers.items[j++];
    cover.piece = places[order <= 0 ? cover.piece : old.pieces.count + cover.piece];
    if (cover.piece < 0)
      continue;
    if (order == 0 && !value_defined(shared))
      shared = cover.cell;
    covers[count++] = cover;
  }
  world->covers.items = covers;
  world->covers.count = world->covers.capacity = count;
  return shared;
}

const Piece *world_piece_in(const World *world, int layer, Value cell) {
  const Cover *cover = world->covers.items, wanted = {cell, 0, layer};
  if (world->covers.count == 0)
    return NULL;
  for (int count = world->covers.count; count > 1; count -= count / 2)
    cover += compare_covers(&wanted, &cover[count / 2]) >= 0 ? count / 2 : 0;
  return cover->layer == layer && value_equal(cover->cell, cell)
             ? &world->pieces.items[cover->piece]
             : NULL;
}

World world_copy(Arena *arena, const World *world, int value_count) {
  World copy = *world;
  Pieces pieces = {0};
  for (int i = 0; i < world->pieces.count; i++) {
    Piece piece = world->pieces.items[i];
    piece.anchor = value_copy(arena, piece.anchor);
    piece.cells = value_copy(arena, piece.cells);
    PUSH(arena, pieces, piece);
  }
  world_set_pieces(arena, &copy, pieces);
  copy.values = NEW_ARRAY(arena, Value, value_count);
  for (int i = 0; i < value_count; i++)
    copy.values[i] = value_copy(arena, world->values[i]);
  copy.last = value_copy(arena, world->last);
  copy.routes = NULL;
  return copy;
}

bool world_same_position(const World *a, const World *b, int value_count) {
  if (a->pieces.count != b->pieces.count)
    return false;
  for (int i = 0; i < a->pieces.count; i++)
    if (a->pieces.items[i].kind != b->pieces.items[i].kind ||
        !value_equal(a->pieces.items[i].anchor, b->pieces.items[i].anchor))
      return false;
  for (int i = 0; i < value_count; i++)
    if (!value_equal(a->values[i], b->values[i]))
      return false;
  return true;
}
