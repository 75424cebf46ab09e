// How the workers of one search reach each other: through shared memory, or through MPI.
#ifndef PZ_LINKS_H
#define PZ_LINKS_H

#include "runtime/parallel/team.h"

typedef struct Links {
  int rank, size;

  // Every worker calls it at once. It sends out[r] to worker r, sets in[r] to what r sent here,
  // which lasts until the next call, and ORs everyone's flags together. Returns false if a worker
  // is lost.
  bool (*swap)(struct Links *links, const Slice *out, Slice *in, uint64_t *flags);

  // Between rank 0 and another, in order; MPI's links alone have these. receive() does not wait,
  // and gives the sender, or -1. What it gives lasts until its next call.
  void (*send)(struct Links *links, int rank, Slice slice);
  int (*receive)(struct Links *links, Slice *slice);

  // A forked worker does not return from it.
  void (*close)(struct Links *links);
} Links;

// Forks `size - 1` workers, and returns in each and in the caller, who is worker 0. One swap may
// send `most_bytes` from each. NULL, with nothing forked, if the system refuses.
Links *links_fork(int size, size_t most_bytes);

// A copy of this process that dies with it. Returns as fork() does.
int links_fork_one(void);

// The MPI plug-in exports one of these, which joins the other ranks; NULL if it cannot.
typedef struct {
  Links *(*join)(void);
} MpiPlugin;

#define MPI_PLUGIN_NAME "pz_mpi_plugin_1"

#endif
