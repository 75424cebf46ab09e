// Solving a job, and the two other things that pz_solve() can do.
#ifndef PZ_TASK_SOLVE_H
#define PZ_TASK_SOLVE_H

#include "api/results/result.h"

// The result's detail begins with the first few answers of its list, if there is an album for them.
void solve_hear_listed(void *solved, const Answer *answer);
void solve_draw(pz_result *result, Album *album);

// The task itself, for one that goes on from its result. An input is a Result, which takes the
// place of the search.
Task solve_job;

// random.c and forced.c
pz_status random_job(Job *job, pz_result **result);
pz_status forced_job(Job *job, pz_result **result);

#endif
