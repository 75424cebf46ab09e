// Counts the answers of a formula without visiting them, by remembering what each residue counts.
//
// The inputs are decided in a fixed order along the board. What is left of the formula depends
// only on which variables and clauses are still open and on what each sum still needs, and on a
// narrow board few such residues arise. Keys are kept whole, so the count is exact. When memory
// runs short it remembers no more, and only gets slower. The formula may have no network.
//
// To make a sum best it remembers instead the least that each residue can add. A second descent
// then follows those figures to one answer.
#ifndef PZ_MEMO_H
#define PZ_MEMO_H

#include <gmp.h>

#include "runtime/formula/backtrack.h"
#include "runtime/tables/state_index.h"
#include "runtime/tables/tallies.h"

// What a sum needs must fit in a third of a word.
enum { MEMO_LARGEST_SUM = (1 << 21) - 2 };

typedef struct {
  StateId residue;
  mpz_t count;
  int64_t cost, least; // of the literals that hold here, and of the best answer below
} MemoFrame;

typedef struct {
  Backtrack search;
  StateIndex residues;
  Tallies counts; // by residue
  Growable costs; // likewise, of int64_t, in place of the counts
  const Sum *aim; // NULL to count
  int sign;       // 1 to make it least, -1 to make it greatest
  int64_t target; // the least cost of all, once that is known
  Growable memory;
  MemoFrame *frames; // the first only gathers the total
  uint64_t *key;
  int assigned; // at the root
} Memo;

// These are as in backtrack.h. The traversal's visitor gets only the best answer for an aim, which
// is set after opening.
bool memo_open(Memo *memo, const Circuit *circuit, Traversal *traversal);
void memo_close(Memo *memo);
void memo_start(Memo *memo, const Lit *given, int count);
Outcome memo_run(Memo *memo, uint64_t work);

// Once it is done.
static inline mpz_srcptr memo_total(const Memo *memo) { return memo->frames[0].count; }

// About how many answers it has counted so far.
double memo_counted(const Memo *memo);

#endif
