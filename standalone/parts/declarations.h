// What the declarations of pieces and variables do.
#ifndef PZ_PARTS_DECLARATIONS_H
#define PZ_PARTS_DECLARATIONS_H

#include "runtime/looped/pieces.h"
#include "runtime/looped/variables.h"
#include "standalone/parts/maps.h"
#include "standalone/parts/output.h"

static inline List one_cell(Env *env) {
  return nested_list_of(env, 1, (Word[]){as_set(env, list_of(env, 1, (Word[]){0}))});
}

static inline Kind declare_kind(Env *env, const char *name, List shapes, Movement movement) {
  Kind kind = add_kind(env, text(env, name), shapes, movement);
  kind_info(env, kind)->name = kind_info(env, kind)->symbol;
  return kind;
}

// Its key is its symbol in a picture.
static inline Kind declare_member(Env *env, const char *name, Word key, const char *format,
                                  List shapes, Movement movement) {
  Kind kind = add_kind(env, name_with_key(env, "", key, format, false), shapes, movement);
  kind_info(env, kind)->name = name_with_key(env, name, key, format, true);
  give_key(env, kind, key);
  return kind;
}

static inline Kind on_layer(Env *env, Kind kind, Word layer) {
  give_layer(env, kind, layer);
  return kind;
}

// Two families may share a key, which then names neither.
static inline void separate_symbols(Env *env) {
  List symbols = new_list(env, true);
  for (Kind kind = 1; kind <= env->kinds.count; kind++)
    push(env, symbols, kind_info(env, kind)->symbol);
  for (Word i = 0; i < size(symbols); i++)
    for (Word j = 0; j < size(symbols); j++)
      if (i != j && same(env, item(symbols, i), item(symbols, j)))
        env->kinds.item[i].symbol = env->kinds.item[i].name;
}

// Without `is_counted`, any number may be placed.
static inline void place_kind(Env *env, Kind kind, bool is_counted, List counts) {
  if (kind == EMPTY || kind == WALL) {
    undefined(env);
    return;
  }
  KindInfo *info = kind_info(env, kind);
  if (is_counted)
    info->counts = info->is_counted ? intersection(env, info->counts, counts) : as_set(env, counts);
  info->is_counted |= is_counted;
  info->is_placed = true;
}

// A lone name has no keys.
static inline Word place_in_array(Env *env, Map array, Word key) {
  return keys_of(array) ? place_of_key(env, keys_of(array), key) : 0;
}

static inline void declare_variable(Env *env, Map array, Word key, List domain) {
  set_domain(env, array, place_in_array(env, array, key), domain);
}

static inline void end_finds(Env *env) { env->finds = env->variables.count; }

static inline void start_variable(Env *env, Map array, Word key, Word value) {
  Word place = place_in_array(env, array, key);
  Word choice = place_of_key(env, variable_in(env, array, place)->domain, value);
  if (choice < 0)
    undefined(env);
  else
    choose(env, items_in(array)->first + place, choice);
  env->stamp++;
}

static inline void start_on(Env *env, Kind kind, List cells) {
  cells = listed(env, cells);
  for (Word i = 0; kind != EMPTY && kind != WALL && i < size(cells); i++) {
    APPEND(env, env->starts, kind);
    APPEND(env, env->starts, item(cells, i));
  }
}

static inline void start_picture(Env *env, Picture plan) {
  for (Word i = 0; i < size(plan); i++)
    start_on(env, kind_of_symbol(env, item(plan, i)),
             list_of(env, 1, (Word[]){picture_point(env, plan, i)}));
}

// The first cell that is left can only be an anchor.
static inline void tile(Env *env, Kind kind, List cells) {
  Word before = env->pieces.count, covered = 0, count = size(cells);
  make_set(cells);
  for (Word i = 0; i < size(cells) && !env->is_undefined; i++) {
    if (piece_in(env, layer_of(env, kind), item(cells, i)) >= before)
      continue;
    Memory *outer = use_memory(env, &env->current);
    Spot *spot = on_board(env, item(cells, i)) ? spot_at(env, kind, 0, item(cells, i)) : NULL;
    env->memory = outer;
    if (!spot || !has_room(env, spot, -1) || !precedes(env, spot->cells, cells, true)) {
      undefined(env);
      return;
    }
    add_spot(env, spot);
    covered += spot->size;
  }
  if (covered != count)
    undefined(env);
}

// Sets down the pieces of one `start`.
static inline void end_start(Env *env) {
  for (Kind kind = 1; kind <= env->kinds.count; kind++) {
    List cells = new_list(env, cells_are_texts(env));
    for (Word i = 0; i < env->starts.count; i += 2)
      if (env->starts.item[i] == kind)
        push(env, cells, env->starts.item[i + 1]);
    tile(env, kind, cells);
  }
  env->starts.count = 0;
  env->stamp++;
}

#endif
