// Preloaded into pz, it refuses the allocation whose number is in $STARVE_AT, and leaves the file
// $STARVED to say that it did.
#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

void *real_malloc(size_t bytes) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t bytes) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t bytes) __asm__("__libc_realloc");

// The names of the C library's functions, with parameters of our own naming.
void *starved_malloc(size_t bytes) __asm__("malloc");
void *starved_calloc(size_t count, size_t bytes) __asm__("calloc");
void *starved_realloc(void *memory, size_t bytes) __asm__("realloc");

static bool refuses(void) {
  static atomic_long allocations;
  const char *at = getenv("STARVE_AT"), *mark = getenv("STARVED");
  if (!at || !mark || ++allocations != strtol(at, NULL, 10))
    return false;
  close(open(mark, O_WRONLY | O_CREAT, 0600));
  errno = ENOMEM;
  return true;
}

void *starved_malloc(size_t bytes) { return refuses() ? NULL : real_malloc(bytes); }

void *starved_calloc(size_t count, size_t bytes) {
  return refuses() ? NULL : real_calloc(count, bytes);
}

void *starved_realloc(void *memory, size_t bytes) {
  return refuses() ? NULL : real_realloc(memory, bytes);
}
