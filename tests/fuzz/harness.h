// What the libFuzzer targets share. Each is one reader of text that a user supplies.
#ifndef PZ_HARNESS_H
#define PZ_HARNESS_H

#include "compiler/meaning/puzzle/puzzle.h"

// libFuzzer calls this with each input. It is the only place where a target differs.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct {
  Arena arena;
  Budget budget;
  Diagnostics diags; // only counted
  int file;          // in memory, holding the input
  const char *path;  // that leads to it
} Harness;

void harness_open(Harness *harness, const uint8_t *data, size_t size);
void harness_close(Harness *harness);

// The input as pz would read it from a file; NULL if it is not text.
Source *harness_source(Harness *harness);

// NULL after an error.
const Program *harness_program(Harness *harness, const char *text);

// The first question of a puzzle that has no errors, not yet elaborated. It is kept in `question`
// for later inputs, since reading it takes far longer than they do.
Puzzle *harness_puzzle(Harness *harness, const char *text, const Question **question);

#endif
