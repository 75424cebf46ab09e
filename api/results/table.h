// The results of a sweep as a table.
#ifndef PZ_TABLE_H
#define PZ_TABLE_H

#include "api/results/report.h"

// Whether the question's results make rows.
bool table_suits(const Question *question);

// The first job writes the heading too.
void table_write_row(Text *out, const Job *job, const Result *result);

#endif
