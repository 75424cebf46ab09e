#include "compiler/puzzle/route_reading.h"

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
