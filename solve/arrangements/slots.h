// Answers a question over its staged slots, with no formula. That serves every arrangement.
#ifndef PZ_SLOTS_H
#define PZ_SLOTS_H

#include "compiler/forms/arrangement/problem.h"
#include "solve/arrangements/judge.h"
#include "solve/search/engine.h"

// The search's kernel admits a state's slots one by one.
typedef struct {
  Task task;
  Judge *judge;
} SlotsTask;

// Sets the search's model and kernel. Returns false if there are none.
bool slots_compile(Search *search, const Arrangement *arrangement);
void slots_solve(Search *search, const Arrangement *arrangement);

#endif
