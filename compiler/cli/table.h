// The results of a sweep as a table, or as an OEIS b-file.
#ifndef PZ_TABLE_H
#define PZ_TABLE_H

#include "compiler/cli/report.h"

// Whether the question's results make rows.
bool table_suits(const Question *question);

// The first job prints the heading too.
void table_print_row(const Job *job, const Result *result);

// Returns false after an error.
bool b_file_suits(const Run *run, const Question *question);

// A line `n value`. An unknown term ends the sequence, since a b-file may have no gap: it and those
// after it are comments. Without a sweep, the lines are an `explore`'s layers or a `count by`'s
// table.
void b_file_print(const Job *job, const Result *result, bool *has_gap);

#endif
