// The little that the command line needs of the system, beside the library.
#ifndef PZ_SYSTEM_H
#define PZ_SYSTEM_H

#include <stdbool.h>
#include <string.h>

#include "include/pz.h"

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

enum { EXIT_LIMIT = 3, EXIT_FAULT = 70 };

static inline bool is_same(const char *a, const char *b) { return strcmp(a, b) == 0; }
static inline pz_status worse(pz_status a, pz_status b) { return a > b ? a : b; }

// Says so, and ends the process with the status of a limit.
_Noreturn void memory_exhausted(void);

// Returns what an allocation gave, unless that is NULL.
__attribute__((returns_nonnull)) void *needed(void *memory);

// The caller frees it.
__attribute__((format(printf, 1, 2))) char *formatted(const char *format, ...);

// Gives the context an error, and returns PZ_BAD_INPUT.
__attribute__((format(printf, 2, 3))) pz_status complain(pz_context *context, const char *format,
                                                         ...);

double clock_seconds(void);

// Of this process.
size_t resident_bytes(void);

#endif
