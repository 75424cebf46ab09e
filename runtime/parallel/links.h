// How the workers of one search reach each other: as forked processes, or through MPI.
#ifndef PZ_LINKS_H
#define PZ_LINKS_H

#include "runtime/parallel/team.h"

typedef struct Links {
  int rank, size;

  // Every worker calls it at once. It sends out[r] to worker r, sets in[r] to what r sent here,
  // which lasts until the next call, and ORs everyone's flags together. Returns false if a worker
  // is lost.
  bool (*swap)(struct Links *links, const Slice *out, Slice *in, uint64_t *flags);

  // Between rank 0 and another, in order. receive() waits that long at most, and gives the sender,
  // or -1. The message lasts until its next call, and is empty if the sender is lost.
  void (*send)(struct Links *links, int rank, Slice message);
  int (*receive)(struct Links *links, Slice *message, int milliseconds);

  // Of forked workers only rank 0 calls it, which ends the others.
  void (*close)(struct Links *links);
} Links;

// The MPI plug-in exports one of these, which joins the other ranks; NULL if it cannot.
typedef struct {
  Links *(*join)(void);
} MpiPlugin;

#define MPI_PLUGIN_NAME "pz_mpi_plugin_1"

#endif
