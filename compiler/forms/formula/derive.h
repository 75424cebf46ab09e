// What a formula implies but does not say. Each pass keeps exactly the same answers.
#ifndef PZ_DERIVE_H
#define PZ_DERIVE_H

#include "compiler/forms/formula/formula.h"

// Drops from each clause what a shorter one makes needless. "No queen attacks another unless a
// piece is in between" so becomes "no two queens share a line".
void derive_shorter_clauses(Formula *formula);

typedef struct {
  int cliques; // made of pairs that exclude each other
  int items;   // found to have exactly one option, by counting
} Derived;

// Gathers pairs of inputs that exclude each other into cliques. Where n inputs must hold and n
// cliques hold them all, each clique has exactly one; and a count of inputs becomes a count of
// cliques, which bounds it. Sums change their keys, so symmetries must be looked for first.
Derived derive_cliques(Formula *formula);

#endif
