// What happens when the system refuses memory before any budget does.
#ifndef PZ_MEMORY_H
#define PZ_MEMORY_H

// Says so, and ends the process with the status of a limit. No caller could go on.
_Noreturn void memory_exhausted(void);

// Makes GMP, jansson and CaDiCaL do that too. Left alone, the first and last abort, and jansson
// drops what it was writing. Call it before any thread starts.
void memory_install_handlers(void);

#endif
