// Splits all the starts, moves and goals of a play into a few cases, in which a weighted sum of
// facts can be judged.
//
// A move is split by what it reads and writes, and no further. Conditions that this leaves open are
// taken to hold, and `always` is left out, so the cases hold every legal move and perhaps others.
// The same goes for goals. An `auto` rule counts as a move.
#ifndef PZ_PROOF_CASES_H
#define PZ_PROOF_CASES_H

#include "proof/plays/box.h"

// It stands in the place of a fact, and says that the ordered slots hold an odd permutation.
enum { FACT_ODD_ORDER = 0 };

typedef struct {
  int fact, times;
} Addend;

typedef LIST(Addend) Addends;

// The facts that hold, or for a move what it adds to them, are `base` and some of the `spreads`.
// Those of the order are right modulo 2.
typedef struct {
  enum { CASE_START, CASE_MOVE, CASE_GOAL } kind;
  const Stmt *rule; // of a move
  Addends base;
  LIST(Addends) spreads;
} PlayCase;

// The case lasts only for the call. Returns whether to go on.
typedef bool CaseVisitor(void *context, const PlayCase *one);

// Returns whether the visitor has seen all. It has then also been shown that the ordered slots and
// the ties of the box hold in every position of a play. If something else than the visitor or the
// budget has ended it, `problem` says what.
bool cases_each(Box *box, int64_t most_work, CaseVisitor *visit, void *context,
                const char **problem);

#endif
