// Conditions, and the rules of a play.
#include "compiler/back/looped/lower.h"

static Code *truth(Lowerer *lowerer, bool value) { return code_number(lowerer, TYPE_BOOL, value); }

static Code *test(Lowerer *lowerer, LibraryId id, Codes arguments) {
  return code_call(lowerer, type_simple(TYPE_BOOL), id, arguments);
}

static void perform(Lowerer *lowerer, LibraryId id, Codes arguments) {
  code_add(lowerer, LOOPED_DO, code_call(lowerer, type_simple(TYPE_INT), id, arguments));
}

static Code *pattern_of(Lowerer *lowerer, const void *node) {
  Code *picture = lower_node(lowerer, node);
  return code_call(lowerer, type_new(lowerer->arena, TYPE_LIST, type_simple(TYPE_INT), NULL),
                   LIB_pattern_of, CODES(picture));
}

static Code *lower_truth(Lowerer *lowerer, const Stmt *stmt) {
  const Node *node = stmt->value;
  if (stmt->kind != STMT_GOAL || lower_type_of(lowerer, node)->kind != TYPE_PICTURE)
    return lower_node(lowerer, node);
  const char *name = lower_name(lowerer, "pattern", stmt->span);
  Code *pattern =
      node_is_constant(node)
          ? lower_invoke(lowerer, lower_kept(lowerer, name, stmt->span, false, pattern_of, node),
                         NO_CODES)
          : pattern_of(lowerer, node);
  return test(lowerer, LIB_matches, CODES(pattern));
}

static void insist(Lowerer *lowerer, void *stmt) {
  code_leave_if(lowerer, code_not(lowerer, lower_truth(lowerer, stmt)), truth(lowerer, false));
}

// Gives what the routine is to return.
static Code *lower_test(Lowerer *lowerer, const Stmt *stmt) {
  if (!stmt->clauses)
    return lower_truth(lowerer, stmt);
  lower_each(lowerer, stmt->clauses, 0, true, insist, (void *)stmt);
  return truth(lowerer, true);
}

const Routine *lower_condition(Lowerer *lowerer, const Stmt *stmt, Symbols parameters) {
  Scope scope;
  lower_open(lowerer, &scope, lower_name(lowerer, stmt_word(stmt->kind), stmt->span), stmt->span,
             false);
  for (int i = 0; i < parameters.count; i++) {
    const Symbol *symbol = parameters.items[i];
    code_bind(lowerer, symbol, code_parameter(lowerer, symbol->name, symbol->type));
    if (type_holds(symbol->type, TYPE_REAL))
      lower_refuse(lowerer, symbol->span, "it computes with reals");
  }
  return lower_close(lowerer, lower_test(lowerer, stmt));
}

const Routine *lower_conditions(Lowerer *lowerer, const char *name, StmtKind kind) {
  Scope scope;
  lower_open(lowerer, &scope, name, (Span){0}, false);
  Stmts all = lowerer->question->of[kind];
  for (int i = 0; i < all.count; i++) {
    code_remark(lowerer, all.items[i]->span);
    if (i + 1 == all.count)
      return lower_close(lowerer, lower_test(lowerer, all.items[i]));
    lower_each(lowerer, all.items[i]->clauses, 0, true, insist, all.items[i]);
  }
  return lower_close(lowerer, truth(lowerer, true));
}

static void add_format(Text *format, const Type *type, const Sense *sense) {
  static const char letters[] = "iiibtc--wk--([{["; // in the order of TypeKind
  bool is_vector = type->kind == TYPE_POINT && sense_is_vector(sense);
  text_add(format, "%c", is_vector ? 'v' : letters[type->kind]);
  if (type_is_collection(type))
    add_format(format, type->item, sense ? sense_item((Sense *)sense) : NULL);
  int parts = 1;
  for (const Type *rest = type; rest->kind == TYPE_TUPLE; rest = rest->key)
    parts++;
  for (int i = 0; parts > 1 && i < parts; i++)
    add_format(format, type_of_part(type, i), sense_part(sense, i, parts));
}

Code *lower_format(Lowerer *lowerer, const Type *type, const Sense *sense) {
  Text format = {.arena = lowerer->arena};
  add_format(&format, type, sense);
  return code_string(lowerer, text_string(&format));
}

static void spell(Lowerer *lowerer, const char *function, Code *value, const Sense *sense) {
  int failures = lowerer->scope->failures;
  code_add(lowerer, LOOPED_DO,
           code_call_own(lowerer, type_simple(TYPE_INT), function,
                         CODES(value, lower_format(lowerer, value->type, sense))));
  lowerer->scope->failures = failures;
}

// What is added next is done only while a solver spells its answer. Returns the block round it.
static Codes *open_spelling(Lowerer *lowerer) {
  Codes *block = lowerer->scope->block;
  Code *asked = code_call_own(lowerer, type_simple(TYPE_BOOL), "is_spelling", NO_CODES);
  lowerer->scope->block = &code_add(lowerer, LOOPED_IF, asked)->body;
  return block;
}

// A move whose notation is undefined is illegal, so one that may be is always computed.
static void lower_write(Lowerer *lowerer, const Stmt *stmt) {
  Scope *scope = lowerer->scope;
  Codes *block = open_spelling(lowerer), *parts = scope->block;
  Scope before = *scope;
  for (int i = 0, count = node_count(stmt->value); i < count; i++) {
    Code *part = lower_node(lowerer, node_kid(stmt->value, i));
    if (lowerer->spells_moves)
      spell(lowerer, "spell_part", part, sense_part(stmt->sense, i, count));
    else
      code_add(lowerer, LOOPED_DO, part);
  }
  bool may_fail = scope->failures > before.failures;
  scope->block = block;
  scope->allocations = may_fail ? scope->allocations : before.allocations;
  block->count -= may_fail || !lowerer->spells_moves;
  for (int i = 0; may_fail && i < parts->count; i++)
    PUSH(lowerer->arena, *block, parts->items[i]);
}

static void lower_effect(Lowerer *lowerer, void *context) {
  const Stmt *stmt = context;
  Code *value = lower_node(lowerer, stmt->value);
  if (stmt->layer) {
    Code *layer = code_number(lowerer, TYPE_INT, stmt_layer(stmt));
    perform(lowerer, stmt->target ? LIB_carry_in : LIB_remove_in,
            stmt->target ? CODES(value, lower_node(lowerer, stmt->target), layer)
                         : CODES(value, layer));
  } else if (stmt->kind == STMT_REMOVE || stmt->kind == STMT_COST) {
    perform(lowerer, stmt->kind == STMT_COST ? LIB_set_cost : LIB_remove_piece, CODES(value));
  } else if (stmt->kind != STMT_SET) {
    perform(lowerer, stmt->kind == STMT_CARRY ? LIB_carry : LIB_put_piece,
            CODES(value, lower_node(lowerer, stmt->target)));
  } else if (stmt->target->kind == NODE_NAME) {
    perform(lowerer, LIB_assign, CODES(lower_symbol(lowerer, stmt->target->symbol), value));
  } else {
    Code *array = lower_symbol(lowerer, node_kid(stmt->target, 0)->symbol);
    perform(lowerer, LIB_assign_item,
            CODES(array, lower_node(lowerer, node_kid(stmt->target, 1)), value));
  }
}

static void lower_require(Lowerer *lowerer, const Stmt *rule, const Stmt *stmt) {
  Scope scope;
  if (stmt->clauses)
    lower_open(lowerer, &scope, lower_name(lowerer, "require", stmt->span), stmt->span, true);
  Code *met = lower_test(lowerer, stmt);
  met = stmt->clauses ? lower_close_and_invoke(lowerer, met) : met;
  code_leave_if(lowerer, code_not(lowerer, test(lowerer, LIB_holds, CODES(met))),
                node_count(rule->params) ? NULL : truth(lowerer, false));
}

static void spell_call(Lowerer *lowerer, const Stmt *rule) {
  Codes *block = open_spelling(lowerer);
  code_add(lowerer, LOOPED_DO,
           code_call_own(lowerer, type_simple(TYPE_INT), "spell_rule",
                         CODES(code_string(lowerer, stmt_name(rule)->text))));
  for (int i = 0; i < node_count(rule->params); i++) {
    const Symbol *parameter = node_kid(rule->params, i)->symbol;
    spell(lowerer, "spell_argument", code_read_symbol(lowerer, parameter), parameter->sense);
  }
  lowerer->scope->block = block;
}

static void lower_body(Lowerer *lowerer, const Stmt *rule) {
  perform(lowerer, LIB_begin_move, NO_CODES);
  for (int i = 0; i < rule->body.count; i++) {
    Stmt *stmt = rule->body.items[i];
    code_remark(lowerer, stmt->span);
    if (stmt->kind == STMT_REQUIRE)
      lower_require(lowerer, rule, stmt);
    else if (stmt->kind == STMT_WRITE)
      lower_write(lowerer, stmt);
    else if (stmt->kind != STMT_LET)
      lower_each(lowerer, stmt->clauses, 0, false, lower_effect, stmt);
    else
      code_bind(lowerer, stmt_name(stmt)->symbol,
                code_declare(lowerer, stmt_name(stmt)->text, lower_node(lowerer, stmt->value)));
  }
  if (lowerer->spells_moves && rule->kind == STMT_MOVE)
    spell_call(lowerer, rule);
  code_leave_if(lowerer, test(lowerer, LIB_end_move, NO_CODES), truth(lowerer, true));
}

typedef struct {
  const Stmt *rule;
  int next;
} Parameters;

static bool is_written_range(const Node *node) {
  return node->kind == NODE_OP && node->op == OP_RANGE && node_kid(node, 0)->kind == NODE_INT &&
         node_kid(node, 1)->kind == NODE_INT;
}

static Code *set_of_node(Lowerer *lowerer, const void *node) {
  Code *items = lower_items(lowerer, node);
  const Type *item = type_item(items->type);
  return code_call(lowerer, type_new(lowerer->arena, TYPE_SET, item ? item : items->type, NULL),
                   LIB_as_set, CODES(items));
}

// A constant list is sorted once.
static Code *lower_choices(Lowerer *lowerer, const Node *node) {
  const char *name = lower_name(lowerer, "choices", node->span);
  Code *items =
      node_is_constant(node) && lower_type_of(lowerer, node)->kind != TYPE_SET
          ? lower_invoke(lowerer, lower_kept(lowerer, name, node->span, false, set_of_node, node),
                         NO_CODES)
          : lower_items(lowerer, node);
  return code_call(lowerer, items->type, LIB_choices, CODES(items));
}

static void lower_parameters(Lowerer *lowerer, void *context) {
  Parameters rest = *(Parameters *)context;
  if (rest.next == node_count(rest.rule->params)) {
    lower_body(lowerer, rest.rule);
    return;
  }
  const Node *parameter = node_kid(rest.rule->params, rest.next++),
             *domain = node_kid(parameter, 0);
  Loop loop = {.symbol = parameter->symbol, .is_tidy = true};
  if (is_written_range(domain))
    loop.range = domain;
  else
    loop.collection = lower_choices(lowerer, domain);
  lower_loop(lowerer, loop, lower_parameters, &rest);
}

const Routine *lower_rules(Lowerer *lowerer, const char *name, StmtKind kind) {
  Scope scope, inner;
  lower_open(lowerer, &scope, name, (Span){0}, false);
  Stmts rules = lowerer->question->of[kind];
  for (int i = 0; i < rules.count; i++) {
    const Stmt *rule = rules.items[i];
    lower_open(lowerer, &inner,
               text_format(lowerer->arena, "%s_%s", stmt_word(kind), stmt_name(rule)->text),
               rule->span, false);
    lower_parameters(lowerer, &(Parameters){rule, 0});
    Code *has_enough = lower_close_and_invoke(lowerer, truth(lowerer, false));
    if (i + 1 == rules.count)
      return lower_close(lowerer, has_enough);
    code_leave_if(lowerer, has_enough, truth(lowerer, true));
  }
  return lower_close(lowerer, truth(lowerer, false));
}
