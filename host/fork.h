// Workers on one machine, as copies of this process that die with it.
#ifndef PZ_FORK_H
#define PZ_FORK_H

#include "base/host.h"
#include "runtime/parallel/links.h"

// As `fork` in base/host.h.
Links *fork_workers(Heap *heap, int size, size_t most_bytes, ProcessWork *work, void *context);

#endif
