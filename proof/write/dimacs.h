// The rules of an arrangement as DIMACS, with one model for each answer.
#ifndef PZ_PROOF_DIMACS_H
#define PZ_PROOF_DIMACS_H

#include "compiler/meaning/puzzle/puzzle.h"

// On the plane the clauses are for the window that the engines search. It fails as
// clauses_of_rules() does.
bool dimacs_write(Puzzle *puzzle, Text *out);

#endif
