// Turns a failed allocation into a returned error, at each way into the library.
//
// It is heap_guard() for the body of a function with any parameters. It cannot catch what a library
// throws, so whatever may call CaDiCaL, nauty or GMP runs under guard_call() as well.
//
// It also sets the thread's locale to C, in which pz reads and writes its numbers.
#ifndef PZ_GUARD_H
#define PZ_GUARD_H

#include <locale.h>

#include "base/memory.h"
#include "include/pz.h"

// After a jump a function reads only what it has not changed, but gcc warns of every variable.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wclobbered"
#endif

typedef struct {
  Heap *heap;
  jmp_buf *outer;
  locale_t own, callers;
} Guard;

// Until the enclosing function returns, a failure spoils the context and makes it return `failure`.
// So does a context that is spoiled already.
#define GUARD(context, failure)                                                                    \
  jmp_buf catcher;                                                                                 \
  __attribute__((cleanup(guard_leave), unused)) const Guard guard =                                \
      guard_enter(context, &catcher);                                                              \
  if (setjmp(catcher) != 0)                                                                        \
    guard_spoil(context);                                                                          \
  if ((context)->is_spoiled)                                                                       \
  return failure

Guard guard_enter(pz_context *context, jmp_buf *catcher);
void guard_leave(const Guard *guard);
void guard_spoil(pz_context *context);

void guard_call(pz_context *context, void (*body)(void *call), void *call);

// Passes on a failure that a guard further in has caught, as in a callback.
void guard_pass_on(pz_context *context);

#endif
