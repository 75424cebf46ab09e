#include "solve/search/import.h"

#include "compiler/front/value/picture.h"

static bool is_nested(Value value) {
  return value_has_items(value) || value.kind == VALUE_TEXT || value.kind == VALUE_PICTURE;
}

static int64_t import_items(Env *env, const Puzzle *puzzle, Value collection) {
  const Items *items = collection.items;
  if (items->form == ITEMS_RANGE && items->count)
    return LIBRARY(env, range, items->first, items->first + (items->count - 1));
  if (items->count > MAX_ITEMS)
    library_give_up(env, "a list or set is too large");
  int64_t list = LIBRARY(env, new_list, items->count && is_nested(items_get(collection, 0)));
  for (int64_t i = 0; i < items->count; i++) {
    LIBRARY(env, push, list, import_value(env, puzzle, items_get(collection, i)));
    LIBRARY(env, tick, 0);
  }
  return list;
}

// Each key gets a list of its own.
static int64_t import_tuple(Env *env, const Puzzle *puzzle, Value tuple) {
  int64_t list = LIBRARY(env, new_list, true);
  for (int64_t i = 0; i < items_count(tuple); i++) {
    Items one = {.count = 1, .stored = &tuple.items->stored[i]};
    LIBRARY(env, push, list, import_items(env, puzzle, (Value){.kind = VALUE_LIST, .items = &one}));
  }
  return list;
}

static int64_t import_picture(Env *env, const Picture *picture) {
  int64_t symbols = LIBRARY(env, new_list, true);
  for (int i = 0; i < picture_area(picture); i++)
    LIBRARY(env, push, symbols, library_text(env, picture->symbols[i]));
  int64_t folded = LIBRARY(env, make_picture, symbols, picture->width);
  return picture->hex ? LIBRARY(env, hex_picture, folded) : folded;
}

static int64_t import_movement(Env *env, const Puzzle *puzzle, const Movement *movement) {
  Arena *arena = puzzle->eval->arena;
  Strides strides = movement_strides(arena, eval_board(puzzle->eval), movement);
  int64_t whole = LIBRARY(env, links, import_value(env, puzzle, list_from(arena, movement->links)));
  for (int rides = 0; rides < 2; rides++) {
    int64_t vectors = LIBRARY(env, new_list, false);
    for (int i = 0; i < strides.count; i++)
      if (strides.items[i].rides == rides)
        LIBRARY(env, push, vectors, import_value(env, puzzle, strides.items[i].vector));
    whole = LIBRARY(env, either, whole, LIBRARY(env, by_vectors, vectors, rides));
  }
  return movement->stroke ? LIBRARY(env, either, whole, LIBRARY(env, stroke, 0)) : whole;
}

int64_t import_value(Env *env, const Puzzle *puzzle, Value value) {
  switch (value.kind) {
  case VALUE_BOOL:
  case VALUE_INT: return value.number;
  case VALUE_TEXT: return library_text(env, value.text);
  case VALUE_POINT: return LIBRARY(env, point, value.x, value.y, value.z);
  case VALUE_PIECE:
    if (value.piece->is_label)
      return (int64_t)value.piece->family << 32 | value.piece->rank;
    return value.piece == &KIND_WALL ? LIBRARY_WALL : value.piece->id + 1;
  case VALUE_ROUTE: return value.route->id;
  case VALUE_PICTURE: return import_picture(env, value.picture);
  case VALUE_MOVEMENT: return import_movement(env, puzzle, value.movement);
  case VALUE_LIST: return (value_is_tuple(value) ? import_tuple : import_items)(env, puzzle, value);
  case VALUE_SET: return LIBRARY(env, as_set, import_items(env, puzzle, value));
  case VALUE_MAP:
    return LIBRARY(env, make_map, import_items(env, puzzle, value),
                   import_value(env, puzzle, value.items->keys));
  default: library_give_up(env, "a value is a real or a board");
  }
}

// Its holes are what it lacks of the board that it was cut from.
static int64_t import_board(Env *env, const Puzzle *puzzle, const Board *board) {
  Arena *arena = puzzle->eval->arena;
  const int *size = board->size;
  if (board->kind == BOARD_GRAPH)
    return LIBRARY(env, graph_on, import_value(env, puzzle, board->lines),
                   import_value(env, puzzle, board->cells));
  if (board->kind == BOARD_PLANE)
    return LIBRARY(env, with_holes, 0, import_value(env, puzzle, board->holes));
  int64_t whole = board->kind == BOARD_CUBE ? LIBRARY(env, cube, size[0])
                  : board->solid            ? LIBRARY(env, solid_grid, size[0], size[1], size[2])
                  : board->wraps[1]         ? LIBRARY(env, torus, size[0], size[1])
                  : board->wraps[0]         ? LIBRARY(env, cylinder, size[0], size[1])
                                            : LIBRARY(env, grid, size[0], size[1]);
  const Board *uncut = board->kind == BOARD_CUBE ? board_cube(arena, size[0])
                                                 : board_grid(arena, size[0], size[1], size[2]);
  return LIBRARY(env, with_holes, whole,
                 import_value(env, puzzle, set_filter(arena, uncut->cells, board->cells, false)));
}

// What has no looped form is left out, since no rule that reads it has one.
static bool is_importable(Value value) {
  if (!value_has_items(value))
    return value.kind != VALUE_REAL && value.kind != VALUE_BOARD && value_defined(value);
  bool importable = true;
  for (int64_t i = 0; value.items->form == ITEMS_STORED && importable && i < items_count(value);
       i++)
    importable = is_importable(items_get(value, i));
  return importable;
}

static void import_kind(Env *env, const Puzzle *puzzle, const Kind *kind) {
  int64_t shapes = import_value(env, puzzle, list_from(puzzle->eval->arena, kind->shapes));
  int64_t movement = kind->movement ? import_movement(env, puzzle, kind->movement) : 0;
  int64_t number = LIBRARY(env, add_kind, library_text(env, kind->symbol), shapes, movement);
  if (kind->layer)
    LIBRARY(env, give_layer, number, kind->layer);
  if (is_importable(kind->key))
    LIBRARY(env, give_key, number, import_value(env, puzzle, kind->key));
}

// Returns how many variables it has. Like domains are imported once.
static int import_array(Env *env, const Puzzle *puzzle, const Symbol *symbol, const Unknown *first,
                        int64_t *arrays) {
  Value keys = puzzle->eval->bindings[symbol->id].value;
  int count = value_defined(keys) ? (int)items_count(keys) : 1;
  const Type *type = value_defined(keys) ? symbol->type->item : symbol->type;
  int64_t places = !value_defined(keys)  ? 0
                   : is_importable(keys) ? import_value(env, puzzle, keys)
                                         : LIBRARY(env, range, 1, count);
  if (symbol->type->key && symbol->type->key->kind == TYPE_POINT)
    places = LIBRARY(env, with_bits, places);
  bool nests = type_is_collection(type) || type->kind == TYPE_TEXT || type->kind == TYPE_PICTURE;
  int64_t array = arrays[symbol->id] = LIBRARY(env, new_array, places, nests), domain = 0;
  for (int i = 0; i < count; i++) {
    Value values = first[i].domain;
    if (i == 0 ||
        (values.items != first[i - 1].domain.items && !value_equal(values, first[i - 1].domain)))
      domain = is_importable(values) ? import_value(env, puzzle, values)
                                     : LIBRARY(env, range, 0, items_count(values));
    LIBRARY(env, set_domain, array, i, domain);
  }
  return count;
}

void import_puzzle(Env *env, const Puzzle *puzzle, int64_t *arrays) {
  const Board *board = eval_board(puzzle->eval);
  int64_t bare = import_board(env, puzzle, board);
  if (board->hex)
    bare = LIBRARY(env, hexagons_about, bare, board->centre[0], board->centre[1]);
  LIBRARY(env, set_board, LIBRARY(env, with_walls, bare, import_value(env, puzzle, board->walls)));
  LIBRARY(env, holds, true); // a hole may have taken a wall's cell since
  for (int i = 0; i < puzzle->kinds.count; i++)
    import_kind(env, puzzle, puzzle->kinds.items[i]);
  for (int i = 0; i < puzzle->unknowns.count;)
    i += import_array(env, puzzle, puzzle->unknowns.items[i].symbol, &puzzle->unknowns.items[i],
                      arrays);
  // An array with no keys has no unknown to be met by.
  Symbols globals = puzzle->question->globals;
  for (int i = 0; i < globals.count; i++) {
    const Symbol *symbol = globals.items[i];
    Value keys = puzzle->eval->bindings[symbol->id].value;
    if ((symbol->kind == SYMBOL_VAR || symbol->kind == SYMBOL_FIND) && value_has_items(keys) &&
        items_count(keys) == 0)
      import_array(env, puzzle, symbol, NULL, arrays);
  }
}

static bool is_graph(const Puzzle *puzzle) { return puzzle->board->kind == BOARD_GRAPH; }

int64_t import_code(Env *env, const Puzzle *puzzle, Placing placing) {
  return is_graph(puzzle) ? placing.at[0]
                          : LIBRARY(env, point, placing.at[0], placing.at[1], placing.at[2]);
}

Placing import_placing(Env *env, const Puzzle *puzzle, int64_t code, int64_t kind) {
  if (is_graph(puzzle))
    return (Placing){(int)kind - 1, {(int)code}};
  return (Placing){(int)kind - 1,
                   {(int)LIBRARY(env, x_of, code), (int)LIBRARY(env, y_of, code),
                    (int)LIBRARY(env, z_of, code)}};
}

static void import_piece(Env *env, const Puzzle *puzzle, const Piece *piece) {
  Values shapes = piece->kind->shapes;
  int shape = 0;
  while (shape + 1 < shapes.count &&
         !value_equal(piece->cells, board_place(puzzle->eval->arena, puzzle->board,
                                                shapes.items[shape], piece->anchor)))
    shape++;
  LIBRARY(env, add_piece, piece->kind->id + 1, shape,
          import_code(env, puzzle, codec_placing(puzzle, piece)));
}

void import_world(Env *env, const Puzzle *puzzle, const World *world) {
  Arena *arena = puzzle->eval->arena;
  LIBRARY(env, clear_position, 0);
  library_set_measures(env, world->measures);
  for (int i = 0; i < puzzle->unknowns.count; i++)
    LIBRARY(env, choose, i, items_find(puzzle->unknowns.items[i].domain, world->values[i]));
  for (int i = 0; i < world->pieces.count; i++)
    import_piece(env, puzzle, &world->pieces.items[i]);
  for (const Route *route = world->routes; route && route < world->routes + puzzle->routes.count;
       route++) {
    int64_t track = import_items(env, puzzle, list_from(arena, route->track));
    int64_t stops = route->stops.count == route->track.count
                        ? track
                        : import_items(env, puzzle, list_from(arena, route->stops));
    LIBRARY(env, set_route, route - world->routes, track, stops, route->spec->closed);
  }
}

void import_state(Env *env, const Model *model, const uint64_t *state) {
  const Puzzle *puzzle = model->puzzle;
  if (puzzle->routes.count || (puzzle->kinds.count && model->layout.kind != LAYOUT_BOXED)) {
    World world = codec_decode(model, state);
    import_world(env, puzzle, &world);
    return;
  }
  int64_t measures[MEASURES] = {0};
  for (Measure measure = 0; measure < MEASURES; measure++)
    if (model->counters[measure].slot >= 0)
      measures[measure] = model_get(model, state, model->counters[measure].slot);
  LIBRARY(env, clear_position, 0);
  library_set_measures(env, measures);
  for (int i = 0; i < puzzle->unknowns.count; i++)
    LIBRARY(env, choose, i, model_get(model, state, model->unknown_slots[i]));
  Placings placings = puzzle->kinds.count ? codec_unbox(model, state) : (Placings){0};
  for (int i = 0; i < placings.count; i++)
    LIBRARY(env, add_piece, placings.items[i].kind + 1, 0,
            import_code(env, puzzle, placings.items[i]));
}
