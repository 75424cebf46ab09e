// Answers one question of one elaborated puzzle.
#ifndef PZ_SOLVE_H
#define PZ_SOLVE_H

#include "solve/search/options.h"

Result solve(Puzzle *puzzle, const SolveOptions *options);

// For another search on the side: a puzzle with the same params, in an arena that has a budget. It
// is still to be elaborated.
Puzzle *solve_copy_puzzle(const Puzzle *first, Arena *arena, Diagnostics *diags,
                          const Question *question);

// The model and kernel with which solve() would begin. Returns false if there are none, after an
// error or with the budget spent.
bool solve_compile(Puzzle *puzzle, const SolveOptions *options, const Model **model,
                   const Kernel **kernel);

#endif
