// Branch and bound over a set of options of which some exclude each other, on bit sets.
//
// A covering and a packing are this one search. They differ in how they bound a node, and in which
// of its options they branch on.
#ifndef PZ_SELECTION_H
#define PZ_SELECTION_H

#include "base/bits.h"
#include "solve/arrangements/prover.h"

enum { MOST_SELECTED = 1 << 12 }; // options

typedef struct {
  int option;
  int64_t cost; // no answer with it, and with only the branches pushed before it, costs less
} Branch;

typedef struct Selection Selection;

typedef struct {
  bool options_save; // an option is then the negation of a priced literal, and else one itself
  uint64_t work_of_a_branch;

  // Hands over the node's answer, or pushes its branches, of which the last is tried first.
  // `weight` is that of the options chosen.
  void (*expand)(Selection *selection, int depth, int64_t weight);

  // Whether the symmetries are worth keeping below a branch at that depth. NULL for always.
  bool (*keeps_symmetries)(const Selection *selection, int depth);
} SelectionRule;

// The first member of the engine's struct.
struct Selection {
  Prover prover;
  const SelectionRule *rule;
  int options, words;
  int *place_of, *option_at; // between the options and the priced literals; at first the same
  int64_t *weights;          // by option
  uint64_t *rivals_of;       // by option, with itself
  uint64_t *allowed;         // at the start, and then by depth
  int *chosen;               // places, by depth
  LIST(Branch) branches;     // of all the nodes on the path
};

void selection_open(Engine *engine, ProverSearch *search, const SelectionRule *rule);

// Reads the weights and the rivals again, once the options have other numbers.
void selection_read_system(Selection *selection);

// Makes the node of what is assumed, and returns its depth; -1 if that cannot hold.
int selection_assume(Selection *selection, int64_t *weight);

void selection_search_below(Selection *selection, int depth, int64_t weight);

static inline uint64_t *selection_allowed(const Selection *selection, int depth) {
  return selection->allowed + (depth + 1) * selection->words;
}

static inline void selection_push(Selection *selection, Branch branch) {
  PUSH(selection->prover.base.task->portfolio.arena, selection->branches, branch);
}

#endif
