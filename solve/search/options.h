// How a question is to be solved, and who is told as it goes on.
#ifndef PZ_SOLVE_OPTIONS_H
#define PZ_SOLVE_OPTIONS_H

#include "solve/search/batch.h"
#include "solve/search/result.h"

typedef enum { BACKEND_AUTO, BACKEND_INTERP, BACKEND_JIT, BACKEND_C, BACKEND_LLVM } Backend;
static const char *const BACKEND_NAMES[] = {"auto", "interp", "jit", "c", "llvm"};

// How far a search has come. What does not apply is NULL, 0 or undefined.
typedef struct {
  const char *phase;  // "searching", "building tables"
  const char *detail; // "depth 12"
  uint64_t work;      // positions or nodes so far
  double share;       // of the phase that is done, where that can be estimated
} Progress;

// That a `find` unknown has a value, or that it lacks it.
typedef struct {
  int unknown;
  Value value;
  bool holds;
} Given;

typedef LIST(Given) Givens;

typedef struct SplitPlan SplitPlan;

typedef struct {
  Backend backend;
  EngineId engine;
  uint64_t skipped;                                       // a bit for each Optimisation
  void (*on_listed)(void *context, const Answer *answer); // the answer lasts only for the call
  void (*on_better)(void *context, const Answer *answer, Value score); // likewise
  void (*on_progress)(void *context, const Progress *progress);
  void *context;
  bool wants_no_layers; // of an `explore`, but only the number of positions
  Givens givens;        // only for prepared_solve()
  Batch *batch;         // NULL for a lone question
  SplitPlan *split;     // NULL for one worker, and no shard or checkpoint
  struct Usage *usage;  // where to note what the search relies on; mostly NULL
} SolveOptions;

#endif
