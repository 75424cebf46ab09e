// The engines for arrangements, and the optimisations that can be skipped: id, name and what it
// does.
#ifndef PZ_ARRANGEMENT_TECHNIQUES_H
#define PZ_ARRANGEMENT_TECHNIQUES_H

#define PZ_ARRANGEMENT_ENGINES(X)                                                                  \
  X(ENUMERATE, "enumerate", "filling in the unknowns in order, backing up at a broken rule")       \
  X(BACKTRACK, "backtrack", "backtracking with propagation")                                       \
  X(COVER, "cover", "exact cover over bit sets, by the item with the fewest options")              \
  X(SWEEP, "sweep", "exact cover over bit sets, from one end of the board")                        \
  X(MEMO, "memo", "counting along the board, remembering what each remainder counts")              \
  X(SAT, "sat", "clause learning by CaDiCaL")

#define PZ_ARRANGEMENT_OPTIMISATIONS(X)                                                            \
  X(CLIQUES, "cliques", "finding what must be exactly filled, from pairs that exclude each other") \
  X(COMPONENT_BOUNDS, "component-bounds", "spreading a component only as far as its size allows")  \
  X(COUNT_BY_VALUE, "count-by-value", "counting the answers of each value of 'count by' apart")    \
  X(SHARED_TABLES, "shared-tables", "one set of tables for instances that differ only in clues")

#endif
