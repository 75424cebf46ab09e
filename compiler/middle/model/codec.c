#include "compiler/middle/model/codec.h"

#include <assert.h>
#include <string.h>

#include "compiler/front/value/print.h"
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

static Value decode_last(const Model *model, const World *world, int64_t code) {
  for (int i = 0; code && i < world->pieces.count; i++)
    if (model->layout.kind == LAYOUT_BOXED
            ? i + 1 == code
            : layout_cell_code(model, world->pieces.items[i].anchor) == code)
      return world->pieces.items[i].anchor;
  return UNDEFINED;
}

static Pieces decode_pieces(const Model *model, Arena *arena, const uint64_t *state) {
  const Layout *layout = &model->layout;
  if (layout->kind != LAYOUT_BOXED)
    return (layout->kind == LAYOUT_CELLS ? decode_cells : decode_coordinates)(model, arena, state);
  return layout->boxes.count ? layout->boxes.items[model_get(model, state, layout->box_slot)]
                             : (Pieces){0};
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
    world.last = decode_last(model, &world, model_get(model, state, model->last_slot));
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
        layout, piece->kind, (int)items_find(model->puzzle->board->cells, piece->anchor));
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
  Arena *scratch = model->puzzle->eval->arena;
  Layout *layout = &model->layout;
  Values parts = {0};
  for (int i = 0; i < world->pieces.count; i++)
    PUSH(scratch, parts,
         list_pair(scratch, value_int(world->pieces.items[i].kind->id),
                   world->pieces.items[i].anchor));
  int number = interner_add(&layout->box_keys, print_key(scratch, list_from(scratch, parts)));
  if (number == layout->boxes.count)
    PUSH(model->arena, layout->boxes, world_copy(model->arena, world, 0).pieces);
  return number;
}

static int64_t encode_last(const Model *model, const World *world) {
  if (model->layout.kind != LAYOUT_BOXED || !value_defined(world->last))
    return layout_cell_code(model, world->last);
  return 1 + (world_piece_at(world, world->last) - world->pieces.items);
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
