#include "compiler/meaning/board/movement.h"

#include <stdlib.h>

#include "base/arithmetic.h"
#include "compiler/meaning/board/hexagons.h"

enum { LONGEST_RAY = 1 << 20, MOST_STROKES = 1 << 20 };

static const Stride WAZIR_STRIDE = {.vector = {.kind = VALUE_POINT, .y = 1}, .any_direction = true};
const Movement MOVEMENT_WAZIR = {.strides = {(Stride *)&WAZIR_STRIDE, 1, 1}};

// Where the rays are wanted for. With a `target`, those that cannot lead there may be left out.
typedef struct {
  Arena *arena;
  const Board *board;
  Value cell, target;
  bool only_starts; // the first two cells of a ride will do
  Rays rays;
} Caster;

static bool has_stride(const Movement *movement, Stride stride) {
  for (const Stride *own = movement->strides.items;
       own < movement->strides.items + movement->strides.count; own++)
    if (value_equal(own->vector, stride.vector) && own->rides == stride.rides &&
        own->any_direction == stride.any_direction)
      return true;
  return false;
}

const Movement *movement_join(Arena *arena, const Movement *a, const Movement *b) {
  Movement *both = NEW(arena, Movement);
  const Movement *parts[] = {a, b};
  for (int p = 0; p < COUNT_OF(parts); p++) {
    both->stroke |= parts[p]->stroke;
    for (int i = 0; i < parts[p]->strides.count; i++)
      if (p == 0 || !has_stride(a, b->strides.items[i]))
        PUSH(arena, both->strides, parts[p]->strides.items[i]);
    for (int i = 0; i < parts[p]->links.count; i++)
      PUSH(arena, both->links, parts[p]->links.items[i]);
  }
  both->links = items_array(arena, set_from(arena, both->links));
  return both;
}

bool movement_rides(const Movement *movement) {
  bool rides = movement->stroke;
  for (int i = 0; i < movement->strides.count; i++)
    rides |= movement->strides.items[i].rides;
  return rides;
}

static void add_stride(Arena *arena, Strides *strides, Value vector, bool rides) {
  if (!value_defined(vector) || (!vector.x && !vector.y && !vector.z))
    return;
  for (int i = 0; i < strides->count; i++)
    if (value_equal(strides->items[i].vector, vector)) {
      strides->items[i].rides |= rides;
      return;
    }
  PUSH(arena, *strides, (Stride){.vector = vector, .rides = rides});
}

Strides movement_strides(Arena *arena, const Board *board, const Movement *movement) {
  Strides strides = {0};
  int axes = board->solid ? 3 : 2;
  for (int i = 0; i < movement->strides.count; i++) {
    Stride stride = movement->strides.items[i];
    if (!stride.any_direction)
      add_stride(arena, &strides, stride.vector, stride.rides);
    for (int way = 0; stride.any_direction && board->hex && way < 2 * HEX_TURNS; way++) {
      int64_t by[2] = {stride.vector.x, stride.vector.y};
      hexagons_turn(by, way / 2, way % 2);
      add_stride(arena, &strides, value_point(by[0], by[1], 0), stride.rides);
    }
    for (int choice = 0; stride.any_direction && !board->hex && choice < axes * axes * 4;
         choice++) {
      int first = choice / 4 / axes, second = choice / 4 % axes;
      int64_t by[3] = {0};
      by[first] = choice & 1 ? -(int64_t)stride.vector.x : stride.vector.x;
      by[second] = choice & 2 ? -(int64_t)stride.vector.y : stride.vector.y;
      if (first != second)
        add_stride(arena, &strides, value_point(by[0], by[1], by[2]), stride.rides);
    }
  }
  return strides;
}

static int64_t steps_apart(Value a, Value b) {
  return llabs((int64_t)a.x - b.x) + llabs((int64_t)a.y - b.y) + llabs((int64_t)a.z - b.z);
}

static bool goes_further(const Caster *caster, const Ray *ray) {
  int count = ray->cells.count;
  if (count == 0 || !ray->rides || caster->only_starts)
    return count < (ray->rides ? 2 : 1);
  return !value_defined(caster->target) ||
         !value_equal(ray->cells.items[count - 1], caster->target);
}

static void cast(Caster *caster, Value vector, bool rides) {
  const Board *board = caster->board;
  bool straight = board->kind != BOARD_CUBE && !board_wraps(board);
  int64_t longest = straight && value_defined(caster->target)
                        ? steps_apart(caster->cell, caster->target)
                        : INT64_MAX;
  bool endless = rides && longest == INT64_MAX && !board_is_finite(board);
  Ray ray = {.vector = vector, .rides = rides};
  for (Value at = caster->cell;
       !endless && goes_further(caster, &ray) && (!rides || ray.cells.count < longest) &&
       board_step(board, &at, &vector) && !value_equal(at, caster->cell);) {
    PUSH(caster->arena, ray.cells, at);
    endless = ray.cells.count > LONGEST_RAY;
  }
  caster->rays.endless |= endless;
  if (ray.cells.count && !endless)
    PUSH(caster->arena, caster->rays.list, ray);
}

static Value direction_to(Value from, Value to) {
  Value offset = point_subtract(to, from);
  int64_t steps = value_defined(offset) ? int_gcd(int_gcd(offset.x, offset.y), offset.z) : 0;
  return steps ? value_point(offset.x / steps, offset.y / steps, offset.z / steps) : UNDEFINED;
}

// The set has no repeats, so each is compared only with the strides that were there before.
static void add_new_rides(Arena *arena, Strides *strides, Value vectors) {
  int known = strides->count;
  for (int64_t i = 0; i < items_count(vectors); i++) {
    int place = 0;
    while (place < known && !value_equal(strides->items[place].vector, items_get(vectors, i)))
      place++;
    if (place < known)
      strides->items[place].rides = true;
    else if (value_defined(items_get(vectors, i)))
      PUSH(arena, *strides, (Stride){.vector = items_get(vectors, i), .rides = true});
  }
}

static void add_strokes(Caster *caster, Strides *strides) {
  const Board *board = caster->board;
  if (value_defined(caster->target)) {
    add_stride(caster->arena, strides, direction_to(caster->cell, caster->target), true);
  } else if (!board_is_finite(board) || items_count(board->cells) > MOST_STROKES) {
    caster->rays.endless = true;
  } else {
    Values directions = {0};
    for (int64_t i = 0; i < items_count(board->cells); i++)
      if (!value_equal(caster->cell, items_get(board->cells, i)))
        PUSH(caster->arena, directions, direction_to(caster->cell, items_get(board->cells, i)));
    add_new_rides(caster->arena, strides, set_from(caster->arena, directions));
  }
}

static void cast_along_line(Caster *caster, Value line, int64_t start, int step, bool rides) {
  Ray ray = {.rides = rides};
  Value previous = caster->cell;
  for (int64_t i = start + step; i >= 0 && i < items_count(line) && goes_further(caster, &ray);
       i += step) {
    Value next = items_get(line, i);
    if (!board_has(caster->board, next) || board_has_wall(caster->board, previous, next) ||
        value_equal(next, caster->cell))
      break;
    PUSH(caster->arena, ray.cells, next);
    previous = next;
  }
  if (ray.cells.count)
    PUSH(caster->arena, caster->rays.list, ray);
}

static void cast_on_graph(Caster *caster, const Movement *movement) {
  bool steps = movement->stroke, rides = movement->stroke;
  for (int i = 0; i < movement->strides.count; i++) {
    Stride stride = movement->strides.items[i];
    bool unit = steps_apart(stride.vector, value_point(0, 0, 0)) == 1;
    steps |= unit;
    rides |= unit && stride.rides;
  }
  const Board *board = caster->board;
  int64_t count, first = board_find_incidences(board, caster->cell, &count);
  for (int64_t i = first; steps && i < first + count; i++) {
    Value incidence = items_get(board->incidences, i);
    for (int step = -1; step <= 1; step += 2)
      cast_along_line(caster, items_get(board->lines, incidence.x), incidence.y, step, rides);
  }
}

static int first_link_from(Values links, Value cell) {
  int low = 0, high = links.count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (value_compare(items_get(links.items[middle], 0), cell) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void cast_links(Caster *caster, const Movement *movement) {
  for (int i = first_link_from(movement->links, caster->cell); i < movement->links.count; i++) {
    Value from = items_get(movement->links.items[i], 0),
          to = items_get(movement->links.items[i], 1);
    if (!value_equal(from, caster->cell))
      break;
    if (value_equal(from, to) || !board_has(caster->board, to) ||
        board_has_wall(caster->board, from, to))
      continue;
    Ray ray = {0};
    PUSH(caster->arena, ray.cells, to);
    PUSH(caster->arena, caster->rays.list, ray);
  }
}

static Rays cast_all(Caster caster, const Movement *movement) {
  if (!board_has(caster.board, caster.cell))
    return caster.rays;
  if (caster.board->kind == BOARD_GRAPH) {
    cast_on_graph(&caster, movement);
  } else {
    Strides strides = movement_strides(caster.arena, caster.board, movement);
    if (movement->stroke)
      add_strokes(&caster, &strides);
    for (int i = 0; i < strides.count; i++)
      cast(&caster, strides.items[i].vector, strides.items[i].rides);
  }
  cast_links(&caster, movement);
  return caster.rays;
}

Rays movement_rays(Arena *arena, const Board *board, const Movement *movement, Value cell) {
  return cast_all((Caster){.arena = arena, .board = board, .cell = cell}, movement);
}

Rays movement_ray_starts(Arena *arena, const Board *board, const Movement *movement, Value cell) {
  return cast_all((Caster){.arena = arena, .board = board, .cell = cell, .only_starts = true},
                  movement);
}

Values movement_way(Arena *arena, const Board *board, const Movement *movement, Value from,
                    Value to) {
  Rays rays =
      cast_all((Caster){.arena = arena, .board = board, .cell = from, .target = to}, movement);
  Values best = {0};
  for (int i = 0; i < rays.list.count; i++) {
    Values cells = rays.list.items[i].cells;
    for (int j = 0; j < cells.count && (!best.count || j + 1 < best.count); j++)
      if (value_equal(cells.items[j], to))
        best = (Values){cells.items, j + 1, j + 1};
  }
  return best;
}

bool movement_goes_on(Arena *arena, const Board *board, const Movement *movement, Value a, Value b,
                      Value c) {
  if (!movement_rides(movement))
    return false;
  ArenaMark mark = arena_mark(arena);
  bool straight = board->kind != BOARD_CUBE && !board_wraps(board);
  Rays rays = cast_all((Caster){.arena = arena,
                                .board = board,
                                .cell = a,
                                .target = straight ? c : b,
                                .only_starts = true},
                       movement);
  bool goes_on = false;
  for (int i = 0; i < rays.list.count; i++) {
    Values cells = rays.list.items[i].cells;
    goes_on |= cells.count > 1 && value_equal(cells.items[0], b) && value_equal(cells.items[1], c);
  }
  arena_release(arena, mark);
  return goes_on;
}

bool movement_slide(const Board *board, const Ray *ray, Value origin, int step, Values piece) {
  if (piece.count == 1) {
    piece.items[0] = ray->cells.items[step];
    return true;
  }
  Value offset = point_subtract(ray->cells.items[step], step ? ray->cells.items[step - 1] : origin);
  for (int i = 0; i < piece.count; i++) {
    Value to = board_wrap(board, point_add(piece.items[i], offset));
    if (!board_has(board, to) || board_has_wall(board, piece.items[i], to))
      return false;
    piece.items[i] = to;
  }
  return true;
}
