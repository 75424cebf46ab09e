// Gates that read a few inputs, as truth tables, and those as clauses. Whichever way such a
// condition was spelt, it comes to the same clauses.
#ifndef PZ_INEQUALITIES_TRUTH_H
#define PZ_INEQUALITIES_TRUTH_H

#include "compiler/forms/formula/formula.h"

enum { MOST_READ = 6, MOST_CLAUSES = 16 };

// Start it as all zeros.
typedef struct {
  int inputs[MOST_READ], count;
  int steps;
  bool is_too_large;
} Support;

// Bit k is the literal's value where input i of the support has that of bit i of k.
uint64_t truth_table(const Formula *formula, Support *support, Lit lit);

typedef struct {
  Lit lits[MOST_READ];
  int count;
} ShortClause;

// Writes clauses that cannot be shortened, and that hold just where the table does. Returns how
// many; -1 if there is no room.
int truth_clauses(const Support *support, uint64_t table, ShortClause clauses[MOST_CLAUSES]);

#endif
