// What the grounder knows of one network term. It is for networks.c and sizes.c.
#ifndef PZ_GROUNDER_GRAPH_H
#define PZ_GROUNDER_GRAPH_H

#include "compiler/forms/ground/grounder.h"

typedef struct Graph {
  int size;
  int *uses;       // by vertex: how many terms ask what it is joined to
  int64_t *limits; // by vertex: the most cells that its component may have; 0 for any number
  Lit **labels;    // by vertex, once they are made: who is in its component
  bool is_grounded;
  Network network; // but for `connected`

  int sized, paired; // how many terms ask for the size of a component, and for one pair alone
  int regions;       // its place among the formula's, from 1; 0 until it has one
  LIST(Joint) joints;
} Graph;

// networks.c
Graph *graph_of(Grounder *grounder, const Term *network);
Graph *graph_grounded(Grounder *grounder, const Term *network);

// The vertex whose component the term counts; -1 if it is no such count.
int graph_counted_root(const Term *count);

// sizes.c. Whether its components are left to a propagator, and then that two vertices are joined.
bool graph_keeps_regions(const Grounder *grounder, const Graph *graph);
Lit graph_joint(Grounder *grounder, Graph *graph, int a, int b);

#endif
