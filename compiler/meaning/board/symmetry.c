#include "compiler/meaning/board/symmetry.h"

#include <stdlib.h>

#include "base/group/group.h"
#include "base/ints.h"
#include "compiler/meaning/board/hexagons.h"

Value symmetry_apply(const Symmetry *symmetry, const Board *board, Value cell) {
  if (symmetry->images)
    return board_has(board, cell)
               ? items_get(board->cells, symmetry->images[items_find(board->cells, cell)])
               : cell;
  if (cell.kind != VALUE_POINT)
    return cell;
  int64_t from[3] = {cell.x, cell.y, symmetry->hex ? -(int64_t)cell.x - cell.y : cell.z}, to[3];
  for (int i = 0; i < 3; i++)
    to[i] = symmetry->sign[i] * from[symmetry->axis[i]] + symmetry->shift[i];
  Value image = value_point(to[0], to[1], symmetry->hex ? cell.z : to[2]);
  return board ? board_wrap(board, image) : image;
}

Value symmetry_turn(const Symmetry *symmetry, Value direction) {
  Symmetry linear = *symmetry;
  linear.shift[0] = linear.shift[1] = linear.shift[2] = 0;
  return symmetry->images ? direction : symmetry_apply(&linear, NULL, direction);
}

static bool turns_over(const Symmetry *symmetry) {
  const int *axis = symmetry->axis, *sign = symmetry->sign;
  int inversions = (axis[0] > axis[1]) + (axis[0] > axis[2]) + (axis[1] > axis[2]);
  return (inversions % 2 == 1) != (!symmetry->hex && sign[0] * sign[1] * sign[2] < 0);
}

// Two reflections make a rotation, so reflection brings the rotations with it.
Symmetries symmetry_linear(Arena *arena, const Board *board, Motions motions) {
  static const int orders[][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};
  Symmetries maps = {0};
  bool solid = board && board->solid, hex = board && board->hex;
  for (int order = 0; order < (solid || hex ? 6 : 2); order++)
    for (int signs = 0; signs < (solid || hex ? 8 : 4); signs += hex ? 7 : 1) {
      Symmetry map = {.hex = hex};
      for (int i = 0; i < 3; i++) {
        map.axis[i] = orders[order][i];
        map.sign[i] = signs >> i & 1 ? -1 : 1;
      }
      if (maps.count == 0 || motions.reflection || (motions.rotation && !turns_over(&map)))
        PUSH(arena, maps, map);
    }
  return maps;
}

static bool keeps_walls(const Symmetry *map, const Board *board) {
  for (int64_t i = 0; i < items_count(board->walls); i++) {
    Value wall = items_get(board->walls, i);
    if (!board_has_wall(board, symmetry_apply(map, board, items_get(wall, 0)),
                        symmetry_apply(map, board, items_get(wall, 1))))
      return false;
  }
  return true;
}

// A map that keeps a box keeps its cells if it keeps its holes, which may be far fewer.
static bool keeps_holes(const Symmetry *map, const Board *board) {
  Items box = *board->cells.items;
  box.count += box.holes.count;
  box.holes.count = 0;
  Value whole = {.kind = VALUE_SET, .items = &box};
  for (int i = 0; i < board->cells.items->holes.count; i++)
    if (board_has(board,
                  symmetry_apply(map, board, items_get(whole, board->cells.items->holes.items[i]))))
      return false;
  return true;
}

// Too few holes to take away a whole side.
static bool fills_its_box(const Board *board) {
  const Items *cells = board_is_finite(board) ? board->cells.items : NULL;
  int64_t least_side = cells && cells->form == ITEMS_BOX
                           ? (cells->width < cells->height ? cells->width : cells->height)
                           : 0;
  return least_side && cells->holes.count < least_side;
}

// A map of hexagons may keep the cells, and not the parallelogram that holds them.
static bool keeps_box(const Symmetry *map, const Board *board) {
  for (int i = 0; map->hex && i < 4; i++) {
    Value corner = symmetry_apply(
        map, board, value_point(i & 1 ? board->size[0] - 1 : 0, i & 2 ? board->size[1] - 1 : 0, 0));
    if (corner.x < 0 || corner.x >= board->size[0] || corner.y < 0 || corner.y >= board->size[1])
      return false;
  }
  return true;
}

static bool keeps_board(const Symmetry *map, const Board *board) {
  if (fills_its_box(board) && keeps_box(map, board))
    return keeps_holes(map, board) && keeps_walls(map, board);
  Value cells = board_is_finite(board) ? board->cells : board->holes;
  for (int64_t i = 0; i < items_count(cells); i++)
    if (!items_have(cells, symmetry_apply(map, board, items_get(cells, i))))
      return false;
  return keeps_walls(map, board);
}

// Shifts a linear map so that it keeps the board's bounding box, if any shift does.
static bool centre(Symmetry *map, const Board *board, const int64_t low[3], const int64_t high[3]) {
  for (int i = 0; i < 3; i++) {
    int from = map->axis[i];
    if (high[from] - low[from] != high[i] - low[i] || board->wraps[from] != board->wraps[i])
      return false;
    map->shift[i] = map->sign[i] > 0 ? low[i] - low[from] : low[i] + high[from];
  }
  return true;
}

// Whether points that the board's joined edges make one have images that they make one.
static bool keeps_seams(const Symmetry *map, const Board *board) {
  for (int axis = 0; axis < 2 && board->wraps[axis]; axis++) {
    Value period = value_point(axis ? 0 : board->size[0], axis ? board->size[1] : 0, 0);
    if (!value_equal(board_wrap(board, symmetry_turn(map, period)), value_point(0, 0, 0)))
      return false;
  }
  return true;
}

// The same for hexagons, about a point in sixths. With `slides` a shift along a seam may be
// rounded.
static bool centre_hexagons(Symmetry *map, const Board *board, const int64_t middle[2],
                            bool slides) {
  int64_t from[3] = {middle[0], middle[1], -middle[0] - middle[1]};
  for (int i = 0; i < 2; i++) {
    int64_t sixths = middle[i] - map->sign[i] * from[map->axis[i]];
    if (sixths % 6 && !(slides && board->wraps[i]))
      return false;
    map->shift[i] = sixths / 6;
  }
  return keeps_seams(map, board);
}

static void find_middle(const Board *board, const int64_t low[3], const int64_t high[3],
                        int64_t middle[2]) {
  Value cells = board_is_finite(board) ? board->cells : board->holes;
  middle[0] = board->centre[0];
  middle[1] = board->wraps[1] ? board->centre[1] : 3 * (low[1] + high[1]);
  if (!board_wraps(board) && items_count(cells))
    hexagons_centre(cells, middle);
}

static void board_extent(const Board *board, int64_t low[3], int64_t high[3]) {
  Value cells = board_is_finite(board) ? board->cells : board->holes;
  if (items_count(cells))
    points_extent(cells, low, high);
  for (int i = 0; i < 3; i++)
    if (board->wraps[i]) {
      low[i] = 0;
      high[i] = board->size[i] - 1;
    }
}

static Symmetries group_of_points(Arena *arena, const Board *board, Motions motions) {
  int64_t low[3] = {0}, high[3] = {0};
  board_extent(board, low, high);
  int64_t middle[2] = {0};
  if (board->hex)
    find_middle(board, low, high, middle);
  int64_t across = motions.translation && board->wraps[0] ? board->size[0] : 1;
  int64_t shifts = across * (motions.translation && board->wraps[1] ? board->size[1] : 1);
  Symmetries linear = symmetry_linear(arena, board, motions), group = {0};
  bool any_turns_over = false;
  for (int i = 0; i < linear.count; i++) {
    bool fits = board->hex ? centre_hexagons(&linear.items[i], board, middle, motions.translation)
                           : centre(&linear.items[i], board, low, high);
    for (int64_t shift = 0; fits && shift < shifts && group.count <= MAX_SYMMETRIES &&
                            !(arena->budget && budget_spent(arena->budget));
         shift++) {
      Symmetry map = linear.items[i];
      map.shift[0] += shift % across;
      map.shift[1] += shift / across;
      if (!keeps_board(&map, board))
        continue;
      PUSH(arena, group, map);
      any_turns_over |= turns_over(&map);
    }
  }
  if (motions.reflection && !motions.rotation && !any_turns_over)
    return group_of_points(arena, board, (Motions){.translation = motions.translation});
  return group;
}

enum { COLOUR_CELL, COLOUR_LINE, COLOUR_WALL, COLOURS };

// Each line or wall is a path of new vertices, which are tied to its cells. A point that is off the
// board stays where it is, so its place among `others` goes into the colour.
static void draw_path(ColouredGraph *graph, const Board *board, Value others, Value path,
                      int colour) {
  for (int64_t i = 0; i < items_count(path); i++) {
    int64_t cell = items_find(board->cells, items_get(path, i)),
            other = items_find(others, items_get(path, i));
    int vertex = coloured_add_vertex(graph, (uint64_t)(colour + COLOURS * (other + 1)));
    if (cell >= 0)
      coloured_add_edge(graph, vertex, (int)cell);
    if (i > 0)
      coloured_add_edge(graph, vertex, vertex - 1);
  }
}

// A line that is written twice, or in both directions, is one line.
ColouredGraph symmetry_draw_graph(Arena *arena, const Board *board) {
  ColouredGraph graph = {.arena = arena};
  Values lines = {0}, others = {0};
  for (int64_t i = 0; i < items_count(board->cells); i++)
    coloured_add_vertex(&graph, COLOUR_CELL);
  for (int64_t i = 0; i < items_count(board->lines); i++) {
    Values forward = items_array(arena, items_get(board->lines, i)), backward = {0};
    for (int j = forward.count - 1; j >= 0; j--) {
      PUSH(arena, backward, forward.items[j]);
      if (!board_has(board, forward.items[j]))
        PUSH(arena, others, forward.items[j]);
    }
    Value a = list_from(arena, forward), b = list_from(arena, backward);
    PUSH(arena, lines, value_compare(a, b) < 0 ? a : b);
  }
  Value distinct = set_from(arena, lines), off_board = set_from(arena, others);
  for (int64_t i = 0; i < items_count(distinct); i++)
    draw_path(&graph, board, off_board, items_get(distinct, i), COLOUR_LINE);
  for (int64_t i = 0; i < items_count(board->walls); i++)
    draw_path(&graph, board, off_board, items_get(board->walls, i), COLOUR_WALL);
  return graph;
}

// Breadth first, with the neighbours of each cell in ascending order.
static Ints order_cells(Arena *arena, const Board *board) {
  bool *listed = NEW_ARRAY(arena, bool, items_count(board->cells));
  Ints order = {0};
  for (int head = 0, root = 0; head < items_count(board->cells); head++) {
    for (; head == order.count; listed[root++] = true)
      if (!listed[root])
        PUSH(arena, order, root);
    int known = order.count;
    int64_t count,
        first = board_find_incidences(board, items_get(board->cells, order.items[head]), &count);
    for (int64_t i = 0; i < 2 * count; i++) {
      Value at = items_get(board->incidences, first + i / 2), line = items_get(board->lines, at.x);
      int64_t place = i % 2 ? at.y + 1 : at.y - 1;
      int64_t cell = place >= 0 && place < items_count(line)
                         ? items_find(board->cells, items_get(line, place))
                         : -1;
      if (cell >= 0 && !listed[cell]) {
        listed[cell] = true;
        PUSH(arena, order, (int)cell);
      }
    }
    ints_sort((Ints){order.items + known, order.count - known, 0});
  }
  return order;
}

// By how far on they move each cell in turn. Checkpoints number their searches in this order.
static int compare_maps(const void *first, const void *second, void *cells) {
  Permutation a = *(const Permutation *)first, b = *(const Permutation *)second;
  const Ints *order = cells;
  for (const int *cell = order->items; cell < order->items + order->count; cell++)
    if (a[*cell] != b[*cell])
      return (a[*cell] - *cell + order->count) % order->count -
             (b[*cell] - *cell + order->count) % order->count;
  return 0;
}

// Each generator that nauty finds at least doubles the group, so a few show that it is too large.
Symmetries symmetry_of_graph(Arena *arena, const Board *board, int most, bool takes_subgroup) {
  enum { WORK_OF_A_TRY = 1 << 23 };
  if (items_count(board->cells) > MAX_GRAPH_POINTS)
    return (Symmetries){0};
  Arena scratch = {.budget = arena->budget, .heap = arena->heap};
  int count = (int)items_count(board->cells), enough = 1;
  while (most >> enough)
    enough++;
  int64_t allowance = takes_subgroup ? WORK_OF_A_TRY : INT64_MAX, work = allowance;
  ColouredGraph graph = symmetry_draw_graph(&scratch, board);
  Permutations generators = automorphisms_find(&graph, count, enough, &work), maps = {0};
  for (bool tries = work >= 0 || takes_subgroup; tries; generators.count--) {
    work = allowance;
    Group *group = group_new(&scratch, count, generators, -1, &work);
    if (work >= 0 && group_order(group) <= (uint64_t)most)
      maps = group_elements(arena, group);
    tries = takes_subgroup && maps.count == 0 && generators.count > 0;
  }
  Ints order = maps.count > 2 ? order_cells(&scratch, board) : (Ints){0};
  if (order.count)
    qsort_r(maps.items, (size_t)maps.count, sizeof *maps.items, compare_maps, &order);
  Symmetries symmetries = {0};
  for (int i = 0; i < maps.count; i++)
    PUSH(arena, symmetries, (Symmetry){.images = maps.items[i]});
  arena_free(&scratch);
  return symmetries;
}

Symmetries symmetry_group(Arena *arena, const Board *board, Motions motions) {
  if (!board || (!motions.rotation && !motions.reflection && !motions.translation))
    return symmetry_linear(arena, NULL, motions);
  Symmetries group = board->kind == BOARD_GRAPH
                         ? symmetry_of_graph(arena, board, MAX_SYMMETRIES, false)
                         : group_of_points(arena, board, motions);
  bool spent = arena->budget && budget_spent(arena->budget);
  return group.count > MAX_SYMMETRIES || spent ? (Symmetries){0} : group;
}
