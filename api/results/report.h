// Solving a job, and its result in words: what the tasks share.
#ifndef PZ_REPORT_H
#define PZ_REPORT_H

#include "api/run/jobs.h"

// Hears each answer of a `list`, unless it is all zeros.
typedef struct {
  void (*hear)(void *context, const Answer *answer);
  void *context;
} Listener;

// The run's options for a search, whose progress goes to the caller.
SolveOptions report_options(const Job *job);

// With the option "confirm" it is confirmed too. A fault is reported here.
Result report_solve(const Job *job, Listener listener);

// These two search again, after job_reprieve(). Examples, and an optional count, get little time.
// They give what they could find: perhaps no example, or a result with no count. That has no
// other figure.
Strings report_examples(const Job *job, int most);
Result report_count(const Job *job, bool is_optional);

pz_status report_status(const Result *result);

// One line, such as "Optimum 16, proved best; 84 answers." `is_counted` says that the figure of a
// `unique` is a full count.
const char *report_summary(const Job *job, const Result *result, bool is_counted);
const char *report_value(const Job *job, Value value);
const char *report_shown(const Job *job, Value value); // of `answer E`
const char *report_row(const Job *job, Value value);   // of `count by E`

// A score without brackets if it has one part.
const char *report_score(const Job *job, Value score);

#endif
