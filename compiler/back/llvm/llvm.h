// Native code for a kernel from LLVM, in this process, where the plug-in is installed.
#ifndef PZ_LLVM_H
#define PZ_LLVM_H

#include "compiler/back/native/native.h"

// Loads the plug-in to find out.
bool llvm_is_available(void);

// Returns NULL, or what went wrong. native_unload() releases the code.
const char *llvm_compile(Arena *arena, Native *native, const Kernel *kernel);

#endif
