// Results as an OEIS b-file: lines `n value` of integers, with each n one more than the last.
#ifndef PZ_B_FILE_H
#define PZ_B_FILE_H

#include "api/results/result.h"

// Returns false after an error.
bool b_file_suits(const Run *run, const Question *question);

// A term that is unknown, missing or refused ends the sequence: those after it are comments.
// Without a sweep, the lines are an `explore`'s layers or a `count by`'s table. Returns false after
// an error.
bool b_file_write(Text *out, pz_result *outcome);

#endif
