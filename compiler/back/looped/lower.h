// From the typed tree to the looped form. Everything but reals has one.
#ifndef PZ_LOOPED_LOWER_H
#define PZ_LOOPED_LOWER_H

#include "compiler/back/looped/code.h"

// Where a local of the source lives.
typedef struct {
  const Type *type;
  Local *local;
  const Routine *owner;
} LocalBinding;

// A routine in the making. One that is part of an expression gets the locals that it names from
// the routine round it.
typedef struct Scope {
  Routine *routine;
  Codes *block;
  struct Scope *outer;
  bool captures;
  Symbols captured; // by parameter
  int loops;
  int allocations, failures; // of the calls so far
  bool runs_once;            // so that nothing in it is worth keeping, but in a loop
} Scope;

typedef struct {
  const Symbol *def;
  Codes arguments; // for their types
  const Routine *routine;
} DefInstance;

typedef struct {
  Arena *arena;
  const Question *question;
  Looped looped;
  bool is_standalone;                   // the code computes its own constants
  bool spells_moves;                    // in a stand-alone solver
  const char *own_names[LIB_FUNCTIONS]; // of a solver's functions that stand in for the library's
  bool lacks_bits;                      // it keeps no sets of cells as bits

  Scope *scope;
  LocalBinding *bindings;   // by symbol id
  const Routine **routines; // likewise
  int *slots;               // likewise, from 1
  LIST(DefInstance) instances;
  const Routine *wazir;
  Interner names;
  Diagnostics silent;
  int depth;
} Lowerer;

Lowerer *lowerer_new(Arena *arena, const Question *question, bool is_standalone);

// statements.c. A condition returns its truth, which its caller gives to holds().

// One statement, with some of its loop variables as parameters.
const Routine *lower_condition(Lowerer *lowerer, const Stmt *stmt, Symbols parameters);

// Every statement of a kind.
const Routine *lower_conditions(Lowerer *lowerer, const char *name, StmtKind kind);

// Every `move` or every `auto` rule, as the Rules of runtime/looped/moves.h.
const Routine *lower_rules(Lowerer *lowerer, const char *name, StmtKind kind);

// The letters by which a stand-alone solver prints such a value; see standalone/parts/output.h.
Code *lower_format(Lowerer *lowerer, const Type *type, const Sense *sense);

// expressions.c
Code *lower_node(Lowerer *lowerer, const Node *node);

// The same, but a text gives its characters.
Code *lower_items(Lowerer *lowerer, const Node *node);

// Of a `var` or `find`, its map.
Code *lower_symbol(Lowerer *lowerer, const Symbol *symbol);

// The number of the slot in which its value is kept.
Code *lower_slot(Lowerer *lowerer, const Symbol *symbol);

bool node_is_constant(const Node *node);

// A routine that computes a value when it is first read, and then keeps it for the instance, or
// with `varies` for the position.
typedef Code *Making(Lowerer *lowerer, const void *context);
const Routine *lower_kept(Lowerer *lowerer, const char *name, Span source, bool varies,
                          Making *make, const void *context);

// operations.c
Code *lower_operation(Lowerer *lowerer, const Node *node);
Code *lower_wazir(Lowerer *lowerer);
Code *lower_list(Lowerer *lowerer, const Type *item, Codes items);

// loops.c

// Opens a loop for each `for` from `first` on, and makes the body within them. With `is_tidy`, what
// a round allocates is released before the next.
typedef void Body(Lowerer *lowerer, void *context);
void lower_each(Lowerer *lowerer, const Node *clauses, int first, bool is_tidy, Body *body,
                void *context);

// The same for one variable and a collection that is listed. `symbol` may be NULL. The body finds
// the item in `*item`, which may be NULL too, as may `place`.
typedef struct {
  const Symbol *symbol;
  Code *collection;
  const Node *range; // `a..b`, in place of the collection
  bool is_tidy;
  Code **item;
  Code **place; // of the item in the collection
} Loop;

void lower_loop(Lowerer *lowerer, Loop wanted, Body *body, void *context);

Code *lower_comprehension(Lowerer *lowerer, const Node *node);

// `all`, `any`, `count`, `sum` or `product`.
Code *lower_total(Lowerer *lowerer, const Node *node);

// types.c
const Type *lower_type_of(Lowerer *lowerer, const Node *node);
const Type *lower_type_of_op(Lowerer *lowerer, const Node *node, Codes operands);
const Type *lower_cell_type(const Lowerer *lowerer);
bool type_is_nested(const Type *type); // its values are collections or texts
bool type_holds(const Type *type, TypeKind kind);

// build.c
void lower_open(Lowerer *lowerer, Scope *scope, const char *name, Span source, bool captures);

// Closes the routine, which returns `result`. lower_invoke() then takes no arguments for one that
// captures.
const Routine *lower_close(Lowerer *lowerer, Code *result);
Code *lower_close_and_invoke(Lowerer *lowerer, Code *result);
Code *lower_invoke(Lowerer *lowerer, const Routine *routine, Codes arguments);

// Marks the routine in the making as one that must not be run.
Code *lower_refuse(Lowerer *lowerer, Span span, const char *why);

// "any_12", for something on line 12.
const char *lower_name(Lowerer *lowerer, const char *word, Span span);

Code *code_new(Lowerer *lowerer, CodeKind kind, const Type *type, Codes kids);
Code *code_number(Lowerer *lowerer, TypeKind kind, int64_t number);
Code *code_named(Lowerer *lowerer, TypeKind kind, int64_t number, const char *name);
Code *code_string(Lowerer *lowerer, const char *text);
Code *code_not(Lowerer *lowerer, Code *truth);
Code *code_call(Lowerer *lowerer, const Type *type, LibraryId id, Codes arguments);

// Of a function that only a stand-alone solver has. It takes the Env.
Code *code_call_own(Lowerer *lowerer, const Type *type, const char *name, Codes arguments);

Local *code_parameter(Lowerer *lowerer, const char *name, const Type *type);
Local *code_local(Lowerer *lowerer, const char *name, const Type *type);
Code *code_read(Lowerer *lowerer, Local *local);
Code *code_read_symbol(Lowerer *lowerer, const Symbol *symbol);
void code_bind(Lowerer *lowerer, const Symbol *symbol, Local *local);

// These add a statement to the block in hand. `value` may be NULL.
Code *code_add(Lowerer *lowerer, CodeKind kind, Code *value);
Local *code_declare(Lowerer *lowerer, const char *name, Code *value);
void code_set(Lowerer *lowerer, Local *local, Code *value);
void code_remark(Lowerer *lowerer, Span source);

// `if (truth) continue;` or, given a result, `if (truth) return result;`.
void code_leave_if(Lowerer *lowerer, Code *truth, Code *result);

#define CODES(...) ((Codes){(Code *[]){__VA_ARGS__}, COUNT_OF(((Code *[]){__VA_ARGS__})), 0})
#define NO_CODES ((Codes){0})

#endif
