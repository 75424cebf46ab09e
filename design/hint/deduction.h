// One step on the way to an answer, and why it may be taken.
#ifndef PZ_DEDUCTION_H
#define PZ_DEDUCTION_H

#include "base/keys.h"
#include "design/partial/blanks.h"

typedef enum {
  DEDUCTION_FORCED,
  DEDUCTION_CHOICE,   // the rules leave every open entry more than one value
  DEDUCTION_REVEALED, // from an answer, with no proof
} DeductionKind;

// The rules and the facts that it is `using` force its own facts.
typedef struct {
  DeductionKind kind;
  Facts facts;
  Ints rules;
  Facts using;
  int difficulty; // the parts of its proof, and the entries that one must fill in on trial
} Deduction;

// A rule in the user's own terms.
typedef struct {
  Span span;          // none if no one statement makes it
  const char *text;   // the statement on one line, cut down to what is meant
  const char *detail; // "where c = b2, clues[c] = 3", or what a declaration demands; may be empty
  LIST(Variable) variables;
  Ints scope; // the blanks that it reads
  Value cell; // that a declaration's demand is about, or undefined
} Citation;

#endif
