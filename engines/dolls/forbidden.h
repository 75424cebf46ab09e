// The sets of options that may not all be chosen, kept so that a search which chooses in order can
// see at once which later options each choice rules out.
//
// It is a trie. A path from the root lists all but the last option of a set, from the latest to the
// earliest, and its node has the last options of all such sets.
#ifndef PZ_FORBIDDEN_H
#define PZ_FORBIDDEN_H

#include "compiler/forms/inequalities/inequalities.h"

// The options are the negations of the priced literals, in their order.
typedef struct {
  int options, words;

  // Each set is also forbidden one place earlier, and the options weigh the same. So any run of
  // options holds no more than as many at the end. The last option then counts as the earliest.
  bool shifts;

  LIST(uint64_t) ruled_out; // by node. Node 0 has nothing, and node 1 is the root
  Ints tables;              // by node: where its children begin; 0 for none
  Ints children;            // by option
} Forbidden;

// About how many sets the rows forbid; -1 if they say anything else, or the trie would be too
// large.
int64_t forbidden_count(const Inequalities *system);

Forbidden forbidden_find(Arena *arena, const Inequalities *system);

#endif
