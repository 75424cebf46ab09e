// Judges what is said of a result: an `expect`, or the --claim that takes its place.
//
// Nothing here is read before the search has ended, but for which figures a claim mentions.
#ifndef PZ_CLAIM_H
#define PZ_CLAIM_H

#include "api/results/result.h"
#include "compiler/meaning/puzzle/conditions.h"

typedef enum { TRUTH_REFUTED, TRUTH_UNDECIDED, TRUTH_CONFIRMED } Truth;

typedef struct {
  Truth truth;
  Breach breach; // of a refuted claim
  Result result;
  bool is_counted;  // a `unique` was followed by a full count
  Strings examples; // answers that show a claim to be wrong
} Judgement;

// Solves the job and judges its `expect`s. A search that meets a limit may still settle them, by
// its best answer and bound. Unless `counts_exactly`, 2 answers of a `unique` stand for more.
Judgement claim_judge(const Job *job, bool counts_exactly);

// Judges them by a certificate's figures, with no search. Unless the result has a count, `least`
// answers are known.
Truth claim_judge_figures(const Job *job, const Result *result, int least);

const char *truth_name(Truth truth);
pz_status truth_status(Truth truth);

#endif
