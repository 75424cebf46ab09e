// Symbolic values, and what the files that make clauses share.
//
// A symbolic value says, in gates, what an expression is in each candidate answer. It need only be
// right where the evaluator would reach the expression and find a value. Where it would find none,
// the candidate is no answer, and encoder_fail() has been told.
#ifndef PZ_PROOF_ENCODER_H
#define PZ_PROOF_ENCODER_H

#include "proof/clauses/clauses.h"
#include "proof/clauses/gates.h"

typedef struct Sym Sym;

typedef struct {
  Bit when;
  Value value;
} SymCase;

typedef struct {
  Bit when;
  Sym *item;
} SymMember;

// What `part` gives for a known item, and where it has no value.
typedef struct {
  Value item;
  Sym *part;
  Bit fails;
} SymPart;

typedef LIST(SymCase) SymCases;
typedef LIST(SymMember) SymMembers;

typedef enum {
  SYM_CASES,  // one of `cases`, which are in order; with none, it never has a value
  SYM_UNARY,  // an int: bit i says that it is more than `low` + i
  SYM_BINARY, // an int in two's complement, lowest bit first, as wide as it needs
  SYM_ITEMS,  // a collection of the `members` that are there; or the movement along such links
} SymForm;

// How much the members tell of a collection.
typedef enum { TELLS_ORDER, TELLS_COUNTS, TELLS_ITEMS } Telling;

struct Sym {
  SymForm form;
  ValueKind kind;
  SymCases cases;
  int64_t low;
  Bits bits;
  SymMembers members;
  Telling tells;
  bool is_packed; // a member is there only if all before it are
  bool is_table;  // a set whose members are known values, in order
  Value keys;     // of a map
  Sym *source;    // of a set: the list that it was made from, if any
  // What has been computed from it; else NULL.
  Sym *as_cases, *as_unary, *as_items, *as_set, *as_packed, *size;
  struct Reachability *steps;
  LIST(SymPart) parts;
};

// What a variable says, if it is no gate.
typedef struct {
  enum { SAYS_VALUE, SAYS_DIGIT, SAYS_PIECE, SAYS_START, SAYS_STEP, SAYS_EDGE, SAYS_TURN } says;
  Bit bit;
  int subject; // the number of an unknown, a kind or a route
  Value value; // a value; a binary digit's weight in a place of the domain; an anchor; a cell
  Value more;  // the cells of a piece; the other end of a step or an edge
} Statement;

typedef struct {
  int from, to;
  Bit when;
} SymLink;

typedef LIST(SymLink) SymLinks;

typedef struct {
  int position; // among the literals
  const char *text;
} Remark;

typedef struct {
  Sym *value;
  Bit fails;     // of a `let`
  bool is_known; // of a local: the evaluator has it, and needs no world to use it
} SymBinding;

// How much of the routes the variables tell. Less is far easier to reason with.
typedef enum { BY_EDGES, BY_STEPS, IN_ORDER } RouteDetail;

struct Encoder {
  Gates *gates;
  Arena *arena;
  Puzzle *puzzle;
  Eval *eval;
  LIST(Statement) inputs; // by variable, from 1
  LIST(Remark) remarks;
  SymBinding *bindings; // by symbol
  Sym **constants;      // by a node's `constant`
  Bits conditions;      // from `first_condition` on: under which the expression in hand is reached
  int first_condition, depth;
  Bits failures;
  Sym **gathered; // see pieces.c
  struct SymRoute *routes;
  RouteDetail detail, needed_detail;
  Sym *score, *shown; // the objective's values, and that of `answer E`
  Bit is_better;      // than the claim's optimum
};

// values.c

Sym *sym_new(Encoder *encoder, Sym model);
Sym *sym_known(Encoder *encoder, Value value);
Sym *sym_bool(Encoder *encoder, Bit truth);
// Just one of the cases holds, though several may have one value. It reorders them.
Sym *sym_from_cases(Encoder *encoder, SymCases cases);
// Likewise just one of the choices is there.
Sym *sym_choose(Encoder *encoder, SymMembers choices);
Sym *sym_if(Encoder *encoder, Bit test, Sym *then, Sym *other);
Bit sym_truth(Encoder *encoder, const Sym *truth);
// Any value by its cases, of which there must not be too many.
SymCases sym_cases(Encoder *encoder, Sym *value);
// As value_equal().
Bit sym_same(Encoder *encoder, Sym *a, Sym *b);

static inline bool sym_is_known(const Sym *value) {
  return value->form == SYM_CASES && value->cases.count == 1;
}
static inline bool sym_is_void(const Sym *value) {
  return value->form == SYM_CASES && value->cases.count == 0;
}
static inline Value sym_value(const Sym *known) { return known->cases.items[0].value; }

// The expression in hand has no value if the bit holds.
void encoder_fail(Encoder *encoder, Bit when);
// What the evaluator has just returned, with its fault if it is undefined.
Sym *encoder_take(Encoder *encoder, Value value);
// Gives up, or has the encoding begin again, unless the collection tells that much.
void encoder_need(Encoder *encoder, Telling has, Telling needed);

static inline void encoder_assume(Encoder *encoder, Bit condition) {
  PUSH(encoder->arena, encoder->conditions, condition);
}
static inline void encoder_unassume(Encoder *encoder) { encoder->conditions.count--; }

// numbers.c

// NULL if the op is better done by cases. `b` is NULL for a minus sign.
Sym *sym_arithmetic(Encoder *encoder, Op op, Sym *a, Sym *b);
Sym *sym_choose_number(Encoder *encoder, SymMembers choices);
SymCases sym_number_cases(Encoder *encoder, const Sym *number);
Sym *sym_sum(Encoder *encoder, SymMembers terms);
Sym *sym_count(Encoder *encoder, Bits bits);

// collections.c

Sym *sym_list(Encoder *encoder, SymMembers members, Telling tells);
// Any collection or text in the form SYM_ITEMS; as a set; as a list that is packed.
Sym *sym_items(Encoder *encoder, Sym *collection);
Sym *sym_set(Encoder *encoder, Sym *collection);
Sym *sym_packed(Encoder *encoder, Sym *collection);
// The set of the values whose cases hold. It reorders them.
Sym *sym_table(Encoder *encoder, SymCases cases);
Sym *sym_choose_items(Encoder *encoder, SymMembers choices);
Sym *sym_size(Encoder *encoder, Sym *collection);
Bit sym_has(Encoder *encoder, Sym *collection, Sym *item);
Bit sym_within(Encoder *encoder, Sym *part, Sym *whole);
Bit sym_same_items(Encoder *encoder, Sym *a, Sym *b);
Bit sym_distinct(Encoder *encoder, Sym *collection);

// functions.c: an op that evaluates all its operands, or a call of a def that reads only those.
Sym *sym_apply(Encoder *encoder, Op op, Sym **operands, int count);
Sym *sym_call(Encoder *encoder, const Symbol *def, Sym **operands, int count);
Bit sym_compare(Encoder *encoder, Op op, Sym *a, Sym *b);

static inline Sym *sym_binary(Encoder *encoder, Op op, Sym *a, Sym *b) {
  return sym_apply(encoder, op, (Sym *[]){a, b}, 2);
}

// reachability.c

typedef struct Reachability Reachability;
Reachability *reachability_new(Encoder *encoder, int count, SymLinks links);
// Both are by vertex: whether the links lead to it from a seed. The second begins at the first
// member.
Bit *reachability_from(Encoder *encoder, const Reachability *steps, const Bit *seeds);
Bit reachability_joins(Encoder *encoder, const Reachability *steps, const Bit *members);
// `connected`, `component` or `components`.
Sym *sym_connect(Encoder *encoder, Op op, Sym **operands, int count);

// expressions.c
Sym *encode_node(Encoder *encoder, const Node *node);
// Whether it holds for each round of its clauses.
Bit encode_rule(Encoder *encoder, const Stmt *rule);

// finds.c, pieces.c and routes.c. Each makes its inputs, and adds to `demands` what its
// declaration asks of them.
Bit encoder_input(Encoder *encoder, Statement statement);
void encode_finds(Encoder *encoder, Bits *demands);
void encode_pieces(Encoder *encoder, Bits *demands);
void encode_routes(Encoder *encoder, Bits *demands);
Sym *sym_read_position(Encoder *encoder, Op op, const Value *operands, int count);
Sym *sym_read_route(Encoder *encoder, Op op, const RouteSpec *spec, Sym *cells);

// Has the encoding begin again, unless the routes have that much.
void encoder_need_detail(Encoder *encoder, RouteDetail detail);
// What SAYS_TURN says of a closed track: after its least cell comes a later one than before it.
bool track_turns_back(Values track);

// drat.c: whether the proof derives the empty clause from the encoder's.
bool drat_refutes(const Gates *gates, Reader *proof);

#endif
