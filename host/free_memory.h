// How much memory the system lets this process have, and how much it has.
#ifndef PZ_FREE_MEMORY_H
#define PZ_FREE_MEMORY_H

#include <stddef.h>

// The least of what is free and the limits of the process's control groups, of version 1 or 2, and
// of their ancestors. `proc` is where the system's /proc is.
size_t free_memory_bytes(const char *proc);

// Mapped files, such as the parts of a checkpoint, are left out: the system can take them back.
size_t resident_memory_bytes(void);

#endif
