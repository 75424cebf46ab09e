// Finds a constant key that a rule's collection lacks, and a constant point off the board in a set
// that is to be connected.
//
// Either would only fail the answers that reach it, and so drop them in silence. It may hide behind
// any guard, so no one world can show it. The rule is walked once with its unknowns left open, down
// both sides of each branch, and such a place is excused only if its guards cannot hold.
#ifndef PZ_LOOKUPS_H
#define PZ_LOOKUPS_H

#include "compiler/meaning/puzzle/puzzle.h"

// Reports the first in each of the statements.
void lookups_check(Puzzle *puzzle, Stmts statements);

#endif
