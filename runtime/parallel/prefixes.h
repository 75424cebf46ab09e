// The first form of pending work: the prefixes of a depth-first search.
//
// Every worker runs the same search, and so meets the same prefixes in the same order: the
// nodes at one depth, and the answers above it. It goes below only those that it claims.
// Threads, checkpoints, shards and MPI differ only in which claims they grant.
#ifndef PZ_PREFIXES_H
#define PZ_PREFIXES_H

#include <stdbool.h>

typedef struct Prefixes {
  // Also says that the worker has finished the last prefix that it claimed.
  bool (*claims)(struct Prefixes *prefixes);
} Prefixes;

// Whether to search below the next prefix. With no `prefixes`, always.
static inline bool prefixes_claim(Prefixes *prefixes) {
  return !prefixes || prefixes->claims(prefixes);
}

#endif
