// What the normal form of an arrangement is made of: literals, sums of them, and networks.
#ifndef PZ_LITERAL_H
#define PZ_LITERAL_H

#include <stdbool.h>
#include <stdint.h>

#include "base/rows.h"

// Twice a variable's number, plus one for its negation. Variable 0 is the constant true.
typedef int32_t Lit;

enum { NO_LIT = -1, LIT_TRUE = 0, LIT_FALSE = 1 };

static inline Lit lit_of(int variable) { return 2 * variable; }
static inline Lit lit_not(Lit lit) { return lit ^ 1; }
static inline int lit_variable(Lit lit) { return lit >> 1; }
static inline bool lit_is_negative(Lit lit) { return lit & 1; }

// A sum of choices. Exactly one literal of each choice holds in any answer, and adds its weight.
// A choice's weights ascend from 0, so bounds on the sum are read off its ends.
typedef struct {
  Rows choices;
  const int64_t *weights; // beside choices.items
  int64_t most;
} Sum;

// `connected` holds just when the members that hold are connected by the open arcs among them.
typedef struct {
  Rows neighbours;    // by vertex
  const Lit *open;    // beside neighbours.items
  const Lit *members; // by vertex
  Lit connected;
  int root; // a vertex that is a member if any is; else -1
} Network;

#endif
