// What came of one question.
#ifndef PZ_RESULT_H
#define PZ_RESULT_H

#include "compiler/middle/model/model.h"
#include "runtime/machine/kernel.h"
#include "solve/search/techniques.h"

// The checker has accepted it.
typedef struct {
  const char *text;
  Value shown; // by `answer E`
} Answer;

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
  Stop stop;
  const char *reason; // for unknown and for a fault
  Value optimum;      // these three are lists, with an item for each objective
  Value best, bound;
  const char *answers;     // digits, or "infinite"
  const char *group_order; // under `up to`: likewise
  uint64_t divisor;        // in a shard: the counts are this many times its share; 0 for 1
  bool has_table;
  LIST(TableRow) table;
  bool has_layers;
  LIST(int64_t) layers;
  const char *positions; // digits; they may be known without the layers
  Answer answer, other;
  const World *start; // of `hardest`
  EngineId engine;
  const char *backend; // that ran the last engine's kernel, if it had one
  Strings explanation;
  Strings clash; // where there is no answer: a few rules that cannot all hold, each with its place
  const struct Confirmation *confirmation; // only from confirm_solve()
} Result;

#endif
