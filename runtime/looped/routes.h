// What an expression reads of a whole route.
#ifndef PZ_LOOPED_ROUTES_H
#define PZ_LOOPED_ROUTES_H

#include "runtime/looped/sets.h"

// A route that stands in for an undefined one has no cells.
static inline List track_of(Env *env, Route route) {
  return route < env->trails.count ? env->trails.item[route].track : 0;
}

static inline List stops_of(Env *env, Route route) {
  return route < env->trails.count ? env->trails.item[route].stops : 0;
}

static inline bool is_closed(Env *env, Route route) {
  return route < env->trails.count && env->trails.item[route].is_closed;
}

static inline void set_route(Env *env, Route route, List track, List stops, bool closes) {
  while (env->trails.count <= route)
    APPEND(env, env->trails, (Trail){0});
  env->trails.item[route] = (Trail){.track = track, .stops = stops, .is_closed = closes};
}

static inline Word moves_of(Env *env, Route route) { return size(stops_of(env, route)) - 1; }

static inline Set visited_by(Env *env, Route route) {
  return with_bits(env, as_set(env, track_of(env, route)));
}

static inline Word repeats_of(Env *env, Route route) {
  return size(track_of(env, route)) - is_closed(env, route) - size(visited_by(env, route));
}

static inline List edges_of(Env *env, Route route) {
  List track = track_of(env, route), edges = new_list(env, true);
  for (Word i = 1; i < size(track); i++)
    push(env, edges, make_set(slice(env, track, range(env, i - 1, i))));
  return edges;
}

static inline Word stays_in(Env *env, Route route, List cells) {
  List track = track_of(env, route);
  Word entries = 0;
  for (Word i = 1; i < size(track); i++)
    entries += has(env, cells, item(track, i)) && !has(env, cells, item(track, i - 1));
  return entries +
         (size(track) && has(env, cells, item(track, 0)) && (!is_closed(env, route) || !entries));
}

static inline Word short_way(Env *env, Word offset, Word side) {
  offset = modulo(env, offset, side);
  return 2 * offset > side ? offset - side : offset;
}

// Of a flat board, where neighbours are 1 apart: twice the dot product of the vectors from o.
static inline Word true_dot(const Env *env, Point o, Point a, Point b) {
  Word ax = x_of(a) - x_of(o), ay = y_of(a) - y_of(o), bx = x_of(b) - x_of(o),
       by = y_of(b) - y_of(o);
  return 2 * (ax * bx + ay * by) + env->board.is_hex * (ax * by + ay * bx);
}

// On hexagons the short way along each axis may not be the shortest.
static inline Point short_step(Env *env, Point d) {
  const Board *board = &env->board;
  Word x = short_way(env, x_of(d), board->width);
  Word y = board->wraps_y ? short_way(env, y_of(d), board->height) : y_of(d);
  Point best = point(env, x, y, 0);
#if USES(hex_board) || USES(hexagon_board) || USES(triangle_board) || USES(hex_picture)
  for (int axis = 0; board->is_hex && axis <= board->wraps_y; axis++) {
    Point other = axis ? point(env, x, y > 0 ? y - board->height : y + board->height, 0)
                       : point(env, x > 0 ? x - board->width : x + board->width, y, 0);
    best = true_dot(env, 0, other, other) < true_dot(env, 0, best, best) ? other : best;
  }
#endif
  return best;
}

// A ride never passes over the stop where it ends.
static inline List vectors_of(Env *env, Route route) {
  const Board *board = &env->board;
  if (board->lines)
    give_up(env, "'.vectors' needs a board of points");
  List track = track_of(env, route), vectors = new_list(env, false);
  for (Word i = 1, sum = 0; i < size(track); i++) {
    Point d = minus(env, item(track, i), item(track, i - 1));
    sum = plus(env, sum, board->wraps_x ? short_step(env, d) : d);
    if (item(track, i) == item(stops_of(env, route), size(vectors) + 1)) {
      push(env, vectors, sum);
      sum = 0;
    }
  }
  return vectors;
}

static inline List flat_track_of(Env *env, Route route) {
  if (env->board.lines || env->board.is_solid || env->board.wraps_x)
    give_up(env, "a route's crossings and symmetries need a flat board that does not wrap");
  return track_of(env, route);
}

// The cross and dot products of the vectors from o to a and to b.
static inline Word across(Point o, Point a, Point b) {
  return (x_of(a) - x_of(o)) * (y_of(b) - y_of(o)) - (y_of(a) - y_of(o)) * (x_of(b) - x_of(o));
}

static inline Word along(Point o, Point a, Point b) {
  return (x_of(a) - x_of(o)) * (x_of(b) - x_of(o)) + (y_of(a) - y_of(o)) * (y_of(b) - y_of(o));
}

static inline bool separates(Point a, Point b, Point c, Point d) {
  return lesser(across(a, b, c), across(a, b, d)) < 0 &&
         greater(across(a, b, c), across(a, b, d)) > 0;
}

// Whether the segments ab and cd share a point that is inside both.
static inline bool segments_cross(Point a, Point b, Point c, Point d) {
  if (across(a, b, c) || across(a, b, d))
    return separates(a, b, c, d) && separates(c, d, a, b);
  return greater(along(a, b, c), along(a, b, d)) > 0 &&
         lesser(along(a, b, c), along(a, b, d)) < along(a, b, b);
}

static inline Word crossings_of(Env *env, Route route) {
  List track = flat_track_of(env, route);
  Word crossings = 0;
  for (Word i = 1; i < size(track); i++)
    for (Word j = 1; j < i; j++)
      crossings +=
          segments_cross(item(track, i - 1), item(track, i), item(track, j - 1), item(track, j));
  return crossings;
}

// Whether the isometry that takes the track's first step to cd, on that side, keeps its edges.
static inline bool keeps_edges(Env *env, List track, Set edges, Point c, Point d, Word side) {
  Point a = item(track, 0), b = item(track, 1), before = c;
  Word slant = env->board.is_hex, scale = true_dot(env, a, b, b), dx = x_of(d) - x_of(c),
       dy = y_of(d) - y_of(c);
  bool keeps = scale && scale == true_dot(env, c, d, d);
  for (Word i = 1; keeps && i < size(track); i++) {
    Word u = true_dot(env, a, b, item(track, i)), v = side * across(a, b, item(track, i));
    Word x = subtract(env, multiply(env, u, dx), multiply(env, v, 2 * dy + slant * dx));
    Word y = add(env, multiply(env, u, dy), multiply(env, v, 2 * dx + slant * dy));
    Point image = plus(env, c, point(env, x / scale, y / scale, 0));
    keeps = x % scale == 0 && y % scale == 0 &&
            has(env, edges, list_of(env, 2, (Word[]){before, image}));
    before = image;
  }
  return keeps;
}

static inline Word symmetries_of(Env *env, Route route) {
  List track = flat_track_of(env, route);
  Set edges = make_set(edges_of(env, route));
  Word count = 0;
  for (Word i = 0; i < 4 * size(edges); i++)
    count += keeps_edges(env, track, edges, item(item(edges, i / 4), i & 1),
                         item(item(edges, i / 4), !(i & 1)), i & 2 ? -1 : 1);
  return count ? count : undefined(env);
}

#endif
