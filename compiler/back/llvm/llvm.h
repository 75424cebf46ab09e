// Native code for a kernel from LLVM, in this process, where the plug-in is installed.
#ifndef PZ_LLVM_H
#define PZ_LLVM_H

#include "compiler/back/native/native.h"

// Returns NULL, or what went wrong. native_unload() releases the code.
const char *llvm_compile(Arena *arena, Budget *budget, Native *native, const Kernel *kernel);

// The same for any module that exports `pz_functions`, at an optimisation level from 0 to 3.
const char *llvm_compile_module(Arena *arena, Budget *budget, Native *native, const char *module,
                                int level);

#endif
