// What an expression can tell of a route beyond its figures (moves, repeats, length, crossings and
// symmetries), which no symmetry, reversal or choice of a first stop changes.
#ifndef PZ_ROUTE_READING_H
#define PZ_ROUTE_READING_H

#include "compiler/resolve/question.h"

enum {
  READS_PLACES = 1, // where the route goes
  READS_ORDER = 2,  // and in which order
};

unsigned route_reading_of(Arena *arena, const Question *question, const Stmt *stmt);

// Of every rule, the objective, `answer` and `count by`.
unsigned route_reading_of_question(Arena *arena, const Question *question);

// The expression that a node stands for, past any `let`.
const Node *node_definition(const Node *node);

// Whether it is `.stops`, `.track`, `.edges` or `.vectors`.
bool node_is_route_list(const Node *node);

#endif
