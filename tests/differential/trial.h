// Puts one puzzle to every engine and optimisation, and compares what they say with brute force.
//
// Where brute force would take too long, they are compared with each other.
#ifndef PZ_TRIAL_H
#define PZ_TRIAL_H

#include "engines/list.h"
#include "solve/solve.h"
#include "tests/differential/reach.h"

typedef enum {
  TRIAL_AGREED,  // with brute force
  TRIAL_MATCHED, // each other
  TRIAL_TOO_HARD,
  TRIAL_INVALID, // the puzzle has an error
  TRIAL_FAILED,
  TRIAL_VERDICTS
} TrialVerdict;

typedef struct {
  Backend native;  // a compiler to run as well as the interpreter and the jit, if it is one
  bool writes;     // a solver in C
  bool may_rotate; // its words are those of a family, so they show whether it can be turned
  int64_t brute_work;
  double seconds;        // for each run, on the clock of effort.h
  double sample_seconds; // for the checks that follow the engines, in all
  bool is_thorough;      // every check is made, however long they take
  bool is_brief;         // only the planner and one engine are run
  uint64_t choice; // random bits, for the variants, and the optimisations that are skipped together
  const char *only; // the one check to make, as named by a report; NULL for all
} TrialOptions;

typedef struct {
  TrialVerdict verdict;
  char check[512];    // the one in hand, such as "--engine depth --skip symmetry"
  char detail[2048];  // what went wrong, or else the figures
  char variant[4096]; // the puzzle that was made from it for that check, if any
  double seconds;     // that the check was allowed
  bool has_answer;
  bool was_native;      // a run that called generated code was settled
  bool was_written;     // likewise a solver in C
  bool was_certified;   // likewise a certificate
  int runs;             // of the puzzle itself that were settled
  int settled[ENGINES]; // how many runs each engine has settled
  Reach reach;
  int unsettled;
  char why_unsettled[1024]; // the first such run
} TrialReport;

// Runs in a process of its own, so that a crash or a hang is a failure like any other.
TrialReport trial_run(const char *source, const TrialOptions *options);

// The smallest puzzle that it can find which fails the same check.
const char *trial_shrink(Arena *arena, const char *source, const TrialOptions *options,
                         const TrialReport *failure);

#endif
