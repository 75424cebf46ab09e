// CaDiCaL with a trace of its proof, for which its own interface in C has no call.
#ifndef PZ_PROOF_CADICAL_H
#define PZ_PROOF_CADICAL_H

#include <stdbool.h>
#include <stdio.h>

typedef struct TracedSolver TracedSolver;

// The proof is DRAT, as text. The file must outlast the solver.
TracedSolver *traced_open(FILE *proof, bool (*must_stop)(void *context), void *context);
void traced_close(TracedSolver *solver);

// As in IPASIR. A variable that a later clause mentions must be frozen before the first search, or
// the proof may have deleted clauses that are needed again.
void traced_add(TracedSolver *solver, int literal);
void traced_freeze(TracedSolver *solver, int variable);
int traced_solve(TracedSolver *solver);
bool traced_holds(TracedSolver *solver, int variable);

#endif
