// The variables of `place`, one for each set of cells that a kind can cover, and what reads them.
#include "compiler/front/value/print.h"
#include "compiler/meaning/eval/apply.h"
#include "proof/clauses/encoder.h"

enum { CELLS, ANCHORS, COPIES, GATHERINGS };

// Where a board wraps, the first anchor that gives some cells is theirs.
static Bits place_kind(Encoder *encoder, const Kind *kind) {
  const Board *board = encoder->puzzle->board;
  Interner seen = {.arena = encoder->arena};
  Bits placed = {0};
  if (!board || !board_is_finite(board))
    gates_give_up(encoder->gates, STOP_UNDECIDED, "pieces need a finite board");
  for (int64_t i = 0; i < items_count(board->cells); i++)
    for (int j = 0; j < kind->shapes.count; j++) {
      Value anchor = items_get(board->cells, i),
            cells = board_place(encoder->arena, board, kind->shapes.items[j], anchor);
      gates_step(encoder->gates);
      if (value_defined(cells) &&
          interner_add(&seen, print_key(encoder->arena, cells)) == placed.count)
        PUSH(encoder->arena, placed,
             encoder_input(encoder, (Statement){SAYS_PIECE, 0, kind->id, anchor, cells}));
    }
  return placed;
}

// Of that kind, or else of all in the layer.
static SymMembers list_pieces(Encoder *encoder, int what, const Kind *kind, int layer) {
  SymMembers found = {0};
  for (int i = 0; i < encoder->inputs.count; i++) {
    const Statement *piece = &encoder->inputs.items[i];
    const Kind *own =
        piece->says == SAYS_PIECE ? encoder->puzzle->kinds.items[piece->subject] : NULL;
    if (!own || (kind ? own != kind : own->layer != layer))
      continue;
    for (int64_t j = 0; j < (what == CELLS ? items_count(piece->more) : 1); j++) {
      Value value = what == CELLS     ? items_get(piece->more, j)
                    : what == ANCHORS ? piece->value
                                      : piece->more;
      PUSH(encoder->arena, found, (SymMember){piece->bit, sym_known(encoder, value)});
    }
  }
  return found;
}

void encode_pieces(Encoder *encoder, Bits *demands) {
  const Puzzle *puzzle = encoder->puzzle;
  encoder->gathered = NEW_ARRAY(encoder->arena, Sym *, GATHERINGS * (puzzle->kinds.count + 2));
  for (int i = 0; i < puzzle->kinds.count; i++) {
    const Kind *kind = puzzle->kinds.items[i];
    Bits placed = kind->placed ? place_kind(encoder, kind) : (Bits){0};
    if (value_defined(kind->counts))
      PUSH(encoder->arena, *demands,
           sym_compare(encoder, OP_IN, sym_count(encoder, placed),
                       sym_known(encoder, kind->counts)));
  }
  for (int layer = 0; layer < question_layer_count(puzzle->question); layer++) {
    Sym *covered = sym_list(encoder, list_pieces(encoder, CELLS, NULL, layer), TELLS_COUNTS);
    PUSH(encoder->arena, *demands, sym_distinct(encoder, covered));
  }
}

// `kind` is NULL for all that have no layer. `empty` and `wall` have no pieces.
static Sym *gather(Encoder *encoder, int what, const Kind *kind) {
  Sym **kept = &encoder->gathered[GATHERINGS * (kind ? kind->id + 2 : 0) + what];
  if (!*kept)
    *kept = sym_set(encoder, sym_list(encoder, list_pieces(encoder, what, kind, 0), TELLS_COUNTS));
  return *kept;
}

static Bit covers(Encoder *encoder, const Kind *kind, Value cell) {
  return sym_has(encoder, gather(encoder, CELLS, kind), sym_known(encoder, cell));
}

static Sym *cells_of(Encoder *encoder, const Kind *kind) {
  return kind != &KIND_EMPTY
             ? gather(encoder, CELLS, kind)
             : sym_binary(encoder, OP_SUBTRACT, sym_apply(encoder, OP_CELLS, NULL, 0),
                          gather(encoder, CELLS, NULL));
}

static Sym *kind_at(Encoder *encoder, Value cell, int layer) {
  SymCases cases = {0};
  Bits whens = {0};
  for (int i = 0; i < encoder->puzzle->kinds.count; i++) {
    const Kind *kind = encoder->puzzle->kinds.items[i];
    PUSH(encoder->arena, whens, kind->layer == layer ? covers(encoder, kind, cell) : NO);
    PUSH(encoder->arena, cases, (SymCase){whens.items[i], value_piece(kind)});
  }
  const Kind *other = board_has(eval_board(encoder->eval), cell) ? &KIND_EMPTY : &KIND_WALL;
  PUSH(encoder->arena, cases, (SymCase){-gates_any(encoder->gates, whens), value_piece(other)});
  return sym_from_cases(encoder, cases);
}

static void follow_ray(Encoder *encoder, Op op, const Statement *piece, Value origin,
                       const Ray *ray, SymCases *found) {
  Values cells = items_array(encoder->arena, piece->more);
  Bit is_open = piece->bit;
  for (int step = 0; step < ray->cells.count; step++) {
    if (op == OP_REACH && !movement_slide(eval_board(encoder->eval), ray, origin, step, cells))
      return;
    for (int i = 0; op == OP_REACH && i < cells.count; i++)
      if (!items_have(piece->more, cells.items[i]))
        is_open = gates_and(encoder->gates, is_open, -covers(encoder, NULL, cells.items[i]));
    PUSH(encoder->arena, *found, (SymCase){is_open, ray->cells.items[step]});
    if (op == OP_ATTACKED)
      is_open = gates_and(encoder->gates, is_open, -covers(encoder, NULL, ray->cells.items[step]));
  }
}

static Sym *along_rays(Encoder *encoder, Op op, Value cell) {
  SymCases found = {0};
  for (int i = 0; i < encoder->inputs.count; i++) {
    const Statement *piece = &encoder->inputs.items[i];
    const Kind *kind =
        piece->says == SAYS_PIECE ? encoder->puzzle->kinds.items[piece->subject] : NULL;
    Rays rays = {0};
    if (kind && kind->layer == 0 && kind->movement && items_have(piece->more, cell) &&
        !apply_rays(encoder->eval, eval_board(encoder->eval), kind->movement, cell, &rays))
      return encoder_take(encoder, UNDEFINED);
    for (int j = 0; j < rays.list.count; j++)
      follow_ray(encoder, op, piece, cell, &rays.list.items[j], &found);
  }
  return sym_table(encoder, found);
}

Sym *sym_read_position(Encoder *encoder, Op op, const Value *operands, int count) {
  const Kind *kind = operands[0].piece;
  switch (op) {
  case OP_CELLS_OF: return cells_of(encoder, kind);
  case OP_ANCHORS_OF: return gather(encoder, ANCHORS, kind);
  case OP_COPIES: return gather(encoder, COPIES, kind);
  case OP_CELL_OF:
    return sym_apply(
        encoder, OP_ONLY,
        (Sym *[]){kind == &KIND_EMPTY ? cells_of(encoder, kind) : gather(encoder, ANCHORS, kind)},
        1);
  case OP_OCCUPIED: return gather(encoder, CELLS, NULL);
  case OP_ANCHORS: return gather(encoder, ANCHORS, NULL);
  case OP_AT: return kind_at(encoder, operands[0], count > 1 ? (int)operands[1].number : 0);
  case OP_ATTACKED:
  case OP_REACH: return along_rays(encoder, op, operands[0]);
  default: gates_give_up(encoder->gates, STOP_UNDECIDED, "only a play has this");
  }
}
