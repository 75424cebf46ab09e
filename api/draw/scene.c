#include "api/draw/scene.h"

#include <math.h>

#include "api/draw/marks.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/meaning/puzzle/encodings.h"

enum { MOST_TARGETS = 1 << 12 };

static Values used_cells(const Scene *scene, const World *worlds, int count) {
  Values used = {0};
  for (const World *world = worlds; world < worlds + count; world++) {
    for (int i = 0; i < world->covers.count; i++)
      PUSH(scene->arena, used, world->covers.items[i].cell);
    for (int r = 0; world->routes && r < scene->puzzle->routes.count; r++)
      values_add_items(scene->arena, &used, list_from(scene->arena, world->routes[r].track));
    Marks marks =
        world == worlds || world == worlds + count - 1 ? marks_of(scene, world) : (Marks){0};
    for (int i = 0; i < marks.count; i++)
      values_add_items(scene->arena, &used, marks.items[i].cells);
  }
  for (int i = 0; i < scene->targets.count; i++)
    PUSH(scene->arena, used, scene->targets.items[i].anchor);
  return used;
}

// Undefined if the value depends on the position.
static Value constant_value(Eval *eval, const Node *node) {
  uint64_t reads = eval->reads;
  Value value = eval_node(eval, node);
  return eval->reads == reads ? value : UNDEFINED;
}

// From `P.cells == CELLS` and `P.cell == CELL`, either way round.
static void add_targets(Scene *scene, const Node *attribute, const Node *wanted) {
  if (attribute->kind != NODE_OP || (attribute->op != OP_CELLS_OF && attribute->op != OP_CELL_OF))
    return;
  Value kind = constant_value(scene->puzzle->eval, node_kid(attribute, 0));
  Value cells = kind.kind == VALUE_PIECE ? constant_value(scene->puzzle->eval, wanted) : UNDEFINED;
  if (value_defined(cells) && !value_has_items(cells))
    cells = set_single(scene->arena, cells);
  for (int64_t i = 0; value_defined(cells) && i < items_count(cells) && i < MOST_TARGETS; i++)
    if (kind.piece->id >= 0 && board_has(scene->puzzle->board, items_get(cells, i)))
      PUSH(scene->arena, scene->targets, (Piece){kind.piece, items_get(cells, i), UNDEFINED});
}

static void find_targets(Scene *scene, const Node *goal) {
  for (int i = 0; goal->kind == NODE_OP && i < 2; i++)
    if (goal->op == OP_AND)
      find_targets(scene, node_kid(goal, i));
    else if (goal->op == OP_EQUAL || goal->op == OP_AT_MOST || goal->op == OP_AT_LEAST)
      add_targets(scene, node_kid(goal, i), node_kid(goal, 1 - i));
}

static bool are_cells(const Board *board, Value items) {
  if (!board || !value_has_items(items) || items_count(items) == 0)
    return false;
  ValueKind kind = board->kind == BOARD_GRAPH && items_count(board->cells)
                       ? items_get(board->cells, 0).kind
                       : VALUE_POINT;
  for (int64_t i = 0; i < items_count(items); i++)
    if (items_get(items, i).kind != kind || !board_has(board, items_get(items, i)))
      return false;
  return true;
}

static bool are_pairs(const Board *board, Value items, int count) {
  if (!value_has_items(items) || items_count(items) != count)
    return false;
  for (int i = 0; i < count; i++)
    if (!are_cells(board, items_get(items, i)) || items_count(items_get(items, i)) != 2)
      return false;
  return count > 0;
}

// An array of small numbers is over pairs of cells if they are its keys, or if its keys are the
// places in a list of them.
static Value find_pairs(const Scene *scene, const Field *field) {
  Puzzle *puzzle = scene->puzzle;
  Value domain = puzzle->unknowns.items[field->first].domain;
  Value most = items_count(domain) ? items_get(domain, items_count(domain) - 1) : UNDEFINED;
  if ((most.kind != VALUE_INT && most.kind != VALUE_BOOL) || most.number > 3 ||
      items_get(domain, 0).number < 0)
    return UNDEFINED;
  if (are_pairs(puzzle->board, field->keys, field->count))
    return field->keys;
  Symbols globals = puzzle->question->globals;
  for (int i = 0; items_get(field->keys, 0).kind == VALUE_INT && i < globals.count; i++) {
    const Symbol *list = globals.items[i];
    if (list->kind > SYMBOL_LET || list->reads || list->span.source->is_prelude || !list->type ||
        list->type->kind != TYPE_LIST || !type_is_collection(list->type->item))
      continue;
    Value pairs = eval_symbol(puzzle->eval, list);
    if (are_pairs(puzzle->board, pairs, field->count))
      return pairs;
  }
  return UNDEFINED;
}

// Judged by the ends of the domain, which may be very large.
static bool takes_cells(const Scene *scene, const Field *field, bool in_sets) {
  const Board *board = scene->puzzle->board;
  Value domain = scene->puzzle->unknowns.items[field->first].domain;
  if (!board || board->kind == BOARD_GRAPH || !board_is_finite(board) || items_count(domain) == 0)
    return false;
  Value last = items_get(domain, items_count(domain) - 1);
  if (in_sets)
    return last.kind == VALUE_SET && are_cells(board, last);
  return are_cells(board, list_pair(scene->arena, items_get(domain, 0), last));
}

// A partition of cells, or an array of sets of them. A lone set is shaded, as the array of truth
// values that encodes it.
static bool has_sets_of_cells(const Scene *scene, const Field *field) {
  const Composite *composite = field->symbol->stmt->composite;
  const Board *board = scene->puzzle->board;
  if (!composite || composite->op == OP_PERMUTATIONS || !board || board->kind == BOARD_GRAPH ||
      !board_is_finite(board))
    return false;
  Value place = encoding_place_of(&scene->puzzle->unknowns.items[field->first]);
  return composite->op == OP_SUBSETS
             ? composite->hidden[HIDDEN_KEYS] && are_cells(board, set_single(scene->arena, place))
             : !composite->hidden[HIDDEN_KEYS] && are_cells(board, place);
}

static Fields *fields_for(Scene *scene, Field *field) {
  const Board *board = scene->puzzle->board;
  if (takes_cells(scene, field, true) || has_sets_of_cells(scene, field))
    return &scene->patches;
  if (board && board_is_finite(board) && are_cells(board, field->keys))
    return &scene->on_cells;
  if (takes_cells(scene, field, false))
    PUSH(scene->arena, scene->markers, *field);
  field->pairs = value_defined(field->keys) ? find_pairs(scene, field) : UNDEFINED;
  return value_defined(field->pairs) ? &scene->bonds : &scene->others;
}

static void find_fields(Scene *scene) {
  Puzzle *puzzle = scene->puzzle;
  for (int i = 0; i < puzzle->unknowns.count;) {
    const Symbol *symbol = puzzle->unknowns.items[i].symbol;
    Value keys = puzzle->eval->bindings[symbol->id].value;
    Field field = {symbol, i, value_defined(keys) ? (int)items_count(keys) : 1, keys, UNDEFINED};
    i += field.count;
    if (scene->is_drawn[symbol->id])
      continue;
    Fields *fields = fields_for(scene, &field);
    PUSH(scene->arena, *fields, field);
  }
}

static void find_reach(Scene *scene, const World *world) {
  EvalMark before = eval_mark(scene->puzzle->eval);
  Marks marks = marks_of(scene, world);
  for (int i = 0; i < marks.count; i++)
    for (int64_t c = 0; c < items_count(marks.items[i].cells); c++) {
      Value cell = items_get(marks.items[i].cells, c);
      Place at = layout_place(&scene->layout, cell);
      double beyond[SIDES] = {-at.x, -at.y, at.x - scene->layout.width,
                              at.y - scene->layout.height};
      for (Side side = 0; side < SIDES && !board_has(scene->layout.board, cell); side++)
        scene->reach[side] = fmax(scene->reach[side], beyond[side] + 0.5);
    }
  eval_release(scene->puzzle->eval, before);
}

static Scene scene_with(Puzzle *puzzle, Stmts drawings, const World *worlds, int count) {
  Scene scene = {
      .puzzle = puzzle, .arena = puzzle->eval->arena, .drawings = drawings, .worlds = worlds};
  scene.is_drawn = NEW_ARRAY(scene.arena, bool, puzzle->question->symbol_count);
  scene.is_hidden = NEW_ARRAY(scene.arena, bool, puzzle->question->symbol_count);
  if (drawings.count)
    marks_survey(&scene);
  Stmts goals = puzzle->question->of[STMT_GOAL];
  eval_set_world(puzzle->eval, &puzzle->sample);
  for (int i = 0; puzzle->board && i < goals.count; i++)
    if (condition_is_plain(puzzle, goals.items[i]))
      find_targets(&scene, goals.items[i]->value);
  scene.layout = layout_new(scene.arena, puzzle->board, used_cells(&scene, worlds, count));
  find_fields(&scene);
  if (puzzle->board && puzzle->board->kind == BOARD_GRID && !puzzle->board->solid)
    scene_find_clues(&scene);
  for (int i = 0; drawings.count && i < count; i++)
    find_reach(&scene, &worlds[i]);
  return scene;
}

Scene scene_new(Puzzle *puzzle, const World *worlds, int count) {
  return scene_with(puzzle, puzzle->question->of[STMT_DRAW], worlds, count);
}

Scene scene_guessed(Puzzle *puzzle, const World *world) {
  return scene_with(puzzle, (Stmts){0}, world, 1);
}

bool scene_is_hole(const Scene *scene, Value point) {
  const Board *board = scene->puzzle->board;
  if (scene->layout.is_hex && !layout_encloses(&scene->layout, point))
    return false;
  return board->kind == BOARD_GRID && !scene->hides_board && point.x >= 0 && point.y >= 0 &&
         point.x < board->size[0] && point.y < board->size[1] && !board_has(board, point);
}

World scene_unsolved(Puzzle *puzzle) {
  bool has_start = puzzle->question->is_play && !puzzle->start_varies;
  World world = has_start ? puzzle->sample : (World){0};
  world.routes = NULL;
  world.lacks = READS_FIND | READS_ROUTE | (has_start ? 0 : READS_POSITION);
  world.values = NEW_ARRAY(puzzle->eval->arena, Value, puzzle->unknowns.count);
  for (int i = 0; has_start && i < puzzle->unknowns.count; i++)
    if (puzzle->unknowns.items[i].symbol->kind == SYMBOL_VAR)
      world.values[i] = puzzle->sample.values[i];
  return world;
}

// Each cell becomes a piece of its own, since the picture does not say how they join.
bool scene_goal(Puzzle *puzzle, const Stmt *goal, World *world) {
  Arena *arena = puzzle->eval->arena;
  eval_set_world(puzzle->eval, &puzzle->sample);
  Value value = !condition_is_plain(puzzle, goal) || puzzle->start_varies
                    ? UNDEFINED
                    : eval_node(puzzle->eval, goal->value);
  if (value.kind != VALUE_PICTURE || !puzzle->board)
    return false;
  static const Kind ANY = {.id = -1, .name = "?", .symbol = "?"};
  Pieces pieces = {0};
  for (int i = 0; i < picture_area(value.picture); i++) {
    const char *symbol = value.picture->symbols[i];
    const Kind *kind = text_equal(symbol, "?") ? &ANY : puzzle_kind_of_symbol(puzzle, symbol);
    Value cell = picture_point(value.picture, i);
    if (kind && (kind == &ANY || kind->id >= 0) && board_has(puzzle->board, cell))
      PUSH(arena, pieces, (Piece){kind, cell, set_single(arena, cell)});
  }
  *world =
      (World){.values = NEW_ARRAY(arena, Value, puzzle->unknowns.count),
              .lacks = READS_FIND | READS_ROUTE | (puzzle->unknowns.count ? READS_POSITION : 0)};
  for (int i = 0; i < pieces.count; i++)
    world->lacks |= pieces.items[i].kind == &ANY ? READS_POSITION : 0;
  world_set_pieces(arena, world, pieces);
  return true;
}

// A collection of its values, or of a partition's parts. It is empty if the world has none.
static Value values_of_field(const Scene *scene, const Field *field, const World *world) {
  const Composite *composite = field->symbol->stmt->composite;
  if (composite && composite->op != OP_PERMUTATIONS && has_sets_of_cells(scene, field)) {
    Value whole = encoding_read(scene->puzzle, composite, world);
    return value_defined(whole) ? whole : list_from(scene->arena, (Values){0});
  }
  Value *values = world->values + field->first;
  return value_defined(field->keys) ? map_from(scene->arena, field->keys, values)
                                    : list_from(scene->arena, (Values){values, 1, 0});
}

Pieces scene_as_pieces(const Scene *scene, Fields fields, const World *world) {
  Pieces pieces = {0};
  for (const Field *field = fields.items; fields.count && field < fields.items + fields.count;
       field++) {
    Value values = values_of_field(scene, field, world);
    for (int64_t i = 0; i < items_count(values); i++) {
      Value cells = items_get(values, i);
      if (cells.kind == VALUE_POINT)
        cells = set_single(scene->arena, cells);
      if (!are_cells(scene->puzzle->board, cells))
        continue;
      Kind *kind = NEW(scene->arena, Kind);
      kind->id = pieces.count;
      kind->symbol = kind->name =
          values.kind == VALUE_MAP
              ? print_string(scene->arena, items_get(values.items->keys, i), PRINT_PLAIN)
          : values.kind == VALUE_SET ? ""
                                     : field->symbol->name;
      PUSH(scene->arena, pieces, (Piece){kind, items_get(cells, 0), cells});
    }
  }
  return pieces;
}

const Piece *scene_top_piece(const Scene *scene, const World *world, Value cell) {
  const Piece *piece = NULL;
  for (int layer = 0; !piece && layer < question_layer_count(scene->puzzle->question); layer++)
    piece = world_piece_in(world, layer, cell);
  return piece;
}

bool scene_names_cells(const Scene *scene) {
  return scene->puzzle->question->is_play ||
         (!scene->clues && !scene->on_cells.count && !scene->drawings.count);
}

static bool is_short_vector(Value value) {
  return value.kind == VALUE_POINT && value.x >= -1 && value.x <= 1 && value.y >= -1 &&
         value.y <= 1 && value.z == 0;
}

const char *scene_label(const Scene *scene, const Field *field, Value value) {
  static const char *const arrows[] = {"↙", "↓", "↘", "←", "·", "→", "↖", "↑", "↗"};
  Value domain = scene->puzzle->unknowns.items[field->first].domain;
  bool are_vectors = is_short_vector(value) && items_count(domain) <= COUNT_OF(arrows),
       goes_back = false;
  for (int64_t i = 0; are_vectors && i < items_count(domain); i++) {
    Value item = items_get(domain, i);
    are_vectors = is_short_vector(item);
    goes_back |= item.x < 0 || item.y < 0;
  }
  bool is_hex = scene->layout.is_hex;
  if (are_vectors && goes_back && !(is_hex && value.x * value.y > 0))
    return arrows[3 * (value.y + 1) + (is_hex && !value.x ? value.y : value.x) + 1];
  return print_string_as(scene->arena, value, puzzle_value_sense(scene->puzzle, field->first),
                         board_style(scene->puzzle->board));
}

// For each cell of each route, the route and the cells next to it along the track.
static Value route_links(const Scene *scene, const World *world) {
  Values links = {0};
  for (int r = 0; world->routes && r < scene->puzzle->routes.count; r++) {
    Values edges = route_edges(scene->arena, &world->routes[r]);
    for (int i = 0; i < edges.count; i++)
      PUSH(scene->arena, links, list_pair(scene->arena, value_int(r), edges.items[i]));
  }
  return set_from(scene->arena, links);
}

static void add_differences(const Scene *scene, const World *a, const World *b, Values *cells) {
  Arena *arena = scene->arena;
  for (int i = 0; i < a->pieces.count; i++) {
    const Piece *piece = &a->pieces.items[i],
                *other = world_piece_in(b, piece->kind->layer, piece->anchor);
    if (!other || other->kind != piece->kind || !value_equal(other->cells, piece->cells))
      values_add_items(arena, cells, piece->cells);
  }
  for (int f = 0; f < scene->patches.count; f++) {
    Value own = values_of_field(scene, &scene->patches.items[f], a),
          other = values_of_field(scene, &scene->patches.items[f], b);
    for (int64_t i = 0; i < items_count(own); i++) {
      Value patch = items_get(own, i);
      bool is_shared = own.kind == VALUE_SET
                           ? items_have(other, patch)
                           : i < items_count(other) && value_equal(patch, items_get(other, i));
      if (!is_shared && are_cells(scene->puzzle->board, patch))
        values_add_items(arena, cells, patch);
    }
  }
  Value links = set_filter(arena, route_links(scene, a), route_links(scene, b), false);
  for (int64_t i = 0; i < items_count(links); i++)
    values_add_items(arena, cells, items_get(items_get(links, i), 1));
}

Value scene_differences(const Scene *scene, const World *a, const World *b) {
  Values cells = {0};
  add_differences(scene, a, b, &cells);
  add_differences(scene, b, a, &cells);
  for (int f = 0; f < scene->on_cells.count + scene->bonds.count; f++) {
    bool is_bond = f >= scene->on_cells.count;
    const Field *field =
        is_bond ? &scene->bonds.items[f - scene->on_cells.count] : &scene->on_cells.items[f];
    for (int i = 0; i < field->count; i++)
      if (!value_equal(a->values[field->first + i], b->values[field->first + i]))
        values_add_items(scene->arena, &cells,
                         is_bond ? items_get(field->pairs, i)
                                 : set_single(scene->arena, items_get(field->keys, i)));
  }
  return set_from(scene->arena, cells);
}
