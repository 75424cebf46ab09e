// Composite unknowns: those whose domain is `subsets`, `permutations`, `partitions` or `regions`.
//
// Such a domain is too large to list, so its declaration becomes a hidden array with one small
// variable for each *place*, a rule that holds just where the array encodes a value, and a `let`
// that decodes it under the declared name. Each value has one encoding, and a map that moves the
// items only moves the places. So counts and symmetries of the array are those of the value.
//
// | domain       | a place is          | and holds                         |
// |--------------|---------------------|-----------------------------------|
// | subsets      | an item             | whether it is in                  |
// | permutations | an index            | the item there                    |
// | partitions   | two items           | whether they are in the same part |
// | regions      | two cells, a step apart | likewise                      |
//
// Where the declaration has keys, those of the array are tuples of its key and a place.
#ifndef PZ_COMPOSITES_H
#define PZ_COMPOSITES_H

#include "compiler/front/resolve/question.h"
#include "compiler/front/value/sense.h"

// Its hidden names. Each def takes a key first, which is 0 if the declaration has none.
typedef enum {
  HIDDEN_ARRAY,
  HIDDEN_KEYS,   // a `let`: the declaration's own
  HIDDEN_POOL,   // the domain's first argument
  HIDDEN_DETAIL, // its second
  HIDDEN_PLACES,
  HIDDEN_FITS,  // whether a value is in the domain
  HIDDEN_CODE,  // what a value has at a place
  HIDDEN_START, // of a `var`
  HIDDEN_NAMES
} Hidden;

typedef struct Composite {
  Op op; // of the domain
  const char *name;
  const Stmt *source, *whole;       // the declaration as written, and the `let`
  const Stmt *hidden[HIDDEN_NAMES]; // NULL where it has no such part
} Composite;

// NULL where it has no such part.
static inline Symbol *composite_symbol(const Composite *composite, Hidden hidden) {
  return composite->hidden[hidden] ? stmt_name(composite->hidden[hidden])->symbol : NULL;
}
// The symbol that has a declaration's value: of a hidden array, the `let`; else the symbol itself.
static inline Symbol *composite_whole(const Symbol *symbol) {
  return stmt_name(symbol->stmt->composite ? symbol->stmt->composite->whole : symbol->stmt)->symbol;
}

// The call of a built-in that makes a `find` or `var` composite, or NULL.
const Node *composite_domain(Stmts all, const Stmt *stmt);
// Adds the statements that stand for one whose domain is such a call.
void composite_declare(Arena *arena, Diagnostics *diags, Question *question, const Stmt *stmt);
// Turns each `set` of a composite `var` into those of its places.
void composites_rewrite_rule(Arena *arena, Diagnostics *diags, const Question *question,
                             Stmt *rule);
// The sense of the whole, from that of the array.
Sense *composite_sense(Arena *arena, const Composite *composite, Sense *array);

#endif
