#include "compiler/meaning/board/symmetry.h"

static const Symmetry IDENTITY = {.axis = {0, 1, 2}, .sign = {1, 1, 1}};

Value symmetry_apply(const Symmetry *symmetry, const Board *board, Value cell) {
  if (symmetry->images)
    return board_has(board, cell) ? symmetry->images[items_find(board->cells, cell)] : cell;
  if (cell.kind != VALUE_POINT)
    return cell;
  int64_t from[3] = {cell.x, cell.y, cell.z}, to[3];
  for (int i = 0; i < 3; i++)
    to[i] = symmetry->sign[i] * from[symmetry->axis[i]] + symmetry->shift[i];
  Value image = value_point(to[0], to[1], to[2]);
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
  return (inversions % 2 == 1) != (sign[0] * sign[1] * sign[2] < 0);
}

// Two reflections make a rotation, so reflection brings the rotations with it.
Symmetries symmetry_linear(Arena *arena, bool solid, Motions motions) {
  static const int orders[][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}};
  Symmetries maps = {0};
  for (int order = 0; order < (solid ? 6 : 2); order++)
    for (int signs = 0; signs < (solid ? 8 : 4); signs++) {
      Symmetry map = IDENTITY;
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

static bool keeps_board(const Symmetry *map, const Board *board) {
  if (fills_its_box(board))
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
  int64_t across = motions.translation && board->wraps[0] ? board->size[0] : 1;
  int64_t shifts = across * (motions.translation && board->wraps[1] ? board->size[1] : 1);
  Symmetries linear = symmetry_linear(arena, board->solid, motions), group = {0};
  bool any_turns_over = false;
  for (int i = 0; i < linear.count; i++) {
    bool fits = centre(&linear.items[i], board, low, high);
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

typedef struct {
  Arena *arena;
  const Board *board;
  int count;
  Value lines; // each in both directions
  bool *adjacent, *taken;
  int *order, *image; // the order in which cells get their images; a cell's image
  Symmetries group;
} GraphSearch;

static void note_line(GraphSearch *search, Value line, Values *lines) {
  Values forward = items_array(search->arena, line), backward = {0};
  for (int i = forward.count - 1; i >= 0; i--)
    PUSH(search->arena, backward, forward.items[i]);
  PUSH(search->arena, *lines, list_from(search->arena, forward));
  PUSH(search->arena, *lines, list_from(search->arena, backward));
  for (int i = 1; i < forward.count; i++) {
    int64_t a = items_find(search->board->cells, forward.items[i - 1]),
            b = items_find(search->board->cells, forward.items[i]);
    if (a >= 0 && b >= 0)
      search->adjacent[a * search->count + b] = search->adjacent[b * search->count + a] = true;
  }
}

static void try_images(GraphSearch *search) {
  ArenaMark mark = arena_mark(search->arena);
  Value *images = NEW_ARRAY(search->arena, Value, search->count);
  for (int i = 0; i < search->count; i++)
    images[i] = items_get(search->board->cells, search->image[i]);
  Symmetry map = {.images = images};
  bool kept = keeps_walls(&map, search->board);
  for (int64_t i = 0; kept && i < items_count(search->lines); i++) {
    Values line = items_array(search->arena, items_get(search->lines, i));
    for (int j = 0; j < line.count; j++)
      line.items[j] = symmetry_apply(&map, search->board, line.items[j]);
    kept = items_have(search->lines, list_from(search->arena, line));
  }
  if (kept)
    PUSH(search->arena, search->group, map);
  else
    arena_release(search->arena, mark);
}

static bool keeps_neighbours(const GraphSearch *search, int done, int image) {
  int cell = search->order[done], count = search->count;
  for (int i = 0; i < done; i++) {
    int other = search->order[i];
    if (search->adjacent[cell * count + other] !=
        search->adjacent[image * count + search->image[other]])
      return false;
  }
  return true;
}

// Each cell tries itself first, so the identity is the first map found.
static void extend_images(GraphSearch *search, int done) {
  if (done == search->count) {
    try_images(search);
    return;
  }
  Budget *budget = search->arena->budget;
  for (int i = 0; i < search->count && search->group.count <= MAX_SYMMETRIES; i++) {
    int cell = search->order[done], image = (cell + i) % search->count;
    if (search->taken[image] || !keeps_neighbours(search, done, image) ||
        (budget && budget_spent(budget)))
      continue;
    search->image[cell] = image;
    search->taken[image] = true;
    extend_images(search, done + 1);
    search->taken[image] = false;
  }
}

// In breadth-first order a cell's image is tied to that of a neighbour.
static void order_cells(GraphSearch *search) {
  bool *listed = NEW_ARRAY(search->arena, bool, search->count);
  for (int head = 0, tail = 0, root = 0; head < search->count; head++) {
    while (head == tail && listed[root])
      root++;
    for (int cell = 0; cell < search->count; cell++)
      if (!listed[cell] &&
          (head == tail ? cell == root
                        : search->adjacent[search->order[head] * search->count + cell])) {
        listed[cell] = true;
        search->order[tail++] = cell;
      }
  }
}

static Symmetries group_of_graph(Arena *arena, const Board *board) {
  enum { MOST_POINTS = 4096 };
  int count = (int)items_count(board->cells);
  if (count > MOST_POINTS)
    return (Symmetries){0};
  GraphSearch search = {.arena = arena,
                        .board = board,
                        .count = count,
                        .adjacent = NEW_ARRAY(arena, bool, count *count),
                        .taken = NEW_ARRAY(arena, bool, count),
                        .order = NEW_ARRAY(arena, int, count),
                        .image = NEW_ARRAY(arena, int, count)};
  Values lines = {0};
  for (int64_t i = 0; i < items_count(board->lines); i++)
    note_line(&search, items_get(board->lines, i), &lines);
  search.lines = set_from(arena, lines);
  order_cells(&search);
  extend_images(&search, 0);
  return search.group;
}

Symmetries symmetry_group(Arena *arena, const Board *board, Motions motions) {
  if (!board || (!motions.rotation && !motions.reflection && !motions.translation))
    return symmetry_linear(arena, false, motions);
  Symmetries group = board->kind == BOARD_GRAPH ? group_of_graph(arena, board)
                                                : group_of_points(arena, board, motions);
  bool spent = arena->budget && budget_spent(arena->budget);
  return group.count > MAX_SYMMETRIES || spent ? (Symmetries){0} : group;
}
