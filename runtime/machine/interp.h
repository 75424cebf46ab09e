// The kernel's interpreter: it starts at once, and needs no C compiler.
#ifndef PZ_INTERP_H
#define PZ_INTERP_H

#include "runtime/machine/machine.h"

// Adds the instructions that it runs to machine->work.
size_t interp_run(Machine *machine, const KernelFunction *function, const uint64_t *in,
                  size_t count, uint64_t *out);

#endif
