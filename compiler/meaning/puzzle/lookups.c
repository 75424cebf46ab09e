#include "compiler/meaning/puzzle/lookups.h"

#include "base/activity.h"
#include "compiler/front/resolve/dependence.h"
#include "compiler/meaning/eval/apply.h"
#include "compiler/meaning/puzzle/partial.h"

// Past these, less is kept of a collection, and so fewer guards are seen to be false.
enum { MOST_PARTIALS = 1 << 18, MOST_UNSURE_ROUNDS = 1 << 12, MOST_IDLE_ROUNDS = 1 << 16 };
enum { MAX_DEPTH = 2000 };

// A longer loop is seldom run to its end by any answer, and a key is likeliest missed at an end.
enum { MOST_ROUNDS = 1 << 20, ROUNDS_AT_EACH_END = 1 << 16 };

typedef struct {
  Partialist maker;
  Eval *eval;
  Partial **bound;    // by symbol id
  bool *needs_guards; // by symbol id: a `let` with a fault that its users' guards may excuse
  Value pooled, pool; // the last domain of collections, and all their items
  const Guard *guards;
  int64_t rounds;          // of the loops in hand, multiplied
  const Movement *two_way; // the last that was seen to be
  int kept;                // how many names have been given their partials
  int depth;
  bool has_failed;
  Fault fault;
} Walker;

// A comprehension, or a statement with its trailing `for`.
typedef struct {
  const Node *item, *clauses;
  Op op;          // OP_LIST, OP_SET, OP_ALL or OP_ANY
  bool is_wanted; // its value
  Partial shape;
  Partials items, conditions;
  bool is_unsure;          // of the items' order and number
  bool is_cut;             // no more items are kept
  bool is_over, is_broken; // the whole; the innermost loop, by its `while`
  const Guard *so_far;     // no item has yet settled `all` or `any`
} Loop;

static Partial *walk(Walker *walker, const Node *node, bool is_wanted);

static bool has_lookup(const Node *node) { return node->depends & HAS_LOOKUP; }

static bool has_stopped(const Walker *walker) {
  return walker->has_failed || walker->eval->budget->stop;
}

// For the fault that the evaluator has just recorded.
static void blame(Walker *walker, const Node *node, const Guard *guards) {
  Fault fault = walker->eval->fault;
  if (!fault.is_lookup || has_stopped(walker) || !guards_may_hold(&walker->maker, guards))
    return;
  if (!fault.span.source || fault.span.source->is_prelude)
    fault.span = node->span;
  walker->fault = fault;
  walker->has_failed = true;
}

static Partial *computed(Walker *walker, const Node *node, Value value) {
  Partial *known = partial_known(&walker->maker, value);
  if (!value_defined(value))
    blame(walker, node, walker->guards);
  return known;
}

static void bind(Walker *walker, const Symbol *local, Partial *partial) {
  walker->bound[local->id] = partial;
  walker->eval->bindings[local->id].value = partial->value;
  walker->eval->bindings[local->id].varies = false;
}

static void note_variable(Walker *walker, const Symbol *local, const Partial *partial) {
  Variables *variables = &walker->fault.variables;
  if (walker->has_failed && partial->form == PARTIAL_KNOWN && !local->span.source->is_prelude &&
      variables->count < COUNT_OF(variables->items))
    variables->items[variables->count++] = (Variable){local, partial->value};
}

static Value items_of_all(Walker *walker, Value domain) {
  if (value_defined(walker->pooled) && value_equal(walker->pooled, domain))
    return walker->pool;
  Values items = {0};
  for (int64_t i = 0; i < items_count(domain); i++) {
    Value choice = items_get(domain, i);
    if (items_count(choice) > MOST_PARTIALS - items.count)
      return UNDEFINED;
    values_add_items(walker->eval->arena, &items, choice);
  }
  walker->pooled = domain;
  return walker->pool = set_from(walker->eval->arena, items);
}

static Partial *leaf_of(Walker *walker, int unknown) {
  Value domain = walker->maker.puzzle->unknowns.items[unknown].domain;
  Partial *leaf = partial_leaf(&walker->maker, domain);
  if (items_count(domain) && value_has_items(items_get(domain, 0)))
    leaf->pool = items_of_all(walker, domain);
  return leaf;
}

static Partial *route_of(Walker *walker, Value route) {
  Partial *leaf = partial_leaf(&walker->maker, UNDEFINED);
  leaf->value = route;
  return leaf;
}

static Partial *of_unknown(Walker *walker, const Symbol *symbol) {
  const Binding *binding = &walker->eval->bindings[symbol->id];
  bool is_route = symbol->kind == SYMBOL_ROUTE;
  if (!symbol_keys(symbol))
    return is_route ? route_of(walker, binding->value) : leaf_of(walker, binding->first);
  Partial map = {.op = OP_LIST,
                 .has_fixed_keys = true,
                 .value = is_route ? binding->value.items->keys : binding->value};
  map.last = items_count(map.value) - 1;
  map.is_open = map.last >= MOST_PARTIALS;
  map.count = map.is_open ? 0 : (int)map.last + 1;
  map.operands = NEW_ARRAY(walker->eval->arena, Partial *, map.count);
  for (int i = 0; i < map.count; i++)
    map.operands[i] = is_route ? route_of(walker, items_get(binding->value, i))
                               : leaf_of(walker, binding->first + i);
  return partial_items(&walker->maker, map);
}

// A `let` is walked once for all its users, unless their guards matter.
static Partial *of_let(Walker *walker, const Symbol *let) {
  if (!walker->needs_guards[let->id]) {
    const Guard *guards = walker->guards;
    int64_t rounds = walker->rounds;
    walker->guards = NULL;
    walker->rounds = 1;
    Partial *partial = walk(walker, let->value, true);
    walker->rounds = rounds;
    walker->guards = guards;
    walker->needs_guards[let->id] = walker->has_failed;
    if (!walker->has_failed)
      return partial;
    walker->has_failed = false;
  }
  return walk(walker, let->value, true);
}

static Partial *of_name(Walker *walker, const Node *node) {
  const Symbol *symbol = node->symbol;
  if (walker->bound[symbol->id])
    return walker->bound[symbol->id];
  if (!(node->depends & DEPENDS_ON_WORLD) || symbol->kind == SYMBOL_PARAM)
    return computed(walker, node, eval_symbol(walker->eval, symbol));
  Partial *partial =
      symbol->kind == SYMBOL_LET ? of_let(walker, symbol) : of_unknown(walker, symbol);
  if (!walker->needs_guards[symbol->id]) {
    walker->bound[symbol->id] = partial;
    walker->kept++;
  }
  return partial;
}

static Partial *walk_under(Walker *walker, Partial *condition, const Node *node, bool is_wanted) {
  if (partial_is(condition, false) || condition->form == PARTIAL_UNDEFINED)
    return walker->maker.undefined;
  Guard guard = {condition, walker->guards};
  walker->guards = &guard;
  Partial *partial = walk(walker, node, is_wanted);
  walker->guards = guard.outer;
  return partial;
}

static Partial *of_branching(Walker *walker, const Node *node, bool is_wanted) {
  int count = node_count(node);
  bool guards = has_lookup(node_kid(node, 1)) || has_lookup(node_kid(node, count - 1));
  Partial **operands = NEW_ARRAY(walker->eval->arena, Partial *, count);
  Partial *first = operands[0] = walk(walker, node_kid(node, 0), is_wanted || guards);
  for (int i = 1; i < count; i++)
    operands[i] =
        walk_under(walker, i == 2 || node->op == OP_OR ? partial_not(&walker->maker, first) : first,
                   node_kid(node, i), is_wanted);
  return is_wanted ? partial_apply(&walker->maker, node->op, operands, count)
                   : walker->maker.anything;
}

static void add_item(Walker *walker, Loop *loop, Partial *condition, bool is_many) {
  Partialist *maker = &walker->maker;
  Arena *arena = walker->eval->arena;
  bool is_quantifier = loop->op == OP_ALL || loop->op == OP_ANY;
  Partial *item = walk(walker, loop->item, loop->is_wanted), *shape = &loop->shape;
  if (!loop->is_wanted)
    return;
  bool is_there = partial_is(condition, true) && !is_many;
  shape->last++;
  shape->has_fixed_keys &= is_there && !condition->varies;
  loop->is_over =
      is_quantifier && is_there && !loop->is_unsure && partial_is(item, loop->op == OP_ANY);
  loop->is_cut |= maker->made > MOST_PARTIALS;
  if (is_many || loop->is_cut) {
    shape->is_open = true;
    shape->pool = is_many ? partial_widen_pool(maker, shape->pool, item) : UNDEFINED;
    return;
  }
  PUSH(arena, loop->items, item);
  PUSH(arena, loop->conditions, condition);
  if (is_quantifier && !loop->is_unsure && item->form != PARTIAL_KNOWN) {
    Partial *goes_on = partial_apply2(maker, OP_IMPLIES, condition,
                                      loop->op == OP_ALL ? item : partial_not(maker, item));
    loop->so_far = arena_copy(arena, &(Guard){goes_on, loop->so_far}, sizeof(Guard));
  }
}

static void run_clauses(Walker *walker, Loop *loop, int at, Partial *condition, bool is_many);

// One round of the loop of clause `at`. Its memory is freed unless something of it was kept.
static void run_round(Walker *walker, Loop *loop, int at, Member member, Value item) {
  Partialist *maker = &walker->maker;
  ArenaMark mark = arena_mark(walker->eval->arena);
  int64_t made = maker->made;
  int kept = walker->kept, count = loop->items.count;
  const Items *pool = loop->shape.pool.items;
  const Symbol *variable = node_kid(loop->clauses, at)->symbol;
  Partial *partial = member.item ? member.item : partial_known(maker, item);
  bind(walker, variable, partial);
  run_clauses(walker, loop, at + 1, member.condition, member.is_many);
  note_variable(walker, variable, partial);
  if (!walker->has_failed && kept == walker->kept && count == loop->items.count &&
      pool == loop->shape.pool.items) {
    arena_release(walker->eval->arena, mark);
    maker->made = made;
  }
}

static bool goes_on(Walker *walker, const Loop *loop) {
  return !loop->is_over && !loop->is_broken && !has_stopped(walker) && eval_may_step(walker->eval);
}

static Partial *both(Walker *walker, Partial *a, Partial *b) {
  return partial_is_constant(b) && b->value.number ? a
                                                   : partial_apply2(&walker->maker, OP_AND, a, b);
}

// Where the members are many for a loop that may visit only a few, one leaf stands for them all.
static void run_members(Walker *walker, Loop *loop, int at, Partial *domain, Member outer) {
  Partialist *maker = &walker->maker;
  Members members = partial_members(maker, domain);
  bool is_fixed = domain->has_fixed_keys && !domain->is_open;
  loop->is_unsure |= !is_fixed;
  loop->shape.has_fixed_keys &= is_fixed;
  if (!is_fixed && members.count > 1 && walker->rounds * members.count > MOST_UNSURE_ROUNDS) {
    Values known = {0};
    for (int i = 0; i < members.count; i++)
      if (members.items[i].item->form == PARTIAL_KNOWN)
        PUSH(walker->eval->arena, known, members.items[i].item->value);
    Value pool = known.count == members.count ? set_from(walker->eval->arena, known) : UNDEFINED;
    members.items[0] = (Member){partial_leaf(maker, pool), maker->truths[true], true};
    members.count = 1;
  }
  walker->rounds *= walker->rounds > MOST_IDLE_ROUNDS ? 1 : members.count;
  for (int i = 0; i < members.count && goes_on(walker, loop); i++) {
    Member member = members.items[i];
    member.item = is_fixed ? member.item : partial_picked(maker, member.item);
    member.condition = both(walker, outer.condition, member.condition);
    member.is_many |= outer.is_many;
    run_round(walker, loop, at, member, UNDEFINED);
  }
}

// A long loop with nothing to check is not worth its value.
static void run_loop(Walker *walker, Loop *loop, int at, Partial *domain, Member outer) {
  int64_t rounds = walker->rounds;
  if (!partial_is_constant(domain)) {
    run_members(walker, loop, at, domain, outer);
  } else {
    Value items = eval_as_items(walker->eval, domain->value);
    int64_t count = items_count(items);
    walker->rounds = count > MOST_IDLE_ROUNDS || rounds > MOST_IDLE_ROUNDS ? MOST_IDLE_ROUNDS + 1
                                                                           : rounds * count;
    bool is_idle =
        count > MOST_IDLE_ROUNDS && !has_lookup(loop->clauses) && !has_lookup(loop->item);
    if (is_idle || count > MOST_ROUNDS) {
      loop->shape.is_open = loop->is_cut = true;
      loop->shape.has_fixed_keys = false;
      loop->shape.pool = UNDEFINED;
    }
    for (int64_t i = 0; !is_idle && i < count && goes_on(walker, loop); i++) {
      if (count > MOST_ROUNDS && i == ROUNDS_AT_EACH_END && clause_while(loop->clauses, at))
        break;
      i = count > MOST_ROUNDS && i == ROUNDS_AT_EACH_END ? count - ROUNDS_AT_EACH_END : i;
      run_round(walker, loop, at, outer, items_get(items, i));
    }
  }
  walker->rounds = rounds;
  loop->is_broken = false;
}

// Past a `while` that may fail, little is known of the loop, so its other rounds are not walked.
static void heed_while(Loop *loop, const Partial *outer, const Partial *condition) {
  loop->is_broken = !partial_is_constant(condition) || !partial_is(condition, true);
  if (loop->is_broken &&
      (!partial_is_constant(condition) || !partial_is_constant(outer) || loop->is_unsure)) {
    loop->shape.is_open = loop->is_cut = true;
    loop->shape.has_fixed_keys = false;
    loop->shape.pool = UNDEFINED;
  }
}

// `condition` is that of the clauses before `at`.
static void run_clauses(Walker *walker, Loop *loop, int at, Partial *condition, bool is_many) {
  if (partial_is(condition, false) || condition->form == PARTIAL_UNDEFINED) {
    loop->shape.has_fixed_keys &= !condition->varies;
    loop->shape.varies |= condition->varies;
    return;
  }
  const Guard *guards = walker->guards;
  Guard guard = {condition, loop->so_far};
  walker->guards = &guard;
  const Node *clause = at < node_count(loop->clauses) ? node_kid(loop->clauses, at) : NULL;
  Partial *operand = clause ? walk(walker, node_kid(clause, 0), true) : condition;
  loop->shape.varies |= condition->varies || (operand->varies && !operand->has_fixed_keys);
  if (!clause)
    add_item(walker, loop, condition, is_many);
  else if (clause->kind == NODE_FILTER)
    run_clauses(walker, loop, at + 1, both(walker, condition, operand), is_many);
  else
    run_loop(walker, loop, at, operand, (Member){NULL, condition, is_many});
  if (clause && clause->ends_loop)
    heed_while(loop, condition, operand);
  walker->guards = guards;
}

static Partial *of_loop(Walker *walker, Loop loop, int first) {
  Partialist *maker = &walker->maker;
  Partial *shape = &loop.shape;
  *shape =
      (Partial){.op = loop.op == OP_SET ? OP_SET : OP_LIST, .has_fixed_keys = true, .last = -1};
  shape->pool = set_from(walker->eval->arena, (Values){0});
  loop.so_far = walker->guards;
  run_clauses(walker, &loop, first, maker->truths[true], false);
  if (!loop.is_wanted || has_stopped(walker))
    return maker->anything;
  shape->operands = loop.items.items;
  shape->count = loop.items.count;
  shape->conditions = shape->has_fixed_keys ? NULL : loop.conditions.items;
  shape->is_open |= loop.is_unsure && loop.op == OP_LIST;
  Partial *items = partial_items(maker, *shape);
  return loop.op == OP_ALL || loop.op == OP_ANY ? partial_apply2(maker, loop.op, items, NULL)
                                                : items;
}

// `node` is the comprehension `each`, or an `all` or `any` of it.
static Partial *of_comprehension(Walker *walker, const Node *node, const Node *each,
                                 bool is_wanted) {
  bool is_constant = !(each->depends & DEPENDS_ON_WORLD);
  for (int i = 0; is_constant && i < each->locals.count; i++)
    is_constant = partial_is_constant(walker->bound[each->locals.items[i]->id]);
  if (is_constant)
    return computed(walker, node, eval_node(walker->eval, node));
  Loop loop = {.item = node_kid(each, 0),
               .clauses = each,
               .op = node->op,
               .is_wanted = is_wanted || node != each};
  return of_loop(walker, loop, 1);
}

static Partial *of_call(Walker *walker, const Node *node, Partial **arguments, bool is_wanted) {
  const Symbol *def = node->symbol;
  int count = node_count(node);
  Value *values = NEW_ARRAY(walker->eval->arena, Value, count);
  bool is_constant = def->is_pure;
  for (int i = 0; i < count; i++) {
    if (arguments[i]->form == PARTIAL_UNDEFINED)
      return arguments[i];
    is_constant &= partial_is_constant(arguments[i]);
    values[i] = arguments[i]->value;
    bind(walker, node_kid(def->stmt->params, i)->symbol, arguments[i]);
  }
  if (is_constant)
    return computed(walker, node, eval_call(walker->eval, def, values, false));
  Partial *result = walk(walker, def->value, is_wanted);
  for (int i = count - 1; i >= 0; i--)
    note_variable(walker, node_kid(def->stmt->params, i)->symbol, arguments[i]);
  if (walker->has_failed && walker->fault.span.source->is_prelude)
    walker->fault.span = node->span;
  return result;
}

static void check_set(Walker *walker, const Node *node, Partial *set) {
  const Board *board = walker->maker.puzzle->board;
  Members members = board ? partial_members(&walker->maker, set) : (Members){0};
  for (int i = 0; i < members.count && !has_stopped(walker); i++) {
    const Partial *item = members.items[i].item;
    if (item->form == PARTIAL_KNOWN && (!item->varies || item->was_constant) &&
        !board_has(board, item->value)) {
      apply_off_board(walker->eval, node->op, item->value);
      blame(walker, node, &(Guard){members.items[i].condition, walker->guards});
    }
  }
}

// That a constant movement goes both ways all over the board.
static void check_ways(Walker *walker, const Node *node, const Partial *movement) {
  const Board *board = walker->maker.puzzle->board;
  if (partial_is_constant(movement) && board && board_is_finite(board) &&
      items_count(board->cells) <= MOST_UNSURE_ROUNDS &&
      walker->two_way != movement->value.movement &&
      value_defined(computed(walker, node,
                             eval_apply(walker->eval, OP_COMPONENTS,
                                        (Value[]){board->cells, movement->value}, 2))
                        ->value))
    walker->two_way = movement->value.movement;
}

// An array's keys may be directions, which only its name can tell.
static void blame_index(Walker *walker, const Node *node, const Partial *owner, Value key) {
  const Node *name = node_kid(node, 0);
  const Sense *sense = name->kind == NODE_NAME ? name->symbol->sense : NULL;
  if (sense && sense->key && owner->form == PARTIAL_ITEMS && value_defined(owner->value) &&
      !items_have(owner->value, key))
    apply_missing_key(walker->eval, owner->value, key, sense->key);
  blame(walker, node, walker->guards);
}

static Partial *of_operands(Walker *walker, const Node *node, bool is_wanted) {
  bool is_call = node->kind == NODE_CALL;
  is_wanted |= !is_call && dependence_is_lookup(node->op);
  bool wants_operands = is_wanted || (is_call && node->symbol->depends & HAS_LOOKUP);
  int count = node_count(node);
  Partial **operands = NEW_ARRAY(walker->eval->arena, Partial *, count);
  for (int i = 0; i < count; i++)
    operands[i] = walk(walker, node_kid(node, i), wants_operands);
  if (!wants_operands || has_stopped(walker))
    return walker->maker.anything;
  if (is_call)
    return of_call(walker, node, operands, is_wanted);
  if (node->op >= OP_CONNECTED && node->op <= OP_COMPONENTS)
    check_set(walker, node, operands[0]);
  if (node->op == OP_COMPONENTS && count == 2)
    check_ways(walker, node, operands[1]);
  walker->eval->fault.is_lookup = false;
  Partial *result = partial_apply(&walker->maker, node->op, operands, count);
  if (result->form == PARTIAL_UNDEFINED && (node->op == OP_INDEX || node->op == OP_FROM_END) &&
      (partial_is_constant(operands[0]) || operands[0]->has_fixed_keys) &&
      partial_is_constant(operands[1]))
    blame_index(walker, node, operands[0], operands[1]->value);
  return result;
}

static Partial *of_node(Walker *walker, const Node *node, bool is_wanted) {
  if (node->kind == NODE_NAME)
    return of_name(walker, node);
  if (node->constant ||
      (node->kind != NODE_OP && node->kind != NODE_CALL && node->kind != NODE_EACH))
    return computed(walker, node, eval_node(walker->eval, node));
  if (node->kind == NODE_EACH)
    return of_comprehension(walker, node, node, is_wanted);
  Op op = node->kind == NODE_OP ? node->op : OP_NONE;
  if ((op == OP_ALL || op == OP_ANY) && node_kid(node, 0)->kind == NODE_EACH)
    return of_comprehension(walker, node, node_kid(node, 0), is_wanted);
  if (op == OP_IF || op == OP_AND || op == OP_OR || op == OP_IMPLIES)
    return of_branching(walker, node, is_wanted);
  return of_operands(walker, node, is_wanted);
}

// The value is worked out only if it is wanted, by a lookup or a guard.
static Partial *walk(Walker *walker, const Node *node, bool is_wanted) {
  if ((!is_wanted && !has_lookup(node)) || has_stopped(walker) || walker->depth == MAX_DEPTH ||
      !eval_may_step(walker->eval))
    return walker->maker.anything;
  walker->depth++;
  Partial *partial = of_node(walker, node, is_wanted);
  walker->depth--;
  return partial;
}

static void check_statement(Walker *walker, const Stmt *stmt) {
  bool several = stmt->value->kind == NODE_GROUP;
  for (int i = 0; i < (several ? node_count(stmt->value) : 1); i++) {
    const Node *item = several ? node_kid(stmt->value, i) : stmt->value;
    if (has_lookup(item) || (stmt->clauses && has_lookup(stmt->clauses)))
      of_loop(walker, (Loop){.item = item, .clauses = stmt->clauses, .op = OP_LIST}, 0);
  }
  if (walker->has_failed) {
    walker->eval->fault = walker->fault;
    eval_report(walker->eval, walker->maker.puzzle->diags);
  }
  walker->has_failed = false;
}

void lookups_check(Puzzle *puzzle, Stmts statements) {
  Eval *eval = puzzle->eval;
  EvalMark mark = eval_mark(eval);
  int symbols = puzzle->question->symbol_count;
  Walker walker = {.maker = partialist_new(puzzle),
                   .eval = eval,
                   .bound = NEW_ARRAY(eval->arena, Partial *, symbols),
                   .needs_guards = NEW_ARRAY(eval->arena, bool, symbols),
                   .rounds = 1};
  eval->refuses_off_board = true;
  for (int i = 0; i < statements.count; i++) {
    activity_begin(puzzle->budget, SETTING_UP, statements.items[i]->span);
    check_statement(&walker, statements.items[i]);
  }
  activity_begin(puzzle->budget, SETTING_UP, (Span){0});
  eval->refuses_off_board = false;
  eval_release(eval, mark);
}
