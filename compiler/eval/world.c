#include "compiler/eval/world.h"

#include <stdlib.h>

static int compare_pieces(const void *a, const void *b) {
  return value_compare(((const Piece *)a)->anchor, ((const Piece *)b)->anchor);
}

static int compare_covers(const void *a, const void *b) {
  return value_compare(((const Cover *)a)->cell, ((const Cover *)b)->cell);
}

Value world_set_pieces(Arena *arena, World *world, Pieces pieces) {
  world->pieces = pieces;
  world->covers.items = NULL;
  world->covers.count = 0;
  if (pieces.count == 0)
    return UNDEFINED;
  qsort(pieces.items, (size_t)pieces.count, sizeof(Piece), compare_pieces);
  for (int i = 0; i < pieces.count; i++)
    for (int64_t j = 0; j < items_count(pieces.items[i].cells); j++)
      PUSH(arena, world->covers, (Cover){items_get(pieces.items[i].cells, j), i});
  if (world->covers.items && world->covers.count > pieces.count)
    qsort(world->covers.items, (size_t)world->covers.count, sizeof(Cover), compare_covers);
  for (int i = 1; i < world->covers.count; i++)
    if (compare_covers(&world->covers.items[i - 1], &world->covers.items[i]) == 0)
      return world->covers.items[i].cell;
  return UNDEFINED;
}

const Piece *world_piece_at(const World *world, Value cell) {
  if (world->covers.count == 0)
    return NULL;
  const Cover *cover = bsearch(&(Cover){.cell = cell}, world->covers.items,
                               (size_t)world->covers.count, sizeof(Cover), compare_covers);
  return cover ? &world->pieces.items[cover->piece] : NULL;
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
