// Ctrl-C and SIGTERM end the search and not the process, so that the best so far is printed.
#ifndef PZ_INTERRUPT_H
#define PZ_INTERRUPT_H

#include <stdatomic.h>

#include "include/pz.h"

// From now on a signal cancels the context, and one that comes a while after the first ends the
// process.
void interrupt_catch(pz_context *context);

// Before that context is closed.
void interrupt_forget(void);

const atomic_bool *interrupt_flag(void);

static inline bool interrupt_came(void) { return *interrupt_flag(); }

#endif
