// From an expression that reads the unknowns to code that makes literals of a formula.
//
// Logic, comparisons of sums and of sets, `distinct` and `connected` keep their structure. Anything
// else is tried for each value of the unknowns that it reads, if those are few.
#include "standalone/writer.h"

static const Type *type_of(Writer *writer, const Node *node) {
  return lower_type_of(writer->lowerer, node);
}

static Code *named(Writer *writer, const char *name) {
  return code_named(writer->lowerer, TYPE_INT, 0, name);
}

static Code *plain(Writer *writer, const Node *node) { return lower_node(writer->lowerer, node); }

static Code *negation(Writer *writer, Code *lit) { return OWN(writer, "negation", lit); }

// A call is undefined if an argument is, though its definition may not look at that one.
const Node *ground_resolve(Writer *writer, const Node *node) {
  bool is_let = node->kind == NODE_NAME && node->symbol->kind == SYMBOL_LET;
  if ((!is_let && node->kind != NODE_CALL) || is_known(writer, node))
    return node;
  const Node *body = node->symbol->value;
  for (int i = 0; i < node_count(node); i++) {
    const Node *argument = node_kid(node, i);
    writer->has_doubt |= node_count(argument) && !node->symbol->span.source->is_prelude;
    body =
        node_with(writer->arena, body, node_kid(node->symbol->stmt->params, i)->symbol, argument);
  }
  return ground_resolve(writer, body);
}

static void open_routine(Writer *writer, Scope *scope, const char *word, const Node *node) {
  lower_open(writer->lowerer, scope, lower_name(writer->lowerer, word, node->span), node->span,
             true);
}

Code *ground_tries(Writer *writer, const Node *node, Code *guards) {
  Lowerer *lowerer = writer->lowerer;
  if (mentions_of(writer, node).reads_shapes)
    return guards ? OWN(writer, "demand", guards,
                        code_call(lowerer, type_simple(TYPE_INT), LIB_undefined, NO_CODES))
                  : writer_call(writer, "no_bag", NO_CODES);
  Scope scope;
  open_routine(writer, &scope, "cases", node);
  DO(writer, "begin_cases", writer_bool(writer, type_is_nested(type_of(writer, node))));
  Code *loop = code_new(lowerer, LOOPED_FOR, type_simple(TYPE_INT),
                        CODES(writer_int(writer, 0), named(writer, "INT64_MAX")));
  loop->local = code_local(lowerer, "attempt", type_simple(TYPE_INT));
  PUSH(writer->arena, *scope.block, loop);
  scope.block = &loop->body;
  scope.loops++;
  Code *was_last = OWN(writer, guards ? "demand_case" : "add_case", plain(writer, node));
  code_leave_if(lowerer, was_last,
                writer_call(writer, guards ? "end_demand" : "end_cases", NO_CODES));
  scope.block = &scope.routine->body;
  Code *tries = lower_close_and_invoke(lowerer, writer_int(writer, 0));
  if (guards)
    DO(writer, "set_guards", guards);
  return tries;
}

static bool is_array(const Node *node) {
  return node->kind == NODE_NAME && node->symbol->kind == SYMBOL_FIND && symbol_keys(node->symbol);
}

// The cases of one variable; NULL for anything else.
static Code *cases_of_variable(Writer *writer, const Node *node) {
  if (node->kind == NODE_NAME && node->symbol->kind == SYMBOL_FIND && !is_array(node))
    return OWN(writer, "cases_at", lower_symbol(writer->lowerer, node->symbol),
               writer_int(writer, 0));
  if (!is_op(node, OP_INDEX) || !is_array(node_kid(node, 0)) ||
      !is_known(writer, node_kid(node, 1)))
    return NULL;
  return OWN(writer, "cases_of_item", lower_symbol(writer->lowerer, node_kid(node, 0)->symbol),
             plain(writer, node_kid(node, 1)));
}

static Code *cases_of(Writer *writer, const Node *node) {
  if (is_known(writer, node))
    return OWN(writer, "sure_items",
               lower_list(writer->lowerer, type_of(writer, node), CODES(plain(writer, node))));
  Code *direct = cases_of_variable(writer, node);
  return direct ? direct : ground_tries(writer, node, NULL);
}

static void gather(const Nest *nest, const Node *item) {
  Writer *writer = nest->writer;
  Code *result = code_read(writer->lowerer, nest->result), *guard = nest_guard(nest);
  if (nest->op == OP_SUM) {
    DO(writer, "add_multiple", result, ground_number(writer, item), writer_int(writer, 1), guard);
  } else if (nest->op == OP_LIST && is_known(writer, item)) {
    DO(writer, "add_entry", result, plain(writer, item), guard);
  } else if (nest->op == OP_LIST) {
    DO(writer, "add_entries", result, cases_of(writer, item), guard);
  } else {
    Code *lit = ground_condition(writer, item);
    lit = OWN(writer, "both", guard, nest->op == OP_ALL ? negation(writer, lit) : lit);
    Code *is_sure = OWN(writer, "add_lit", result, lit);
    if (nest->op == OP_COUNT)
      code_add(writer->lowerer, LOOPED_DO, is_sure);
    else
      code_leave_if(writer->lowerer, is_sure, named(writer, "LIT_TRUE"));
  }
}

// For `all`, the literal that some item is false. For a list, its bag.
static Code *gathered(Writer *writer, Op op, const Node *each) {
  Lowerer *lowerer = writer->lowerer;
  Scope scope;
  Code *nests = writer_bool(writer, op == OP_LIST && type_is_nested(type_of(writer, each)->item));
  open_routine(writer, &scope, op == OP_LIST ? "bag" : op_info(op)->spelling, each);
  Code *empty = op == OP_SUM ? OWN(writer, "sure_number", writer_int(writer, 0))
                             : OWN(writer, op == OP_LIST ? "new_bag" : "new_list", nests);
  Nest nest = {
      .writer = writer, .body = gather, .op = op, .result = code_declare(lowerer, "all", empty)};
  nest.may_repeat = op == OP_ALL || op == OP_ANY || (op == OP_LIST && each->op == OP_SET);
  ground_each(nest, each);
  Code *all = code_read(lowerer, nest.result);
  return lower_close_and_invoke(
      lowerer, op == OP_SUM || op == OP_LIST
                   ? all
                   : OWN(writer, op == OP_COUNT ? "number_holding" : "any_holds", all));
}

static Code *bag_of_pieces(Writer *writer, const Node *node) {
  Op op = node->op;
  Code *operand = node_count(node) ? plain(writer, node_kid(node, 0)) : writer_int(writer, -1);
  if (op == OP_CELLS_OF || op == OP_EDGES)
    return OWN(writer,
               op == OP_EDGES                      ? "edges_bag"
               : operand->type->kind == TYPE_ROUTE ? "visited_bag"
                                                   : "cells_bag",
               operand);
  return op == OP_OCCUPIED ? writer_call(writer, "occupied_bag", NO_CODES)
         : op == OP_ATTACKED
             ? OWN(writer, "attacked_bag", operand)
             : OWN(writer, "pieces_bag", operand, writer_bool(writer, op == OP_COPIES));
}

static bool is_pair_of(Writer *writer, const Node *node, bool (*test)(const Type *)) {
  return node_count(node) == 2 && test(type_of(writer, node_kid(node, 0))) &&
         test(type_of(writer, node_kid(node, 1)));
}

// A value may be in it several times. NULL if it has no such structure.
static Code *bag_of_operation(Writer *writer, const Node *node) {
  Op op = node->op;
  Code *bag = NULL;
  switch (op) {
  case OP_CELLS_OF:
  case OP_ANCHORS_OF:
  case OP_COPIES:
  case OP_EDGES:
  case OP_ATTACKED: return is_known(writer, node_kid(node, 0)) ? bag_of_pieces(writer, node) : NULL;
  case OP_OCCUPIED:
  case OP_ANCHORS: return bag_of_pieces(writer, node);
  case OP_SORTED:
  case OP_REVERSED: return ground_bag(writer, node_kid(node, 0));
  case OP_LIST:
  case OP_SET:
    for (int i = 0; i < node_count(node); i++)
      bag = i ? OWN(writer, "bag_join", bag, cases_of(writer, node_kid(node, i)))
              : cases_of(writer, node_kid(node, i));
    return bag;
  default: break;
  }
  if ((op != OP_UNION && op != OP_ADD && op != OP_INTERSECT && op != OP_SUBTRACT) ||
      !is_pair_of(writer, node, type_is_collection))
    return NULL;
  Code *a = ground_bag(writer, node_kid(node, 0)), *b = ground_bag(writer, node_kid(node, 1));
  return op == OP_UNION || op == OP_ADD
             ? OWN(writer, "bag_join", a, b)
             : OWN(writer, "bag_filter", a, b, writer_bool(writer, op == OP_INTERSECT));
}

Code *ground_bag(Writer *writer, const Node *node) {
  if (is_known(writer, node))
    return OWN(writer, "sure_items", lower_items(writer->lowerer, node));
  const Type *type = type_of(writer, node);
  if (!type_is_collection(type))
    return writer_call(writer, "no_bag", NO_CODES);
  const Node *own = ground_resolve(writer, node);
  Code *bag = is_array(own) ? OWN(writer, "array_bag", lower_symbol(writer->lowerer, own->symbol))
              : own->kind == NODE_EACH ? gathered(writer, OP_LIST, own)
              : own->kind == NODE_OP   ? bag_of_operation(writer, own)
                                       : NULL;
  bag = bag ? bag
            : OWN(writer, "items_of_cases", cases_of(writer, node),
                  writer_bool(writer, type_is_nested(type->item)));
  return type->kind == TYPE_SET ? OWN(writer, "merged", bag) : bag;
}

// NULL if it has no such structure.
static Code *total_of(Writer *writer, const Node *node) {
  const Node *operand = ground_resolve(writer, node_kid(node, 0));
  if (node->op != OP_SIZE && operand->kind == NODE_EACH && operand->op == OP_LIST)
    return gathered(writer, node->op, operand);
  if (node->op == OP_SUM && is_array(operand))
    return OWN(writer, "array_sum", lower_symbol(writer->lowerer, operand->symbol));
  return OWN(writer, node->op == OP_SIZE ? "number_of_items" : "sum_of_items",
             ground_bag(writer, operand));
}

Code *ground_number(Writer *writer, const Node *node) {
  if (is_known(writer, node))
    return OWN(writer, "sure_number", plain(writer, node));
  const Node *own = ground_resolve(writer, node);
  Op op = own->kind == NODE_OP ? own->op : OP_NONE;
  const Node *a = node_count(own) ? node_kid(own, 0) : NULL,
             *b = a ? node_kid(own, node_count(own) - 1) : NULL;
  if (op == OP_ADD || op == OP_SUBTRACT)
    return OWN(writer, "combined", ground_number(writer, a), ground_number(writer, b),
               writer_int(writer, op == OP_ADD ? 1 : -1));
  if (op == OP_NEGATE || (op == OP_MULTIPLY && (is_known(writer, a) || is_known(writer, b))))
    return OWN(writer, "times", ground_number(writer, is_known(writer, a) ? b : a),
               op == OP_NEGATE ? writer_int(writer, -1)
                               : plain(writer, is_known(writer, a) ? a : b));
  if (op == OP_SUM || op == OP_COUNT || op == OP_SIZE)
    return total_of(writer, own);
  if (op == OP_MOVES_OF && is_known(writer, a))
    return OWN(writer, "number_of_items", OWN(writer, "edges_bag", plain(writer, a)));
  if (op != OP_IF || !mentions_of(writer, own).is_wide)
    return OWN(writer, "number_of_cases", cases_of(writer, node));
  return OWN(writer, "chosen_number", ground_condition(writer, a),
             ground_number(writer, node_kid(own, 1)), ground_number(writer, b));
}

static Code *compare_numbers(Writer *writer, const Node *node) {
  Op op = node->op;
  bool has_floor = op != OP_LESS && op != OP_AT_MOST,
       has_ceiling = op != OP_GREATER && op != OP_AT_LEAST;
  Code *lit = OWN(writer, "differ_by", ground_number(writer, node_kid(node, 0)),
                  ground_number(writer, node_kid(node, 1)),
                  has_floor ? writer_int(writer, op == OP_GREATER) : named(writer, "INT64_MIN"),
                  has_ceiling ? writer_int(writer, -(op == OP_LESS)) : named(writer, "INT64_MAX"));
  return op == OP_UNEQUAL ? negation(writer, lit) : lit;
}

// The items of two collections must be of one type, for a list is also taken where a set is wanted.
static Code *compare_sets(Writer *writer, const Node *node) {
  const Type *first = type_of(writer, node_kid(node, 0)),
             *second = type_of(writer, node_kid(node, 1));
  Op op = node->op;
  if ((first->kind != TYPE_SET && second->kind != TYPE_SET) || op == OP_LESS || op == OP_GREATER)
    return NULL;
  Code *a = ground_bag(writer, node_kid(node, op == OP_AT_LEAST)),
       *b = ground_bag(writer, node_kid(node, op != OP_AT_LEAST));
  Code *lit = OWN(writer, op == OP_EQUAL || op == OP_UNEQUAL ? "are_same_sets" : "is_subset", a, b);
  return op == OP_UNEQUAL ? negation(writer, lit) : lit;
}

static bool is_int(const Type *type) { return type->kind == TYPE_INT; }

static bool is_bool(const Type *type) { return type->kind == TYPE_BOOL; }

static bool is_word(const Type *type) {
  return !type_is_collection(type) && type->kind != TYPE_ROUTE;
}

static Code *compare(Writer *writer, const Node *node) {
  Mentions mentions = mentions_of(writer, node);
  bool is_wide = mentions.is_wide || mentions.reads_shapes,
       is_equality = node->op == OP_EQUAL || node->op == OP_UNEQUAL;
  if (is_pair_of(writer, node, is_int) && (is_wide || mentions.unknowns > 1 + is_equality))
    return compare_numbers(writer, node);
  if (is_pair_of(writer, node, type_is_collection) && is_wide)
    return compare_sets(writer, node);
  const Node *a = node_kid(node, 0), *b = node_kid(node, 1);
  bool turns = is_known(writer, a);
  Code *cases = is_equality && is_known(writer, turns ? a : b) && is_pair_of(writer, node, is_word)
                    ? cases_of_variable(writer, turns ? b : a)
                    : NULL;
  Code *lit = cases ? OWN(writer, "bag_has", cases, plain(writer, turns ? a : b))
              : is_equality && is_wide && is_pair_of(writer, node, is_bool)
                  ? OWN(writer, "alike", ground_condition(writer, a), ground_condition(writer, b))
                  : NULL;
  return lit && node->op == OP_UNEQUAL ? negation(writer, lit) : lit;
}

static Code *test_member(Writer *writer, const Node *node) {
  const Node *item = node_kid(node, 0), *collection = node_kid(node, 1);
  Mentions mentions = mentions_of(writer, node);
  const Type *type = type_of(writer, item), *whole = type_of(writer, collection);
  if ((!mentions.is_wide && !mentions.reads_shapes) || !type_is_collection(whole) ||
      !type_equal(type, whole->item))
    return NULL;
  Code *lit =
      is_known(writer, item)
          ? OWN(writer, "bag_has", ground_bag(writer, collection), plain(writer, item))
      : is_int(type) && is_known(writer, collection)
          ? OWN(writer, "is_among", ground_number(writer, item), plain(writer, collection))
          : OWN(writer, "is_member", cases_of(writer, item), ground_bag(writer, collection));
  return node->op == OP_NOT_IN ? negation(writer, lit) : lit;
}

static Code *truth_if(Writer *writer, Code *condition, const Node *node, bool is_negated) {
  Code *lit = code_new(writer->lowerer, LOOPED_CHOOSE, type_simple(TYPE_INT),
                       CODES(OWN(writer, "may_be_true", condition), ground_condition(writer, node),
                             named(writer, "LIT_FALSE")));
  return OWN(writer, "both", condition, is_negated ? negation(writer, lit) : lit);
}

// Only what may be needed is looked at.
static Code *join_truths(Writer *writer, const Node *node) {
  Lowerer *lowerer = writer->lowerer;
  Op op = node->op;
  Scope scope;
  open_routine(writer, &scope, op_info(op)->spelling, node);
  Code *first = code_read(
      lowerer, code_declare(lowerer, "first", ground_condition(writer, node_kid(node, 0))));
  Code *lit = truth_if(writer, op == OP_OR ? negation(writer, first) : first, node_kid(node, 1),
                       op != OP_AND);
  if (op == OP_IF)
    lit = OWN(writer, "both", negation(writer, lit),
              negation(writer, truth_if(writer, negation(writer, first), node_kid(node, 2), true)));
  return lower_close_and_invoke(lowerer,
                                op == OP_OR || op == OP_IMPLIES ? negation(writer, lit) : lit);
}

static Code *quantify(Writer *writer, const Node *node) {
  const Node *operand = ground_resolve(writer, node_kid(node, 0));
  Code *some = operand->kind == NODE_EACH ? gathered(writer, node->op, operand)
                                          : OWN(writer, "bag_has", ground_bag(writer, operand),
                                                writer_bool(writer, node->op == OP_ANY));
  return node->op == OP_ALL ? negation(writer, some) : some;
}

static Code *test_connection(Writer *writer, const Node *node) {
  Lowerer *lowerer = writer->lowerer;
  if (node_count(node) > 1 && !is_known(writer, node_kid(node, 1)))
    return NULL;
  return OWN(writer, "is_connected", ground_bag(writer, node_kid(node, 0)),
             node_count(node) > 1 ? plain(writer, node_kid(node, 1)) : lower_wazir(lowerer));
}

Code *ground_structure(Writer *writer, const Node *node) {
  if (is_known(writer, node))
    return OWN(writer, "sure", plain(writer, node));
  Mentions mentions = mentions_of(writer, node);
  if (mentions.may_fail && !mentions.is_wide && !mentions.reads_shapes)
    return NULL;
  node = ground_resolve(writer, node);
  Code *cases = cases_of_variable(writer, node);
  if (cases || node->kind != NODE_OP)
    return cases ? OWN(writer, "bag_has", cases, writer_bool(writer, true)) : NULL;
  switch (node->op) {
  case OP_NOT: return negation(writer, ground_condition(writer, node_kid(node, 0)));
  case OP_AND:
  case OP_OR:
  case OP_IMPLIES:
  case OP_IF: return join_truths(writer, node);
  case OP_ALL:
  case OP_ANY: return quantify(writer, node);
  case OP_IN:
  case OP_NOT_IN: return test_member(writer, node);
  case OP_DISTINCT: return OWN(writer, "are_distinct", ground_bag(writer, node_kid(node, 0)));
  case OP_CONNECTED: return test_connection(writer, node);
  default: return op_is_comparison(node->op) ? compare(writer, node) : NULL;
  }
}

Code *ground_condition(Writer *writer, const Node *node) {
  Code *lit = ground_structure(writer, node);
  return lit ? lit
             : OWN(writer, "bag_has", ground_tries(writer, node, NULL), writer_bool(writer, true));
}
