// The ways into the planner for arrangements.
#ifndef PZ_ARRANGEMENTS_H
#define PZ_ARRANGEMENTS_H

#include <stdio.h>

#include "solve/search/search.h"

void arrangements_solve(Search *search);

// Answers the whole question, with the routes as `view` holds them, and each answer judged by the
// evaluator. The view's rules may use term_network(). Returns false, having listed nothing, if
// the rules have no normal form.
bool arrangements_solve_with(Search *search, struct RouteView *view);

// Sets the model and the kernel with which arrangements_solve() would begin.
bool arrangements_compile(Search *search);

#endif
