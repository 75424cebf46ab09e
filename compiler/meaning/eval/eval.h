// The evaluator: the plain meaning of an expression, on boxed values.
//
// It serves constants, the checker, `expect` and the tests' brute force, and is
// the authority that staged code is tested against. An expression with no value
// gives an undefined one, and `fault` says why.
#ifndef PZ_EVAL_H
#define PZ_EVAL_H

#include "compiler/front/resolve/question.h"
#include "compiler/meaning/eval/world.h"

typedef enum {
  FAULT_UNDEFINED, // fails the rule that meets it
  FAULT_OVERFLOW,  // these two leave a search without a result
  FAULT_LIMIT,
} FaultKind;

typedef struct {
  const Symbol *symbol;
  Value value;
} Variable;

// The loop variables and parameters round some place, innermost first.
typedef struct {
  Variable items[12];
  int count;
} Variables;

typedef struct {
  FaultKind kind;
  const char *message;
  Span span;
  bool constant;  // it would arise whatever the unknowns are
  bool is_lookup; // a missing key, or a point off the board that is to be connected
  Variables variables;
} Fault;

#define STAMP_FOR_EVER UINT64_MAX

typedef struct {
  Value value;    // of an array, its keys
  int first;      // of a `var` or `find`: its place in a world's values
  uint64_t stamp; // when `value` was computed; 0 for never
  bool varies;    // a local whose value depends on an unknown or a move's parameter
  bool busy;
  uint32_t arguments; // a bit for each parameter of the move in hand that the value depends on
} Binding;

typedef struct {
  Value value; // undefined until it is computed
  bool has_failed;
} Constant;

// A collection that was made from a large world, such as `P.cells` or `r.edges`.
typedef struct {
  Op op;
  const void *subject; // the kind or route; NULL for all pieces
  uint64_t stamp;
  Value value;
} View;

typedef struct KnownCall KnownCall;
typedef struct Recalled Recalled;
typedef struct SharedConstants SharedConstants;

typedef struct {
  Arena *arena;   // where results go: `scratch`, or `lasting` while a constant is computed
  Arena *lasting; // for the life of the puzzle
  Arena scratch, cache;
  Budget *budget;
  const Question *question;
  Binding *bindings;   // by symbol id
  Constant *constants; // by a node's `constant`
  Recalled **recalled; // by a node's `recalled`; each is NULL until it is needed
  KnownCall *calls;    // NULL until one is kept
  int32_t *hints; // by the hash of a key: its place in the last long set where it was looked up
  int hint_bits;
  SharedConstants *shared; // NULL outside a batch
  uint64_t given;          // the dependence that is this instance's own: params, perhaps the board
  const World *world;
  View views[8]; // the oldest is replaced
  unsigned view_count;
  uint64_t stamp; // changes with the world
  uint64_t steps;
  uint64_t reads;          // counts readings of what varies
  uint32_t arguments_read; // gathers the `arguments` of the locals that are read
  int conditions;          // how many enclosing conditions read something that varies
  int depth;
  int route_count;
  bool big_ints;
  bool refuses_off_board; // in the set of `connected` or `component`
  bool is_terse; // nobody will ask why something is undefined, so that is not put into words
  Fault fault;
} Eval;

typedef struct {
  ArenaMark scratch, cache;
} EvalMark;

Eval *eval_new(Arena *lasting, Budget *budget, const Question *question);
void eval_free(Eval *eval);

// Frees every value computed since the mark.
EvalMark eval_mark(const Eval *eval);
void eval_release(Eval *eval, EvalMark mark);

void eval_set_world(Eval *eval, const World *world);
void eval_bind(Eval *eval, const Symbol *symbol, Value value);

Value eval_node(Eval *eval, const Node *node);

// The same, but it frees the memory that went into a truth value or an int.
Value eval_tidily(Eval *eval, const Node *node);

Value eval_symbol(Eval *eval, const Symbol *symbol);

// `varies` says whether the arguments depend on an unknown.
Value eval_call(Eval *eval, const Symbol *def, const Value *arguments, bool varies);

// What a loop over `node` visits: a text gives its characters.
Value eval_items(Eval *eval, const Node *node);
Value eval_as_items(Eval *eval, Value value);

// As items_find().
int64_t eval_find_key(Eval *eval, Value keys, Value key);

// Applies an op that evaluates all its operands, which are defined.
Value eval_apply(Eval *eval, Op op, const Value *operands, int count);

// The plane if the puzzle has no board; NULL after a fault.
const Board *eval_board(Eval *eval);

typedef enum { FLOW_ON, FLOW_STOP, FLOW_FAULT } Flow;
typedef Flow Visitor(Eval *eval, void *context);

// Visits each binding of the loops in `clauses`, from `first` on; once if it is NULL. Where the
// visitor ends the loop, the loop variables are added to `fault.variables`.
Flow eval_each(Eval *eval, const Node *clauses, int first, Visitor *visit, void *context);

// Records a fault, and returns undefined.
PRINTF_LIKE(3) Value eval_fail(Eval *eval, FaultKind kind, const char *format, ...);

// Counts a step of work, and now and then looks at the budget; records a fault if that is spent.
bool eval_may_step(Eval *eval);

// Whether a list of that many items may be built; records a fault if not.
bool eval_may_build(Eval *eval, int64_t count);

// For a fault that a search has met: stops the budget unless it was only undefined.
void eval_heed_fault(Eval *eval);

// A value for a message.
const char *eval_show(Eval *eval, Value value);

// "c = a1, k = 3"
const char *eval_show_variables(Eval *eval, const Variables *variables);

// Reports the fault as an error in the source, unless the budget is what ran out.
void eval_report(Eval *eval, Diagnostics *diags);

#endif
