// The ops that read the world: the position, the measures of a play, and routes.
#include "compiler/meaning/eval/apply.h"

// With more pieces or steps than this, a collection of them is worth keeping.
enum { SMALL_WORLD = 128 };

// NULL unless there is just one.
static const Piece *lone_piece(const World *world, const Kind *kind) {
  const Piece *found = NULL;
  for (int i = 0; i < world->pieces.count; i++)
    if (world->pieces.items[i].kind == kind) {
      if (found)
        return NULL;
      found = &world->pieces.items[i];
    }
  return found;
}

// Of every kind that has no layer if `kind` is NULL.
static Value gather(Eval *eval, Op op, const Kind *kind) {
  const Piece *lone = kind && op == OP_CELLS_OF ? lone_piece(eval->world, kind) : NULL;
  if (lone)
    return lone->cells;
  Values found = {0};
  for (int i = 0; i < eval->world->pieces.count; i++) {
    const Piece *piece = &eval->world->pieces.items[i];
    if (kind ? piece->kind != kind : piece->kind && piece->kind->layer > 0)
      continue;
    if (op == OP_CELLS_OF)
      values_add_items(eval->arena, &found, piece->cells);
    else
      PUSH(eval->arena, found, op == OP_COPIES ? piece->cells : piece->anchor);
  }
  return set_from(eval->arena, found);
}

static Value cells_of(Eval *eval, const Kind *kind) {
  if (kind != &KIND_EMPTY)
    return gather(eval, OP_CELLS_OF, kind);
  Value cells = eval_apply(eval, OP_CELLS, NULL, 0);
  return value_defined(cells)
             ? set_filter(eval->arena, cells, gather(eval, OP_CELLS_OF, NULL), false)
             : cells;
}

static Value only_anchor(Eval *eval, const Kind *kind) {
  const Piece *lone = lone_piece(eval->world, kind);
  if (lone)
    return lone->anchor;
  Value anchors = kind == &KIND_EMPTY ? cells_of(eval, kind) : gather(eval, OP_ANCHORS_OF, kind);
  if (!value_defined(anchors))
    return anchors;
  if (items_count(anchors) == 1)
    return items_get(anchors, 0);
  return eval_fail(eval, FAULT_UNDEFINED, "'.cell' needs exactly one %s, and there are %d",
                   kind->name, (int)items_count(anchors));
}

static bool is_free_for(const World *world, const Piece *piece, Values cells) {
  for (int i = 0; i < cells.count; i++) {
    const Piece *other = world_piece_at(world, cells.items[i]);
    if (other && other != piece)
      return false;
  }
  return true;
}

static void follow_ray(Eval *eval, Op op, const Piece *piece, Value origin, const Ray *ray,
                       Values *found) {
  const Board *board = eval_board(eval);
  Values cells = items_array(eval->arena, piece->cells);
  for (int step = 0; step < ray->cells.count; step++) {
    if (op == OP_REACH && !(movement_slide(board, ray, origin, step, cells) &&
                            is_free_for(eval->world, piece, cells)))
      return;
    PUSH(eval->arena, *found, ray->cells.items[step]);
    if (op == OP_ATTACKED && world_piece_at(eval->world, ray->cells.items[step]))
      return;
  }
}

static Value along_rays(Eval *eval, Op op, Value cell) {
  const Piece *piece = world_piece_at(eval->world, cell);
  Rays rays = {0};
  if (piece && piece->kind->movement &&
      !apply_rays(eval, eval_board(eval), piece->kind->movement, cell, &rays))
    return UNDEFINED;
  Values found = {0};
  for (int i = 0; piece && i < rays.list.count; i++)
    follow_ray(eval, op, piece, cell, &rays.list.items[i], &found);
  return set_from(eval->arena, found);
}

static Value kind_at(Eval *eval, int layer, Value cell) {
  const Piece *piece = world_piece_in(eval->world, layer, cell);
  return value_piece(piece                               ? piece->kind
                     : board_has(eval_board(eval), cell) ? &KIND_EMPTY
                                                         : &KIND_WALL);
}

static Value read_position(Eval *eval, Op op, const Value *operands) {
  switch (op) {
  case OP_CELLS_OF: return cells_of(eval, operands[0].piece);
  case OP_ANCHORS_OF:
  case OP_COPIES: return gather(eval, op, operands[0].piece);
  case OP_CELL_OF: return only_anchor(eval, operands[0].piece);
  case OP_OCCUPIED: return gather(eval, OP_CELLS_OF, NULL);
  case OP_ANCHORS: return gather(eval, OP_ANCHORS_OF, NULL);
  case OP_AT: return kind_at(eval, 0, operands[0]);
  case OP_ATTACKED:
  case OP_REACH: return along_rays(eval, op, operands[0]);
  default: return value_int(eval->world->measures[op - OP_MOVES]);
  }
}

static Value measure_route(Eval *eval, Op op, const Route *route) {
  const Board *board = route->spec->board;
  bool needs_flat = op == OP_CROSSINGS || op == OP_SYMMETRIES;
  if (board->kind == BOARD_GRAPH || (needs_flat && (board->solid || board_wraps(board))))
    return eval_fail(eval, FAULT_LIMIT, "'.%s' needs a %s", op_info(op)->spelling,
                     needs_flat ? "flat board that does not wrap" : "board of points");
  switch (op) {
  case OP_VECTORS: return list_from(eval->arena, route_vectors(eval->arena, route));
  case OP_LENGTH: return value_real(route_length(route));
  case OP_CROSSINGS: return value_int(route_crossings(route));
  default:
    if (route->track.count == 1)
      return eval_fail(eval, FAULT_UNDEFINED, "a route with no moves has no end of symmetries");
    return value_int(route_symmetries(eval->arena, route));
  }
}

static Value read_route(Eval *eval, Op op, const Value *operands) {
  const Route *route = &eval->world->routes[operands[0].route->id];
  switch (op) {
  case OP_STOPS: return list_from(eval->arena, route->stops);
  case OP_MOVES_OF: return value_int(route->stops.count - 1);
  case OP_TRACK: return list_from(eval->arena, route->track);
  case OP_CELLS_OF: return set_of(eval->arena, list_from(eval->arena, route->track));
  case OP_EDGES: return list_from(eval->arena, route_edges(eval->arena, route));
  case OP_REPEATS: return value_int(route_repeats(eval->arena, route));
  case OP_ENTERS:
    return value_int(route_enters(route, set_of(eval->arena, eval_as_items(eval, operands[1]))));
  default: return measure_route(eval, op, route);
  }
}

typedef Value Reading(Eval *eval, Op op, const Value *operands);

// Keeps the value until the world changes, so that a rule with a `for` does not make it each time.
static Value read_once(Eval *eval, Reading *read, Op op, const Value *operands,
                       const void *subject) {
  for (const View *view = eval->views; view < eval->views + COUNT_OF(eval->views); view++)
    if (view->stamp == eval->stamp && view->op == op && view->subject == subject)
      return view->value;
  Arena *arena = eval->arena;
  eval->arena = &eval->cache;
  Value value = read(eval, op, operands);
  eval->arena = arena;
  if (value_defined(value))
    eval->views[eval->view_count++ % COUNT_OF(eval->views)] =
        (View){op, subject, eval->stamp, value};
  return value;
}

Value apply_to_position(Eval *eval, Op op, const Value *operands, int count) {
  eval->reads++;
  if (op == OP_AT && count > 1)
    return kind_at(eval, (int)operands[1].number, operands[0]);
  bool of_kind = op == OP_CELLS_OF || op == OP_ANCHORS_OF || op == OP_COPIES;
  if ((of_kind || op == OP_OCCUPIED || op == OP_ANCHORS) && eval->world->pieces.count > SMALL_WORLD)
    return read_once(eval, read_position, op, operands, of_kind ? operands[0].piece : NULL);
  return read_position(eval, op, operands);
}

Value apply_to_route(Eval *eval, Op op, const Value *operands) {
  eval->reads++;
  const RouteSpec *spec = operands[0].route;
  if ((op == OP_CELLS_OF || op == OP_EDGES || op == OP_VECTORS) &&
      eval->world->routes[spec->id].track.count > SMALL_WORLD)
    return read_once(eval, read_route, op, operands, spec);
  return read_route(eval, op, operands);
}
