// Solves a question, and gets its figures again by a method that shares as little as it can.
//
// Each engine that may suit has a ladder of methods, and the ladders take turns with growing
// allowances of counted work. A method begins anew at each turn, from a puzzle of its own, so only
// one holds memory and none inherits a bound or a table.
#ifndef PZ_CONFIRM_H
#define PZ_CONFIRM_H

#include "solve/search/options.h"

typedef enum {
  EVIDENCE_ONE_METHOD,
  EVIDENCE_ANSWER, // that the checker has accepted, and which leaves nothing to prove
  EVIDENCE_TWO_METHODS,
} EvidenceKind;

typedef struct {
  Strings engines; // none if an analysis has settled the question; or "certificate"
  const char *options;
} Method;

typedef struct Confirmation {
  EvidenceKind evidence;
  Method methods[2];  // the second is all zeros unless it has agreed
  Strings shared;     // by the two: see sharing_names()
  const char *reason; // why there is only one method
} Confirmation;

// Work for more independent methods after one has agreed, which suits a lone question.
static const uint64_t CONFIRM_GRACE = 1000000000;

// Proves all the figures of a result with no engine, or else stops the puzzle's budget: with
// STOP_FAULT if they are wrong. It is tried where no other engine has confirmed them.
typedef void Certifier(Puzzle *puzzle, const Result *result);

// The result has a confirmation, in `arena`. Where two methods disagree it is a fault instead, with
// no figure but in its reason. Without a time limit in the budget, the second methods set their
// own. It takes no givens, shard or ranks, and a checkpoint serves only the first search.
Result confirm_solve(Puzzle *puzzle, const SolveOptions *options, uint64_t grace,
                     Certifier *certifier, Arena *arena);

// Whether a confirmation was sought, and not found.
static inline bool confirm_is_lacking(const Result *result) {
  return result->confirmation && result->confirmation->evidence == EVIDENCE_ONE_METHOD;
}

#endif
