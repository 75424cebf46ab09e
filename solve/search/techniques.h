// The engines, and the optimisations that can be skipped: id, name and what it does.
#ifndef PZ_TECHNIQUES_H
#define PZ_TECHNIQUES_H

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
  X(STOPS, "stops", "forgetting the piece last moved once its play is over")                       \
  X(DEAD_MOVES, "dead-moves", "dropping the moves that can never be made, and what never changes")

// clang-format off
#define PZ_ROUTE_ENGINES(X)                                                                        \
  X(STEPS, "steps", "depth-first search, a step at a time")                                        \
  X(EDGES, "edges", "deciding the edges of a tour, and following forced moves")                    \
  X(ROTATION, "rotation", "Warnsdorff's order, turning the path round where it is stuck")          \
  X(FRONTIER, "frontier", "dynamic programming over a frontier that sweeps the board")             \
  X(WALKS, "walks", "counting the walks to each cell, a move at a time")                           \
  X(LINES, "lines", "choosing the lines that cover the cells, then linking them")

#define PZ_ROUTE_OPTIMISATIONS(X)                                                                  \
  X(LOOKAHEAD, "lookahead", "giving up a route by distance, tolls, dead ends and pockets")       \
  X(SUBSETS, "subsets", "remembering how many tours finish a set of cells")                        \
  X(COLOURING, "colouring", "ruling out a route by the two colours of its cells")                  \
  X(EARLY_TESTS, "early-tests", "testing the other rules on a route in the making")                \
  X(BAGS, "bags", "listing how often a leaper can make each of its moves")                         \
  X(PARTS, "parts", "listing apart the routes that cannot get in each other's way")                  \
  X(TOLLS, "tolls", "giving up a route whose length or sum has passed its limit")
// clang-format on

#define PZ_ARRANGEMENT_ENGINES(X)                                                                  \
  X(ENUMERATE, "enumerate", "filling in the unknowns in order, backing up at a broken rule")       \
  X(BACKTRACK, "backtrack", "backtracking with propagation")                                       \
  X(COVER, "cover", "exact cover over bit sets, by the item with the fewest options")              \
  X(SWEEP, "sweep", "exact cover over bit sets, from one end of the board")                        \
  X(FORWARD, "forward", "forward checking, with tables of what each pair of values claims")        \
  X(LOOPS, "loops", "nested loops over the unknowns, with the rules compiled as they stand")       \
  X(MEMO, "memo", "deciding along the board, remembering each remainder's count or best")          \
  X(SAT, "sat", "clause learning by CaDiCaL")

#define PZ_ARRANGEMENT_OPTIMISATIONS(X)                                                            \
  X(CLIQUES, "cliques", "finding what must be exactly filled, from pairs that exclude each other") \
  X(COMPONENT_BOUNDS, "component-bounds", "spreading a component only as far as its size allows")  \
  X(COUNT_BY_VALUE, "count-by-value", "counting the answers of each value of 'count by' apart")    \
  X(SHARED_TABLES, "shared-tables", "one set of tables for instances that differ only in clues")   \
  X(IMPLIED, "implied", "adding what the pieces' area, 'distinct' and 'runs' imply")               \
  X(PARTIAL_BOUNDS, "partial-bounds", "testing a rule by bounds before all that it reads is known")

#define PZ_ENGINES(X) PZ_PLAY_ENGINES(X) PZ_ROUTE_ENGINES(X) PZ_ARRANGEMENT_ENGINES(X)

#define PZ_OPTIMISATIONS(X)                                                                        \
  X(SYMMETRY, "symmetry", "searching only one of the cases that a symmetry makes alike")           \
  PZ_PLAY_OPTIMISATIONS(X) PZ_ROUTE_OPTIMISATIONS(X) PZ_ARRANGEMENT_OPTIMISATIONS(X)

typedef enum {
  ENGINE_ANY,
#define X(id, name, purpose) ENGINE_##id,
  PZ_ENGINES(X)
#undef X
      ENGINES
} Engine;

typedef enum {
#define X(id, name, purpose) OPTIMISE_##id,
  PZ_OPTIMISATIONS(X)
#undef X
      OPTIMISATIONS
} Optimisation;

const char *engine_name(Engine engine);
const char *engine_purpose(Engine engine);
const char *optimisation_name(Optimisation optimisation);

#endif
