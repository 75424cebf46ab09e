// Answers one question of one elaborated puzzle.
#ifndef PZ_SOLVE_H
#define PZ_SOLVE_H

#include "compiler/model/model.h"
#include "compiler/native/archive.h"
#include "compiler/solve/arrangements/techniques.h"
#include "compiler/solve/batch.h"
#include "compiler/solve/plays/techniques.h"
#include "compiler/solve/routes/techniques.h"
#include "runtime/core/kernel.h"

typedef enum { BACKEND_AUTO, BACKEND_INTERP, BACKEND_C, BACKEND_LLVM } Backend;

#define PZ_ENGINES(X) PZ_PLAY_ENGINES(X) PZ_ROUTE_ENGINES(X) PZ_ARRANGEMENT_ENGINES(X)

#define PZ_OPTIMISATIONS(X)                                                                        \
  X(SYMMETRY, "symmetry", "searching only one of the cases that a symmetry makes alike")           \
  PZ_PLAY_OPTIMISATIONS(X) PZ_ROUTE_OPTIMISATIONS(X) PZ_ARRANGEMENT_OPTIMISATIONS(X)

typedef enum {
  ENGINE_ANY,
#define X(id, name, purpose) ENGINE_##id,
  PZ_ENGINES(X)
#undef X
      ENGINES
} Engine;

typedef enum {
#define X(id, name, purpose) OPTIMISE_##id,
  PZ_OPTIMISATIONS(X)
#undef X
      OPTIMISATIONS
} Optimisation;

const char *engine_name(Engine engine);
const char *engine_purpose(Engine engine);
const char *optimisation_name(Optimisation optimisation);

// The checker has accepted it.
typedef struct {
  const char *text;
  Value shown; // by `answer E`
} Answer;

// How far a search has come. What does not apply is NULL, 0 or undefined.
typedef struct {
  const char *phase;  // "searching", "building tables"
  const char *detail; // "depth 12"
  uint64_t work;      // positions or nodes so far
  double share;       // of the phase that is done, where that can be estimated
} Progress;

typedef struct SplitPlan SplitPlan;

typedef struct {
  Backend backend;
  Engine engine;
  uint64_t skipped;                                       // a bit for each Optimisation
  bool uses_evaluator;                                    // for every move of a play
  Archive carried;                                        // by a built solver
  void (*on_listed)(void *context, const Answer *answer); // the answer lasts only for the call
  void (*on_better)(void *context, const Answer *answer, Value score); // likewise
  void (*on_progress)(void *context, const Progress *progress);
  void *context;
  Batch *batch;     // NULL for a lone question
  SplitPlan *split; // NULL for one worker, and no shard or checkpoint
} SolveOptions;

typedef enum {
  STATUS_SOLVED,
  STATUS_UNSOLVABLE,
  STATUS_UNKNOWN,
  STATUS_REFUSED, // an error has been reported
  STATUS_FAULT,   // in pz itself
} Status;

typedef struct {
  Value value;
  const char *count;
} TableRow;

// What does not apply is NULL or undefined. It lives in the puzzle's arena.
typedef struct {
  Status status;
  const char *reason; // for unknown and for a fault
  Value optimum;      // these three are lists, with an item for each objective
  Value best, bound;
  const char *answers; // digits, or "infinite"
  uint64_t divisor;    // in a shard: the counts are this many times its share; 0 for 1
  bool has_table;
  LIST(TableRow) table;
  bool has_layers;
  LIST(int64_t) layers;
  int64_t positions;
  Answer answer, other;
  const World *start; // of `hardest`
  Engine engine;
  const Kernel *kernel; // the last that ran
  bool is_native;
  bool is_llvm; // the native code is LLVM's
  Strings explanation;
  Strings clash; // where there is no answer: a few rules that cannot all hold, each with its place
} Result;

Result solve(Puzzle *puzzle, const SolveOptions *options);

// The model and kernel with which solve() would begin. Returns false if there are none, after an
// error or with the budget spent.
bool solve_compile(Puzzle *puzzle, const SolveOptions *options, const Model **model,
                   const Kernel **kernel);

#endif
