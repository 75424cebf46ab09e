// A question that is solved again and again, each time under other givens.
//
// A given says that one of the user's `find` unknowns has some value, or lacks it. Where the rules
// have a formula, they are grounded once, the engines stay open with all that they have learnt, and
// the givens are assumptions. Any other question is staged anew with narrower domains: a play, a
// route whose order is read, or one with an objective that wants more than one best answer.
#ifndef PZ_PREPARED_H
#define PZ_PREPARED_H

#include "solve/search/options.h"

typedef struct Prepared Prepared;

// It lives in the puzzle's arena, and does its work at the first run.
Prepared *prepared_new(Puzzle *puzzle);
void prepared_free(Prepared *prepared);

// Solves under `options->givens`, on one worker. The result lives in `arena`, and no longer than
// the next run. It prepares anew after a stop, or for another engine, back end or skips.
Result prepared_solve(Prepared *prepared, const SolveOptions *options, Arena *arena);

#endif
