// A kernel as x86-64 code, made in this process in about the time that it takes to read it.
//
// So every instance has native code of its own, with its data as constants, and needs no compiler.
// The code is a plain translation: the stager and the lowering have done the optimising.
#ifndef PZ_JIT_H
#define PZ_JIT_H

#include "base/budget.h"
#include "runtime/machine/kernel.h"

typedef struct {
  NativeFunction *functions[FUNCTIONS];
  uint32_t mean_runs[FUNCTIONS]; // a guess at the instructions that one input passes through
  void *code;                    // a block that holds them, for heap_free()
} Jitted;

// Returns NULL, or why there is no code. The code reads the kernel's tables where they are.
const char *jit_compile(Budget *budget, const Kernel *kernel, Jitted *jitted);

#endif
