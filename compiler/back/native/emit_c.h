// A kernel as C that a person can read.
#ifndef PZ_EMIT_C_H
#define PZ_EMIT_C_H

#include "base/text.h"
#include "runtime/machine/kernel.h"

// The text exports `pz_functions`, an array of NativeFunction by FunctionId. It depends on the
// kernel alone, so it can serve as the key of a cache.
const char *emit_c(Arena *arena, const Kernel *kernel);

#endif
