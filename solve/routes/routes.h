// Answers a question about routes, with or without an arrangement beside them.
#ifndef PZ_SOLVE_ROUTES_H
#define PZ_SOLVE_ROUTES_H

#include "solve/search/search.h"

void routes_solve(Search *search);

// Leaves in the search the model and kernel with which routes_solve() would begin.
bool routes_compile(Search *search);

#endif
