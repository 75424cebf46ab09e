// Answers one question of one elaborated puzzle.
#ifndef PZ_SOLVE_H
#define PZ_SOLVE_H

#include "compiler/model/model.h"
#include "compiler/native/archive.h"
#include "runtime/core/kernel.h"

typedef enum { BACKEND_AUTO, BACKEND_INTERP, BACKEND_C } Backend;

// id, name and what it does.
#define PZ_ENGINES(X)                                                                              \
  X(BREADTH, "breadth", "breadth-first search")                                                    \
  X(TWO_WAY, "two-way", "breadth-first search from the start and from the goal")                   \
  X(DEPTH, "depth", "depth-first search that remembers its positions")                             \
  X(LAYERS, "layers", "counting a layer of positions at a time")                                   \
  X(GRAPH, "graph", "Dijkstra's algorithm over a graph of all the positions that it meets")        \
  X(ENUMERATE, "enumerate", "filling in the unknowns in order, backing up at a broken rule")

typedef enum {
  ENGINE_ANY,
#define X(id, name, purpose) ENGINE_##id,
  PZ_ENGINES(X)
#undef X
      ENGINES
} Engine;

const char *engine_name(Engine engine);

// The checker has accepted it.
typedef struct {
  const char *text;
  Value shown; // by `answer E`
} Answer;

typedef struct {
  Backend backend;
  Engine engine;
  bool uses_evaluator;                                    // for every move of a play
  Archive carried;                                        // by a built solver
  void (*on_listed)(void *context, const Answer *answer); // the answer lasts only for the call
  void *context;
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
  bool has_table;
  LIST(TableRow) table;
  bool has_layers;
  LIST(int64_t) layers;
  int64_t positions;
  Answer answer, other;
  const World *start; // of `hardest`
  Engine engine;
  bool is_native;
  Strings explanation;
} Result;

Result solve(Puzzle *puzzle, const SolveOptions *options);

// The model and kernel with which solve() would begin. Returns false if there are none, after an
// error or with the budget spent.
bool solve_compile(Puzzle *puzzle, const SolveOptions *options, const Model **model,
                   const Kernel **kernel);

#endif
