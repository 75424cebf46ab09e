// An invariant: weighted sums of facts, which have the same remainders at every start and after
// every move, while each goal gives one of them another.
#ifndef PZ_PROOF_INVARIANT_H
#define PZ_PROOF_INVARIANT_H

#include "proof/certificate.h"
#include "proof/plays/cases.h"

// The work is that of cases_each().
enum { INVARIANT_MOST_WORK = 100000000, INVARIANT_MOST_SUMS = 1000 };

typedef struct {
  int *weights; // by fact
  int remainder;
} FactSum;

// The words for the slots and the facts of a box, by their numbers.
typedef struct {
  Interner slots, facts;
} BoxWords;

BoxWords invariant_words(const Box *box);

int invariant_weigh(const int *weights, Addends addends, int modulus);

// Whether no spread of the case counts for anything.
bool invariant_is_level(const int *weights, const PlayCase *one, int modulus);

// Reads the lines that follow "invariant".
bool invariant_check(Puzzle *puzzle, Reader *body);

#endif
