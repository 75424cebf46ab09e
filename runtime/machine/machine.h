// Runs a kernel's functions for an engine, interpreted or native.
//
// Native code can be swapped in between any two calls, and the engine never
// knows. Not thread-safe.
#ifndef PZ_MACHINE_H
#define PZ_MACHINE_H

#include "base/budget.h"
#include "runtime/machine/kernel.h"

typedef struct Machine {
  const Kernel *kernel;
  Budget *budget;
  HostCall *call;
  void *host;
  NativeFunction *native[FUNCTIONS]; // NULL to interpret
  uint32_t mean_runs[FUNCTIONS];     // the work of a native function for one input

  // Called before a function is run, once `warm_at` instructions have been. Counting work and not
  // time makes a change of back end the same on every run.
  void (*on_warm)(void *host, FunctionId id);
  uint64_t work, warm_at;

  uint64_t calls; // of the host, which counts them
  uint64_t *registers;
} Machine;

// Completes a machine that has its first four members. Returns false if memory is short.
bool machine_start(Machine *machine);
void machine_stop(Machine *machine);

static inline bool machine_has(const Machine *machine, FunctionId id) {
  return machine->kernel->functions[id].code;
}

// `out` has room for the function's most records for each input.
size_t machine_run(Machine *machine, FunctionId id, const uint64_t *in, size_t count,
                   uint64_t *out);

// The same into an array that grows as needed; 0 if it cannot.
size_t machine_run_into(Machine *machine, FunctionId id, const uint64_t *in, size_t count,
                        Growable *out);

#endif
