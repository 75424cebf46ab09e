// The stager's walk over the tree. It inlines every `def` and `let`, and unrolls every loop.
#include "compiler/middle/stage/staged.h"

enum { MAX_DEPTH = 2000, DEEPEST_TERM = 3000 };

static const Staged *stage_unknown(Stager *stager, int index) {
  Value domain = stager->puzzle->unknowns.items[index].domain;
  if (items_count(domain) == 0)
    return stager_undefined(stager);
  return staged_choice(stager, model_slot(stager->model, stager->model->unknown_slots[index]),
                       domain);
}

static const Staged *stage_variable(Stager *stager, const Symbol *symbol) {
  const Binding *array = &stager->eval->bindings[symbol->id];
  if (!value_defined(array->value))
    return stage_unknown(stager, array->first);
  Staged map = {.kind = STAGED_LIST, .value = array->value};
  for (int i = 0; i < items_count(array->value) && stager_spend(stager, 1); i++) {
    Entry entry = {stager->terms->one, stage_unknown(stager, array->first + i)};
    if (!entry.item)
      return NULL;
    PUSH(stager->arena, map.entries, entry);
  }
  return staged_collection(stager, map);
}

// A definition is staged once, apart from the path of whatever happens to need it first.
static const Staged *stage_global(Stager *stager, const Symbol *symbol) {
  StagedBinding *binding = &stager->bindings[symbol->id];
  if (!binding->defined) {
    TermList path = stager->path;
    int needs = stager->needs.count;
    stager->path = (TermList){0};
    if (symbol->kind == SYMBOL_VAR || symbol->kind == SYMBOL_FIND)
      binding->value = stage_variable(stager, symbol);
    else if (symbol->kind == SYMBOL_LET && symbol->reads)
      binding->value = stage_node(stager, symbol->value);
    else
      binding->value = staged_const(stager, eval_symbol(stager->eval, symbol));
    stager->path = path;
    Term *defined = stager_take_needs(stager, needs);
    if (stager->stuck)
      return NULL;
    binding->defined = defined;
  }
  stager_need(stager, binding->defined);
  return binding->value;
}

typedef struct {
  const Node *clauses;
  StageVisitor *visit;
  void *context;
  bool may_repeat; // a binding
} Walk;

static void stage_clauses(Stager *stager, const Walk *walk, int first);

static void stage_clauses_if(Stager *stager, const Walk *walk, int first, Term *condition) {
  PUSH(stager->arena, stager->path, condition);
  if (!term_is_false(condition))
    stage_clauses(stager, walk, first);
  stager->path.count--;
}

static const Staged *stage_under(Stager *stager, Term *condition, const Node *node) {
  if (term_is_false(condition))
    return NULL;
  PUSH(stager->arena, stager->path, condition);
  const Staged *value = stage_node(stager, node);
  stager->path.count--;
  return value;
}

// One round of a loop with a `while`. Returns the condition that the loop goes on after it.
static Term *stage_round_while(Stager *stager, const Walk *walk, int at, Term *goes_on,
                               Term *guard) {
  Terms *terms = stager->terms;
  Term *reached = term_and(terms, goes_on, guard);
  const Staged *truth = stage_under(stager, reached, clause_while(walk->clauses, at));
  Term *holds = truth ? staged_term(stager, truth) : terms->zero;
  stage_clauses_if(stager, walk, at + 2, term_and(terms, reached, holds));
  return term_and(terms, goes_on, term_implies(terms, guard, holds));
}

// A constant collection is not opened, which would take memory for each item.
static void stage_loop(Stager *stager, const Walk *walk, int at, const Staged *domain) {
  bool is_plain = staged_is_const(domain) && value_has_items(domain->value);
  bool may_end_early = clause_while(walk->clauses, at);
  Entries entries = is_plain ? (Entries){0}
                    : walk->may_repeat && domain->partition && !domain->seed
                        ? staged_parts_by_member(stager, domain->partition)
                        : staged_in_order(stager, domain);
  int64_t count = is_plain ? items_count(domain->value) : entries.count;
  if (is_plain && !may_end_early && !stager_spend(stager, count))
    return;
  Term *goes_on = stager->terms->one;
  for (int64_t i = 0; i < count && !term_is_false(goes_on) && stager_spend(stager, 1); i++) {
    Entry entry =
        is_plain ? (Entry){stager->terms->one, staged_const(stager, items_get(domain->value, i))}
                 : entries.items[i];
    stager->bindings[node_kid(walk->clauses, at)->symbol->id].value = entry.item;
    if (may_end_early)
      goes_on = stage_round_while(stager, walk, at, goes_on, entry.guard);
    else
      stage_clauses_if(stager, walk, at + 1, entry.guard);
  }
}

// A filter that is decided leaves nothing behind, so most of its steps are given back.
static const Staged *stage_clause(Stager *stager, const Node *clause) {
  int64_t steps = stager->steps;
  const Staged *value = stage_node(stager, node_kid(clause, 0));
  if (value && clause->kind == NODE_FILTER && staged_is_const(value))
    stager->steps -= (stager->steps - steps) / 4 * 3;
  return value;
}

static void stage_clauses(Stager *stager, const Walk *walk, int first) {
  if (first >= node_count(walk->clauses)) {
    walk->visit(stager, walk->context);
    return;
  }
  const Node *clause = node_kid(walk->clauses, first);
  const Staged *value = stage_clause(stager, clause);
  if (value && clause->kind == NODE_FOR)
    stage_loop(stager, walk, first, value);
  else if (value)
    stage_clauses_if(stager, walk, first + 1, staged_term(stager, value));
}

void stage_each(Stager *stager, const Node *clauses, int first, StageVisitor *visit,
                void *context) {
  stage_clauses(stager, &(Walk){clauses, visit, context, false}, first);
}

void stage_each_at_least_once(Stager *stager, const Node *clauses, int first, StageVisitor *visit,
                              void *context) {
  stage_clauses(stager, &(Walk){clauses, visit, context, true}, first);
}

typedef struct {
  const Node *item;
  int path_start;
  Entries entries;
} Gathering;

static void gather_item(Stager *stager, void *context) {
  Gathering *gathering = context;
  Entry entry = {stage_guard_since(stager, gathering->path_start),
                 stage_node(stager, gathering->item)};
  PUSH(stager->arena, gathering->entries, entry);
}

static const Staged *stage_comprehension(Stager *stager, const Node *node) {
  Gathering gathering = {.item = node_kid(node, 0), .path_start = stager->path.count};
  stage_each(stager, node, 1, gather_item, &gathering);
  return staged_collection(stager, (Staged){.kind = node->op == OP_SET ? STAGED_SET : STAGED_LIST,
                                            .entries = gathering.entries});
}

typedef struct {
  const Node *item;
  bool is_any;
  int path_start;
  int needs_done;   // the needs before this have been told what came before them
  TermList goes_on; // for each item so far: that it does not settle the matter
} Quantifier;

// What a later item or clause needs matters only if no earlier item has settled the result.
static void weaken_needs(Stager *stager, Quantifier *quantifier) {
  if (quantifier->needs_done < stager->needs.count &&
      stager_spend(stager, quantifier->goes_on.count / 8)) {
    Term *reached = term_all(stager->terms, quantifier->goes_on);
    Term *need =
        term_implies(stager->terms, reached, stager_take_needs(stager, quantifier->needs_done));
    PUSH(stager->arena, stager->needs, need);
  }
  quantifier->needs_done = stager->needs.count;
}

static void quantify_item(Stager *stager, void *context) {
  Quantifier *quantifier = context;
  Terms *terms = stager->terms;
  if (quantifier->goes_on.count &&
      term_is_false(quantifier->goes_on.items[quantifier->goes_on.count - 1]))
    return;
  const Staged *item = stage_node(stager, quantifier->item);
  weaken_needs(stager, quantifier);
  Term *truth = item ? staged_term(stager, item) : terms->zero;
  Term *goes_on = term_implies(terms, stage_guard_since(stager, quantifier->path_start),
                               quantifier->is_any ? term_not(terms, truth) : truth);
  PUSH(stager->arena, quantifier->goes_on, goes_on);
}

static const Staged *stage_quantifier(Stager *stager, const Node *node) {
  const Node *each = node_kid(node, 0);
  Quantifier quantifier = {.item = node_kid(each, 0),
                           .is_any = node->op == OP_ANY,
                           .path_start = stager->path.count,
                           .needs_done = stager->needs.count};
  stage_each_at_least_once(stager, each, 1, quantify_item, &quantifier);
  weaken_needs(stager, &quantifier);
  Term *unsettled = term_all(stager->terms, quantifier.goes_on);
  return staged_bool(stager, quantifier.is_any ? term_not(stager->terms, unsettled) : unsettled);
}

static const Staged *stage_branching(Stager *stager, const Node *node) {
  Terms *terms = stager->terms;
  const Staged *first = stage_node(stager, node_kid(node, 0));
  if (!first)
    return NULL;
  Term *yes = staged_term(stager, first), *no = term_not(terms, yes);
  const Staged *second = stage_under(stager, node->op == OP_OR ? no : yes, node_kid(node, 1));
  if (node->op == OP_IF)
    return staged_select(stager, yes, second, stage_under(stager, no, node_kid(node, 2)));
  Term *other = second ? staged_term(stager, second) : terms->zero;
  return staged_bool(stager, (node->op == OP_AND  ? term_and
                              : node->op == OP_OR ? term_or
                                                  : term_implies)(terms, yes, other));
}

// The evaluator's work counts too, or a costly def in a long loop would know no allowance.
static const Staged *evaluated(Stager *stager, Value value, uint64_t steps_before) {
  enum { STEPS_TO_ONE = 4 };
  stager_spend(stager, (int64_t)(stager->eval->steps - steps_before) / STEPS_TO_ONE);
  return staged_const(stager, value);
}

static const Staged *stage_call(Stager *stager, const Symbol *def, const Staged **arguments,
                                int count) {
  Value few[FEW_STAGED];
  Value *values = count <= FEW_STAGED ? few : NEW_ARRAY(stager->arena, Value, count);
  int known = 0;
  for (; known < count && staged_is_const(arguments[known]); known++)
    values[known] = arguments[known]->value;
  uint64_t steps = stager->eval->steps;
  if (known == count && def->is_pure)
    return evaluated(stager, stage_fold_call(stager, def, values, count), steps);
  bool is_runs = def->span.source->is_prelude && text_equal(def->name, "runs");
  const Staged *runs = is_runs && stager->keeps_structure ? stage_runs(stager, arguments[0]) : NULL;
  if (runs)
    return runs;
  for (int i = 0; i < count; i++)
    stager->bindings[node_kid(def->stmt->params, i)->symbol->id].value = arguments[i];
  return stage_node(stager, def->value);
}

static const Staged *stage_strict(Stager *stager, const Node *node) {
  int count = node_count(node);
  const Staged *few[FEW_STAGED] = {0};
  const Staged **operands =
      count <= FEW_STAGED ? few : NEW_ARRAY(stager->arena, const Staged *, count);
  for (int i = 0; i < count; i++)
    if (!(operands[i] = stage_node(stager, node_kid(node, i))))
      return NULL;
  return node->kind == NODE_OP ? stage_apply(stager, node->op, operands, count)
                               : stage_call(stager, node->symbol, operands, count);
}

// Has the evaluator recall a node that one known local decides. Collections are left to folding,
// which keeps one copy of each.
static bool recall(Stager *stager, const Node *node, Value *value) {
  const Symbol *sole = node->sole_local->symbol;
  const Staged *key = stager->bindings[sole->id].value;
  if (!key || !staged_is_const(key) || key->value.kind > VALUE_PIECE ||
      stager->gives_collection[node->recalled])
    return false;
  Eval *eval = stager->eval;
  ArenaMark mark = arena_mark(&eval->scratch);
  eval_bind(eval, sole, key->value);
  *value = eval_node(eval, node);
  stager->gives_collection[node->recalled] = value->kind > VALUE_PIECE;
  if (value_defined(*value) && value->kind <= VALUE_PIECE && value->kind != VALUE_TEXT)
    arena_release(&eval->scratch, mark);
  return true;
}

static const Staged *stage_by_kind(Stager *stager, const Node *node) {
  if (node->kind == NODE_NAME)
    return node->symbol->kind == SYMBOL_LOCAL ? stager->bindings[node->symbol->id].value
                                              : stage_global(stager, node->symbol);
  if (node->constant)
    return staged_const(stager, eval_node(stager->eval, node));
  uint64_t steps = stager->eval->steps;
  Value folded;
  if ((node->recalled && recall(stager, node, &folded)) || stage_fold_loop(stager, node, &folded))
    return evaluated(stager, folded, steps);
  if (node->kind == NODE_EACH)
    return stage_comprehension(stager, node);
  const RouteView *view = stager->model->route_view;
  const Staged *whole;
  if (view && view->read_node && view->read_node(stager, node, &whole))
    return whole;
  if (node->kind != NODE_OP && node->kind != NODE_CALL)
    return staged_const(stager, eval_node(stager->eval, node));
  if (node->op == OP_IF || node->op == OP_AND || node->op == OP_OR || node->op == OP_IMPLIES)
    return stage_branching(stager, node);
  if ((node->op == OP_ALL || node->op == OP_ANY) && node_kid(node, 0)->kind == NODE_EACH)
    return stage_quantifier(stager, node);
  if (node->op >= OP_CONNECTED && node->op <= OP_COMPONENTS && stager->keeps_structure)
    return stage_connections(stager, node);
  if (node->op == OP_EQUAL && stager->keeps_structure && stage_runs_test(stager, node, &whole))
    return whole;
  return stage_strict(stager, node);
}

const Staged *stage_node(Stager *stager, const Node *node) {
  if (stager->depth > MAX_DEPTH)
    return stager_stuck(stager, "it is nested too deeply");
  if (!stager_spend(stager, 1))
    return NULL;
  stager->depth++;
  const Staged *value = stage_by_kind(stager, node);
  stager->depth--;
  if (value && value->terms[0] && value->terms[0]->depth > DEEPEST_TERM)
    stager_stuck(stager, "it is nested too deeply");
  return stager->stuck ? NULL : value;
}
