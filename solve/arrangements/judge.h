// What becomes of a candidate that an engine has found: the evaluator scores it, and it is
// counted, kept or listed.
#ifndef PZ_JUDGE_H
#define PZ_JUDGE_H

#include "solve/search/search.h"

typedef struct {
  Search *search;
  bool seeks_best; // and takes nothing, but for showing the best so far
  Value best;      // the objective's values; if defined, only answers with these are taken
  Value score;     // of the last candidate, while its world lasts; undefined if it was rejected
  uint64_t taken;  // answers, or classes of them
} Judge;

// Returns whether more answers are wanted.
bool judge_world(Judge *judge, World *world);

// Whether the question only counts, and an answer's class and score need not be looked at.
bool judge_is_plain_count(const Search *search);

#endif
