// A clock that goes by work done, so that a trial makes the same runs, and cuts them short at the
// same places, on every machine.
//
// The linker routes a few busy functions through effort.c, as tests/testing.mk tells it. Each call
// is charged what it and the work around it usually take, so a second on this clock is about one
// of CPU time. There is one clock for the process.
#ifndef PZ_EFFORT_H
#define PZ_EFFORT_H

#include <stdint.h>

double effort_seconds(void);

// Puts the clock forward or back.
void effort_set(double seconds);

// After this much more, every budget with a time limit has reached it. 0 lifts the limit.
void effort_limit(double seconds);

// How many states have been put to a kernel, and how many of them to generated code.
uint64_t effort_kernel_inputs(void);
uint64_t effort_native_inputs(void);

#endif
