// The engines for plays, and the optimisations that can be skipped: id, name and what it does.
#ifndef PZ_PLAY_TECHNIQUES_H
#define PZ_PLAY_TECHNIQUES_H

#define PZ_PLAY_ENGINES(X)                                                                         \
  X(BREADTH, "breadth", "breadth-first search")                                                    \
  X(TWO_WAY, "two-way", "breadth-first search from the start and from the goal")                   \
  X(DEPTH, "depth", "depth-first search that remembers its positions")                             \
  X(LAYERS, "layers", "counting a layer of positions at a time")                                   \
  X(GRAPH, "graph", "Dijkstra's algorithm over a graph of all the positions that it meets")

#define PZ_PLAY_OPTIMISATIONS(X)

#endif
