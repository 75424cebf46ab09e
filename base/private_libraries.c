// What pz's own copies of GMP and Jansson call in place of the C library's functions. The Makefile
// makes those copies.
//
// Left alone, GMP aborts when an allocation fails, and Jansson reads on with a part of a token.
// Their hooks for that are the whole process's, so a library may not set them.
#include <stdio.h>
#include <stdlib.h>

#include "base/memory.h"

void *private_malloc(size_t bytes) {
  void *memory = malloc(bytes);
  if (!memory)
    heap_fail(NULL);
  return memory;
}

void *private_realloc(void *memory, size_t bytes) {
  void *resized = realloc(memory, bytes);
  if (!resized)
    heap_fail(NULL);
  return resized;
}

// The copies are compiled for programs, and a shared library cannot hold their references to the
// real streams. They need them only for functions that pz does not call, and just before an abort.
FILE *const private_stdin = NULL, *const private_stderr = NULL;
