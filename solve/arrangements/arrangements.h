// The ways into the planner for arrangements.
#ifndef PZ_ARRANGEMENTS_H
#define PZ_ARRANGEMENTS_H

#include <stdio.h>

#include "solve/search/search.h"

void arrangements_solve(Search *search);

// Answers the whole question, with the routes as `view` holds them, and each answer judged by the
// evaluator. The view's rules may use term_network(). Returns false, having listed nothing, if
// the rules have no normal form or `work` did not settle it; 0 is no limit, and a list has none. A
// unit of work is meant to take about a nanosecond.
bool arrangements_solve_with(Search *search, struct RouteView *view, uint64_t work);

// Sets the model and the kernel with which arrangements_solve() would begin.
bool arrangements_compile(Search *search);

// Writes the rules as DIMACS, with one model for each answer. The objective, `answer` and `up to`
// play no part. Returns false after an error, or with the budget spent.
bool solve_dimacs(Puzzle *puzzle, const SolveOptions *options, Text *out);

#endif
