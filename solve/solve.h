// Answers one question of one elaborated puzzle.
#ifndef PZ_SOLVE_H
#define PZ_SOLVE_H

#include "solve/search/options.h"

Result solve(Puzzle *puzzle, const SolveOptions *options);

// The model and kernel with which solve() would begin. Returns false if there are none, after an
// error or with the budget spent.
bool solve_compile(Puzzle *puzzle, const SolveOptions *options, const Model **model,
                   const Kernel **kernel);

#endif
