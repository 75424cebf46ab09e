// Finds what each expression depends on, so that the evaluator computes a constant only once, and
// only once for a whole batch if it depends on no param that the instances set.
#ifndef PZ_DEPENDENCE_H
#define PZ_DEPENDENCE_H

#include "compiler/front/resolve/question.h"

// The lower bits of a dependence stand for params.
#define DEPENDS_ON_WORLD ((uint64_t)1 << 63)
#define DEPENDS_ON_INSTANCE ((uint64_t)1 << 62) // pieces and routes belong to one instance
// What reads the board depends on this, and not on the board's params: clues that differ mostly
// make the same board.
#define DEPENDS_ON_BOARD ((uint64_t)1 << 61)
// No dependence, but it spreads like one: an index, `connected` or the like outside the prelude.
#define HAS_LOOKUP ((uint64_t)1 << 60)

bool dependence_reads_world(Op op);

static inline bool dependence_is_lookup(Op op) {
  return op == OP_INDEX || op == OP_FROM_END || op == OP_CONNECTED || op == OP_COMPONENT ||
         op == OP_COMPONENTS;
}

// Sets `depends` on symbols, statements and nodes, numbers the nodes that are constant or that one
// local decides, and lists the `locals` of each comprehension that does not read the world. The
// question has no errors.
void dependence_mark(Arena *arena, Question *question);

#endif
