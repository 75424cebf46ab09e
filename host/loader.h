// Native code in this process: compiled kernels, and the optional parts of pz.
#ifndef PZ_LOADER_H
#define PZ_LOADER_H

#include "base/source.h"

// Copies machine code to memory that can be run, and is never writable at the same time.
// heap_free() of what it returns unmaps it. NULL if the system refuses.
void *loader_map_code(Heap *heap, Bytes code, const char **address);

// Loads a shared object, and gives the address of `symbol`. heap_free() of what it returns unloads
// it. NULL if it cannot be loaded.
void *loader_load_code(Arena *arena, Bytes object, const char *symbol, const void **address);

// The address of `symbol` in a library that lies beside the program or in ../lib/pz from it, and
// stays loaded. NULL, with the `problem`, if there is none.
const void *loader_load_plugin(Arena *arena, const char *library, const char *symbol,
                               const char **problem);

#endif
