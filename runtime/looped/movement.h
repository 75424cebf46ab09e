// Movements, and the rays that they give a cell.
#ifndef PZ_LOOPED_MOVEMENT_H
#define PZ_LOOPED_MOVEMENT_H

#include "runtime/looped/sets.h"

typedef struct {
  Word count;
  Point *vectors;
  bool *rides;
  Set links; // lists of two cells
  bool strokes;
  bool is_lasting; // so that its rays are worth keeping
  List *rays;      // by cell
  Set *targets;    // by cell
} Strides;

static inline Strides *new_strides(Env *env, Word room) {
  Strides *strides = take_zeros(env, 1, sizeof(Strides));
  strides->vectors = take_zeros(env, room, sizeof(Point));
  strides->rides = take_zeros(env, room, sizeof(bool));
#if USES(TABLES)
  strides->is_lasting = env->memory == &env->lasting;
#endif
  return strides;
}

static inline Strides *strides_in(Env *env, Movement movement) {
  return movement ? address_in(movement) : new_strides(env, 0);
}

static inline void add_stride(Strides *strides, Point vector, bool rides) {
  Word i = 0;
  while (i < strides->count && strides->vectors[i] != vector)
    i++;
  strides->vectors[i] = vector;
  strides->rides[i] |= rides && vector;
  strides->count += i == strides->count && vector;
}

// By (r, s), turned and mirrored in every way that the cells allow.
static inline Movement every_way(Env *env, Word r, Word s, bool rides) {
  Strides *strides = new_strides(env, 36);
#if USES(hex_board) || USES(hexagon_board) || USES(triangle_board) || USES(hex_picture)
  for (int i = 0; env->board.is_hex && i < 12; i++) {
    Point step = point(env, r, s, 0);
    Word x = x_of(step), y = y_of(step);
    turn_by_sixths(&x, &y, i / 2, i % 2);
    add_stride(strides, point(env, x, y, 0), rides);
  }
  if (env->board.is_hex)
    return word_for(strides);
#endif
  for (int i = 0, axes = env->board.is_solid ? 3 : 2; i < 4 * axes * axes; i++) {
    Word by[3] = {0};
    by[i / 4 / axes] = multiply(env, r, i & 1 ? -1 : 1);
    by[i / 4 % axes] = multiply(env, s, i & 2 ? -1 : 1);
    if (i / 4 / axes != i / 4 % axes)
      add_stride(strides, point(env, by[0], by[1], by[2]), rides);
  }
  return word_for(strides);
}

static inline Movement by_vectors(Env *env, List vectors, bool rides) {
  vectors = listed(env, vectors);
  Strides *strides = new_strides(env, size(vectors));
  for (Word i = 0; i < size(vectors); i++)
    add_stride(strides, item(vectors, i), rides);
  return word_for(strides);
}

static inline Movement links(Env *env, List pairs) {
  Strides *strides = new_strides(env, 0);
  for (Word i = 0; i < size(pairs); i++)
    if (size(item(pairs, i)) != 2)
      return undefined(env);
  strides->links = as_set(env, pairs);
  return word_for(strides);
}

static inline Movement stroke(Env *env) {
  Strides *strides = new_strides(env, 0);
  strides->strokes = true;
  return word_for(strides);
}

static inline Movement either(Env *env, Movement first, Movement second) {
  const Strides *a = strides_in(env, first), *b = strides_in(env, second);
  Strides *both = new_strides(env, a->count + b->count);
  for (Word i = 0; i < a->count; i++)
    add_stride(both, a->vectors[i], a->rides[i]);
  for (Word i = 0; i < b->count; i++)
    add_stride(both, b->vectors[i], b->rides[i]);
#if USES(links)
  both->links = united(env, a->links, b->links);
#endif
#if USES(stroke)
  both->strokes = a->strokes || b->strokes;
#endif
  return word_for(both);
}

static inline List cast_ray(Env *env, Point cell, Point vector, bool rides) {
  if (rides && env->board.is_plane)
    give_up(env, "a ride has no end");
  List cells = new_list(env, false);
  for (Point at = cell; (rides || !size(cells)) && take_step(env, &at, &vector) && at != cell;)
    push(env, cells, at);
  return cells;
}

static inline List ray(Env *env, Point cell, Point vector) {
  if (env->board.lines)
    return undefined(env);
  return vector && on_board(env, cell) ? cast_ray(env, cell, vector, true) : 0;
}

static inline void cast_strokes(Env *env, List rays, Point cell) {
  List directions = new_list(env, false);
  for (Word i = 0; i < size(all_cells(env)); i++) {
    Point d = minus(env, item(all_cells(env), i), cell);
    Word steps = common_divisor(env, common_divisor(env, x_of(d), y_of(d)), z_of(d));
    if (steps)
      push(env, directions, d / steps);
  }
  make_set(directions);
  for (Word i = 0; i < size(directions); i++)
    push(env, rays, cast_ray(env, cell, item(directions, i), true));
}

static inline bool may_link(const Env *env, Word origin, Word from, Word to) {
  return compare(to, origin, cells_are_texts(env)) && on_board(env, to) && !has_wall(env, from, to);
}

// On a graph only a step of 1 has a meaning.
static inline void cast_along_lines(Env *env, List rays, const Strides *strides, Word cell) {
  bool steps = strides->strokes, rides = strides->strokes;
  for (Word i = 0; i < strides->count; i++) {
    Point v = strides->vectors[i];
    bool is_unit = x_of(v) * x_of(v) + y_of(v) * y_of(v) + z_of(v) * z_of(v) == 1;
    steps |= is_unit;
    rides |= is_unit && strides->rides[i];
  }
  for (Word i = 0; steps && i < 2 * size(env->board.lines); i++) {
    List line = item(env->board.lines, i / 2);
    for (Word start = 0, way = i % 2 ? 1 : -1; start < size(line); start++) {
      if (compare(item(line, start), cell, cells_are_texts(env)))
        continue;
      List cells = new_list(env, cells_are_texts(env));
      for (Word at = start + way; at >= 0 && at < size(line) && (rides || !size(cells)) &&
                                  may_link(env, cell, item(line, at - way), item(line, at));
           at += way)
        push(env, cells, item(line, at));
      push(env, rays, cells);
    }
  }
}

static inline void cast_links(Env *env, List rays, Set pairs, Word cell) {
  Word low = 0;
  for (Word high = size(pairs); low < high;) {
    Word middle = (low + high) / 2;
    if (compare(item(item(pairs, middle), 0), cell, cells_are_texts(env)) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  for (; low < size(pairs) && !compare(item(item(pairs, low), 0), cell, cells_are_texts(env));
       low++)
    if (may_link(env, cell, cell, item(item(pairs, low), 1)))
      push(env, rays, list_of(env, 1, (Word[]){item(item(pairs, low), 1)}));
}

// Lists of cells, of which some may be empty or alike. The cell is on the board.
static inline List cast_rays(Env *env, const Strides *strides, Word cell) {
  List rays = new_list(env, true);
#if USES(links)
  cast_links(env, rays, strides->links, cell);
#endif
#if USES(graph)
  if (env->board.lines) {
    cast_along_lines(env, rays, strides, cell);
    return rays;
  }
#endif
#if USES(stroke)
  if (strides->strokes)
    cast_strokes(env, rays, cell);
#endif
  for (Word i = 0; i < strides->count; i++)
    push(env, rays, cast_ray(env, cell, strides->vectors[i], strides->rides[i]));
  return rays;
}

static inline Set cast_targets(Env *env, const Strides *strides, Word cell) {
  List rays = cast_rays(env, strides, cell), cells = new_list(env, cells_are_texts(env));
  for (Word i = 0; i < size(rays); i++)
    push_all(env, cells, item(rays, i));
  return with_bits(env, make_set(cells));
}

typedef List Casting(Env *env, const Strides *strides, Word cell);

// A small board keeps what is cast from each cell.
static inline List cast_once(Env *env, const Strides *strides, List **table, Casting *cast,
                             Word cell) {
  if (!on_board(env, cell))
    return 0;
  if (!strides->is_lasting || !env->board.cell_at)
    return cast(env, strides, cell);
  Word number = cell_number(env, cell);
  if (!*table || !(*table)[number]) {
    Memory *outer = use_memory(env, &env->lasting);
    *table = *table ? *table : take_zeros(env, env->board.area, sizeof(List));
    (*table)[number] = cast(env, strides, env->board.cell_at[number]);
    env->memory = outer;
  }
  return (*table)[number];
}

static inline List rays_from(Env *env, Movement movement, Word cell) {
  Strides *strides = strides_in(env, movement);
  return cast_once(env, strides, &strides->rays, cast_rays, cell);
}

static inline Set targets(Env *env, Movement movement, Word cell) {
  Strides *strides = strides_in(env, movement);
  return cast_once(env, strides, &strides->targets, cast_targets, cell);
}

static inline Set flood_bits(Env *env, const uint64_t *within, Word seed, Movement movement) {
  uint64_t *reached = no_bits(env), *done = no_bits(env);
  if (has_bit(within, cell_number(env, seed)))
    set_bit(reached, cell_number(env, seed));
  for (Word w = 0; w < env->board.set_words;) {
    if (reached[w] == done[w]) {
      w++;
      continue;
    }
    Word number = 64 * w + __builtin_ctzll(reached[w] & ~done[w]);
    const uint64_t *next = items_in(targets(env, movement, env->board.cell_at[number]))->bits;
    set_bit(done, number);
    for (w = env->board.set_words; w > 0; w--)
      reached[w - 1] |= next ? next[w - 1] & within[w - 1] : 0;
  }
  return set_of_bits(env, reached);
}

static inline Set component(Env *env, List cells, Word seed, Movement movement) {
  Set set = items_in(cells)->bits ? cells : with_bits(env, as_set(env, cells));
  if (items_in(set)->bits)
    return flood_bits(env, items_in(set)->bits, seed, movement);
  bool *reached = take_zeros(env, copy_of(env, set)->count, sizeof(bool));
  List queue = new_list(env, cells_are_texts(env)), next = list_of(env, 1, &seed);
  for (Word head = 0;; next = targets(env, movement, item(queue, head++))) {
    for (Word i = 0; i < size(next); i++) {
      Word place = place_of(set, item(next, i));
      if (place >= 0 && !reached[place]) {
        reached[place] = true;
        push(env, queue, item(next, i));
      }
    }
    if (head == size(queue))
      return make_set(queue);
  }
}

static inline bool connected(Env *env, List cells, Movement movement) {
  Set set = listed(env, as_set(env, cells));
  return !size(set) || size(component(env, set, item(set, 0), movement)) == size(set);
}

#endif
