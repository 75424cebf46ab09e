// The engines for routes, and the optimisations that can be skipped: id, name and what it does.
#ifndef PZ_ROUTE_TECHNIQUES_H
#define PZ_ROUTE_TECHNIQUES_H

// clang-format off
#define PZ_ROUTE_ENGINES(X)                                                                        \
  X(STEPS, "steps", "depth-first search, a step at a time")                                        \
  X(EDGES, "edges", "deciding the edges of a tour, and following forced moves")                    \
  X(ROTATION, "rotation", "Warnsdorff's order, turning the path round where it is stuck")          \
  X(FRONTIER, "frontier", "dynamic programming over a frontier that sweeps the board")             \
  X(WALKS, "walks", "counting the walks to each cell, a move at a time")                           \
  X(LINES, "lines", "choosing the lines that cover the cells, then linking them")

#define PZ_ROUTE_OPTIMISATIONS(X)                                                                  \
  X(LOOKAHEAD, "lookahead", "giving up a route by distance, dead ends and pockets of cells")       \
  X(SUBSETS, "subsets", "remembering how many tours finish a set of cells")                        \
  X(COLOURING, "colouring", "ruling out a route by the two colours of its cells")                  \
  X(EARLY_TESTS, "early-tests", "testing the other rules on a route in the making")                \
  X(BAGS, "bags", "listing how often a leaper can make each of its moves")                         \
  X(PARTS, "parts", "listing apart the routes that cannot get in each other's way")
// clang-format on

#endif
