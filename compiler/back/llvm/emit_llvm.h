// A kernel as the text of an LLVM module. Writing it needs no LLVM.
#ifndef PZ_EMIT_LLVM_H
#define PZ_EMIT_LLVM_H

#include "base/text.h"
#include "runtime/machine/kernel.h"

// The module exports `pz_functions`, as the C text does. Its pointers have types, as LLVM 14 needs
// and later releases still read.
const char *emit_llvm(Arena *arena, const Kernel *kernel);

#endif
