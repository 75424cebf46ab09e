// What an expression can tell of a route. Its figures (moves, repeats, length, crossings and
// symmetries) tell neither its places nor its order: no symmetry or reversal changes them.
#ifndef PZ_ROUTE_READING_H
#define PZ_ROUTE_READING_H

#include "compiler/front/resolve/question.h"

enum {
  READS_PLACES = 1, // where the route goes
  READS_ORDER = 2,  // and in which order
  READS_TRACK = 4,  // anything that its stops do not give at once, some figures too
};

unsigned route_reading_of(Arena *arena, const Question *question, const Stmt *stmt);

// Of every rule, the objective, `answer` and `count by`.
unsigned route_reading_of_question(Arena *arena, const Question *question);

// Whether a rule reads a route's vectors, though not their order, and nothing else but its moves.
bool route_rule_reads_only_bag(const Stmt *rule);

// The expression that a node stands for, past any `let`.
const Node *node_definition(const Node *node);

// Whether it is `.stops`, `.track`, `.edges` or `.vectors`.
bool node_is_route_list(const Node *node);

#endif
