// Rotations and reflections, of a shape and of the board.
#ifndef PZ_PARTS_MAPS_H
#define PZ_PARTS_MAPS_H

#include "runtime/looped/sets.h"

enum { ROTATIONS = 1, REFLECTIONS = 2 };

// A linear map is a number: an order of the axes times 8, plus a bit for each axis that is turned
// round. Those below 4, and from 8 to 11, keep the plane. On hexagons it is twice the sixths
// of a turn, plus 1 if it mirrors.
static inline Point mapped_point(Env *env, int map, Point p) {
  static const int ORDERS[][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};
  Word from[3] = {x_of(p), y_of(p), z_of(p)}, to[3];
  if (env->board.is_hex) {
    turn_by_sixths(&from[0], &from[1], map / 2, map % 2);
    return point(env, from[0], from[1], 0);
  }
  for (int i = 0; i < 3; i++)
    to[i] = from[ORDERS[map / 8][i]] * (map >> i & 1 ? -1 : 1);
  return point(env, to[0], to[1], to[2]);
}

static inline bool turns_over(const Env *env, int map) {
  bool swaps_axes = map >= 8 && map < 32;
  return (env->board.is_hex ? map : swaps_axes ^ map ^ map >> 1 ^ map >> 2) & 1;
}

// Two reflections make a rotation, so reflections bring the rotations with them.
static inline bool is_motion(const Env *env, int map, Word motions) {
  return (env->board.is_solid || (map < 12 && (env->board.is_hex || !(map & 4)))) &&
         (!map || motions & REFLECTIONS || (motions & ROTATIONS && !turns_over(env, map)));
}

// The images of the points, which are in order, moved so that the first of them is `first`.
static inline List mapped_points(Env *env, int map, Set points, Point first) {
  Items *images = copy_of(env, points);
  for (Word i = 0; i < images->count; i++)
    images->item[i] = mapped_point(env, map, images->item[i]);
  Point shift = images->count ? minus(env, first, smallest(env, word_for(images))) : 0;
  for (Word i = 0; i < images->count; i++)
    images->item[i] = plus(env, images->item[i], shift);
  return word_for(images);
}

// Each is a set of offsets from its first cell.
static inline List shapes_of(Env *env, List cells, Word motions) {
  List shapes = new_list(env, true);
  for (int map = 0; map < 48; map++) {
    Set shape = is_motion(env, map, motions) ? make_set(mapped_points(env, map, cells, 0)) : 0;
    if (shape && place_of(shapes, shape) < 0)
      push(env, shapes, shape);
  }
  return size(cells) && (size(cells) == 1 || !env->board.lines) ? shapes : undefined(env);
}

// From each cell to its image; 0 if the map does not keep the board.
static inline Map board_map(Env *env, int map) {
  Set cells = all_cells(env);
  Map images =
      make_map(env, mapped_points(env, map, cells, size(cells) ? item(cells, 0) : 0), cells);
  bool keeps = true;
  for (Word i = 0; keeps && i < size(images); i++)
    keeps = on_board(env, item(images, i));
  for (Word i = 0; keeps && i < size(env->board.walls); i++) {
    Set wall = item(env->board.walls, i);
    keeps = !on_board(env, item(wall, 0)) || !on_board(env, item(wall, 1)) ||
            has_wall(env, look_up(env, images, item(wall, 0)), look_up(env, images, item(wall, 1)));
  }
  return keeps ? images : 0;
}

// The group of those motions, with the identity first. The board is a grid that does not wrap.
static inline List board_maps(Env *env, Word motions) {
  List maps = new_list(env, false);
  bool has_reflection = false;
  for (int map = 0; map < 48; map++) {
    Map images = is_motion(env, map, motions) ? board_map(env, map) : 0;
    if (images)
      push(env, maps, images);
    has_reflection |= images && turns_over(env, map);
  }
  return motions == REFLECTIONS && !has_reflection ? board_maps(env, 0) : maps;
}

#endif
