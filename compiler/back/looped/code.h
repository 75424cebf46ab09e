// The looped form: rules as routines with loops, over the library in runtime/looped/.
//
// It is a small part of C, so it can be printed as C that a person can read. It is made from the
// question alone. What differs between instances is fetched or computed when it is first read.
#ifndef PZ_LOOPED_CODE_H
#define PZ_LOOPED_CODE_H

#include "compiler/front/resolve/question.h"
#include "runtime/looped/library.h"

typedef struct Code Code;
typedef struct Routine Routine;
typedef LIST(Code *) Codes;

typedef struct {
  const char *name;
  const Type *type;
  int number; // in its routine
} Local;

typedef enum {
  LOOPED_NUMBER,  // `number`, which C may know by the name in `text`
  LOOPED_STRING,  // the address of `text`; only in a stand-alone solver
  LOOPED_ARRAY,   // the address of the kids' values
  LOOPED_LOCAL,   //
  LOOPED_NOT,     //
  LOOPED_COMPARE, // by the Op in `number`
  LOOPED_AND,     // these three evaluate only what they need
  LOOPED_OR,      //
  LOOPED_CHOOSE,  //
  LOOPED_CALL,    // of function `number` of the library; of `text` if that is LIB_FUNCTIONS
  LOOPED_INVOKE,  // of `routine`

  LOOPED_REMARK,   // `text`
  LOOPED_DO,       // the kid, for its effect
  LOOPED_DECLARE,  // `local` = the kid
  LOOPED_SET,      //
  LOOPED_IF,       // the kid, then `body`
  LOOPED_FOR,      // `local` from the first kid to below the second, which does not change
  LOOPED_CONTINUE, //
  LOOPED_BREAK,    //
  LOOPED_RETURN,   // the kid
} CodeKind;

struct Code {
  CodeKind kind;
  const Type *type;
  int64_t number;
  const char *text;
  Local *local;
  const Routine *routine;
  Codes kids, body;
};

// Each returns a word, and takes the Env before its parameters.
struct Routine {
  const char *name;
  Span source; // for a comment
  const Type *type;
  LIST(Local *) parameters, locals;
  Codes body;
  int number;
  bool may_fail, allocates;
  const char *refusal; // why it must not be run; NULL if it is whole
  Span refused;
};

// A value that is kept. The host fetches it if it has a node or a symbol.
typedef struct {
  const char *name;
  const Node *node;
  const Symbol *symbol;
  bool is_of_cells; // a set
} KeptSlot;

typedef struct {
  LIST(Routine *) routines; // each after those that it invokes
  LIST(KeptSlot) slots;
} Looped;

// What compiled code exports for each routine.
typedef int64_t NativeRoutine(Env *env, const int64_t *arguments, Thunk *const *library);

// interpret.c
int64_t looped_interpret(const Routine *routine, Env *env, const int64_t *arguments);

// print_c.c: the slots and the routines, without the library.
const char *looped_print_c(Arena *arena, const Looped *looped);

// Each gives a whole text that exports `pz_functions`, a NativeRoutine for each routine.
const char *looped_emit_c(Arena *arena, const Looped *looped);
const char *looped_emit_llvm(Arena *arena, const Looped *looped);

// For a name, a comment and a string in C, whatever the text holds.
const char *c_name(Arena *arena, const char *text);
const char *c_remark(Arena *arena, const char *text);
const char *c_string(Arena *arena, const char *text);

#endif
