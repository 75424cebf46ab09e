// What the parts of the writer share.
#ifndef PZ_STANDALONE_WRITER_H
#define PZ_STANDALONE_WRITER_H

#include "compiler/back/looped/lower.h"
#include "standalone/standalone.h"

typedef enum {
  KEY_STATUS,
  KEY_OPTIMUM,
  KEY_ANSWERS,
  KEY_ANSWER,
  KEY_SHOWN,
  KEY_POSITIONS,
  KEY_DEPTH,
  KEYS
} Key;

// What an expression names, also through the definitions that it uses.
typedef struct {
  bool ops[OP_NONE];
  int unknowns;      // its reads of one variable or cell, up to a few
  bool is_wide;      // it reads a whole array, or unknowns in a loop
  bool reads_shapes; // sets of pieces, routes or measures
  bool may_fail;     // for some values of the unknowns
} Mentions;

typedef struct {
  Arena *arena;
  Puzzle *puzzle;
  const Question *question;
  SolverOrder order;
  Key key;
  Lowerer *lowerer;
  Mentions **mentions; // by symbol

  Text uses;          // for `#if USES`
  Text constants;     // those of standalone/parts/rules.h, as C
  Strings helpers;    // the parts that the rules call
  const char *search; // the part that defines search()
  const char *method; // in words
  const char *input;  // likewise; NULL if it reads none
  uint64_t read_bits; // of the params that it reads
  bool is_lone;       // a play of one piece, as in standalone/parts/lone.h
  bool has_formula;   // and so a grounder
  bool is_cover;      // as the puzzle is written
  bool has_doubt;     // the formula may allow what the rule in hand leaves undefined
  bool reads_plays;
  int motions;   // of `up to`, where they matter: rotations 1, reflections 2
  bool reverses; // likewise
  bool is_refused;
} Writer;

// write.c
void writer_use(Writer *writer, const char *words);
void writer_define(Writer *writer, const char *type, const char *name, int64_t value,
                   const char *remark);
void writer_refuse(Writer *writer, Span span, const char *what);

// Opens and closes a routine that the parts call by that name. It returns 0 unless given a result.
void writer_open(Writer *writer, Scope *scope, const char *name);
void writer_close(Writer *writer, Code *result);

// Calls of the parts' functions, which all take the Env.
#define OWN(writer, name, ...) writer_call(writer, name, CODES(__VA_ARGS__))
#define DO(writer, name, ...) code_add((writer)->lowerer, LOOPED_DO, OWN(writer, name, __VA_ARGS__))
Code *writer_call(Writer *writer, const char *name, Codes arguments);
Code *writer_int(Writer *writer, int64_t number);
Code *writer_bool(Writer *writer, bool truth);
Code *writer_string(Writer *writer, const char *text);

// The one value, or the items of a collection, as a list.
Code *writer_list(Writer *writer, const Node *node);

// trees.c
Mentions mentions_of(Writer *writer, const Node *node);
Mentions mentions_in(Writer *writer, const Stmt *stmt);

static inline bool mentions_world(Mentions mentions) {
  return mentions.unknowns || mentions.is_wide || mentions.reads_shapes;
}

static inline bool is_known(Writer *writer, const Node *node) {
  return !mentions_world(mentions_of(writer, node));
}

static inline bool is_op(const Node *node, Op op) {
  return node->kind == NODE_OP && node->op == op;
}

// Whether it mentions any of the ops, which end with OP_NONE.
#define MENTIONS(mentions, ...) mentions_any(mentions, (const Op[]){__VA_ARGS__, OP_NONE})
bool mentions_any(Mentions mentions, const Op *ops);

// A copy with `value` in place of each use of the local.
Node *node_with(Arena *arena, const Node *node, const Symbol *local, const Node *value);

// The parts of a condition that `and` joins.
typedef LIST(const Node *) Nodes;
Nodes conjuncts_of(Arena *arena, const Node *node);

// params.c: read_params()
void write_params(Writer *writer);

// declarations.c: set_up(), and for a play start()
void write_declarations(Writer *writer);

// answers.c: is_answer(), objective(), write_values() and write_shown(), and their constants
void write_answers(Writer *writer);
bool writer_wants_one(const Writer *writer);

// Each chooses the search for its kind of puzzle, before the others write, and then adds its rules.
void plan_play(Writer *writer);
void write_play(Writer *writer);
bool plan_lone_route(Writer *writer); // returns false if it is rather for a formula
void write_lone_route(Writer *writer);
void plan_formula(Writer *writer);
void write_formula(Writer *writer);

// routes.c, for a formula too
Stmts writer_routes(const Writer *writer);
bool route_has_edges(Writer *writer, const Stmt *route); // its edges tell it, and go both ways
bool writer_has_maps(Writer *writer); // the board is one whose symmetries the parts can list
bool writer_only_counts(const Writer *writer); // so that no answer need be looked at
void plan_classes(Writer *writer);

// ground.c: code that makes literals, and bags and sums of them, as in standalone/parts/bags.h.
// The first gives NULL for what is better tried for each value of its unknowns.
Code *ground_structure(Writer *writer, const Node *node);
Code *ground_condition(Writer *writer, const Node *node);
Code *ground_number(Writer *writer, const Node *node);
Code *ground_bag(Writer *writer, const Node *node);

// What a `let` or a call stands for, if it reads unknowns.
const Node *ground_resolve(Writer *writer, const Node *node);

// Adds a loop that tries the node for each value of its unknowns. With `guards` it rules out those
// for which it fails.
Code *ground_tries(Writer *writer, const Node *node, Code *guards);

// nests.c: opens the loops of a comprehension, and calls `body` within them, with its item and the
// literals on which that depends.
typedef struct Nest Nest;
struct Nest {
  Writer *writer;
  void (*body)(const Nest *nest, const Node *item);
  Codes guards;
  Local *result;
  Op op;
  bool is_rule;    // its guards are tested, and its memory is given back
  bool may_repeat; // an item
};

void ground_each(Nest nest, const Node *each);

// The conjunction of its guards.
Code *nest_guard(const Nest *nest);

#endif
