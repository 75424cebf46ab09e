// Options that exclude each other.
#ifndef PZ_CLIQUES_H
#define PZ_CLIQUES_H

#include "compiler/forms/formula/formula.h"

// Whether it is the clause that two options are not both chosen.
bool is_rivalry(const Formula *formula, const Constraint *constraint);

// Whether there are literals, and all are inputs that hold.
bool is_of_options(const Formula *formula, Lits lits);

// Replaces rivalries by at-most-one constraints wherever it can. Returns how many it made.
int gather_cliques(Formula *formula);

#endif
