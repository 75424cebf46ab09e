// The results of a sweep as a table.
#ifndef PZ_TABLE_H
#define PZ_TABLE_H

#include "app/report.h"

// Whether the question's results make rows.
bool table_suits(const Question *question);

// The first job prints the heading too.
void table_print_row(const Job *job, const Result *result);

#endif
