// What is known of the unknowns, the pieces and the measures, as in the evaluator's unknowns.c.
#include "compiler/front/value/picture.h"
#include "compiler/meaning/eval/apply.h"
#include "proof/plays/approx.h"

static Approx within_domain(const Approximator *walk, int unknown) {
  const Unknown *entry = &walk->puzzle->unknowns.items[unknown];
  const Type *type = entry->symbol->type;
  if ((value_defined(entry->key) ? type->item : type)->kind != TYPE_INT ||
      items_count(entry->domain) == 0)
    return approx_open(0);
  bool has_least = value_defined(walk->least) && walk->choosing == unknown;
  return (Approx){.low = has_least ? walk->least : items_get(entry->domain, 0),
                  .high = items_get(entry->domain, items_count(entry->domain) - 1)};
}

Approx approx_slot(const Approximator *walk, int slot) {
  const Box *box = walk->box;
  int first = box_next(box, slot, 0);
  if (box->slots.items[slot].left == 1)
    return approx_exact(box_value(box, first));
  Approx value = slot < walk->puzzle->unknowns.count ? within_domain(walk, slot) : approx_open(0);
  value.low = first && value_defined(value.low) ? box_value(box, first) : value.low;
  value.wanted = first;
  value.is_slot = first;
  value.sign = first && box_value(box, first).kind == VALUE_BOOL ? -1 : 0;
  return value;
}

Approx approx_refresh(const Approximator *walk, Approx value) {
  const Box *box = walk->box;
  if (value.is_slot)
    return approx_slot(walk, box->slot_of.items[value.wanted]);
  if (value.sign && (box->is_out[value.wanted] || box_slot_of(box, value.wanted)->left == 1))
    return approx_bool(box->is_out[value.wanted] == (value.sign < 0));
  return value;
}

Approx approx_unknown(Approximator *walk, int unknown) {
  if (walk->box)
    return approx_slot(walk, unknown);
  Value value = walk->world->values[unknown];
  bool is_find = walk->puzzle->unknowns.items[unknown].symbol->kind == SYMBOL_FIND;
  return value_defined(value) && (is_find || walk->knows_position) ? approx_exact(value)
                                                                   : within_domain(walk, unknown);
}

static Approx kind_at(Approximator *walk, int layer, Value cell) {
  if (!walk->box || !walk->puzzle->kinds.count || !approximator_spend(walk, 1))
    return approx_open(0);
  int slot = box_cell_slot(walk->box, layer, cell);
  return slot < 0 ? approx_exact(value_piece(&KIND_WALL)) : approx_slot(walk, slot);
}

static Approx holds_kind(Approximator *walk, Value cell, const Kind *kind) {
  return approx_equal(walk, kind_at(walk, kind->layer, cell), approx_exact(value_piece(kind)));
}

Approx approx_picture(Approximator *walk, const Picture *picture) {
  Approx matches = walk->box ? approx_bool(true) : approx_open(0);
  for (int i = 0; walk->box && i < picture_area(picture); i++) {
    const Kind *kind = text_equal(picture->symbols[i], "?")
                           ? &KIND_WALL
                           : puzzle_kind_of_symbol(walk->puzzle, picture->symbols[i]);
    Value cell = picture_point(picture, i);
    if (kind && kind != &KIND_WALL && (kind != &KIND_EMPTY || board_has(walk->puzzle->board, cell)))
      matches = approx_and(matches, holds_kind(walk, cell, kind));
    else if (!kind)
      matches = approx_and(matches, approx_void());
  }
  return matches;
}

// Those that are occupied if `kind` is NULL.
static Approx cells_of(Approximator *walk, const Kind *kind) {
  ApproxMembers cells;
  if (!approx_members(walk, approx_exact(walk->puzzle->board->cells), &cells))
    return approx_open(0);
  for (int i = 0; i < cells.count; i++) {
    Approx is_there = holds_kind(walk, cells.items[i].item.low, kind ? kind : &KIND_EMPTY);
    cells.items[i].is_in = kind ? is_there : approx_not(is_there);
  }
  return approx_set(walk, cells);
}

static Approx along_rays(Approximator *walk, Op op, Value cell) {
  Approx kind = kind_at(walk, 0, cell);
  Rays rays = {0};
  if (kind.form != APPROX_EXACT)
    return approx_open(kind.wanted);
  if (kind.low.piece->movement &&
      !apply_rays(walk->eval, walk->puzzle->board, kind.low.piece->movement, cell, &rays))
    return approx_open(0);
  ApproxMembers found = {0};
  for (int i = 0; i < rays.list.count; i++) {
    Approx is_clear = approx_bool(true);
    for (int j = 0; j < rays.list.items[i].cells.count; j++) {
      Value next = rays.list.items[i].cells.items[j];
      Approx is_passed = approx_and(is_clear, holds_kind(walk, next, &KIND_EMPTY));
      PUSH(walk->eval->arena, found,
           (ApproxMember){approx_exact(next), op == OP_REACH ? is_passed : is_clear});
      is_clear = is_passed;
    }
  }
  return approx_set(walk, found);
}

// Each piece has one cell, which is its anchor.
static Approx read_box(Approximator *walk, Op op, const Value *operands, int count) {
  if (op == OP_AT)
    return kind_at(walk, count > 1 ? (int)operands[1].number : 0, operands[0]);
  if (op == OP_REACH || op == OP_ATTACKED)
    return along_rays(walk, op, operands[0]);
  if (op == OP_OCCUPIED || op == OP_ANCHORS)
    return cells_of(walk, NULL);
  if (op == OP_COPIES || operands[0].kind != VALUE_PIECE ||
      (op == OP_ANCHORS_OF && operands[0].piece->id < 0))
    return approx_open(0);
  Approx cells = cells_of(walk, operands[0].piece);
  return op == OP_CELL_OF ? approx_apply(walk, OP_ONLY, &cells, 1) : cells;
}

Approx approx_reading(Approximator *walk, Op op, const Approx *operands, int count) {
  if (op >= OP_MOVES) {
    int64_t step = walk->steps[op - OP_MOVES];
    Value least = value_int(walk->world->measures[op - OP_MOVES]);
    return step ? (Approx){.step = step, .low = least} : approx_exact(least);
  }
  Value values[2] = {{0}};
  for (int i = 0; i < count; i++) {
    if (operands[i].form != APPROX_EXACT)
      return approx_open(operands[i].wanted);
    values[i] = operands[i].low;
  }
  if (walk->box && walk->puzzle->kinds.count)
    return read_box(walk, op, values, count);
  return walk->knows_position ? approx_computed(walk, eval_apply(walk->eval, op, values, count))
                              : approx_open(0);
}
