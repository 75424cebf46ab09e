// Counts the answers of a formula without visiting them, by remembering what each residue counts.
//
// The inputs are decided in a fixed order along the board. What is left of the formula depends
// only on which variables and clauses are still open and on what each sum still needs, and on a
// narrow board few such residues arise. Keys are kept whole, so the count is exact. When memory
// runs short it remembers no more, and only gets slower. The formula may have no network.
#ifndef PZ_MEMO_H
#define PZ_MEMO_H

#include <gmp.h>

#include "runtime/arrangements/propagator.h"
#include "runtime/tables/state_index.h"
#include "runtime/tables/tallies.h"

// What a sum needs must fit in a third of a word.
enum { MEMO_LARGEST_SUM = (1 << 21) - 2 };

typedef struct {
  int place;    // in the order, of the input that is decided
  int assigned; // before it
  StateId residue;
  bool is_second;
  mpz_t count;
} MemoFrame;

typedef struct {
  Propagator propagator;
  StateIndex residues;
  Tallies counts; // by residue
  Growable memory;
  MemoFrame *frames; // the first only gathers the total
  uint64_t *key;
  int depth;
  bool is_alive;
} Memo;

// These are as in sweep.h. The hunt's visitor is never called.
bool memo_open(Memo *memo, const Circuit *circuit, Hunt *hunt);
void memo_close(Memo *memo);
void memo_start(Memo *memo, const Lit *given, int count);
Outcome memo_run(Memo *memo, uint64_t work);

// Once it is done.
static inline mpz_srcptr memo_total(const Memo *memo) { return memo->frames[0].count; }

// About how many answers it has counted so far.
double memo_counted(const Memo *memo);

#endif
