#include "app/system.h"

#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// Other threads may be at work, so nothing is torn down.
void memory_exhausted(void) {
  fflush(stdout);
  fputs("pz: out of memory\n", stderr);
  _exit(EXIT_LIMIT);
}

void *needed(void *memory) {
  if (!memory)
    memory_exhausted();
  return memory;
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format,
                                                               va_list arguments) {
  char *text;
  return needed(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *formatted(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = format_list(format, arguments);
  va_end(arguments);
  return text;
}

pz_status complain(pz_context *context, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *message = format_list(format, arguments);
  va_end(arguments);
  pz_error(context, message);
  free(message);
  return PZ_BAD_INPUT;
}

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

size_t resident_bytes(void) {
  char figures[128] = {0}, *second;
  int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  bool is_read = read(file, figures, sizeof figures - 1) > 0;
  close(file);
  (void)strtoull(figures, &second, 10);
  return is_read ? strtoull(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}
