// One question of a program, with its names resolved and its types checked.
//
// It is the top level and one `ask`, merged with what the command line asks for. No
// param has a value yet, so one Question serves every instance and every step of a sweep.
#ifndef PZ_QUESTION_H
#define PZ_QUESTION_H

#include "compiler/front/resolve/type.h"
#include "compiler/front/syntax/program.h"
#include "compiler/front/value/sense.h"

// What an expression depends on beyond constants.
enum {
  READS_POSITION = 1, // pieces and variables
  READS_FIND = 2,
  READS_ROUTE = 4,
  READS_MOVES = 8,
  READS_COST = 16,
  READS_PLAYS = 32,
  READS_MEASURES = READS_MOVES | READS_COST | READS_PLAYS,
};

enum {
  UP_TO_REVERSAL = 1,
  UP_TO_ROTATION = 2,
  UP_TO_REFLECTION = 4,
  UP_TO_TRANSLATION = 8,
  UP_TO_CONGRUENCE = 16,
  UP_TO_RELABELLING = 32,
};

typedef enum { WANT_ONE, WANT_LIST, WANT_COUNT, WANT_UNIQUE, WANT_EXPLORE, WANT_HARDEST } Want;

typedef enum {
  SYMBOL_PARAM,
  SYMBOL_LET,
  SYMBOL_DEF,
  SYMBOL_BOARD,
  SYMBOL_PIECE,
  SYMBOL_VAR,
  SYMBOL_FIND,
  SYMBOL_ROUTE,
  SYMBOL_LOCAL,  // a loop variable, a parameter of a def or rule, or a rule's `let`
  SYMBOL_RESULT, // a figure that `expect` sees
} SymbolKind;

typedef enum {
  FIGURE_SOLVED,
  FIGURE_OPTIMUM,
  FIGURE_ANSWERS,
  FIGURE_TABLE,
  FIGURE_ANSWER,
  FIGURE_POSITIONS,
  FIGURE_DEPTH,
  FIGURE_LAYERS,
  FIGURE_INFINITE,
  FIGURES
} Figure;

// The type of a def for some types of its arguments.
typedef struct {
  const Type **arguments;
  const Type *result;
  unsigned reads;
} Instance;

struct Symbol {
  SymbolKind kind;
  const char *name;
  Span span;
  int id;      // dense; nothing is recursive, so it can index one value for each symbol
  Stmt *stmt;  // that declares it
  Node *value; // the definition; for a param, the one in force
  bool swept;  // `value` lists the param's values
  const Type *type;
  Sense *sense; // see senses.h; NULL if nothing uses it
  unsigned reads;
  uint64_t depends, bit; // see dependence.h; a param has a bit
  bool is_pure;          // a def whose value depends on nothing that varies, but for its arguments
  bool has_loop;         // in its definition, or in a def that it calls
  bool being_typed;
  LIST(Instance) instances;
};

typedef LIST(Symbol *) Symbols;

// That of a def for these types of arguments; NULL if no call has been typed so.
const Instance *symbol_instance(const Symbol *def, const Type **arguments, int count);

typedef struct {
  const char *name;
  Node *value;
} Setting;

typedef struct {
  const Stmt *stmt; // the `let` that stands for it
  bool is_permuted; // by `up to relabelling`
} LabelSet;

// What the command line changes.
typedef struct {
  LIST(Setting) settings;
  Want want; // WANT_ONE leaves the question's own
  bool replaces_up_to;
  unsigned up_to;
  bool lists_subsets; // as the domain of an unknown, for work that release 0.1.0 saved
} Overrides;

typedef struct {
  const Program *program;
  const char *name;
  bool is_play;
  bool lists_subsets; // see Overrides
  Want want;
  unsigned up_to;
  Span up_to_span;
  Stmts all;            // in file order; each declares one name at most
  Stmts of[STMT_KINDS]; // the same by kind, and each `draw`, on which no figure may depend
  Stmt *objective, *answer, *count_by;
  Symbol *board;  // NULL if there is none
  Strings layers; // layer 1 first; the pieces that have none are in layer 0
  Symbols globals, params;
  LIST(LabelSet) label_sets;
  LIST(const struct Composite *) composites;
  Symbols sweeps;          // the swept params, each after those that its values depend on
  LIST(Node *) real_users; // each `/`, `pow` and call that the typer has met; see reals.h
  Symbol *figures[FIGURES];
  int symbol_count, constant_count, recalled_count;
} Question;

// NULL after an error.
Question *question_build(Arena *arena, Diagnostics *diags, const Program *program, const Stmt *ask,
                         const Overrides *overrides);

// The flags for one word of `up to`; 0, and an error, for a word that is none.
unsigned question_up_to_word(Diagnostics *diags, Span span, const char *word);

static inline int question_layer_count(const Question *question) {
  return question->layers.count + 1;
}

// The loop over a family's or array's keys, or NULL.
const Node *symbol_keys(const Symbol *symbol);

// For the passes that build it.
void question_add(Arena *arena, Question *question, Stmt *stmt);

#endif
