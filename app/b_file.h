// Results as an OEIS b-file: lines `n value` of integers, with each n one more than the last.
#ifndef PZ_B_FILE_H
#define PZ_B_FILE_H

#include "app/report.h"

// Start it as all zeros.
typedef struct {
  int64_t next; // the index that follows the last term
  bool has_begun, has_gap;
} BFile;

// Returns false after an error.
bool b_file_suits(const Run *run, const Question *question);

// A term that is unknown, missing or refused ends the sequence: those after it are comments.
// Without a sweep, the lines are an `explore`'s layers or a `count by`'s table. Returns false after
// an error.
bool b_file_print(BFile *file, const Job *job, const Result *result);

#endif
