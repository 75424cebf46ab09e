// Decides whether some guards can all hold, by halving the choices of one leaf after another.
#include "compiler/meaning/eval/apply.h"
#include "compiler/meaning/puzzle/partial.h"

enum { MOST_STEPS = 1 << 20, MOST_SPLITS_DEEP = 500 };

typedef struct {
  Partialist *maker;
  Arena *arena;
  const Partial *leaf; // being replaced
  Partial *half;
  int64_t steps;
} Prover;

static Partial *simplify(Prover *prover, Partial *partial);

static bool is_splittable(const Partial *partial) {
  return partial->form == PARTIAL_LEAF && partial->value.kind == VALUE_SET;
}

static Partial *narrowed(Prover *prover, const Partial *leaf, int64_t first, int64_t last) {
  if (first == last)
    return partial_known(prover->maker, items_get(leaf->value, first));
  Partial *part = partial_copy(prover->maker, leaf);
  part->first = first;
  part->last = last;
  return part;
}

// The bounds of a leaf are worked out here, since most leaves are in no guard.
static void find_bounds(const Partial *number, int64_t bounds[2]) {
  bounds[0] = number->low;
  bounds[1] = number->high;
  for (int i = 0; i < 2 && is_splittable(number); i++) {
    Value end = items_get(number->value, i ? number->last : number->first);
    bounds[i] = end.kind == VALUE_INT ? end.number : bounds[i];
  }
}

static bool overflows(Op op, int64_t a, int64_t b, int64_t *result) {
  return op == OP_MULTIPLY   ? __builtin_mul_overflow(a, b, result)
         : op == OP_ADD      ? __builtin_add_overflow(a, b, result)
         : op == OP_SUBTRACT ? __builtin_sub_overflow(a, b, result)
                             : (*result = (op == OP_MIN) == (a < b) ? a : b, false);
}

// Each of these ops is at its least and its greatest in some corner.
static void combine_bounds(Op op, const int64_t a[2], const int64_t b[2], int64_t result[2]) {
  int64_t low = INT64_MAX, high = INT64_MIN, corner = 0;
  bool is_lost = a[0] == INT64_MIN || b[0] == INT64_MIN || a[1] == INT64_MAX || b[1] == INT64_MAX;
  for (int i = 0; i < 4 && !is_lost; i++) {
    is_lost = overflows(op, a[i / 2], b[i % 2], &corner);
    low = corner < low ? corner : low;
    high = corner > high ? corner : high;
  }
  result[0] = is_lost ? INT64_MIN : low;
  result[1] = is_lost ? INT64_MAX : high;
}

static void bound_total(Op op, const Partial *items, int64_t total[2]) {
  total[0] = total[1] = 0;
  for (int i = 0; i < items->count; i++) {
    const Partial *item = items->operands[i];
    int64_t each[2] = {op == OP_SIZE || partial_is(item, true),
                       op == OP_SIZE || !partial_is(item, false)};
    if (op == OP_SUM)
      find_bounds(item, each);
    if (items->op == OP_SET || (items->conditions && !partial_is(items->conditions[i], true)))
      combine_bounds(OP_MULTIPLY, each, (int64_t[]){0, 1}, each);
    combine_bounds(OP_ADD, total, each, total);
  }
}

static void bound_any_item(const Partial *items, int64_t hull[2]) {
  for (int i = 0; i < items->count; i++) {
    int64_t each[2];
    find_bounds(items->operands[i], each);
    hull[0] = i == 0 || each[0] < hull[0] ? each[0] : hull[0];
    hull[1] = i == 0 || each[1] > hull[1] ? each[1] : hull[1];
  }
}

// By the board, and by the number that `place` allows.
static int64_t most_items(const Partial *set) {
  Op op = set->form == PARTIAL_OP ? set->op : OP_NONE;
  bool is_of_one = op == OP_CELLS_OF || op == OP_ANCHORS_OF || op == OP_COPIES;
  if (!is_of_one && op != OP_OCCUPIED && op != OP_ANCHORS)
    return INT64_MAX;
  int64_t most = value_defined(set->pool) ? items_count(set->pool) : INT64_MAX, placed;
  const Kind *kind = is_of_one && set->operands[0]->value.kind == VALUE_PIECE
                         ? set->operands[0]->value.piece
                         : NULL;
  if (!kind || !value_defined(kind->counts) || items_count(kind->counts) == 0 ||
      overflows(OP_MULTIPLY, items_get(kind->counts, items_count(kind->counts) - 1).number,
                op == OP_CELLS_OF ? items_count(kind->shapes.items[0]) : 1, &placed))
    return most;
  return placed < most ? placed : most;
}

static int64_t most_moves(const Partial *route) {
  const RouteSpec *spec = route->value.kind == VALUE_ROUTE ? route->value.route : NULL;
  return spec && !spec->repeats_cells && board_is_finite(spec->board)
             ? items_count(spec->board->cells) - !spec->closed
             : INT64_MAX;
}

static Partial *with_bounds(Prover *prover, Partial *number) {
  const Partial *first = number->operands[0];
  int64_t a[2], b[2], result[2] = {INT64_MIN, INT64_MAX};
  find_bounds(first, a);
  find_bounds(number->operands[number->count - 1], b);
  Op op = number->op;
  if (op == OP_NEGATE)
    combine_bounds(OP_SUBTRACT, (int64_t[]){0, 0}, a, result);
  else if (number->count == 2 &&
           (op == OP_ADD || op == OP_SUBTRACT || op == OP_MULTIPLY || op == OP_MIN || op == OP_MAX))
    combine_bounds(op, a, b, result);
  else if ((op == OP_SUM || op == OP_COUNT || op == OP_SIZE) && first->form == PARTIAL_ITEMS &&
           !first->is_open)
    bound_total(op, first, result);
  else if (first->form == PARTIAL_ITEMS && !first->is_open &&
           (op == OP_INDEX || op == OP_ONLY ||
            (number->count == 1 && (op == OP_MIN || op == OP_MAX))))
    bound_any_item(first, result);
  if (result[0] < 0 && (op == OP_SIZE || op == OP_COUNT || op == OP_MOVES_OF)) {
    result[0] = 0;
    result[1] = op == OP_MOVES_OF ? most_moves(first) : most_items(first);
  }
  Partial *bounded = partial_copy(prover->maker, number);
  bounded->low = result[0];
  bounded->high = result[1];
  return bounded;
}

static bool cannot_be(const Partial *leaf, const Partial *known) {
  if (!is_splittable(leaf) || known->form != PARTIAL_KNOWN || value_has_items(known->value))
    return false;
  int64_t place = items_find(leaf->value, known->value);
  return place < leaf->first || place > leaf->last;
}

static Partial *compare(Prover *prover, Partial *comparison) {
  Op op = comparison->op;
  bool is_flipped = op == OP_GREATER || op == OP_AT_LEAST;
  const Partial *left = comparison->operands[is_flipped],
                *right = comparison->operands[!is_flipped];
  int64_t a[2], b[2];
  find_bounds(left, a);
  find_bounds(right, b);
  Partial **truths = prover->maker->truths;
  if (op == OP_EQUAL || op == OP_UNEQUAL)
    return a[1] < b[0] || b[1] < a[0] || cannot_be(left, right) || cannot_be(right, left)
               ? truths[op == OP_UNEQUAL]
               : comparison;
  bool is_strict = op == OP_LESS || op == OP_GREATER;
  if (a[1] < b[0] || b[1] < a[0])
    return truths[a[1] < b[0]];
  bool touch = is_strict ? a[0] == b[1] : a[1] == b[0];
  int64_t at = is_strict ? a[0] : a[1];
  return touch && at != INT64_MIN && at != INT64_MAX ? truths[!is_strict] : comparison;
}

static bool goes_to(Eval *eval, const RouteSpec *route, Value from, Value to) {
  Rays rays;
  if (!apply_rays(eval, route->board, route->movement, from, &rays))
    return true;
  for (int i = 0; i < rays.list.count; i++)
    if (items_have(list_from(eval->arena, rays.list.items[i].cells), to))
      return true;
  return false;
}

// Whether a known set may be among a piece's copies or a route's edges.
static bool may_be_figure(Eval *eval, const Partial *figures, Value cells) {
  for (int64_t i = 0; value_defined(figures->pool) && i < items_count(cells); i++)
    if (!items_have(figures->pool, items_get(cells, i)))
      return false;
  Value route = figures->operands[0]->value;
  return route.kind != VALUE_ROUTE || items_count(cells) != 2 ||
         goes_to(eval, route.route, items_get(cells, 0), items_get(cells, 1)) ||
         goes_to(eval, route.route, items_get(cells, 1), items_get(cells, 0));
}

// NULL unless it can be put more simply.
static Partial *is_member(Prover *prover, Partial *item, Partial *collection) {
  Partialist *maker = prover->maker;
  Op op = collection->form == PARTIAL_OP ? collection->op : OP_NONE;
  if (op == OP_RANGE)
    return partial_apply2(maker, OP_AND,
                          partial_apply2(maker, OP_AT_MOST, collection->operands[0], item),
                          partial_apply2(maker, OP_AT_MOST, item, collection->operands[1]));
  if (item->form != PARTIAL_KNOWN)
    return NULL;
  if (op == OP_EDGES || op == OP_COPIES)
    return may_be_figure(maker->eval, collection, item->value) ? NULL : maker->truths[false];
  Members members = partial_members(maker, collection);
  Partials ways = {0};
  prover->steps += members.count;
  for (const Member *member = members.items; member < members.items + members.count; member++) {
    if (member->is_many && !cannot_be(member->item, item))
      return NULL;
    Partial *same = member->is_many ? maker->truths[false]
                                    : partial_apply2(maker, OP_EQUAL, member->item, item);
    if (!partial_is(same, false))
      PUSH(prover->arena, ways, partial_apply2(maker, OP_AND, member->condition, same));
  }
  return partial_apply2(
      maker, OP_ANY,
      partial_items(maker, (Partial){.op = OP_LIST, .operands = ways.items, .count = ways.count}),
      NULL);
}

// An undefined item is passed over, which can only let more guards hold.
static Partial *quantify(Prover *prover, Partial *quantifier) {
  const Partial *items = quantifier->operands[0];
  bool decisive = quantifier->op == OP_ANY;
  if (items->form != PARTIAL_ITEMS)
    return quantifier;
  bool may_decide = items->is_open &&
                    (!value_defined(items->pool) || items_have(items->pool, value_bool(decisive)));
  for (int i = 0; i < items->count; i++) {
    const Partial *item = items->operands[i];
    if (partial_is(item, decisive) &&
        (!items->conditions || partial_is(items->conditions[i], true)))
      return prover->maker->truths[decisive];
    may_decide |= !partial_is(item, !decisive) && item->form != PARTIAL_UNDEFINED;
  }
  return may_decide ? quantifier : prover->maker->truths[!decisive];
}

// For an op with an operand that is not known.
static Partial *decide(Prover *prover, Partial *partial) {
  Op op = partial->op;
  Partial **operands = partial->operands;
  if (op == OP_AND || op == OP_OR || op == OP_IMPLIES)
    return partial_is(operands[1], op != OP_AND) ? operands[1] : partial;
  if (op == OP_ALL || op == OP_ANY)
    return quantify(prover, partial);
  if (op == OP_IN || op == OP_NOT_IN) {
    Partial *is_in = is_member(prover, operands[0], operands[1]);
    return !is_in ? partial
                  : simplify(prover, op == OP_IN ? is_in : partial_not(prover->maker, is_in));
  }
  if ((op == OP_INDEX || op == OP_FROM_END) && operands[0]->form == PARTIAL_OP &&
      (operands[0]->op == OP_STOPS || operands[0]->op == OP_TRACK) &&
      operands[1]->value.kind == VALUE_INT)
    return partial_leaf(prover->maker, operands[0]->pool);
  return op_is_comparison(op) ? compare(prover, partial) : with_bounds(prover, partial);
}

static Partial *simplify_items(Prover *prover, const Partial *items) {
  Partial shape = *items;
  Partials operands = {0}, conditions = {0};
  bool are_all_there = true;
  for (int i = 0; i < items->count; i++) {
    Partial *condition =
        items->conditions ? simplify(prover, items->conditions[i]) : prover->maker->truths[true];
    if (partial_is(condition, false))
      continue;
    Partial *item = simplify(prover, items->operands[i]);
    PUSH(prover->arena, operands, item);
    PUSH(prover->arena, conditions, condition);
    are_all_there &= partial_is(condition, true);
  }
  shape.operands = operands.items;
  shape.count = operands.count;
  shape.conditions = are_all_there ? NULL : conditions.items;
  shape.varies = false;
  shape.has_fixed_keys |= are_all_there && !items->is_open;
  return partial_items(prover->maker, shape);
}

static Partial *simplify_op(Prover *prover, const Partial *partial) {
  Partial **operands = NEW_ARRAY(prover->arena, Partial *, partial->count);
  for (int i = 0; i < partial->count; i++)
    operands[i] = simplify(prover, partial->operands[i]);
  Partial *result = partial_apply(prover->maker, partial->op, operands, partial->count);
  bool is_fresh = result->form == PARTIAL_OP && result->operands == operands && result->count;
  return is_fresh ? decide(prover, result) : result;
}

// Here whatever is known counts as a constant.
static Partial *simplify(Prover *prover, Partial *partial) {
  if (partial == prover->leaf)
    return prover->half;
  if (partial->form == PARTIAL_KNOWN)
    return partial->varies ? partial_known(prover->maker, partial->value) : partial;
  if (partial->form != PARTIAL_OP && partial->form != PARTIAL_ITEMS)
    return partial;
  if (partial->stamp == prover->maker->stamp)
    return partial->image;
  prover->steps += 1 + partial->count;
  Partial *image = prover->steps > MOST_STEPS       ? prover->maker->anything
                   : partial->form == PARTIAL_ITEMS ? simplify_items(prover, partial)
                                                    : simplify_op(prover, partial);
  partial->stamp = prover->maker->stamp;
  return partial->image = image;
}

static const Partial *find_leaf(Prover *prover, Partial *partial) {
  if (is_splittable(partial) || partial->stamp == prover->maker->stamp)
    return is_splittable(partial) ? partial : NULL;
  partial->stamp = prover->maker->stamp;
  const Partial *leaf = NULL;
  for (int i = 0; i < partial->count && !leaf; i++) {
    leaf = partial->conditions ? find_leaf(prover, partial->conditions[i]) : NULL;
    leaf = leaf ? leaf : find_leaf(prover, partial->operands[i]);
  }
  return leaf;
}

// Adds the parts that must each have their truth. Returns false if one has not.
static bool add_parts(Prover *prover, Partial *condition, bool truth, Partials *parts) {
  Op op = condition->form == PARTIAL_OP && ++prover->steps <= MOST_STEPS ? condition->op : OP_NONE;
  if (op == OP_NOT)
    return add_parts(prover, condition->operands[0], !truth, parts);
  if (truth ? op == OP_AND : op == OP_OR || op == OP_IMPLIES)
    return add_parts(prover, condition->operands[0], op != OP_OR, parts) &&
           add_parts(prover, condition->operands[1], truth, parts);
  if (condition->form == PARTIAL_KNOWN || condition->form == PARTIAL_UNDEFINED)
    return partial_is(condition, truth);
  Partial *part = truth ? condition : partial_not(prover->maker, condition);
  PUSH(prover->arena, *parts, part);
  return true;
}

// The smallest part is the likeliest to be settled.
static const Partial *choose_leaf(Prover *prover, Partials parts) {
  const Partial *chosen = NULL;
  for (int i = 0, least = INT32_MAX; i < parts.count; i++) {
    prover->maker->stamp++;
    const Partial *leaf = parts.items[i]->size < least ? find_leaf(prover, parts.items[i]) : NULL;
    chosen = leaf ? leaf : chosen;
    least = leaf ? parts.items[i]->size : least;
  }
  return chosen;
}

static bool may_all_hold(Prover *prover, Partials parts, int depth) {
  const Partial *leaf =
      depth < MOST_SPLITS_DEEP && prover->steps < MOST_STEPS ? choose_leaf(prover, parts) : NULL;
  bool may = !leaf;
  for (int side = 0; !may && side <= (leaf->first < leaf->last); side++) {
    ArenaMark mark = arena_mark(prover->arena);
    int64_t middle = leaf->first + (leaf->last - leaf->first) / 2;
    prover->leaf = leaf;
    prover->half =
        narrowed(prover, leaf, side ? middle + 1 : leaf->first, side ? leaf->last : middle);
    prover->maker->stamp++;
    Partials left = {0};
    may = true;
    for (int i = 0; may && i < parts.count; i++)
      may = add_parts(prover, simplify(prover, parts.items[i]), true, &left);
    may = may && may_all_hold(prover, left, depth + 1);
    arena_release(prover->arena, mark);
  }
  return may;
}

bool guards_may_hold(Partialist *maker, const Guard *guards) {
  Eval *eval = maker->eval;
  Prover prover = {.maker = maker, .arena = eval->arena};
  ArenaMark mark = arena_mark(eval->arena);
  int64_t made = maker->made;
  bool was_terse = eval->is_terse, may = true;
  eval->is_terse = true;
  maker->stamp++;
  Partials parts = {0};
  for (; may && guards; guards = guards->outer)
    may = add_parts(&prover, simplify(&prover, guards->condition), true, &parts);
  may = may && may_all_hold(&prover, parts, 0);
  eval->is_terse = was_terse;
  maker->made = made;
  arena_release(eval->arena, mark);
  return may;
}
