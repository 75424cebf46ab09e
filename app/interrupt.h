// Ctrl-C and SIGTERM end the search and not the process, so that the best so far is printed.
#ifndef PZ_INTERRUPT_H
#define PZ_INTERRUPT_H

#include <stdatomic.h>
#include <stdbool.h>

// From now on a signal sets the flag, and one that comes a while after the first ends the process.
void interrupt_catch(void);

// For Budget.interrupted.
const atomic_bool *interrupt_flag(void);

static inline bool interrupt_came(void) { return *interrupt_flag(); }

#endif
