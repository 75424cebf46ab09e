// Optional parts of pz, which are shared libraries beside the program or in ../lib/pz from it.
#ifndef PZ_PLUGINS_H
#define PZ_PLUGINS_H

#include "base/text.h"

// The address of `symbol` in the library, which stays loaded. NULL, with the `problem`, if there is
// none.
const void *plugins_load(Arena *arena, const char *library, const char *symbol,
                         const char **problem);

#endif
