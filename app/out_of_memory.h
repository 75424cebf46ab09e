// What the command line does when the system refuses memory before any budget does.
#ifndef PZ_OUT_OF_MEMORY_H
#define PZ_OUT_OF_MEMORY_H

// Says so, and ends the process with the status of a limit.
_Noreturn void memory_exhausted(void);

// Makes GMP, jansson and CaDiCaL do that too. Left alone, the first aborts, and jansson drops what
// it was writing. The hooks are the whole process's, so call it before any thread starts.
void memory_install_handlers(void);

#endif
