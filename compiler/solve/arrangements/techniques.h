// The engines for arrangements, and the optimisations that can be skipped: id, name and what it
// does.
#ifndef PZ_ARRANGEMENT_TECHNIQUES_H
#define PZ_ARRANGEMENT_TECHNIQUES_H

#define PZ_ARRANGEMENT_ENGINES(X)                                                                  \
  X(ENUMERATE, "enumerate", "filling in the unknowns in order, backing up at a broken rule")

#define PZ_ARRANGEMENT_OPTIMISATIONS(X)

#endif
