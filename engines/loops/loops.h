// A problem as nested loops, which is how a program written for it would begin.
//
// A formula spends thousands of gates on a product of digits, and a kernel one instruction. So the
// rules are staged again as plain terms over the problem's own slots, and the formula only says
// which values exclude each other.
#ifndef PZ_LOOPS_H
#define PZ_LOOPS_H

#include "compiler/forms/arrangement/problem.h"
#include "engines/loops/enumerate.h"
#include "runtime/tables/state_index.h"
#include "solve/search/search.h"

// How much of the search was done after some work.
typedef struct {
  double work, done;
} Milestone;

typedef struct {
  Search *owner;
  Problem *problem;
  int64_t term_size; // of the rules that were grounded
  Enumeration search;
  TermList rules; // as they stand, with the ceiling
  bool bounds_squares;
  int reflections; // loops that take only the lower half of their values
  const Term *aim; // NULL unless the kernel holds it under a ceiling
  int *inputs;     // of the answer in hand

  uint64_t trial;          // the work after which its progress means something
  Milestone milestones[2]; // at the last two doublings of the work

  bool fingerprint_is_int; // as stage_int_fingerprint() makes it
  uint64_t *fingerprints;  // of the block of answers in hand
  StateIndex known;        // fingerprints
  Tallies counts;          // by fingerprint, when they are tabulated
  Growable examples;       // likewise, a state of each
} Loops;

// Loops over the search's model, for its machine, with no visitor yet.
Enumeration enumeration_of_model(Search *search, Traversal *traversal);

// Whether a kernel can hold the problem. `aim` may be NULL.
bool loops_suit(const Problem *problem, Term *aim);

// Whether `count by` has a fingerprint.
bool loops_can_tabulate(Problem *problem);

// Whether the unknowns are few enough for loops to have any hope.
bool loops_are_few(const Problem *problem);
uint64_t loops_setup_work(const Problem *problem);

// Gives the search a new kernel, which has the filters too. `aim` is held under a ceiling and
// `marked` gets a fingerprint if it can have one; either may be NULL. Returns false if the budget
// is spent.
bool loops_open(Loops *loops, Search *search, Problem *problem, Traversal *traversal, Term *aim,
                const Node *marked);
void loops_close(Loops *loops);

// Halves the loops that a reflection of values makes alike. Some best answer is then still met, or
// in a count just one answer of each `1 << reflections`.
void loops_reflect(Loops *loops, bool counts);

// NULL if the slot is kept as bits, or has one value.
static inline const Choice *loops_values_of(const Problem *problem, int slot) {
  const Linear *form = &problem->grounder->slots[slot];
  return form->choices.count == 1 ? form->choices.items : NULL;
}

// tokens.c. The second drops the tests, by slot, that no values with tokens of their own can fail.
void tokens_deal(const Problem *problem, Level *levels);
void tokens_drop_tests(const Problem *problem, const Level *levels, TermList *tests);

// Begins a search in which these literals of inputs hold.
void loops_start(Loops *loops, Lits given);
void loops_set_ceiling(Loops *loops, int64_t ceiling);

// Whether no loop is so long that one more level could give far too many prefixes.
bool loops_have_prefixes(const Problem *problem);

// The literals that hold in the prefix which is being claimed.
Lits loops_prefix(const Loops *loops);

// Puts in `loops->inputs` those that hold in a state, and returns how many they are.
int loops_read_inputs(Loops *loops, const uint64_t *state);

// Whether the formula has grown to several times the size of the rules, as arithmetic makes it.
static inline bool loops_are_leaner(const Loops *loops) {
  return loops->problem->formula->size > 3 * loops->term_size;
}

// Whether, after this much work, it is too soon to estimate the rest.
bool loops_are_on_trial(const Loops *loops, double work);

// An estimate, from the work so far and the share that it has done.
double loops_work_left(const Loops *loops, double work, double done);

#endif
