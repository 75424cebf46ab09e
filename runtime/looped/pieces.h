// Kinds of piece, and what an expression reads of the pieces in a position.
#ifndef PZ_LOOPED_PIECES_H
#define PZ_LOOPED_PIECES_H

#include "runtime/looped/lines.h"
#include "runtime/looped/texts.h"

// The puzzle's own kinds lie between these, in the order in which they are declared.
enum { EMPTY = 0, WALL = 1 << 30 };

// One step along a ray, and how the piece lies after it. A NULL spot ends a list of them.
typedef struct Slide {
  Word target;
  const Spot *spot;
  Word left; // steps of the ray, this one too
} Slide;

static inline KindInfo *kind_info(const Env *env, Kind kind) { return &env->kinds.item[kind - 1]; }

static inline Kind add_kind(Env *env, String symbol, List shapes, Movement movement) {
  APPEND(env, env->kinds, (KindInfo){.symbol = symbol, .shapes = shapes, .movement = movement});
  return env->kinds.count;
}

static inline void give_key(Env *env, Kind kind, Word key) {
  kind_info(env, kind)->key = key;
  kind_info(env, kind)->has_key = true;
}

// Before there is any piece. Marks lie as if each layer were a solid of its own, above the last.
static inline void give_layer(Env *env, Kind kind, Word layer) {
  if (layer * env->board.depth >= 2 * DEEPEST || layer >= 2 * DEEPEST)
    give_up(env, "there are too many layers");
  kind_info(env, kind)->layer = layer;
  kind_info(env, kind)->rise = layer * greater(env->board.depth, 1) * FIELD * FIELD;
  if (env->owners && layer > env->layers) {
    env->owners = take_zeros(env, (layer + 1) * env->board.area, sizeof(Word));
    env->claims = take_zeros(env, (layer + 1) * env->board.area, sizeof(Word));
  }
  env->layers = greater(env->layers, layer);
}

static inline Word layer_of(const Env *env, Kind kind) {
  return env->layers && kind != EMPTY ? kind_info(env, kind)->layer : 0;
}

static inline Word mark_of(Env *env, Word code, Kind kind) {
  return env->layers ? code + kind_info(env, kind)->rise : code;
}

static inline Word key_of(Env *env, Kind kind) {
  return kind != EMPTY && kind != WALL && kind_info(env, kind)->has_key ? kind_info(env, kind)->key
                                                                        : undefined(env);
}

static inline Spot *new_spot(Env *env, Kind kind, Word shape, Word anchor) {
  Set offsets = item(kind_info(env, kind)->shapes, shape);
  Spot *spot = take_zeros(env, 1, sizeof(Spot));
  List cells = new_list(env, cells_are_texts(env));
  spot->numbers = take_zeros(env, size(offsets), sizeof(Word));
  for (Word i = 0; i < size(offsets); i++) {
    Word cell = i ? wrapped(env, plus(env, anchor, item(offsets, i))) : anchor;
    if (!on_board(env, cell))
      return spot;
    spot->numbers[i] = cell_number(env, cell);
    push(env, cells, cell);
  }
  spot->kind = kind;
  spot->shape = shape;
  spot->anchor = anchor;
  spot->code = env->board.lines ? spot->numbers[0] : anchor;
  spot->mark = mark_of(env, spot->code, kind);
  spot->base = layer_of(env, kind) * env->board.area;
  spot->cells = with_bits(env, make_set(cells));
  spot->size = size(cells) == size(offsets) ? size(cells) : 0;
  return spot;
}

// Only on a small board. Its size is 0 if it does not fit.
static inline Spot *numbered_spot(Env *env, Kind kind, Word shape, Word number) {
  KindInfo *info = kind_info(env, kind);
  Word place = shape * env->board.area + number;
  if (!info->spots || !info->spots[place]) {
    Memory *outer = use_memory(env, &env->lasting);
    if (!info->spots)
      info->spots = take_zeros(env, size(info->shapes) * env->board.area, sizeof(Spot *));
    info->spots[place] = new_spot(env, kind, shape, env->board.cell_at[number]);
    env->memory = outer;
  }
  return info->spots[place];
}

// NULL if it does not fit.
static inline Spot *spot_at(Env *env, Kind kind, Word shape, Word anchor) {
  Word number = cell_number(env, anchor);
  Spot *spot = !env->board.cell_at ? new_spot(env, kind, shape, anchor)
               : number >= 0       ? numbered_spot(env, kind, shape, number)
                                   : NULL;
  return spot && spot->size ? spot : NULL;
}

// Its place among the pieces; -1 on an empty cell.
static inline Word piece_in(Env *env, Word layer, Word cell) {
  if (env->owners) {
    Word number = cell_number(env, cell);
    return number < 0 || layer > env->layers ? -1
                                             : env->owners[layer * env->board.area + number] - 1;
  }
  for (Word i = 0; i < env->pieces.count; i++)
    if (layer_of(env, env->pieces.item[i]->kind) == layer &&
        place_of(env->pieces.item[i]->cells, cell) >= 0)
      return i;
  return -1;
}

static inline Word piece_on(Env *env, Word cell) { return piece_in(env, 0, cell); }

static inline void clear_position(Env *env) {
  for (Word i = 0; env->owners && i < env->pieces.count; i++)
    for (Word j = 0; j < env->pieces.item[i]->size; j++)
      env->owners[env->pieces.item[i]->base + env->pieces.item[i]->numbers[j]] = 0;
  env->pieces.count = 0;
  new_position(env);
}

// Its cells are empty.
static inline void add_spot(Env *env, Spot *spot) {
  APPEND(env, env->pieces, spot);
  for (Word i = 0; env->owners && i < spot->size; i++)
    env->owners[spot->base + spot->numbers[i]] = env->pieces.count;
}

// It fits there.
static inline void add_piece(Env *env, Kind kind, Word shape, Word code) {
  Memory *outer = use_memory(env, &env->current);
  Spot *spot = spot_at(env, kind, shape, env->board.lines ? numbered_cell(env, code) : code);
  env->memory = outer;
  if (spot)
    add_spot(env, spot);
}

static inline Kind kind_in(Env *env, Word cell, Word layer) {
  Word piece = piece_in(env, layer, cell);
  return piece >= 0 ? env->pieces.item[piece]->kind : on_board(env, cell) ? EMPTY : WALL;
}

static inline Kind kind_at(Env *env, Word cell) { return kind_in(env, cell, 0); }

// The kind -1 stands for all that have no layer.
static inline bool is_of_kind(const Env *env, const Spot *piece, Kind kind) {
  return kind < 0 ? !layer_of(env, piece->kind) : piece->kind == kind;
}

static inline Set covered_by(Env *env, Kind kind) {
  uint64_t *bits = env->board.set_words ? no_bits(env) : NULL;
  List cells = bits ? 0 : new_list(env, cells_are_texts(env));
  for (Word i = 0; i < env->pieces.count; i++) {
    const Spot *piece = env->pieces.item[i];
    if (!is_of_kind(env, piece, kind))
      continue;
    for (Word j = 0; bits && j < piece->size; j++)
      set_bit(bits, piece->numbers[j]);
    if (!bits)
      push_all(env, cells, piece->cells);
  }
  return bits ? set_of_bits(env, bits) : make_set(cells);
}

static inline Set occupied(Env *env) { return covered_by(env, -1); }

static inline Set cells_of(Env *env, Kind kind) {
  return kind == EMPTY ? difference(env, all_cells(env), occupied(env)) : covered_by(env, kind);
}

static inline Set anchors_of(Env *env, Kind kind) {
  Items *found = new_items(env, env->pieces.count, cells_are_texts(env));
  found->count = 0;
  for (Word i = 0; i < env->pieces.count; i++)
    if (is_of_kind(env, env->pieces.item[i], kind))
      found->item[found->count++] = env->pieces.item[i]->anchor;
  return make_set(word_for(found));
}

static inline Set anchors(Env *env) { return anchors_of(env, -1); }

static inline Word only_anchor(Env *env, Kind kind) {
  if (kind == EMPTY)
    return only(env, cells_of(env, EMPTY));
  Word count = 0, anchor = 0;
  for (Word i = 0; i < env->pieces.count; i++)
    if (env->pieces.item[i]->kind == kind) {
      anchor = env->pieces.item[i]->anchor;
      count++;
    }
  return count == 1 ? anchor : undefined(env);
}

static inline Set copies_of(Env *env, Kind kind) {
  List found = new_list(env, true);
  for (Word i = 0; i < env->pieces.count; i++)
    if (env->pieces.item[i]->kind == kind)
      push(env, found, env->pieces.item[i]->cells);
  return make_set(found);
}

static inline Set attacked(Env *env, Word cell) {
  Word piece = piece_on(env, cell);
  List found = new_list(env, cells_are_texts(env));
  List rays =
      piece < 0 ? 0 : rays_from(env, kind_info(env, env->pieces.item[piece]->kind)->movement, cell);
  for (Word i = 0; i < size(rays); i++)
    for (Word step = 0, is_open = 1; is_open && step < size(item(rays, i)); step++) {
      push(env, found, item(item(rays, i), step));
      is_open = piece_on(env, item(item(rays, i), step)) < 0;
    }
  return make_set(found);
}

// How the piece lies once its cell `from` has gone one step on to `to`. NULL if it does not fit the
// board there, or a wall is in its way.
static inline const Spot *slid(Env *env, const Spot *piece, Word from, Word to) {
  if (piece->size == 1)
    return spot_at(env, piece->kind, piece->shape, to);
  Point offset = minus(env, to, from);
#if USES(with_walls)
  for (Word i = 0; i < piece->size; i++)
    if (has_wall(env, item(piece->cells, i),
                 wrapped(env, plus(env, item(piece->cells, i), offset))))
      return NULL;
#endif
  return spot_at(env, piece->kind, piece->shape, wrapped(env, plus(env, piece->anchor, offset)));
}

static inline const Slide *list_slides(Env *env, const Spot *piece, Word origin) {
  List rays = rays_from(env, kind_info(env, piece->kind)->movement, origin);
  Word room = 1, count = 0;
  for (Word i = 0; i < size(rays); i++)
    room += size(item(rays, i));
  Slide *slides = take_zeros(env, room, sizeof(Slide));
  for (Word i = 0; i < size(rays); i++) {
    List cells = item(rays, i);
    Word first = count;
    const Spot *spot = piece;
    for (Word step = 0; step < size(cells); step++) {
      spot = slid(env, spot, step ? item(cells, step - 1) : origin, item(cells, step));
      if (!spot)
        break;
      slides[count++] = (Slide){.target = item(cells, step), .spot = spot};
    }
    for (Word j = first; j < count; j++)
      slides[j].left = count - j;
  }
  return slides;
}

// Whether no piece but this one is in the way.
static inline bool has_room(Env *env, const Spot *spot, Word piece) {
  for (Word i = 0; i < spot->size; i++) {
    Word other = env->owners ? env->owners[spot->base + spot->numbers[i]] - 1
                             : piece_in(env, layer_of(env, spot->kind), item(spot->cells, i));
    if (other >= 0 && other != piece)
      return false;
  }
  return true;
}

// From its anchor, on a small board.
static inline const Slide *slides_of(Env *env, Spot *piece) {
  if (!piece->slides) {
    Memory *outer = use_memory(env, &env->lasting);
    piece->slides = list_slides(env, piece, piece->anchor);
    env->memory = outer;
  }
  return piece->slides;
}

static inline Set reach(Env *env, Word cell) {
  Word place = piece_on(env, cell);
  if (place < 0)
    return 0;
  Spot *piece = env->pieces.item[place];
  bool is_usual = env->board.cell_at && cell == piece->anchor;
  List found = new_list(env, cells_are_texts(env));
  for (const Slide *slide = is_usual ? slides_of(env, piece) : list_slides(env, piece, cell);
       slide->spot;)
    if (has_room(env, slide->spot, place))
      push(env, found, slide++->target);
    else
      slide += slide->left;
  return make_set(found);
}

static inline Kind kind_of_symbol(Env *env, String symbol) {
  for (Kind kind = 1; kind <= env->kinds.count; kind++)
    if (same(env, kind_info(env, kind)->symbol, symbol))
      return kind;
  return is_one_of(symbol, ".-_0") ? EMPTY : is_one_of(symbol, "#") ? WALL : undefined(env);
}

// The points of a goal that ask for something, each followed by its kind.
static inline List pattern_of(Env *env, Picture plan) {
  List pattern = new_list(env, false);
  for (Word i = 0; i < size(plan); i++) {
    Kind kind = is_one_of(item(plan, i), "?") ? WALL : kind_of_symbol(env, item(plan, i));
    if (kind != WALL) {
      push(env, pattern, picture_point(env, plan, i));
      push(env, pattern, kind);
    }
  }
  return pattern;
}

static inline bool matches(Env *env, List pattern) {
  for (Word i = 0; i < size(pattern); i += 2) {
    Word piece = env->board.lines
                     ? -1
                     : piece_in(env, layer_of(env, item(pattern, i + 1)), item(pattern, i));
    if ((piece < 0 ? EMPTY : env->pieces.item[piece]->kind) != item(pattern, i + 1))
      return false;
  }
  return true;
}

static inline Word measure(Env *env, Word which) { return env->measures[which]; }

#endif
