// Backtracking with propagation over any formula.
//
// It branches on a literal and then on its negation: one that extends a connected set, or one of
// the item with the fewest options left, or else the first input in the order. Hooks let an engine
// test more than the formula says, or remember what it has found below a node.
#ifndef PZ_BACKTRACK_H
#define PZ_BACKTRACK_H

#include "runtime/formula/propagator.h"

typedef struct {
  Lit lit;
  int assigned; // before it
  int known;    // inputs at the start of the order that had values
  int ways;     // that there were to go, of which the literal is one
  bool is_second;
  double scale; // its node's part of the tree, while that is above the prefixes
} Decision;

typedef struct Backtrack Backtrack;

// At both calls `depth` is that of the node.
typedef struct {
  // Asked at each consistent node, with the place in the order of its first open input. Returns
  // whether to search below it, or to report it if it is an answer.
  bool (*enter)(Backtrack *search, int place);
  void (*leave)(Backtrack *search); // once it has been searched below

  bool reads_residue; // of the propagator
} Recall;

struct Backtrack {
  Propagator propagator;
  Growable memory;
  Decision *decisions;
  int *chosen;
  int depth;
  bool is_alive; // the node in hand is consistent, and has not been looked at

  bool in_order; // branches only by the order

  // Tests what the formula leaves out, when the inputs from `first` to before `end` in the order
  // have got their values, and all before them too. May be NULL.
  bool (*sift)(void *context, const int8_t *values, int first, int end);

  const Recall *recall; // NULL for none
};

// With a recall it goes in order. Returns false with the budget spent, and is to be closed even so.
bool backtrack_open(Backtrack *search, const Circuit *circuit, Traversal *traversal,
                    const Recall *recall);
void backtrack_close(Backtrack *search);
void backtrack_start(Backtrack *search, const Lit *given, int count);
Outcome backtrack_run(Backtrack *search, uint64_t work);
double backtrack_share(const Backtrack *search);

#endif
