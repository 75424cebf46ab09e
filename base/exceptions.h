// std::bad_alloc, by which CaDiCaL says that memory has run out. C can neither catch nor throw it.
#ifndef PZ_EXCEPTIONS_H
#define PZ_EXCEPTIONS_H

#include <stdbool.h>

// Runs the body, and returns false if it threw that.
bool exceptions_catch(void (*body)(void *context), void *context);
__attribute__((noreturn)) void exceptions_throw(void);

#endif
