// The engines for plays, and the optimisations that can be skipped: id, name and what it does.
#ifndef PZ_PLAY_TECHNIQUES_H
#define PZ_PLAY_TECHNIQUES_H

#define PZ_PLAY_ENGINES(X)                                                                         \
  X(BREADTH, "breadth", "breadth-first search")                                                    \
  X(TWO_WAY, "two-way", "breadth-first search from the start and from the goal")                   \
  X(DEPTH, "depth", "depth-first search that remembers its positions")                             \
  X(LAYERS, "layers", "counting a layer of positions at a time")                                   \
  X(GRAPH, "graph", "Dijkstra's algorithm over a graph of all the positions that it meets")        \
  X(COSETS, "cosets", "breadth-first search by tables of how the moves permute the pieces")        \
  X(LINEAR, "linear", "linear equations for how often each move is made")                          \
  X(RACE, "race", "breadth-first search, A* and IDA* in turns, by how far each has got")           \
  X(ASTAR, "astar", "A* over lower bounds that are derived from the rules")                        \
  X(IDA, "ida", "IDA* over lower bounds that are derived from the rules")                          \
  X(BOUNDED, "bounded",                                                                            \
    "breadth-first search of the positions that a derived lower bound lets pass")

#define PZ_PLAY_OPTIMISATIONS(X)                                                                   \
  X(PATTERNS, "patterns", "lower bounds and dead positions from pattern databases")                \
  X(INVARIANTS, "invariants", "proofs from parities that no move changes")                         \
  X(SWITCHBOARD, "switchboard", "making plain moves from a table, and not by the kernel")          \
  X(PAIRS, "pairs", "leaving out pairs of moves that undo, merge or commute")                      \
  X(REGIONS, "regions", "taking the positions that free moves join as one")                        \
  X(STOPS, "stops", "forgetting the piece last moved once its play is over")

#endif
