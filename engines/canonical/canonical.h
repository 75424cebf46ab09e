// Backtracking in order, which searches one remainder of each isomorphism class.
//
// A remainder is looked up by the canonical form of its graph. So the symmetries of the formula are
// used at every depth and never listed, and so are those that only a remainder has: the rows that
// are left of a Latin square do not care in which order the others came.
//
// A count takes the number of answers that it finds there. Any other search passes over the
// remainders that are known to have none.
#ifndef PZ_CANONICAL_H
#define PZ_CANONICAL_H

#include <gmp.h>

#include "engines/canonical/payoff.h"
#include "engines/canonical/remainder.h"
#include "runtime/formula/backtrack.h"
#include "runtime/tables/tallies.h"

typedef struct {
  int place;                  // in the order, of the input that it decides
  int remainder, free_inputs; // the first is -1 if it is not in the table
  uint64_t began;             // at this work
  uint64_t limits;            // that the search had had by then
  mpz_t count;
} CanonicalFrame;

typedef struct {
  Backtrack backtrack;
  Remainders remainders;
  Arena arena, scratch;
  bool only_counts;
  uint64_t allowance; // of work, for one canonical form
  uint64_t limits;    // how often the propagator's limit has changed

  Arena table;
  size_t table_bytes;
  Keys forms;
  Tallies counts; // by form: one more than its answers; 0 until they are known

  CanonicalFrame *frames; // the first only adds up the root's answers
  Payoff *payoffs;        // by place
  double last_cost;       // of a lookup
  double spared;          // work, by the lookups that found something
} Canonical;

// These are as in backtrack.h, and it is run as that says. The struct must not move.
bool canonical_open(Canonical *search, const Formula *formula, const Circuit *circuit,
                    Traversal *traversal);
void canonical_close(Canonical *search);
void canonical_start(Canonical *search, const Lit *given, int count);

// About how many automorphisms the node in hand has; 0 if that would take too long to tell.
double canonical_count_symmetries(Canonical *search);

// Only answers for which the sum lies from `least` to `most` are wanted from now on.
void canonical_limit(Canonical *search, int sum, int64_t least, int64_t most);

// The answers so far.
double canonical_counted(const Canonical *search);

static inline mpz_srcptr canonical_total(const Canonical *search) { return search->frames->count; }

#endif
