#include "compiler/meaning/puzzle/route_reading.h"

const Node *node_definition(const Node *node) {
  while (node->kind == NODE_NAME && node->symbol->kind == SYMBOL_LET)
    node = node->symbol->value;
  return node;
}

bool node_is_route_list(const Node *node) {
  return node->kind == NODE_OP && (node->op == OP_STOPS || node->op == OP_TRACK ||
                                   node->op == OP_EDGES || node->op == OP_VECTORS);
}

// The operand that an op reads with no regard to its order, or -1. A closed route has its first
// stop twice, and reversal turns its vectors round.
static int unordered_operand(const Node *node) {
  int place = node->op == OP_IN || node->op == OP_NOT_IN ? 1 : 0;
  if (node->kind != NODE_OP || (!place && node->op != OP_SIZE && node->op != OP_DISTINCT))
    return -1;
  const Node *list = node_definition(node_kid(node, place));
  bool is_blind = node->op == OP_SIZE || list->op == OP_EDGES || (place && list->op != OP_VECTORS);
  return node_is_route_list(list) && is_blind ? place : -1;
}

static bool reads_track(const Node *node) {
  static const Op ops[] = {OP_TRACK,   OP_EDGES,  OP_CELLS_OF,  OP_ENTERS,
                           OP_REPEATS, OP_LENGTH, OP_CROSSINGS, OP_SYMMETRIES};
  for (int i = 0; node->kind == NODE_OP && i < COUNT_OF(ops); i++)
    if (node->op == ops[i])
      return true;
  return false;
}

static unsigned read_node(const Node *node, bool *seen);

static unsigned read_unordered(const Node *list, bool *seen) {
  return READS_PLACES | (reads_track(list) ? READS_TRACK : 0) | read_node(node_kid(list, 0), seen);
}

// `seen` is by symbol: a definition adds nothing the second time.
static unsigned read_node(const Node *node, bool *seen) {
  if (!node)
    return 0;
  unsigned reading = 0;
  if (node_is_route_list(node))
    reading = READS_PLACES | READS_ORDER;
  else if (node->kind == NODE_OP && (node->op == OP_CELLS_OF || node->op == OP_ENTERS))
    reading = READS_PLACES;
  if (reads_track(node))
    reading |= READS_TRACK;
  const Symbol *symbol = node->symbol;
  if (symbol && (symbol->kind == SYMBOL_LET || symbol->kind == SYMBOL_DEF) && !seen[symbol->id]) {
    seen[symbol->id] = true;
    reading |= read_node(symbol->value, seen);
  }
  int unordered = unordered_operand(node);
  for (int i = 0; i < node_count(node); i++)
    reading |= i == unordered ? read_unordered(node_definition(node_kid(node, i)), seen)
                              : read_node(node_kid(node, i), seen);
  return reading;
}

unsigned route_reading_of(Arena *arena, const Question *question, const Stmt *stmt) {
  if (!stmt || !(stmt->reads & READS_ROUTE))
    return 0;
  bool *seen = NEW_ARRAY(arena, bool, question->symbol_count);
  return read_node(stmt->value, seen) | read_node(stmt->clauses, seen);
}

unsigned route_reading_of_question(Arena *arena, const Question *question) {
  unsigned reading = route_reading_of(arena, question, question->objective);
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++)
    reading |= route_reading_of(arena, question, question->of[STMT_REQUIRE].items[i]);
  return reading | route_reading_of(arena, question, question->answer) |
         route_reading_of(arena, question, question->count_by);
}

typedef struct {
  int nodes_left; // definitions can double a tree at each level
  bool reads_vectors;
} BagTest;

static bool ignores_order_of(const Node *node, int operand) {
  static const Op ops[] = {OP_ALL, OP_ANY,  OP_COUNT,    OP_SUM,   OP_MIN,
                           OP_MAX, OP_SIZE, OP_DISTINCT, OP_SORTED};
  for (int i = 0; node->kind == NODE_OP && node_count(node) == 1 && i < COUNT_OF(ops); i++)
    if (node->op == ops[i])
      return true;
  return node->kind == NODE_OP && (node->op == OP_IN || node->op == OP_NOT_IN) && operand == 1;
}

// `is_unordered` says that the order of the node's items is lost on what reads it.
static bool reads_only_bag(BagTest *test, const Node *node, bool is_unordered) {
  if (!node)
    return true;
  node = node_definition(node);
  if (test->nodes_left-- <= 0 || reads_track(node) ||
      (node_is_route_list(node) && !(node->op == OP_VECTORS && is_unordered)) ||
      (node->kind == NODE_CALL && !reads_only_bag(test, node->symbol->value, false)))
    return false;
  test->reads_vectors |= node_is_route_list(node);
  bool loops_freely = is_unordered || (node->kind == NODE_EACH && node->op == OP_SET);
  for (int i = 0; i < node_count(node); i++) {
    const Node *kid = node_kid(node, i);
    bool is_loop = kid->kind == NODE_FOR;
    if (!reads_only_bag(test, is_loop ? node_kid(kid, 0) : kid,
                        is_loop ? loops_freely && !clause_while(node, i)
                                : ignores_order_of(node, i)))
      return false;
  }
  return true;
}

bool route_rule_reads_only_bag(const Stmt *rule) {
  BagTest test = {.nodes_left = 10000};
  return rule->reads == READS_ROUTE && reads_only_bag(&test, rule->clauses, true) &&
         reads_only_bag(&test, rule->value, false) && test.reads_vectors;
}
