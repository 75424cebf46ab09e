// Solving a job, and its result in words: shared by `solve` and `test`.
#ifndef PZ_REPORT_H
#define PZ_REPORT_H

#include "compiler/cli/run.h"

// `on_listed` may be NULL; its context is the job. A fault is reported here.
Result report_solve(const Job *job, void (*on_listed)(void *context, const Answer *answer));

ExitStatus report_exit_status(const Result *result);

// One line, such as "Optimum 16, proved best; 84 answers."
const char *report_summary(const Job *job, const Result *result);
const char *report_value(const Job *job, Value value);

// A score without brackets if it has one part.
const char *report_score(const Job *job, Value score);

#endif
