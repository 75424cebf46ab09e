// The grounder: from the terms of a model to a formula.
//
// A slot of two values is one input, a small slot has an input for each value, and a large one an
// input for each bit. A number is a linear form over choices wherever it can be, since a form
// needs no gate. A term that has no normal form is refused, and stays a filter.
#ifndef PZ_GROUNDER_H
#define PZ_GROUNDER_H

#include "compiler/forms/formula/formula.h"
#include "compiler/middle/model/model.h"

// A slot with at most MOST_VALUES has an input for each, and is a choice.
enum { MOST_VALUES = 1 << 12, MOST_PAIRS = 1 << 16 };

// The slot's value is the sum of the weights of its inputs that hold.
typedef struct {
  int slot;
  int64_t weight;
} Meaning;

// What a term reads: one or two slots, more, or something that is not plain arithmetic.
typedef enum { SUPPORT_UNSEEN, SUPPORT_NARROW, SUPPORT_WIDE, SUPPORT_ODD } Support;

typedef struct {
  Lit truth; // plus one
  Support support;
  bool is_surveyed;
  const Linear *form;
  const Choice *choice;
  const Total *total;
  struct Graph *graph;
  uint64_t stamp; // under which `value` was evaluated
  int64_t value;
} TermNote;

typedef struct {
  const Model *model;
  Arena *arena;
  Budget *budget;
  Formula *formula;
  bool bounds_components; // every rule that is surveyed will be required
  bool omits_implied;     // clauses, which only help propagation
  bool lists_exceptions;  // as clauses, where a rule has few
  bool keeps_structures;  // for a search that has propagators: see runtime/formula/structures.h
  Linear *slots;
  int64_t *values;        // by slot, for any short use
  LIST(Meaning) meanings; // by variable, for the inputs
  LIST(TermNote) notes;   // by term id
  const char *stuck;      // why the term in hand has no normal form
  int64_t size_allowed, steps;
  uint64_t stamp;
} Grounder;

// NULL if the slots have too many values in all.
Grounder *grounder_new(const Model *model);

// Looks through a rule for what it says of components. All are surveyed before any is grounded.
void grounder_survey(Grounder *grounder, Term *rule);

// Each of these fails, with `stuck` set, if the term has no normal form.
bool grounder_require(Grounder *grounder, Term *rule);
bool grounder_literal(Grounder *grounder, Term *condition, Lit *lit);
bool grounder_total(Grounder *grounder, Term *number, Total *total);

// The literal for a slot's having a value; NO_LIT if it is kept as bits.
Lit grounder_value_literal(const Grounder *grounder, int slot, int64_t value);

// narrow.c: terms that read one or two small slots are tabulated.
// The slots' choices; the second has one value if there is no second slot. False if it is not so.
bool ground_is_narrow(Grounder *grounder, Term *term, Choice slots[2]);
int64_t ground_evaluate(Grounder *grounder, Term *term, int64_t first, int64_t second);

// Plain rules, however many slots they read, can be evaluated too. The values go by slot.
bool ground_is_plain(Grounder *grounder, const Term *term);
bool ground_all_hold(Grounder *grounder, TermList rules, const int64_t *values);

// The rest is for the grounder's own files. What fails sets `stuck` and gives any value.
void grounder_stuck(Grounder *grounder, const char *why);
bool grounder_spend(Grounder *grounder, int64_t steps);
void grounder_make_notes(Grounder *grounder);

static inline TermNote *grounder_note(const Grounder *grounder, const Term *term) {
  return &grounder->notes.items[term->id];
}

// conditions.c
Lit ground_truth(Grounder *grounder, Term *term);

// numbers.c. A Choice from ground_choice() has each value once, ascending.
const Linear *ground_linear(Grounder *grounder, Term *term);
const Choice *ground_choice(Grounder *grounder, Term *term);
Total ground_total(Grounder *grounder, Term *term);
Total ground_difference(Grounder *grounder, Term *a, Term *b);

// narrow.c
int64_t ground_apply(TermOp op, int64_t a, int64_t b);
void ground_require_table(Grounder *grounder, Term *rule, const Choice slots[2]);

// exceptions.c: returns false unless the rule reads a few slots, and fails for few of their values.
bool ground_require_exceptions(Grounder *grounder, Term *rule);

// pieces.c: a count of covered cells, as one of the pieces that cover them. False if it is not so.
bool ground_count_of_pieces(Grounder *grounder, const Term *sum, Linear *form);

// regular.c. The second also adds what follows from the runs' being right.
Lit ground_runs(Grounder *grounder, Term *runs);
void ground_require_runs(Grounder *grounder, Term *runs);

// sizes.c: the size of a component, as one choice. False if it is not to be grounded so.
bool ground_component_size(Grounder *grounder, const Term *count, Linear *form);

// networks.c
Lit ground_connected(Grounder *grounder, Term *network);
Lit ground_joined(Grounder *grounder, Term *joined);

#endif
