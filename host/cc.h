// Runs the system's C compiler: $CC, or else cc, gcc or clang. No shell is involved.
#ifndef PZ_CC_H
#define PZ_CC_H

#include "base/source.h"

// Makes a shared object. Returns NULL, or what went wrong. A compiler that is still running when
// the budget is spent is killed.
const char *cc_compile(Arena *arena, Budget *budget, const char *source, const char *flags,
                       Bytes *object);

#endif
