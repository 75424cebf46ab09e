// Keeps the value of each constant expression, for one instance and, where it can, for a batch.
#ifndef PZ_CONSTANTS_H
#define PZ_CONSTANTS_H

#include "compiler/meaning/eval/eval.h"

// What the instances of one question have in common. Start it as all zeros, and give it to each
// through `Eval.shared`. Not thread-safe.
struct SharedConstants {
  const Question *question; // the first that it served; any other shares nothing
  Arena arena;
  Value *values;      // by a node's `constant`
  const Board *board; // the first that it met
  bool is_probed;     // some instance has had its statements tried, with no error
};

void constants_free(SharedConstants *shared);

// Whether something with that dependence is the same in every instance that sets no more params.
bool constants_are_shared(const Eval *eval, uint64_t depends);

// Lets the instance share what depends on the board, if its own is that of the first. NULL is none.
void constants_meet_board(Eval *eval, const Board *board);

// The value of a constant node that the evaluator does not have yet.
Value constants_find(Eval *eval, const Node *node, Value (*compute)(Eval *, const Node *));

// The value of a node that one local decides, such as `car[k]`. It is kept for the first few values
// of that local.
Value constants_recall(Eval *eval, const Node *node, Value (*compute)(Eval *, const Node *));

// A rule that calls a pure def mostly does so with the same few arguments in every position.
struct KnownCall {
  const Symbol *def; // NULL while the place is free
  const Value *arguments;
  Value result;
};

// The call if it is known, or else a free place for it. NULL if it is not to be kept.
KnownCall *constants_find_call(Eval *eval, const Symbol *def, const Value *arguments);
void constants_keep_call(Eval *eval, KnownCall *place, const Symbol *def, const Value *arguments,
                         Value result);

#endif
