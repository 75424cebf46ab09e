// What is known of a count before any order is chosen: the values that each slot can still have,
// and which slots the rules read together.
#ifndef PZ_TRANSFER_SURVEY_H
#define PZ_TRANSFER_SURVEY_H

#include "compiler/forms/arrangement/problem.h"
#include "runtime/formula/propagator.h"

// Of one rule at one time. Up to so many are best kept apart, where they can merge with others.
enum { MANY_REMAINDERS = 32 };

typedef struct {
  Arena *arena;
  const Problem *problem;
  const int *twins; // if not NULL, by input: one that must be equal to it
  TermList rules, networks;
  bool *is_tree; // by network: a rule leaves it no link to spare
  int slots;
  Ints *values;  // by slot
  Ints open;     // the slots that have more than one, in the problem's order
  Ints distinct; // most of those, if no two of them can have one value; else none
  Rows scopes;   // sets of open slots that some term reads, each set once
  Rows lines;    // those that a whole rule reads
  bool compares; // some term says that one slot is less than another
  uint64_t work;
} Survey;

// Whether each rule is plain arithmetic on small numbers, or says that a set is connected.
bool survey_suits(const Problem *problem);

// The sum that a rule compares with a constant, if it can have many totals on the way, or has many
// addends that read several slots. Else NULL.
Term *long_sum_in(Term *rule);

// The propagator has been started, and is left as it was.
Survey survey_make(Arena *arena, const Problem *problem, Propagator *propagator);

#endif
