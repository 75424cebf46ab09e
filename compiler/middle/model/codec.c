#include "compiler/middle/model/codec.h"

#include <assert.h>
#include <string.h>

#include "compiler/middle/model/layout.h"
#include "compiler/middle/model/route_view.h"

static Pieces decode_cells(const Model *model, Arena *arena, const uint64_t *state) {
  Pieces pieces = {0};
  int last_slot = model->layout.spots.count
                      ? model->layout.spots.items[model->layout.spots.count - 1]->slot
                      : -1;
  for (int slot = 0; slot <= last_slot; slot++) {
    Spots codes = model->layout.by_code[slot];
    const Spot *spot = codes.count ? codes.items[model_get(model, state, slot)] : NULL;
    if (spot)
      PUSH(arena, pieces, (Piece){spot->kind, spot->anchor, spot->cells});
  }
  return pieces;
}

static Pieces decode_coordinates(const Model *model, Arena *arena, const uint64_t *state) {
  Pieces pieces = {0};
  int64_t origin = model->layout.origin;
  for (int i = 0; i < model->layout.markers.count; i++) {
    const Marker *marker = &model->layout.markers.items[i];
    Value anchor = value_point(origin + model_get(model, state, marker->slots[0]),
                               origin + model_get(model, state, marker->slots[1]),
                               model_get(model, state, marker->slots[2]));
    Value cells = board_place(arena, model->puzzle->board, marker->kind->shapes.items[0], anchor);
    if (value_defined(cells))
      PUSH(arena, pieces, (Piece){marker->kind, anchor, cells});
  }
  return pieces;
}

static void decode_last(const Model *model, World *world, int64_t code) {
  for (int i = 0; code && i < world->pieces.count; i++) {
    const Piece *piece = &world->pieces.items[i];
    if (code == (model->layout.kind == LAYOUT_BOXED
                     ? i + 1
                     : layout_cell_code(model, piece->kind->layer, piece->anchor))) {
      world->last = piece->anchor;
      world->last_layer = piece->kind->layer;
    }
  }
}

Placing codec_placing(const Puzzle *puzzle, const Piece *piece) {
  Value anchor = piece->anchor;
  if (puzzle->board->kind == BOARD_GRAPH)
    return (Placing){piece->kind->id, {(int)items_find(puzzle->board->cells, anchor)}};
  return (Placing){piece->kind->id, {anchor.x, anchor.y, anchor.z}};
}

// A box is a string. Each number has six bits to a byte, with its sign folded in.
static unsigned char *put_number(unsigned char *at, int number) {
  for (uint32_t bits = (uint32_t)number << 1 ^ (number < 0 ? UINT32_MAX : 0);; bits >>= 6) {
    *at++ = (bits & 63) | (bits > 63 ? 0xc0 : 0x80);
    if (bits <= 63)
      return at;
  }
}

static int take_number(const unsigned char **at) {
  uint32_t bits = 0;
  for (int shift = 0; shift == 0 || (*at)[-1] & 0x40; shift += 6)
    bits |= (uint32_t)(*(*at)++ & 63) << shift;
  return (int)(bits >> 1 ^ -(bits & 1));
}

static int axes_of(const Model *model) {
  return model->puzzle->board && model->puzzle->board->solid ? 3 : 2;
}

int codec_box(Model *model, Placings placings) {
  enum { MOST_BYTES = 4 * 6 };
  unsigned char *box =
      arena_alloc(model->puzzle->eval->arena, (size_t)placings.count * MOST_BYTES + 1);
  unsigned char *at = box;
  for (int i = 0, axes = axes_of(model); i < placings.count; i++) {
    at = put_number(at, placings.items[i].kind);
    for (int axis = 0; axis < axes; axis++)
      at = put_number(at, placings.items[i].at[axis]);
  }
  return interner_add(&model->layout.boxes, (const char *)box);
}

Placings codec_unbox(const Model *model, const uint64_t *state) {
  Strings boxes = model->layout.boxes.strings;
  const char *box = boxes.count ? boxes.items[model_get(model, state, model->layout.box_slot)] : "";
  int axes = axes_of(model), room = (int)strlen(box) / (1 + axes);
  Placings placings = {NEW_ARRAY(model->puzzle->eval->arena, Placing, room), 0, room};
  for (const unsigned char *at = (const unsigned char *)box; *at; placings.count++) {
    placings.items[placings.count].kind = take_number(&at);
    for (int axis = 0; axis < axes; axis++)
      placings.items[placings.count].at[axis] = take_number(&at);
  }
  return placings;
}

static Pieces decode_box(const Model *model, Arena *arena, const uint64_t *state) {
  const Board *board = model->puzzle->board;
  Placings placings = codec_unbox(model, state);
  Pieces pieces = {0};
  for (int i = 0; i < placings.count; i++) {
    const Kind *kind = model->puzzle->kinds.items[placings.items[i].kind];
    const int *at = placings.items[i].at;
    Value anchor = board->kind == BOARD_GRAPH ? items_get(board->cells, at[0])
                                              : value_point(at[0], at[1], at[2]);
    PUSH(arena, pieces,
         (Piece){kind, anchor, board_place(arena, board, kind->shapes.items[0], anchor)});
  }
  return pieces;
}

static Pieces decode_pieces(const Model *model, Arena *arena, const uint64_t *state) {
  LayoutKind kind = model->layout.kind;
  return (kind == LAYOUT_BOXED   ? decode_box
          : kind == LAYOUT_CELLS ? decode_cells
                                 : decode_coordinates)(model, arena, state);
}

World codec_decode(const Model *model, const uint64_t *state) {
  const Puzzle *puzzle = model->puzzle;
  Arena *arena = puzzle->eval->arena;
  World world = {.values = NEW_ARRAY(arena, Value, puzzle->unknowns.count),
                 .routes = NEW_ARRAY(arena, Route, puzzle->routes.count)};
  world_set_pieces(arena, &world, decode_pieces(model, arena, state));
  for (int i = 0; i < puzzle->unknowns.count; i++)
    world.values[i] = items_get(puzzle->unknowns.items[i].domain,
                                model_get(model, state, model->unknown_slots[i]));
  for (int i = 0; i < puzzle->routes.count; i++)
    world.routes[puzzle->routes.items[i]->id] =
        model->route_view->decode(model, arena, puzzle->routes.items[i], state);
  for (Measure measure = 0; measure < MEASURES; measure++)
    if (model->counters[measure].slot >= 0)
      world.measures[measure] = model_get(model, state, model->counters[measure].slot);
  if (model->last_slot >= 0)
    decode_last(model, &world, model_get(model, state, model->last_slot));
  return world;
}

static void encode_cells(const Model *model, const World *world, int64_t *values) {
  const Layout *layout = &model->layout;
  for (int k = 0; k < model->puzzle->kinds.count; k++)
    if (layout->kind_slots[k] >= 0)
      values[layout->kind_slots[k]] = layout->of_kind[k].count;
  for (int i = 0; i < world->pieces.count; i++) {
    const Piece *piece = &world->pieces.items[i];
    const Spot *spot = layout_find_spot(
        layout, piece->kind, layout_cell_number(model, piece->kind->layer, piece->anchor));
    assert(spot && "staging has shown that no piece strays from its spots");
    values[spot->slot] = spot->code;
  }
}

static void encode_coordinates(const Model *model, const World *world, int64_t *values) {
  const Marker *marker = model->layout.markers.items;
  for (int k = 0; k < model->puzzle->kinds.count; k++)
    for (int i = 0; i < world->pieces.count; i++) {
      const Piece *piece = &world->pieces.items[i];
      if (piece->kind->id != k)
        continue;
      values[marker->slots[0]] = piece->anchor.x - model->layout.origin;
      values[marker->slots[1]] = piece->anchor.y - model->layout.origin;
      values[marker->slots[2]] = piece->anchor.z;
      marker++;
    }
}

static int box_number(Model *model, const World *world) {
  Placings placings = {0};
  for (int i = 0; i < world->pieces.count; i++)
    PUSH(model->puzzle->eval->arena, placings,
         codec_placing(model->puzzle, &world->pieces.items[i]));
  return codec_box(model, placings);
}

static int64_t encode_last(const Model *model, const World *world) {
  if (model->layout.kind != LAYOUT_BOXED || !value_defined(world->last))
    return layout_cell_code(model, world->last_layer, world->last);
  return 1 + (world_piece_in(world, world->last_layer, world->last) - world->pieces.items);
}

void codec_slot_values(Model *model, const World *world, int64_t *values) {
  const Puzzle *puzzle = model->puzzle;
  memset(values, 0, sizeof *values * (size_t)model->slots.count);
  if (model->layout.kind == LAYOUT_BOXED)
    values[model->layout.box_slot] = box_number(model, world);
  else
    (model->layout.kind == LAYOUT_CELLS ? encode_cells : encode_coordinates)(model, world, values);
  for (int i = 0; i < puzzle->unknowns.count; i++)
    values[model->unknown_slots[i]] =
        items_find(puzzle->unknowns.items[i].domain, world->values[i]);
  for (Measure measure = 0; measure < MEASURES; measure++) {
    Counter counter = model->counters[measure];
    if (counter.slot >= 0)
      values[counter.slot] =
          world->measures[measure] > counter.limit ? counter.limit + 1 : world->measures[measure];
  }
  if (model->last_slot >= 0)
    values[model->last_slot] = encode_last(model, world);
}

void codec_encode(Model *model, const World *world, uint64_t *state) {
  int64_t *values = NEW_ARRAY(model->puzzle->eval->arena, int64_t, model->slots.count);
  codec_slot_values(model, world, values);
  memset(state, 0, sizeof *state * (size_t)model->words);
  for (int slot = 0; slot < model->slots.count; slot++)
    model_set(model, state, slot, values[slot]);
}
