// Rows that every answer obeys, and that the relaxation does not imply.
#ifndef PZ_CUTS_H
#define PZ_CUTS_H

#include "engines/relax/lagrangian.h"
#include "runtime/formula/propagator.h"

// Adds to `cuts` some sums of rows, divided by a small number and rounded, that the fractions break
// (Chvatal 1973). Returns the work, which is about `most_work` at most.
uint64_t cuts_by_rounding(Inequalities *cuts, const Lagrangian *relaxation, uint64_t most_work);

// Adds disjoint cores: sets of priced literals of which one must hold, since propagation refutes
// that none does. The propagator is left as it was, and is charged the work.
void cuts_by_cores(Inequalities *cuts, const Inequalities *system, Propagator *propagator,
                   uint64_t most_work);

#endif
