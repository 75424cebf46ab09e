// The kernel functions that the engines for arrangements call: id, name and purpose.
#ifndef PZ_ARRANGEMENT_FUNCTIONS_H
#define PZ_ARRANGEMENT_FUNCTIONS_H

#define PZ_ARRANGEMENT_FUNCTIONS(X)                                                                \
  X(SIFT, "sift", "The state, unless the slot just filled in breaks a rule.")

#endif
