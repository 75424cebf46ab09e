// Decision diagrams for integer functions of a sequence of steps, each a choice among a few ways.
//
// They are reduced and hash-consed, so equal functions are one node. Edges carry offsets (Lai and
// Sastry's edge-valued diagrams), so a sum has one node for each step. A condition is a function
// whose values are 0 and 1.
//
// Work on them can be interrupted. Every result is then meaningless, but all that was finished is
// remembered, so the same calls take up where they were left.
#ifndef PZ_TRANSFER_DIAGRAM_H
#define PZ_TRANSFER_DIAGRAM_H

#include "base/keys.h"
#include "compiler/middle/term/term.h"

// Values lie within this either way, so that their differences are ints.
enum { DIAGRAM_LIMIT = 1 << 28 };

// The least value of a node is 0. Node 0 is that constant, and comes after every step.
typedef struct {
  int node, offset;
} Function;

typedef struct {
  int step, most;
  const Function *edges; // by way
} DiagramNode;

typedef struct {
  Arena *arena;
  const int *ways; // by step
  int steps;
  LIST(DiagramNode) nodes;
  Keys node_keys, calls;
  LIST(Function) results; // by call
  LIST(Function) stack;   // edges in the making
  const Table *table;     // of the lookup in hand
  uint64_t work, work_limit;
  bool is_interrupted;
} Diagrams;

Diagrams diagrams_new(Arena *arena, const int *ways, int steps);

// Clears an interruption, and allows so much more work.
void diagrams_allow(Diagrams *diagrams, uint64_t work);

static inline Function diagram_constant(int64_t value) { return (Function){0, (int)value}; }
static inline bool diagram_is_false(Function f) { return !f.node && !f.offset; }

static inline int diagram_step(const Diagrams *diagrams, Function f) {
  return diagrams->nodes.items[f.node].step;
}

bool diagram_reads_one_step(const Diagrams *diagrams, int node);

// What is left of the function when a step, which is not after its first, goes this way.
static inline Function diagram_after(const Diagrams *diagrams, Function f, int step, int way) {
  const DiagramNode *node = &diagrams->nodes.items[f.node];
  return node->step != step ? f
                            : (Function){node->edges[way].node, f.offset + node->edges[way].offset};
}

// A node is made by pushing what each way leads to, which may read only later steps.
void diagram_push(Diagrams *diagrams, Function edge);
Function diagram_finish(Diagrams *diagrams, int step);

// `then` if the step goes this way, and else `otherwise`. Both read only later steps.
Function diagram_branch(Diagrams *diagrams, int step, int way, Function then, Function otherwise);

// For the ops that ground_apply() takes.
Function diagram_apply(Diagrams *diagrams, TermOp op, Function a, Function b);

// The same over a list that is not empty, for an op that takes its operands in any order.
Function diagram_fold(Diagrams *diagrams, TermOp op, const Function *items, int count);

Function diagram_look_up(Diagrams *diagrams, Function index, const Table *table);

#endif
