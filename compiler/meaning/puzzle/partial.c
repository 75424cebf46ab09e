#include "compiler/meaning/puzzle/partial.h"

#include "compiler/front/resolve/dependence.h"
#include "compiler/meaning/eval/apply.h"

enum { DEEPEST = 200, LARGEST_SIZE = 1 << 24, LONGEST_SPELT_OUT = 1 << 16, FEW_OPERANDS = 4 };

static const Partial BLANK = {.varies = true, .size = 1, .low = INT64_MIN, .high = INT64_MAX};

Partial *partial_copy(Partialist *maker, const Partial *partial) {
  Partial *copy = arena_copy(maker->eval->arena, partial, sizeof *partial);
  copy->stamp = 0;
  maker->made++;
  return copy;
}

static Partial *new_partial(Partialist *maker, PartialForm form) {
  Partial *partial = partial_copy(maker, &BLANK);
  partial->form = form;
  return partial;
}

Partialist partialist_new(Puzzle *puzzle) {
  Partialist maker = {.puzzle = puzzle, .eval = puzzle->eval};
  maker.anything = new_partial(&maker, PARTIAL_LEAF);
  maker.undefined = new_partial(&maker, PARTIAL_UNDEFINED);
  for (int truth = 0; truth < 2; truth++)
    maker.truths[truth] = partial_known(&maker, value_bool(truth));
  Values kinds = {0};
  for (int i = -1; i < puzzle->kinds.count; i++)
    PUSH(maker.eval->arena, kinds, value_piece(i < 0 ? &KIND_EMPTY : puzzle->kinds.items[i]));
  maker.kinds = set_from(maker.eval->arena, kinds);
  return maker;
}

Partial *partial_known(Partialist *maker, Value value) {
  if (!value_defined(value))
    return maker->eval->fault.kind == FAULT_UNDEFINED ? maker->undefined : maker->anything;
  Partial *partial = new_partial(maker, PARTIAL_KNOWN);
  partial->varies = false;
  partial->value = value;
  if (value.kind == VALUE_INT)
    partial->low = partial->high = value.number;
  return partial;
}

Partial *partial_leaf(Partialist *maker, Value choices) {
  Partial *leaf = new_partial(maker, PARTIAL_LEAF);
  if (value_defined(choices) && items_count(choices)) {
    leaf->value = choices;
    leaf->last = items_count(choices) - 1;
  }
  return leaf;
}

Partial *partial_picked(Partialist *maker, Partial *partial) {
  if (!partial_is_constant(partial) && !partial->has_fixed_keys)
    return partial;
  Partial *picked = partial_copy(maker, partial);
  picked->varies = picked->was_constant = true;
  picked->has_fixed_keys = false;
  return picked;
}

static void measure(Partial *whole, Partial *const *parts) {
  for (int i = 0; parts && i < whole->count; i++) {
    whole->depth = parts[i]->depth >= whole->depth ? parts[i]->depth + 1 : whole->depth;
    whole->size += parts[i]->size;
    whole->size = whole->size < LARGEST_SIZE ? whole->size : LARGEST_SIZE;
  }
}

Partial *partial_items(Partialist *maker, Partial shape) {
  Arena *arena = maker->eval->arena;
  bool is_constant = !shape.is_open && !shape.conditions;
  for (int i = 0; is_constant && i < shape.count; i++)
    is_constant = partial_is_constant(shape.operands[i]);
  if (is_constant) {
    Values items = {NEW_ARRAY(arena, Value, shape.count), shape.count, shape.count};
    for (int i = 0; i < shape.count; i++)
      items.items[i] = shape.operands[i]->value;
    Partial *known =
        partial_known(maker, value_defined(shape.value) ? map_from(arena, shape.value, items.items)
                             : shape.op == OP_SET       ? set_from(arena, items)
                                                        : list_from(arena, items));
    return shape.varies ? partial_picked(maker, known) : known;
  }
  Partial *items = partial_copy(maker, &shape);
  items->form = PARTIAL_ITEMS;
  items->varies = true;
  items->has_fixed_keys &= shape.op == OP_LIST;
  items->last = shape.is_open ? shape.last : shape.count - 1;
  items->low = INT64_MIN;
  items->high = INT64_MAX;
  items->depth = 0;
  items->size = 1;
  measure(items, items->operands);
  measure(items, items->conditions);
  return items->depth > DEEPEST ? maker->anything : items;
}

// Whether it gives cells of the board, or sets of them.
static bool gives_cells(Op op) {
  return op == OP_CELLS_OF || op == OP_ANCHORS_OF || op == OP_COPIES || op == OP_STOPS ||
         op == OP_TRACK || op == OP_EDGES || op == OP_ATTACKED || op == OP_REACH ||
         op == OP_OCCUPIED || op == OP_ANCHORS || op == OP_TARGETS || op == OP_RAY ||
         op == OP_COMPONENT;
}

static Partial *unapplied(Partialist *maker, Op op, Partial **operands, int count) {
  Partial *partial = new_partial(maker, PARTIAL_OP);
  partial->op = op;
  partial->operands = operands;
  partial->count = count;
  measure(partial, operands);
  const Board *board = count && operands[0]->value.kind == VALUE_ROUTE
                           ? operands[0]->value.route->board
                           : maker->puzzle->board;
  if (board && gives_cells(op))
    partial->pool = board->cells;
  return partial->depth > DEEPEST ? maker->anything : partial;
}

static Partial *read_position(Partialist *maker, Op op, Partial **operands, int count) {
  const Board *board = maker->puzzle->board;
  if (op == OP_CELL_OF)
    return partial_leaf(maker, board->cells);
  if (op != OP_AT)
    return unapplied(maker, op, operands, count);
  if (board_has(board, operands[0]->value))
    return partial_leaf(maker, maker->kinds);
  Partial *wall = partial_known(maker, value_piece(&KIND_WALL));
  wall->varies = operands[0]->varies;
  return wall;
}

static Partial *list_of(Partialist *maker, Partials items) {
  return partial_items(maker, (Partial){.op = OP_LIST,
                                        .operands = items.items,
                                        .count = items.count,
                                        .has_fixed_keys = true});
}

// -1 unless it is a list or map that can be taken item by item.
static int64_t fixed_length(const Partial *list) {
  if (list->has_fixed_keys)
    return list->is_open ? -1 : list->count;
  return partial_is_constant(list) && value_has_items(list->value) &&
                 items_count(list->value) <= LONGEST_SPELT_OUT
             ? items_count(list->value)
             : -1;
}

static Partial *item_of(Partialist *maker, const Partial *list, int64_t i) {
  return list->form == PARTIAL_KNOWN ? partial_known(maker, items_get(list->value, i))
         : i < list->count           ? list->operands[i]
                                     : maker->anything;
}

// The evaluator is asked for the place, and so words the fault.
static Partial *look_up(Partialist *maker, Op op, Partial *owner, Value key) {
  Eval *eval = maker->eval;
  if (value_defined(owner->value)) {
    int64_t place = eval_find_key(maker->eval, owner->value, key);
    return place >= 0 ? item_of(maker, owner, place)
                      : partial_known(maker, apply_missing_key(eval, owner->value, key, NULL));
  }
  Value places = apply_index(eval, op, list_range(eval->arena, 0, owner->last + 1), key);
  if (!value_has_items(places))
    return value_defined(places) ? item_of(maker, owner, places.number)
                                 : partial_known(maker, places);
  Partials slice = {0};
  for (int64_t i = 0; i < items_count(places); i++)
    PUSH(eval->arena, slice, item_of(maker, owner, items_get(places, i).number));
  return list_of(maker, slice);
}

// Joining, reversing and sorting leave the keys fixed.
static Partial *rearrange(Partialist *maker, Op op, Partial **operands, int count) {
  Partial *sorted = op == OP_SORTED ? unapplied(maker, op, operands, count) : NULL;
  Partials items = {0};
  for (int k = 0; k < count; k++)
    for (int64_t i = 0, length = fixed_length(operands[k]); i < length; i++) {
      Partial *item =
          sorted ? partial_apply2(maker, OP_INDEX, sorted, partial_known(maker, value_int(i)))
                 : item_of(maker, operands[k], op == OP_REVERSED ? length - 1 - i : i);
      PUSH(maker->eval->arena, items, item);
    }
  return list_of(maker, items);
}

static Partial *apply_to_unknowns(Partialist *maker, Op op, Partial **operands, int count) {
  Partial *first = operands[0], *last = operands[count - 1];
  if (op == OP_MAP && last->has_fixed_keys) {
    Partial *map = partial_copy(maker, last);
    map->value = first->value;
    return map;
  }
  if (op == OP_AS_LIST && first->has_fixed_keys)
    return first;
  if (op == OP_SIZE && first->has_fixed_keys)
    return partial_known(maker, value_int(first->last + 1));
  if ((op == OP_INDEX || op == OP_FROM_END) && first->has_fixed_keys && partial_is_constant(last))
    return look_up(maker, op, first, last->value);
  if ((op == OP_ADD || op == OP_REVERSED || op == OP_SORTED) && fixed_length(first) >= 0 &&
      fixed_length(last) >= 0 && fixed_length(first) + fixed_length(last) <= LONGEST_SPELT_OUT)
    return rearrange(maker, op, operands, count);
  return unapplied(maker, op, operands, count);
}

// The first operand decides which of the others is read.
static Partial *branch(Partialist *maker, Op op, Partial **operands, int count) {
  Partial *first = operands[0];
  if (first->form != PARTIAL_KNOWN)
    return first->form == PARTIAL_UNDEFINED ? first : unapplied(maker, op, operands, count);
  Partial *result = op == OP_IF                      ? operands[first->value.number ? 1 : 2]
                    : partial_is(first, op == OP_OR) ? maker->truths[op != OP_AND]
                                                     : operands[1];
  return first->varies ? partial_picked(maker, result) : result;
}

Partial *partial_apply(Partialist *maker, Op op, Partial **operands, int count) {
  if (op == OP_IF || op == OP_AND || op == OP_OR || op == OP_IMPLIES)
    return branch(maker, op, operands, count);
  bool are_known = true, varies = false;
  for (int i = 0; i < count; i++) {
    if (operands[i]->form == PARTIAL_UNDEFINED)
      return maker->undefined;
    are_known &= operands[i]->form == PARTIAL_KNOWN;
    varies |= operands[i]->varies;
  }
  if (op == OP_LIST || op == OP_SET)
    return partial_items(
        maker, (Partial){.op = op, .operands = operands, .count = count, .has_fixed_keys = true});
  if (!are_known)
    return apply_to_unknowns(maker, op, operands, count);
  if (dependence_reads_world(op))
    return read_position(maker, op, operands, count);
  Value few[FEW_OPERANDS] = {0},
        *values = count <= FEW_OPERANDS ? few : NEW_ARRAY(maker->eval->arena, Value, count);
  for (int i = 0; i < count; i++)
    values[i] = operands[i]->value;
  Partial *result = partial_known(maker, eval_apply(maker->eval, op, values, count));
  result->varies |= varies;
  return result;
}

Partial *partial_apply2(Partialist *maker, Op op, Partial *a, Partial *b) {
  Partial *operands[] = {a, b};
  return partial_apply(maker, op, arena_copy(maker->eval->arena, operands, sizeof operands),
                       b ? 2 : 1);
}

Partial *partial_not(Partialist *maker, Partial *truth) {
  return partial_apply2(maker, OP_NOT, truth, NULL);
}
