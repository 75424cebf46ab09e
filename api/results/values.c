#include "api/results/values.h"

#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/check/entries.h"
#include "compiler/meaning/check/spelling.h"
#include "compiler/meaning/puzzle/encodings.h"

typedef struct {
  Arena *arena;
  Puzzle *puzzle;
  pz_value moves;
} Reader;

static pz_value from_items(const Reader *reader, Value collection);

static pz_value from_point(const Reader *reader, Value point) {
  pz_value axes[] = {tree_int(point.x), tree_int(point.y), tree_int(point.z)};
  int count = point.z || board_style(reader->puzzle->board) & PRINT_SOLID ? 3 : 2;
  return tree_list(arena_copy(reader->arena, axes, sizeof *axes * (size_t)count), count);
}

static pz_value from_value(const Reader *reader, Value value) {
  Arena *arena = reader->arena;
  switch (value.kind) {
  case VALUE_UNDEFINED: return TREE_NULL;
  case VALUE_BOOL: return tree_bool(value.number);
  case VALUE_INT: return tree_int(value.number);
  case VALUE_REAL: return tree_real(value.real);
  case VALUE_PIECE: return tree_text(value.piece->name);
  case VALUE_POINT: return from_point(reader, value);
  default:
    return value_has_items(value) ? from_items(reader, value)
                                  : tree_text(print_string(arena, value, PRINT_PLAIN));
  }
}

static pz_value from_array(const Reader *reader, Value keys, const Value *values) {
  Items stored = {.count = items_count(keys), .stored = values};
  pz_value array = TREE_RECORD;
  tree_add(reader->arena, &array, "keys", from_items(reader, keys));
  tree_add(reader->arena, &array, "values",
           from_items(reader, (Value){.kind = VALUE_LIST, .items = &stored}));
  return array;
}

static pz_value from_items(const Reader *reader, Value collection) {
  if (collection.kind == VALUE_MAP)
    return from_array(reader, collection.items->keys, collection.items->stored);
  pz_value *items = NEW_ARRAY(reader->arena, pz_value, items_count(collection));
  for (int64_t i = 0; i < items_count(collection); i++)
    items[i] = from_value(reader, items_get(collection, i));
  return tree_list(items, (int)items_count(collection));
}

static pz_value finds_of(const Reader *reader, const World *world) {
  Stmts finds = reader->puzzle->question->of[STMT_FIND];
  pz_value record = finds.count ? TREE_RECORD : TREE_NULL;
  for (int i = 0; i < finds.count; i++) {
    const Symbol *symbol = stmt_name(finds.items[i])->symbol;
    const Binding *array = &reader->puzzle->eval->bindings[symbol->id];
    const Value *values = world->values + array->first;
    tree_add(reader->arena, &record, symbol->name,
             symbol->stmt->composite
                 ? from_value(reader, encoding_read(reader->puzzle, symbol->stmt->composite, world))
             : value_defined(array->value) ? from_array(reader, array->value, values)
                                           : from_value(reader, *values));
  }
  return record;
}

static pz_value pieces_of(const Reader *reader, const World *world) {
  pz_value list = reader->puzzle->question->of[STMT_PLACE].count ? TREE_LIST : TREE_NULL;
  for (int i = 0; list.kind == PZ_LIST && i < world->pieces.count; i++) {
    const Piece *piece = &world->pieces.items[i];
    pz_value record = TREE_RECORD;
    tree_add(reader->arena, &record, "name", tree_text(piece->kind->name));
    tree_add(reader->arena, &record, "key", from_value(reader, piece->kind->key));
    tree_add(reader->arena, &record, "cells", from_items(reader, piece->cells));
    tree_add(reader->arena, &list, NULL, record);
  }
  return list;
}

static pz_value routes_of(const Reader *reader, const World *world) {
  Arena *arena = reader->arena;
  pz_value list = reader->puzzle->routes.count ? TREE_LIST : TREE_NULL;
  for (int i = 0; i < reader->puzzle->routes.count; i++) {
    const Route *route = &world->routes[reader->puzzle->routes.items[i]->id];
    pz_value record = TREE_RECORD;
    tree_add(arena, &record, "name", tree_text(route->spec->name));
    tree_add(arena, &record, "key", from_value(reader, route->spec->key));
    tree_add(arena, &record, "stops", from_items(reader, list_from(arena, route->stops)));
    tree_add(arena, &record, "track", from_items(reader, list_from(arena, route->track)));
    tree_add(arena, &list, NULL, record);
  }
  return list;
}

static void see_move(void *context, const World *position, const Move *move, const char *written) {
  Reader *reader = context;
  Arena *arena = reader->arena;
  pz_value record = TREE_RECORD, arguments = TREE_RECORD;
  (void)position;
  if (!move)
    return;
  for (int i = 0; i < node_count(move->rule->params); i++)
    tree_add(arena, &arguments, node_kid(move->rule->params, i)->symbol->name,
             from_value(reader, move->arguments[i]));
  tree_add(arena, &record, "rule", tree_text(stmt_name(move->rule)->text));
  tree_add(arena, &record, "arguments", arguments);
  tree_add(arena, &record, "text", tree_text(arena_string(arena, written, strlen(written))));
  tree_add(arena, &reader->moves, NULL, record);
}

// Only a play's text needs the rules to be understood.
static pz_value read_answer(Arena *arena, Puzzle *puzzle, const World *start, const char *text) {
  bool is_play = puzzle->question->is_play;
  Reader reader = {arena, puzzle, is_play ? TREE_LIST : TREE_NULL};
  Spectator spectator = {see_move, &reader};
  const char *plain = spelling_normalise(puzzle->eval->arena, text), *rest;
  World world = {0};
  Verdict verdict = !is_play ? entries_read(puzzle, plain, &world, &rest)
                    : start  ? check_play_before(puzzle, start, plain, &spectator)
                             : check_answer_before(puzzle, text, &spectator);
  if (!verdict.valid)
    return TREE_NULL;
  pz_value values = TREE_RECORD;
  tree_add(arena, &values, "find", finds_of(&reader, is_play ? &verdict.world : &world));
  tree_add(arena, &values, "pieces", is_play ? TREE_NULL : pieces_of(&reader, &world));
  tree_add(arena, &values, "routes", routes_of(&reader, &world));
  tree_add(arena, &values, "moves", reader.moves);
  return values;
}

pz_value values_of(Arena *arena, Puzzle *puzzle, const World *start, const char *text) {
  Budget *budget = puzzle->budget, before = *budget;
  EvalMark mark = eval_mark(puzzle->eval);
  budget_clear_stop(budget);
  budget->deadline = 0;
  budget->max_bytes = SIZE_MAX;
  budget->interrupted = NULL;
  pz_value values = read_answer(arena, puzzle, start, text);
  eval_release(puzzle->eval, mark);
  before.used_bytes = budget->used_bytes;
  *budget = before;
  return values;
}
