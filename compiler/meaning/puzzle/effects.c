#include "compiler/meaning/puzzle/effects.h"

typedef struct {
  const Effects *effects;
  Eval *eval;
  World *after;
  bool *lifted, *assigned; // by piece, and by unknown
  Pieces landed;
  bool is_auto, carried;
} Change;

const Symbol *effects_set_target(const Stmt *stmt, const Node **key) {
  bool indexed = stmt->target->kind == NODE_OP;
  *key = indexed ? node_kid(stmt->target, 1) : NULL;
  return (indexed ? node_kid(stmt->target, 0) : stmt->target)->symbol;
}

// Reading the target first gives a bad key its usual message.
static Value unknown_to_set(Eval *eval, const Stmt *stmt) {
  const Node *key;
  const Binding *array = &eval->bindings[effects_set_target(stmt, &key)->id];
  if (!key)
    return value_int(array->first);
  Value which = eval_node(eval, key);
  if (!value_defined(which))
    return which;
  int64_t place = items_find(array->value, which);
  return place >= 0 ? value_int(array->first + place) : eval_node(eval, stmt->target);
}

static Flow gather_one(Eval *eval, void *context) {
  Effects *effects = context;
  const Stmt *stmt = effects->stmt;
  Effect effect = {stmt, eval_node(eval, stmt->value), value_bool(true)};
  if (stmt->target && value_defined(effect.value))
    effect.target =
        stmt->kind == STMT_SET ? unknown_to_set(eval, stmt) : eval_node(eval, stmt->target);
  if (!value_defined(effect.value) || !value_defined(effect.target))
    return FLOW_FAULT;
  PUSH(eval->arena, effects->list, effect);
  return FLOW_ON;
}

Flow effects_gather(Effects *effects, const Stmt *stmt) {
  effects->stmt = stmt;
  return eval_each(effects->puzzle->eval, stmt->clauses, 0, gather_one, effects);
}

int effects_first_carry(const Effects *effects, Value *from, Value *to, const Piece **lifted) {
  int carries = 0;
  *lifted = NULL;
  for (int i = 0; i < effects->list.count; i++)
    if (effects->list.items[i].stmt->kind == STMT_CARRY && carries++ == 0) {
      *from = effects->list.items[i].value;
      *to = effects->list.items[i].target;
      *lifted = world_piece_in(effects->before, stmt_layer(effects->list.items[i].stmt), *from);
    }
  return carries;
}

static const char *about(const Change *change, const char *before, Value value, const char *after) {
  if (change->eval->is_terse)
    return "illegal";
  return text_format(change->eval->arena, "%s%s%s", before, eval_show(change->eval, value), after);
}

static const char *land(Change *change, const Kind *kind, Value anchor, Value named) {
  const Board *board = change->effects->puzzle->board;
  if (kind->id < 0)
    return about(change, "", value_piece(kind), " is not a piece that can be put");
  Piece piece = {kind, anchor,
                 board_place(change->eval->arena, board, kind->shapes.items[0], anchor)};
  if (!board_has(board, named) || !value_defined(piece.cells))
    return about(change, "the piece does not fit the board at ", named, "");
  PUSH(change->eval->arena, change->landed, piece);
  return NULL;
}

static const char *lift(Change *change, const Effect *effect) {
  const World *before = change->effects->before;
  const Piece *piece = world_piece_in(before, stmt_layer(effect->stmt), effect->value);
  if (!piece)
    return about(change, "there is nothing to lift on ", effect->value, "");
  if (change->lifted[piece - before->pieces.items])
    return about(change, "the piece on ", effect->value, " is lifted twice");
  change->lifted[piece - before->pieces.items] = true;
  bool carries = effect->stmt->kind == STMT_CARRY;
  Value anchor = carries ? effect->target : UNDEFINED;
  if (carries && !value_equal(piece->anchor, effect->value))
    anchor = board_wrap(change->effects->puzzle->board,
                        point_add(anchor, point_subtract(piece->anchor, effect->value)));
  if (change->is_auto ? world_moved_last(before, piece) : carries && !change->carried) {
    change->after->last = anchor;
    change->after->last_layer = carries ? piece->kind->layer : 0;
  }
  change->carried |= carries;
  return carries ? land(change, piece->kind, anchor, effect->target) : NULL;
}

static const char *assign(Change *change, const Effect *effect) {
  const Puzzle *puzzle = change->effects->puzzle;
  int index = (int)effect->target.number;
  Value *value = &change->after->values[index];
  const char *problem = !items_have(puzzle->unknowns.items[index].domain, effect->value)
                            ? ", which is outside its domain"
                        : change->assigned[index] && !value_equal(*value, effect->value)
                            ? ", and another value too"
                            : NULL;
  *value = effect->value;
  change->assigned[index] = true;
  return problem ? text_format(change->eval->arena, "%s%s", puzzle_unknown_name(puzzle, index),
                               about(change, " gets ", *value, problem))
                 : NULL;
}

Breach effects_apply(const Effects *effects, bool is_auto, World *after) {
  Eval *eval = effects->puzzle->eval;
  const World *before = effects->before;
  int unknowns = effects->puzzle->unknowns.count;
  Change change = {.effects = effects,
                   .eval = eval,
                   .after = after,
                   .is_auto = is_auto,
                   .lifted = NEW_ARRAY(eval->arena, bool, before->pieces.count),
                   .assigned = NEW_ARRAY(eval->arena, bool, unknowns)};
  *after = *before;
  after->values = arena_copy(eval->arena, before->values, sizeof(Value) * (size_t)unknowns);
  after->last = is_auto ? before->last : UNDEFINED;
  after->last_layer = is_auto ? before->last_layer : 0;
  Span placing = {0};
  for (int i = 0; i < effects->list.count; i++) {
    const Effect *effect = &effects->list.items[i];
    StmtKind kind = effect->stmt->kind;
    const char *problem = kind == STMT_SET ? assign(&change, effect)
                          : kind == STMT_PUT
                              ? land(&change, effect->value.piece, effect->target, effect->target)
                              : lift(&change, effect);
    if (problem)
      return (Breach){problem, effect->stmt->span, ""};
    placing = kind == STMT_SET || kind == STMT_REMOVE ? placing : effect->stmt->span;
  }
  Value shared = world_change_pieces(eval->arena, after, change.lifted, change.landed);
  return (Breach){value_defined(shared)
                      ? about(&change, "it sets a piece down on another at ", shared, "")
                      : NULL,
                  placing, ""};
}
