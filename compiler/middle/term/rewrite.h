// Substitution in terms, simplifying on the way.
//
// A rewrite keeps its results in the terms themselves, so only one can be in
// use at a time.
#ifndef PZ_REWRITE_H
#define PZ_REWRITE_H

#include "compiler/middle/term/term.h"

typedef struct Rewrite {
  Terms *terms;
  unsigned stamp;
  bool keeps_bitboards; // which many moves share, and a substitution would only copy
  bool only_folds;      // a term that does not become a constant is left as it is
  Term *(*hook)(struct Rewrite *rewrite, Term *term); // a replacement, or NULL for none
  const void *context;
} Rewrite;

Rewrite rewrite_begin(Terms *terms);
void rewrite_set(Rewrite *rewrite, Term *from, Term *to);
Term *rewrite_term(Rewrite *rewrite, Term *term);

// The term's op on other operands.
Term *rewrite_rebuild(Terms *terms, const Term *term, Term **operands);

// Simplifies each conjunct of `*guard` by the others, and by `known`, which the guard implies.
// The rewrite that is returned simplifies any term wherever the guard holds.
Rewrite rewrite_assuming(Terms *terms, Term **guard, Term *known);

// A quick test that the facts in `one` and `other` make `term` false.
bool rewrite_refutes(Terms *terms, Term *one, Term *other, Term *term);

// One substitution.
Term *rewrite_one(Terms *terms, Term *term, Term *from, Term *to);

// The slots that a term reads, ascending, as terms.
TermList rewrite_slots_of(Terms *terms, Term *term);

#endif
