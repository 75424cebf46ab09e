#include "compiler/meaning/board/route.h"

#include <math.h>

__extension__ typedef __int128 Wide;

static bool goes_on(Arena *arena, const Route *route, int before, int place, int after) {
  const Value *track = route->track.items;
  return movement_goes_on(arena, route->spec->board, route->spec->movement, track[before],
                          track[place], track[after]);
}

// Whether the step from `place` goes on with the ride before it, given the same of the place
// before. A long ride so costs no more than a short one.
static bool still_goes_on(Arena *arena, const Route *route, int place, bool went_on) {
  const Value *at = route->track.items + place;
  if (went_on && board_is_straight(route->spec->board))
    return value_equal(route_step(route->spec->board, at[-1], at[0]),
                       route_step(route->spec->board, at[0], at[1]));
  return goes_on(arena, route, place - 1, place, place + 1);
}

Route route_from_track(Arena *arena, const RouteSpec *spec, Values track) {
  Route route = {.spec = spec, .track = track, .stops = track};
  if (!movement_rides(spec->movement))
    return route;
  route.stops = (Values){0};
  bool passes = false;
  for (int i = 0; i < track.count; i++) {
    passes = i > 0 && i < track.count - 1 && still_goes_on(arena, &route, i, passes);
    if (!passes)
      PUSH(arena, route.stops, track.items[i]);
  }
  return route;
}

Route route_begun_at(Arena *arena, const Route *route, int place) {
  Values track = {0};
  for (int i = 0, steps = route->track.count - 1; i <= steps; i++)
    PUSH(arena, track, route->track.items[(place + i) % steps]);
  return route_from_track(arena, route->spec, track);
}

bool route_passes_through(Arena *arena, const Route *route, int place) {
  return goes_on(arena, route, place ? place - 1 : route->track.count - 2, place, place + 1);
}

static int64_t short_way(const Board *board, int axis, int64_t offset) {
  int64_t size = board->size[axis];
  if (!board->wraps[axis])
    return offset;
  offset = (offset % size + size) % size;
  return 2 * offset > size ? offset - size : offset;
}

// On hexagons the short way along each axis may not be the shortest.
Value route_step(const Board *board, Value from, Value to) {
  Value step = value_point(short_way(board, 0, (int64_t)to.x - from.x),
                           short_way(board, 1, (int64_t)to.y - from.y), (int64_t)to.z - from.z);
  Value best = step;
  for (int axis = 0; axis < 2 && board->hex && board->wraps[axis]; axis++) {
    int64_t by[2] = {step.x, step.y};
    by[axis] += by[axis] > 0 ? -board->size[axis] : board->size[axis];
    Value other = value_point(by[0], by[1], 0);
    best =
        value_defined(other) && board_norm(board, other) < board_norm(board, best) ? other : best;
  }
  return best;
}

static Value step_at(const Route *route, int place) {
  return route_step(route->spec->board, route->track.items[place], route->track.items[place + 1]);
}

Values route_vectors(Arena *arena, const Route *route) {
  Values vectors = {0};
  bool passes = false;
  for (int i = 0; i + 1 < route->track.count; i++) {
    passes = i > 0 && still_goes_on(arena, route, i, passes);
    if (passes)
      vectors.items[vectors.count - 1] =
          point_add(vectors.items[vectors.count - 1], step_at(route, i));
    else
      PUSH(arena, vectors, step_at(route, i));
  }
  return vectors;
}

Values route_edges(Arena *arena, const Route *route) {
  Values edges = {0};
  for (int i = 0; i + 1 < route->track.count; i++)
    PUSH(arena, edges, set_pair(arena, route->track.items[i], route->track.items[i + 1]));
  return edges;
}

int64_t route_repeats(Arena *arena, const Route *route) {
  Value cells = set_of(arena, list_from(arena, route->track));
  return route->track.count - route->spec->closed - items_count(cells);
}

int64_t route_enters(const Route *route, Value cells) {
  bool starts_inside = items_have(cells, route->track.items[0]), inside = starts_inside;
  int64_t entries = 0;
  for (int i = 1; i < route->track.count; i++) {
    bool next_inside = items_have(cells, route->track.items[i]);
    entries += next_inside && !inside;
    inside = next_inside;
  }
  return entries + (starts_inside && (!route->spec->closed || entries == 0));
}

double route_length(const Route *route) {
  double length = 0;
  for (int i = 0; i + 1 < route->track.count; i++)
    length += sqrt(board_norm(route->spec->board, step_at(route, i)));
  return length;
}

static Wide cross(Value origin, Value a, Value b) {
  return ((Wide)a.x - origin.x) * ((Wide)b.y - origin.y) -
         ((Wide)a.y - origin.y) * ((Wide)b.x - origin.x);
}

static Wide dot(Value origin, Value a, Value b) {
  return ((Wide)a.x - origin.x) * ((Wide)b.x - origin.x) +
         ((Wide)a.y - origin.y) * ((Wide)b.y - origin.y);
}

static bool opposite(Wide a, Wide b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

bool route_steps_cross(Value a, Value b, Value c, Value d) {
  if (cross(a, b, c) != 0 || cross(a, b, d) != 0)
    return opposite(cross(a, b, c), cross(a, b, d)) && opposite(cross(c, d, a), cross(c, d, b));
  Wide along_c = dot(a, b, c), along_d = dot(a, b, d), whole = dot(a, b, b);
  return (along_c > 0 || along_d > 0) && (along_c < whole || along_d < whole);
}

int64_t route_crossings(const Route *route) {
  const Value *track = route->track.items;
  int64_t crossings = 0;
  for (int i = 0; i + 1 < route->track.count; i++)
    for (int j = 0; j < i; j++)
      crossings += route_steps_cross(track[i], track[i + 1], track[j], track[j + 1]);
  return crossings;
}

// The isometry that takes a to c and b to d, on one side or the other.
typedef struct {
  Value a, b, c, d;
  int side;
  int slant; // 1 where the axes meet at 60 degrees, and 0 where they are square
} Isometry;

// Twice the dot product, as it is drawn.
static Wide true_dot(const Isometry *map, Value origin, Value a, Value b) {
  return 2 * dot(origin, a, b) + map->slant * (((Wide)a.x - origin.x) * ((Wide)b.y - origin.y) +
                                               ((Wide)a.y - origin.y) * ((Wide)b.x - origin.x));
}

// Undefined where the image is off the lattice.
static Value image(const Isometry *map, Value point) {
  Wide scale = true_dot(map, map->a, map->b, map->b);
  Wide along = true_dot(map, map->a, map->b, point);
  Wide across = map->side * cross(map->a, map->b, point);
  Wide dx = (Wide)map->d.x - map->c.x, dy = (Wide)map->d.y - map->c.y;
  Wide x = along * dx - across * (2 * dy + map->slant * dx);
  Wide y = along * dy + across * (2 * dx + map->slant * dy);
  if (x % scale || y % scale)
    return UNDEFINED;
  return value_point(map->c.x + (int64_t)(x / scale), map->c.y + (int64_t)(y / scale), 0);
}

static bool keeps(Arena *arena, const Isometry *map, Value edges) {
  bool kept = true_dot(map, map->a, map->b, map->b) == true_dot(map, map->c, map->d, map->d);
  for (int64_t i = 0; kept && i < items_count(edges); i++) {
    Value edge = items_get(edges, i);
    kept = items_have(
        edges, set_pair(arena, image(map, items_get(edge, 0)), image(map, items_get(edge, 1))));
  }
  return kept;
}

// An isometry is fixed by where it sends the first edge, and whether it turns the plane over.
int64_t route_symmetries(Arena *arena, const Route *route) {
  Value edges = set_from(arena, route_edges(arena, route));
  int64_t count = 0;
  for (int64_t choice = 0; choice < 4 * items_count(edges); choice++) {
    Value edge = items_get(edges, choice / 4);
    Isometry map = {route->track.items[0],       route->track.items[1],
                    items_get(edge, choice & 1), items_get(edge, !(choice & 1)),
                    choice & 2 ? -1 : 1,         route->spec->board->hex};
    count += keeps(arena, &map, edges);
  }
  return count;
}
