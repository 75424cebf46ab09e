// Terms: what is left of an expression once everything known has been computed.
//
// A term is an integer function of a state's slots; a truth value is 0 or 1.
// Terms are hash-consed, so equal terms are one pointer, and each carries the
// range of its values, which the constructors use to simplify. Every term is
// total: whether the expression was defined is a separate term.
#ifndef PZ_TERM_H
#define PZ_TERM_H

#include <stdint.h>

#include "base/text.h"

// Arithmetic is exact inside this range. A term that may leave it is a mere word of bits.
static const int64_t TERM_LIMIT = (int64_t)1 << 62;

#define PZ_TERM_OPS(X)                                                                             \
  X(CONST, "const") /* `value` */                                                                  \
  X(SLOT, "slot")   /* number `value` */                                                           \
  X(WORD, "word")   /* number `value` of a packed state */                                         \
  X(CALL, "call")   /* the evaluator's site `value`, if the operand holds; else 0 */               \
  X(NOT, "not")                                                                                    \
  X(AND, "and") /* any number of operands; `or` is its dual */                                     \
  X(EQUAL, "equal")                                                                                \
  X(LESS, "less")                                                                                  \
  X(ADD, "add") /* any number */                                                                   \
  X(MULTIPLY, "multiply")                                                                          \
  X(DIVIDE, "divide") /* rounds down; the divisor is never 0 */                                    \
  X(MODULO, "modulo")                                                                              \
  X(MIN, "min")                                                                                    \
  X(MAX, "max")                                                                                    \
  X(PICK, "pick")   /* an index, then the options */                                               \
  X(WHICH, "which") /* the place of the one operand that holds */                                  \
  X(TABLE, "table")                                                                                \
  X(FIELD, "field") /* a word, a shift and a mask */                                               \
  X(BIT_AND, "bit_and")                                                                            \
  X(BIT_OR, "bit_or")                                                                              \
  X(BIT_XOR, "bit_xor")                                                                            \
  X(SHIFT_LEFT, "shift_left")                                                                      \
  X(POPCOUNT, "popcount")                                                                          \
  X(FLOOD, "flood") /* what one word's lowest bit reaches in another, by a table */                \
  X(RUNS, "runs")   /* this and the rest are in structure.h */                                     \
  X(NETWORK, "network")                                                                            \
  X(JOINED, "joined")

typedef enum {
#define X(id, name) TERM_##id,
  PZ_TERM_OPS(X)
#undef X
} TermOp;

typedef struct Table {
  int id, count;
  const int64_t *values;
  int64_t low, high;
  uint64_t hash;
  struct Table *next; // in its bucket
} Table;

typedef struct Term {
  TermOp op;
  int id, count;
  int first_slot, last_slot; // that it reads; last_slot is -1 if there is none
  int depth;
  bool calls;
  unsigned stamp; // a pass may leave `memo` here, valid under its own stamp
  struct Term *memo;
  struct Term *negation; // once it has been made
  int64_t value, low, high;
  const Table *table;
  struct Term *next; // in its bucket
  struct Term *operands[];
} Term;

typedef LIST(Term *) TermList;

typedef struct {
  Arena *arena;
  Term **buckets;
  int bucket_count, count;
  int64_t size; // operands and table entries in all
  int64_t work; // operands looked at, whether or not a new term came of it
  Table *tables[256];
  int table_count;
  unsigned stamp;
  Term *zero, *one;
} Terms;

Terms *terms_new(Arena *arena);

static inline bool term_is_const(const Term *term) { return term->op == TERM_CONST; }
static inline bool term_is_false(const Term *term) {
  return term->op == TERM_CONST && !term->value;
}
static inline bool term_is_true(const Term *term) { return term->op == TERM_CONST && term->value; }
static inline bool term_is_bool(const Term *term) { return term->low >= 0 && term->high <= 1; }
static inline bool term_is_exact(const Term *term) {
  return term->low >= -TERM_LIMIT && term->high <= TERM_LIMIT;
}

Term *term_const(Terms *terms, int64_t value);
Term *term_slot(Terms *terms, int slot, int64_t low, int64_t high);
Term *term_word(Terms *terms, int word);

// The site may read any slot up to `last_slot`.
Term *term_call(Terms *terms, int site, int last_slot, Term *when);

Term *term_not(Terms *terms, Term *a);
Term *term_and(Terms *terms, Term *a, Term *b);
Term *term_or(Terms *terms, Term *a, Term *b);
Term *term_implies(Terms *terms, Term *a, Term *b);
Term *term_all(Terms *terms, TermList list);
Term *term_any(Terms *terms, TermList list);
Term *term_equal(Terms *terms, Term *a, Term *b);
Term *term_is(Terms *terms, Term *a, int64_t value);
Term *term_less(Terms *terms, Term *a, Term *b);
Term *term_at_most(Terms *terms, Term *a, Term *b);
Term *term_between(Terms *terms, Term *a, int64_t low, int64_t high);

// The operands of a conjunction; any other term is the only one.
TermList term_conjuncts(Terms *terms, Term *term);

// Whether a condition says that `subject` has `value`. Every condition does, at least of itself.
void term_as_fact(Term *condition, Term **subject, int64_t *value);

Term *term_sum(Terms *terms, TermList list);
Term *term_add(Terms *terms, Term *a, Term *b);
Term *term_plus(Terms *terms, Term *a, int64_t value);
Term *term_subtract(Terms *terms, Term *a, Term *b);
Term *term_multiply(Terms *terms, Term *a, Term *b);
Term *term_times(Terms *terms, Term *a, int64_t value);
Term *term_divide(Terms *terms, TermOp op, Term *a, Term *b);
Term *term_extreme(Terms *terms, TermOp op, Term *a, Term *b);
bool term_is_absolute(Terms *terms, const Term *term); // the value of its first operand
Term *term_clamp(Terms *terms, Term *a, int64_t low, int64_t high);

// An index outside the options is clamped.
Term *term_pick(Terms *terms, Term *index, TermList options);
Term *term_select(Terms *terms, Term *test, Term *yes, Term *no);
Term *term_which(Terms *terms, TermList conditions);
Term *term_table(Terms *terms, Term *index, const int64_t *values, int count);

// (word >> shift) & mask, which is at most `high`.
Term *term_field(Terms *terms, Term *word, Term *shift, int64_t mask, int64_t high);
Term *term_bits(Terms *terms, TermOp op, Term *a, Term *b);
Term *term_popcount(Terms *terms, Term *a);
Term *term_flood(Terms *terms, Term *seed, Term *set, const int64_t *neighbours, int count);

// For the constructors: finds or makes exactly this term.
typedef struct {
  TermOp op;
  int64_t value, low, high;
  const Table *table;
  Term *const *operands;
  int count;
} TermParts;

Term *term_intern(Terms *terms, TermParts parts);
const Table *term_intern_table(Terms *terms, const int64_t *values, int count);

// Sorts by age, which is the canonical order of operands.
void term_sort(TermList list);

// A term with a name for each slot, cut short if it is long.
void term_print(Text *text, const Term *term, const char *const *slot_names);

#endif
