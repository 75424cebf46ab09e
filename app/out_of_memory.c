#include "app/out_of_memory.h"

#include <gmp.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { EXIT_LIMIT = 3 };

typedef void NewHandler(void);

// std::set_new_handler, which has no name in C.
NewHandler *set_new_handler(NewHandler *handler) __asm__("_ZSt15set_new_handlerPFvvE");

// Other threads may be at work, so nothing is torn down.
void memory_exhausted(void) {
  fflush(stdout);
  fputs("pz: out of memory\n", stderr);
  _exit(EXIT_LIMIT);
}

static void *resize(void *memory, size_t old_bytes, size_t bytes) {
  (void)old_bytes;
  void *resized = realloc(memory, bytes ? bytes : 1);
  if (!resized)
    memory_exhausted();
  return resized;
}

static void *obtain(size_t bytes) { return resize(NULL, 0, bytes); }

void memory_install_handlers(void) {
  mp_set_memory_functions(obtain, resize, NULL);
  json_set_alloc_funcs(obtain, free);
  set_new_handler(memory_exhausted);
}
