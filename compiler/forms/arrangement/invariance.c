// Shows that a question cannot tell one place on the plane from another.
//
// When all the pieces move by one vector, each expression either stays as it is, or moves with
// them, or follows one coordinate of theirs. Whatever fits none of these rules may do anything.
#include "compiler/forms/arrangement/problem.h"

typedef enum { DRIFT_EMPTY, DRIFT_NONE, DRIFT_POINT, DRIFT_X, DRIFT_Y, DRIFT_ANY } DriftKind;

typedef struct {
  DriftKind kind;
  int depth; // of the collections round what drifts
} Drift;

typedef struct {
  Drift *locals; // by symbol id
  int64_t steps;
  int depth;
} Prover;

static const Drift STAYS = {DRIFT_NONE, 0}, ANYTHING = {DRIFT_ANY, 0};

static Drift drift_of(Prover *prover, const Node *node);

static bool stays(Drift drift) { return drift.kind <= DRIFT_NONE; }

static Drift nested(Drift drift, int more) {
  return stays(drift) ? STAYS : (Drift){drift.kind, drift.depth + more};
}

// Of something that may be either. An empty collection is like any other.
static Drift common(Drift a, Drift b) {
  if (a.kind == DRIFT_EMPTY || b.kind == DRIFT_EMPTY)
    return a.kind == DRIFT_EMPTY ? b : a;
  return a.kind == b.kind ? a : ANYTHING;
}

static Drift lost(Drift drift) { return drift.kind == DRIFT_ANY ? drift : STAYS; }

static bool binds_loops(Prover *prover, const Node *clauses, int first) {
  for (int i = first; i < node_count(clauses); i++) {
    const Node *clause = node_kid(clauses, i);
    Drift drift = drift_of(prover, node_kid(clause, 0));
    if (clause->kind == NODE_FOR ? drift.kind == DRIFT_ANY : !stays(drift))
      return false;
    if (clause->kind == NODE_FOR)
      prover->locals[clause->symbol->id] = nested(drift, -1);
  }
  return true;
}

static Drift of_sum(Op op, Drift a, Drift b) {
  if (a.depth || b.depth)
    return common(a, b);
  if (stays(b) || (stays(a) && op == OP_ADD))
    return stays(b) ? a : b;
  return op == OP_SUBTRACT ? lost(common(a, b)) : ANYTHING;
}

// `a` and `b` are the first two operands, `all` is what all have in common, and `rest` says that
// those after the first stay.
static Drift of_op(Op op, int count, Drift a, Drift b, Drift all, bool rest) {
  bool is_placed = a.kind == DRIFT_POINT && rest;
  switch (op) {
  case OP_OCCUPIED:
  case OP_ANCHORS:
  case OP_CELLS_OF:
  case OP_ANCHORS_OF: return stays(a) ? (Drift){DRIFT_POINT, 1} : ANYTHING;
  case OP_CELL_OF: return stays(a) ? (Drift){DRIFT_POINT, 0} : ANYTHING;
  case OP_COPIES: return stays(a) ? (Drift){DRIFT_POINT, 2} : ANYTHING;
  case OP_AT: return is_placed ? STAYS : ANYTHING;
  case OP_ATTACKED:
  case OP_REACH:
  case OP_RAY: return is_placed ? nested(a, 1) : stays(all) && op == OP_RAY ? STAYS : ANYTHING;
  case OP_TARGETS: return stays(a) ? nested(b, 1) : ANYTHING;
  case OP_CONNECTED: return rest ? lost(a) : ANYTHING;
  case OP_LINKS: return ANYTHING;
  case OP_X: return is_placed ? (Drift){DRIFT_X, 0} : stays(a) ? STAYS : ANYTHING;
  case OP_Y: return is_placed ? (Drift){DRIFT_Y, 0} : stays(a) ? STAYS : ANYTHING;
  case OP_Z:
  case OP_SIZE:
  case OP_DISTINCT: return lost(a);
  case OP_ADD:
  case OP_SUBTRACT: return of_sum(op, a, b);
  case OP_ONLY: return nested(a, -1);
  case OP_AS_POINT:
  case OP_AS_LIST:
  case OP_AS_SET: return a;
  case OP_COMPONENTS:
  case OP_PERMUTATIONS:
  case OP_SUBSETS: return rest ? nested(a, 1) : ANYTHING;
  case OP_MIN:
  case OP_MAX: return nested(all, count == 1 ? -1 : 0);
  case OP_LIST:
  case OP_SET:
  case OP_RANGE: return count ? nested(all, 1) : all;
  case OP_UNION:
  case OP_INTERSECT:
  case OP_XOR: return stays(all) || all.depth ? all : ANYTHING;
  case OP_SORTED:
  case OP_REVERSED: return all;
  case OP_POINT:
    return a.kind == DRIFT_X && b.kind == DRIFT_Y && count == 2 ? (Drift){DRIFT_POINT, 0}
           : stays(all)                                         ? STAYS
                                                                : ANYTHING;
  default:
    return op_is_comparison(op) || op == OP_INDEX_OF ? lost(all) : stays(all) ? STAYS : ANYTHING;
  }
}

// An index that is a list takes a slice, so only one that is written as a number gives an item.
static Drift of_operation(Prover *prover, const Node *node) {
  Drift first[3] = {STAYS, STAYS, STAYS}, all = {DRIFT_EMPTY, 0};
  bool rest = true;
  for (int i = 0; i < node_count(node); i++) {
    Drift drift = drift_of(prover, node_kid(node, i));
    first[i < 2 ? i : 2] = drift;
    all = common(all, drift);
    rest &= i == 0 || stays(drift);
  }
  if (node->op == OP_IF)
    return stays(first[0]) ? common(first[1], first[2]) : ANYTHING;
  if (node->op == OP_COMPONENT)
    return stays(first[2]) ? common(first[0], nested(first[1], 1)) : ANYTHING;
  if ((node->op == OP_INDEX && node_kid(node, 1)->kind == NODE_INT) || node->op == OP_FROM_END)
    return nested(first[0], -1);
  return of_op(node->op, node_count(node), first[0], first[1], all, rest);
}

static Drift of_call(Prover *prover, const Node *node) {
  enum { MOST_PARAMS = 16 };
  Drift arguments[MOST_PARAMS] = {0};
  if (node_count(node) > MOST_PARAMS)
    return ANYTHING;
  for (int i = 0; i < node_count(node); i++)
    arguments[i] = drift_of(prover, node_kid(node, i));
  for (int i = 0; i < node_count(node); i++) {
    if (arguments[i].kind == DRIFT_ANY)
      return ANYTHING;
    prover->locals[node_kid(node->symbol->stmt->params, i)->symbol->id] = arguments[i];
  }
  return drift_of(prover, node->symbol->value);
}

static Drift of_node(Prover *prover, const Node *node) {
  switch (node->kind) {
  case NODE_NAME:
    return node->symbol->kind == SYMBOL_LOCAL ? prover->locals[node->symbol->id]
           : node->symbol->kind == SYMBOL_LET || node->symbol->kind == SYMBOL_PARAM
               ? drift_of(prover, node->symbol->value)
               : STAYS;
  case NODE_EACH:
    return binds_loops(prover, node, 1) ? nested(drift_of(prover, node_kid(node, 0)), 1) : ANYTHING;
  case NODE_CALL: return of_call(prover, node);
  case NODE_OP: return of_operation(prover, node);
  default: return STAYS;
  }
}

static Drift drift_of(Prover *prover, const Node *node) {
  enum { MOST_STEPS = 1 << 20, DEEPEST = 1000 };
  if (++prover->steps > MOST_STEPS || prover->depth > DEEPEST)
    return ANYTHING;
  prover->depth++;
  Drift drift = of_node(prover, node);
  prover->depth--;
  return drift;
}

// The classes of `answer E` take care of points that move, under `up to translation`.
bool question_ignores_translation(Arena *arena, const Question *question) {
  Prover prover = {.locals = NEW_ARRAY(arena, Drift, question->symbol_count)};
  Stmts rules = question->of[STMT_REQUIRE];
  bool ignores = !question->count_by || stays(drift_of(&prover, question->count_by->value));
  for (int i = 0; i < rules.count; i++)
    ignores = ignores && binds_loops(&prover, rules.items[i]->clauses, 0) &&
              stays(drift_of(&prover, rules.items[i]->value));
  for (int i = 0; question->objective && i < node_count(question->objective->value); i++)
    ignores = ignores && stays(drift_of(&prover, node_kid(question->objective->value, i)));
  Drift shown = question->answer ? drift_of(&prover, question->answer->value) : STAYS;
  return ignores &&
         (stays(shown) || (shown.kind == DRIFT_POINT && question->up_to & UP_TO_TRANSLATION));
}
