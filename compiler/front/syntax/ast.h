// The syntax tree.
//
// The parser builds it once. Each question works on a copy, since a name may
// mean something else in another `ask`.
#ifndef PZ_AST_H
#define PZ_AST_H

#include <stdint.h>

#include "base/source.h"
#include "compiler/front/syntax/ops.h"

typedef struct Symbol Symbol;
typedef struct Node Node;
typedef struct Stmt Stmt;

typedef enum {
  NODE_INT,     // `number`
  NODE_BIG_INT, // digits in `text`
  NODE_REAL,    // digits in `text`
  NODE_BOOL,    // `number`
  NODE_TEXT,
  NODE_PICTURE,   // a NODE_TEXT for each row; `number` is 1 if it is of hexagons
  NODE_NAME,      // `text`, and `symbol` once resolved
  NODE_OP,        // `op` applied to the kids
  NODE_CALL,      // callee, then arguments; once resolved, a def's `symbol` and the arguments
  NODE_ATTRIBUTE, // kid.text; resolving turns it into a NODE_OP
  NODE_EACH,      // a comprehension: item, then clauses; `op` is OP_LIST or OP_SET
  NODE_FOR,       // `text` in kid
  NODE_FILTER,    // if kid; with `ends_loop`, the `while` of the loop just before it
  NODE_BINDING,   // `text` = kid
  NODE_DECLARE,   // `text`, with a family's keys as a NODE_FOR
  NODE_GROUP,     // a sequence of any of these
  NODE_ERROR,     // already reported
} NodeKind;

struct Node {
  NodeKind kind;
  Op op;
  Span span;
  const char *text;
  int64_t number;
  LIST(Node *) kids;
  Symbol *symbol;
  bool bracketed, ends_loop;
  bool may_be_int, may_be_real; // by its static type; in a def, each call may give it another
  int depth;
  int64_t size;           // as a tree, though a chained comparison shares an operand
  uint64_t depends;       // see resolve/dependence.h
  int constant;           // its number among the expressions whose value is kept, from 1; else 0
  int recalled;           // likewise among those whose value is kept for each value of `sole_local`
  const Node *sole_local; // a name of the one local that it reads, if it is worth recalling
  LIST(const Symbol *) locals; // those that a comprehension names but does not declare
};

// id, word, and where it may stand: at the Top level, in an Ask, or in a Rule.
#define PZ_STATEMENTS(X)                                                                           \
  X(PUZZLE, "puzzle", "T")                                                                         \
  X(USE, "use", "T")                                                                               \
  X(PARAM, "param", "T")                                                                           \
  X(LET, "let", "TAR")                                                                             \
  X(DEF, "def", "TA")                                                                              \
  X(BOARD, "board", "T")                                                                           \
  X(PIECE, "piece", "T")                                                                           \
  X(START, "start", "T")                                                                           \
  X(VAR, "var", "T")                                                                               \
  X(GOAL, "goal", "TA")                                                                            \
  X(ALWAYS, "always", "TA")                                                                        \
  X(MOVE, "move", "T")                                                                             \
  X(AUTO, "auto", "T")                                                                             \
  X(REQUIRE, "require", "TAR")                                                                     \
  X(CARRY, "carry", "R")                                                                           \
  X(REMOVE, "remove", "R")                                                                         \
  X(PUT, "put", "R")                                                                               \
  X(SET, "set", "R")                                                                               \
  X(COST, "cost", "R")                                                                             \
  X(WRITE, "write", "R")                                                                           \
  X(WALK, "walk", "TA")                                                                            \
  X(PATH, "path", "TA")                                                                            \
  X(TOUR, "tour", "TA")                                                                            \
  X(LABELS, "labels", "TA")                                                                        \
  X(PLACE, "place", "TA")                                                                          \
  X(FIND, "find", "TA")                                                                            \
  X(MINIMIZE, "minimize", "TA")                                                                    \
  X(MAXIMIZE, "maximize", "TA")                                                                    \
  X(LIST, "list", "TA")                                                                            \
  X(COUNT, "count", "TA")                                                                          \
  X(UNIQUE, "unique", "TA")                                                                        \
  X(EXPLORE, "explore", "TA")                                                                      \
  X(HARDEST, "hardest", "TA")                                                                      \
  X(ANSWER, "answer", "TA")                                                                        \
  X(UP_TO, "up", "TA")                                                                             \
  X(ASK, "ask", "T")                                                                               \
  X(EXPECT, "expect", "TA")                                                                        \
  X(DRAW, "draw", "TA")

typedef enum {
#define X(id, word, places) STMT_##id,
  PZ_STATEMENTS(X)
#undef X
      STMT_KINDS
} StmtKind;

typedef LIST(Stmt *) Stmts;

// The parts that a statement lacks are NULL.
struct Stmt {
  StmtKind kind;
  Span span;
  Node *names;    // a group of NODE_DECLARE
  Node *params;   // of a def, a rule or an ask
  Node *value;    // the main expression; a group for `write` and objectives
  Node *target;   // after `to` or `on`; the variable of `set`; the number of `place`
  Node *domain;   // of `var` and `find`; `within`; `between`
  Node *from;     // of a route; `towards`
  Node *shape;    // of a piece
  Node *movement; // of a piece or a route; the `by` of `draw`
  Node *words;    // after `up to` or `draw`; the names of `labels`
  Node *layer;    // of a piece, `carry` or `remove`; once resolved, its number
  Node *clauses;  // the trailing `for` and `if`
  bool closed;
  Stmts body;
  unsigned reads; // set by the typer
  uint64_t depends;
  struct Sense *sense;               // of `value`; see resolve/senses.h
  const struct Composite *composite; // whose declaration made it; see resolve/composites.h
};

// The name of a key that its declaration does not name.
#define THE_KEY "the key"

const char *stmt_word(StmtKind kind);
bool stmt_is_route(const Stmt *stmt);

// `place` is 'T', 'A' or 'R', as in PZ_STATEMENTS.
bool stmt_may_stand(StmtKind kind, char place);

// The first name that the statement declares.
Node *stmt_name(const Stmt *stmt);

// 0 stands for the pieces that have no layer.
static inline int stmt_layer(const Stmt *stmt) {
  return stmt->layer ? (int)stmt->layer->number : 0;
}

Node *node_new(Arena *arena, NodeKind kind, Span span);
Node *node_add(Arena *arena, Node *node, Node *kid);
Node *node_copy(Arena *arena, const Node *node);
Node *node_int(Arena *arena, Span span, int64_t number);
// A node of a kind that has a `text`. `kid` may be NULL.
Node *node_named(Arena *arena, NodeKind kind, Span span, const char *text, Node *kid);
// `b` may be NULL.
Node *node_op(Arena *arena, Op op, Span span, Node *a, Node *b);
// The clause `for name in [value]`, which only names the value.
Node *node_binding(Arena *arena, Span span, const char *name, Node *value);
Stmt *stmt_copy(Arena *arena, const Stmt *stmt);

static inline Node *node_kid(const Node *node, int i) { return node->kids.items[i]; }
static inline int node_count(const Node *node) { return node ? node->kids.count : 0; }

// The condition after the `while` of clause `at`, or NULL.
static inline const Node *clause_while(const Node *clauses, int at) {
  const Node *next = at + 1 < node_count(clauses) ? node_kid(clauses, at + 1) : NULL;
  return next && next->ends_loop ? node_kid(next, 0) : NULL;
}

#endif
