// A function on a stack of its own, which can pause and go on later.
//
// It lets a recursive search take turns with others without being rewritten as a loop. Only one
// stack runs at a time, on the caller's thread, so nothing needs a lock.
#ifndef PZ_COROUTINE_H
#define PZ_COROUTINE_H

#include "base/budget.h"

typedef struct Coroutine Coroutine;

// The body begins at the first resume. Returns NULL with the budget stopped.
Coroutine *coroutine_new(Budget *budget, void (*body)(void *context), void *context);

// Runs the body until it pauses or returns, and says whether it has returned.
bool coroutine_resume(Coroutine *coroutine);

// Called by the body, however deep.
void coroutine_pause(Coroutine *coroutine);

// A body that is paused is first run to its end under a stopped budget, so it releases what it
// holds just as it does at a limit.
void coroutine_free(Coroutine *coroutine);

#endif
