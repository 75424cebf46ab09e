#include "compiler/meaning/puzzle/conditions.h"

#include "compiler/front/resolve/dependence.h"
#include "compiler/front/value/picture.h"

typedef struct {
  Puzzle *puzzle;
  const Stmt *stmt;
} Test;

static Flow match_picture(Puzzle *puzzle, const Picture *picture) {
  for (int i = 0; i < picture_area(picture); i++) {
    if (text_equal(picture->symbols[i], "?"))
      continue;
    const Kind *wanted = puzzle_kind_of_symbol(puzzle, picture->symbols[i]);
    if (!wanted)
      return FLOW_FAULT;
    const Piece *piece =
        world_piece_in(puzzle->eval->world, wanted->layer, picture_point(picture, i));
    if (wanted != &KIND_WALL && wanted != (piece ? piece->kind : &KIND_EMPTY))
      return FLOW_STOP;
  }
  return FLOW_ON;
}

static Flow test_once(Eval *eval, void *context) {
  const Test *test = context;
  Value value = eval_tidily(eval, test->stmt->value);
  if (!value_defined(value))
    return FLOW_FAULT;
  Flow flow = value.kind == VALUE_PICTURE ? match_picture(test->puzzle, value.picture)
              : value.number              ? FLOW_ON
                                          : FLOW_STOP;
  eval->fault.variables.count = 0;
  return flow;
}

Flow condition_test(Puzzle *puzzle, const Stmt *stmt) {
  return eval_each(puzzle->eval, stmt->clauses, 0, test_once, &(Test){puzzle, stmt});
}

bool condition_is_plain(Puzzle *puzzle, const Stmt *stmt) {
  for (int i = 0; i < node_count(stmt->clauses); i++) {
    const Node *clause = node_kid(stmt->clauses, i);
    if (clause->kind != NODE_FILTER || clause->depends & DEPENDS_ON_WORLD ||
        !value_equal(eval_node(puzzle->eval, node_kid(clause, 0)), value_bool(true)))
      return false;
  }
  return true;
}

Breach condition_breach(Puzzle *puzzle, const Stmt *stmt, Flow flow) {
  Eval *eval = puzzle->eval;
  const char *rule = span_text(eval->arena, stmt->span);
  return (Breach){
      .reason = flow == FLOW_FAULT
                    ? text_format(eval->arena, "'%s' has no value: %s", rule, eval->fault.message)
                    : text_format(eval->arena, "'%s' does not hold", rule),
      .span = stmt->span,
      .variables = eval_show_variables(eval, &eval->fault.variables),
  };
}

bool conditions_hold(Puzzle *puzzle, StmtKind kind, const World *world, Breach *breach) {
  eval_set_world(puzzle->eval, world);
  Stmts all = puzzle->question->of[kind];
  for (int i = 0; i < all.count; i++) {
    Flow flow = condition_test(puzzle, all.items[i]);
    if (flow == FLOW_FAULT)
      eval_heed_fault(puzzle->eval);
    if (flow != FLOW_ON && breach)
      *breach = condition_breach(puzzle, all.items[i], flow);
    if (flow != FLOW_ON)
      return false;
  }
  return true;
}

static Value evaluate(Puzzle *puzzle, const Node *node) {
  Value value = eval_node(puzzle->eval, node);
  if (!value_defined(value))
    eval_heed_fault(puzzle->eval);
  return value;
}

Value conditions_score(Puzzle *puzzle, const World *world) {
  const Stmt *objective = puzzle->question->objective;
  eval_set_world(puzzle->eval, world);
  Values parts = {0};
  for (int i = 0; objective && i < node_count(objective->value); i++) {
    Value part = evaluate(puzzle, node_kid(objective->value, i));
    if (!value_defined(part))
      return part;
    PUSH(puzzle->eval->arena, parts, part);
  }
  return list_from(puzzle->eval->arena, parts);
}

static Value with_stops(Eval *eval, Value value) {
  if (value.kind == VALUE_ROUTE)
    return eval_apply(eval, OP_STOPS, &value, 1);
  if (!value_has_items(value) || value.items->form != ITEMS_STORED)
    return value;
  Values items = items_array(eval->arena, value);
  for (int i = 0; i < items.count; i++)
    items.items[i] = with_stops(eval, items.items[i]);
  if (value.kind == VALUE_MAP)
    return map_from(eval->arena, value.items->keys, items.items);
  return (value.kind == VALUE_SET ? set_from : list_from)(eval->arena, items);
}

Value conditions_value(Puzzle *puzzle, const Stmt *stmt, const World *world) {
  eval_set_world(puzzle->eval, world);
  return with_stops(puzzle->eval, evaluate(puzzle, stmt->value));
}

int conditions_compare_scores(const Puzzle *puzzle, Value a, Value b) {
  const Stmt *objective = puzzle->question->objective;
  return objective && objective->kind == STMT_MAXIMIZE ? value_compare(b, a) : value_compare(a, b);
}

Value conditions_accept(Puzzle *puzzle, const World *world, Breach *breach) {
  return conditions_hold(puzzle, STMT_REQUIRE, world, breach)
             ? conditions_accept_rest(puzzle, world, breach)
             : UNDEFINED;
}

Value conditions_accept_rest(Puzzle *puzzle, const World *world, Breach *breach) {
  const Question *question = puzzle->question;
  Value score = conditions_score(puzzle, world);
  const Stmt *failed = value_defined(score) ? NULL : question->objective;
  const Stmt *readers[] = {question->answer, question->count_by};
  for (int i = 0; i < COUNT_OF(readers) && !failed; i++)
    if (readers[i] && !value_defined(conditions_value(puzzle, readers[i], world)))
      failed = readers[i];
  if (failed && breach)
    *breach = condition_breach(puzzle, failed, FLOW_FAULT);
  return failed ? UNDEFINED : score;
}
