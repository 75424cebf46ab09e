// The ops that make boards and movements, and those that look at the empty board.
#include "compiler/meaning/board/hexagons.h"
#include "compiler/meaning/board/lines.h"
#include "compiler/meaning/eval/apply.h"

static Value make_grid(Eval *eval, Op op, const Value *sides, int count) {
  int most = op == OP_CUBE ? MAX_CUBE_SIDE
             : count == 1  ? MAX_HEXAGON_SIDE
             : count == 3  ? 1 << 20
                           : MAX_SIDE;
  for (int i = 0; i < count; i++)
    if (sides[i].number < 1 || sides[i].number > most)
      return eval_fail(eval, FAULT_UNDEFINED,
                       "a side of this board is from 1 to %d cells long, not %s", most,
                       eval_show(eval, sides[i]));
  if (count == 1)
    return value_board((op == OP_CUBE ? board_cube
                        : op == OP_HEXAGON
                            ? hexagons_in_hexagon
                            : hexagons_in_triangle)(eval->arena, (int)sides[0].number));
  Board *board = board_grid(eval->arena, (int)sides[0].number, (int)sides[1].number,
                            count == 3 ? (int)sides[2].number : 1);
  board->solid = count == 3;
  board->wraps[0] = op != OP_GRID;
  board->wraps[1] = op == OP_TORUS;
  return value_board(board);
}

static Value make_graph(Eval *eval, Value lines) {
  for (int64_t i = 0; i < items_count(lines); i++)
    if (!eval_may_build(eval, items_count(items_get(lines, i))))
      return UNDEFINED;
  return value_board(board_graph(eval->arena, lines));
}

static Value add_walls(Eval *eval, const Board *board, Value pairs) {
  Values walls = items_array(eval->arena, pairs);
  for (int i = 0; i < walls.count; i++) {
    Value wall = walls.items[i] = set_of(eval->arena, walls.items[i]);
    if (items_count(wall) != 2 || !board_has(board, items_get(wall, 0)) ||
        !board_has(board, items_get(wall, 1)))
      return eval_fail(eval, FAULT_UNDEFINED,
                       "a wall stands between two cells of the board, which %s are not",
                       eval_show(eval, wall));
  }
  return value_board(board_with_walls(eval->arena, board, set_from(eval->arena, walls)));
}

static const Board *as_board(Eval *eval, Value value) {
  return value.kind == VALUE_PICTURE ? board_of_picture(eval->arena, value.picture) : value.board;
}

static Value make_hexagons(Eval *eval, const Board *board) {
  if (board->solid || board->kind == BOARD_GRAPH)
    return eval_fail(eval, FAULT_UNDEFINED, "only a flat board can be made of hexagons");
  return value_board(hexagons_from(eval->arena, board));
}

static Value cut_board(Eval *eval, const Board *board, Value cut) {
  cut = value_has_items(cut) ? cut : set_single(eval->arena, cut);
  if (!eval_may_build(eval, items_count(cut)))
    return UNDEFINED;
  if (items_count(cut) && value_has_items(items_get(cut, 0)))
    return add_walls(eval, board, cut);
  return value_board(board_with_holes(eval->arena, board, set_of(eval->arena, cut)));
}

Value apply_board_maker(Eval *eval, Op op, const Value *operands, int count) {
  switch (op) {
  case OP_PLANE: return value_board(board_plane(eval->arena));
  case OP_GRAPH: return make_graph(eval, operands[0]);
  case OP_SUBTRACT: return cut_board(eval, as_board(eval, operands[0]), operands[1]);
  case OP_HEX: return make_hexagons(eval, as_board(eval, operands[0]));
  default: return make_grid(eval, op, operands, count);
  }
}

Value apply_movement_maker(Eval *eval, Op op, const Value *operands) {
  Movement *movement = NEW(eval->arena, Movement);
  movement->stroke = op == OP_STROKE;
  if (op == OP_LEAPER || op == OP_RIDER) {
    Value vector =
        apply_checked_point(eval, value_point(operands[0].number, operands[1].number, 0));
    PUSH(eval->arena, movement->strides, (Stride){vector, op == OP_RIDER, true});
    return value_defined(vector) ? value_movement(movement) : vector;
  }
  if (op == OP_STROKE)
    return value_movement(movement);
  Value items = value_has_items(operands[0]) ? operands[0] : set_single(eval->arena, operands[0]);
  if (!eval_may_build(eval, items_count(items)))
    return UNDEFINED;
  for (int64_t i = 0; i < items_count(items); i++) {
    Value item = items_get(items, i);
    if (op != OP_LINKS)
      PUSH(eval->arena, movement->strides, (Stride){item, op == OP_RIDE, false});
    else if (items_count(item) == 2)
      PUSH(eval->arena, movement->links, item);
    else
      return eval_fail(eval, FAULT_UNDEFINED, "a link is a list of two cells, not %s",
                       eval_show(eval, item));
  }
  values_sort(movement->links);
  return value_movement(movement);
}

bool apply_rays(Eval *eval, const Board *board, const Movement *movement, Value cell, Rays *rays) {
  *rays = movement_rays(eval->arena, board, movement, cell);
  if (rays->endless)
    eval_fail(eval, FAULT_LIMIT, "a ride from %s has no end, or too many cells to list",
              eval_show(eval, cell));
  return !rays->endless;
}

static Value targets(Eval *eval, const Board *board, const Movement *movement, Value cell,
                     Value (*make)(Arena *, Values)) {
  Rays rays;
  if (!apply_rays(eval, board, movement, cell, &rays))
    return UNDEFINED;
  Values cells = {0};
  for (int i = 0; i < rays.list.count; i++)
    for (int j = 0; j < rays.list.items[i].cells.count; j++)
      PUSH(eval->arena, cells, rays.list.items[i].cells.items[j]);
  return make(eval->arena, cells);
}

// `reached` goes by a cell's place in the set.
static Value flood_from(Eval *eval, const Board *board, Value set, Value seed,
                        const Movement *movement, bool *reached) {
  Values queue = {0};
  Value next = set_single(eval->arena, seed);
  for (int head = 0; value_defined(next);
       next = targets(eval, board, movement, queue.items[head++], list_from)) {
    for (int64_t i = 0; i < items_count(next); i++) {
      int64_t place = items_find(set, items_get(next, i));
      if (place >= 0 && !reached[place]) {
        reached[place] = true;
        PUSH(eval->arena, queue, items_get(next, i));
      }
    }
    if (head == queue.count)
      return set_from(eval->arena, queue);
  }
  return UNDEFINED;
}

static Value component(Eval *eval, const Board *board, Value set, Value seed,
                       const Movement *movement) {
  if (!eval_may_build(eval, items_count(set)))
    return UNDEFINED;
  return flood_from(eval, board, set, seed, movement,
                    NEW_ARRAY(eval->arena, bool, items_count(set)));
}

static Value connected(Eval *eval, const Board *board, Value set, const Movement *movement) {
  if (items_count(set) == 0)
    return value_bool(true);
  Value first = component(eval, board, set, items_get(set, 0), movement);
  return value_defined(first) ? value_bool(items_count(first) == items_count(set)) : first;
}

// Returns false with a fault.
static bool goes_both_ways(Eval *eval, const Board *board, Value set, const Movement *movement) {
  for (int64_t i = 0; movement != &MOVEMENT_WAZIR && i < items_count(set); i++) {
    Value from = items_get(set, i), next = targets(eval, board, movement, from, list_from);
    for (int64_t j = 0; value_defined(next) && j < items_count(next); j++) {
      Value to = items_get(next, j),
            back = items_have(set, to) ? targets(eval, board, movement, to, list_from) : set;
      if (value_defined(back) && !items_have(back, from)) {
        back = eval_fail(eval, FAULT_UNDEFINED,
                         "the movement must go both ways, and it goes from %s to %s but not back",
                         eval_show(eval, from), eval_show(eval, to));
        eval->fault.is_lookup = true;
      }
      next = value_defined(back) ? next : back;
    }
    if (!value_defined(next))
      return false;
  }
  return true;
}

static Value components(Eval *eval, const Board *board, Value set, const Movement *movement) {
  if (!eval_may_build(eval, items_count(set)) || !goes_both_ways(eval, board, set, movement))
    return UNDEFINED;
  bool *reached = NEW_ARRAY(eval->arena, bool, items_count(set));
  Values parts = {0};
  for (int64_t i = 0; i < items_count(set); i++) {
    if (reached[i])
      continue;
    Value part = flood_from(eval, board, set, items_get(set, i), movement, reached);
    if (!value_defined(part))
      return part;
    PUSH(eval->arena, parts, part);
  }
  return set_from(eval->arena, parts);
}

static Value turn_hexagon(Eval *eval, const Board *board, Value point, int64_t sixths,
                          bool mirror) {
  const int64_t *centre = board->centre;
  int64_t at[2] = {6 * (int64_t)point.x - centre[0], 6 * (int64_t)point.y - centre[1]};
  hexagons_turn(at, sixths, mirror);
  if ((at[0] + centre[0]) % 6 || (at[1] + centre[1]) % 6)
    return eval_fail(eval, FAULT_UNDEFINED,
                     "%s about the centre of this board takes %s between cells",
                     mirror ? "a flip" : "this turn", eval_show(eval, point));
  return apply_checked_point(
      eval,
      board_wrap(board, value_point((at[0] + centre[0]) / 6, (at[1] + centre[1]) / 6, point.z)));
}

// Coordinates are doubled, so that a centre between cells is exact.
static Value turn_point(Eval *eval, const Board *board, Value point, int64_t quarters,
                        bool mirror) {
  if (board->hex)
    return turn_hexagon(eval, board, point, quarters, mirror);
  int64_t centre_x = board->kind == BOARD_PLANE ? 0 : board->size[0] - 1,
          centre_y = board->kind == BOARD_PLANE ? 0 : board->size[1] - 1;
  int64_t x = (2 * (int64_t)point.x - centre_x) * (mirror ? -1 : 1),
          y = 2 * (int64_t)point.y - centre_y;
  for (int64_t i = 0; i < (quarters % 4 + 4) % 4; i++) {
    int64_t old_x = x;
    x = -y;
    y = old_x;
  }
  if ((x + centre_x) % 2)
    return eval_fail(eval, FAULT_UNDEFINED,
                     "a quarter turn about the centre of this board takes %s between cells",
                     eval_show(eval, point));
  return apply_checked_point(eval, value_point((x + centre_x) / 2, (y + centre_y) / 2, point.z));
}

static Value turn(Eval *eval, const Board *board, Value figure, int64_t quarters, bool mirror) {
  if (!value_has_items(figure))
    return turn_point(eval, board, figure, quarters, mirror);
  if (!eval_may_build(eval, items_count(figure)))
    return UNDEFINED;
  Values points = items_array(eval->arena, figure);
  for (int i = 0; i < points.count; i++) {
    points.items[i] = turn_point(eval, board, points.items[i], quarters, mirror);
    if (!value_defined(points.items[i]))
      return UNDEFINED;
  }
  return set_from(eval->arena, points);
}

static Value faces(Eval *eval, const Board *board) {
  if (board->kind != BOARD_CUBE)
    return eval_fail(eval, FAULT_UNDEFINED, "only a cube has faces");
  Values all = {0};
  for (int face = 0; face < 6; face++) {
    Values cells = {0};
    for (int64_t i = 0; i < items_count(board->cells); i++) {
      Value cell = items_get(board->cells, i);
      if ((int[]){cell.x, cell.y, cell.z}[face / 2] == (face % 2 ? board->size[0] : -1))
        PUSH(eval->arena, cells, cell);
    }
    Value set = set_from(eval->arena, cells);
    PUSH(eval->arena, all, set);
  }
  return list_from(eval->arena, all);
}

static Value lines(Eval *eval, const Board *board) {
  if (!board_is_finite(board))
    return eval_fail(eval, FAULT_LIMIT, "the plane has too many lines to list");
  return eval_may_build(eval, items_count(board->cells)) ? board_lines(eval->arena, board)
                                                         : UNDEFINED;
}

Value apply_off_board(Eval *eval, Op op, Value point) {
  eval_fail(eval, FAULT_UNDEFINED, "the set given to '%s' holds %s, which is not on the board",
            op_info(op)->spelling, eval_show(eval, point));
  eval->fault.is_lookup = true;
  return UNDEFINED;
}

static Value join_up(Eval *eval, const Board *board, Op op, const Value *operands, int count) {
  Value set = set_of(eval->arena, eval_as_items(eval, operands[0]));
  for (int64_t i = 0; eval->refuses_off_board && i < items_count(set) && i < MAX_ITEMS; i++)
    if (!board_has(board, items_get(set, i)))
      return apply_off_board(eval, op, items_get(set, i));
  const Movement *movement =
      operands[count - 1].kind == VALUE_MOVEMENT ? operands[count - 1].movement : &MOVEMENT_WAZIR;
  if (op == OP_COMPONENTS)
    return components(eval, board, set, movement);
  return op == OP_CONNECTED ? connected(eval, board, set, movement)
                            : component(eval, board, set, operands[1], movement);
}

Value apply_on_board(Eval *eval, Op op, const Value *operands, int count) {
  const Board *board = eval_board(eval);
  if (!board)
    return UNDEFINED;
  if (board->kind == BOARD_GRAPH && (op == OP_ROTATE || op == OP_MIRROR || op == OP_RAY))
    return eval_fail(eval, FAULT_UNDEFINED, "'%s' needs a board of points", op_info(op)->spelling);
  switch (op) {
  case OP_TARGETS: return targets(eval, board, operands[0].movement, operands[1], set_from);
  case OP_RAY:
    return targets(eval, board, &(Movement){.strides = {&(Stride){operands[1], true, false}, 1, 1}},
                   operands[0], list_from);
  case OP_CONNECTED:
  case OP_COMPONENT:
  case OP_COMPONENTS: return join_up(eval, board, op, operands, count);
  case OP_ROTATE: return turn(eval, board, operands[0], operands[1].number, false);
  case OP_MIRROR: return turn(eval, board, operands[0], 0, true);
  case OP_LINES: return lines(eval, board);
  case OP_FACES: return faces(eval, board);
  default:
    return board_is_finite(board)
               ? board->cells
               : eval_fail(eval, FAULT_LIMIT, "the plane has too many cells to list");
  }
}
