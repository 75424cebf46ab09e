// Errors, warnings and notes, printed with their place and the underlined source.
//
// Checking goes on after an error, so one run shows several. A file is checked
// once for each of its questions, so a message is printed only the first time.
#ifndef PZ_DIAG_H
#define PZ_DIAG_H

#include <stdio.h>

#include "base/interner.h"
#include "base/source.h"

typedef struct {
  Span span;
  const char *text;
  bool is_error;
  Text notes;
} Message;

// Start it as {.arena = ..., .out = ...}.
typedef struct {
  Arena *arena;
  FILE *out;
  bool in_colour;
  int errors; // repeats included, so a caller can see whether its own work failed
  int errors_shown;
  Interner shown;
  bool last_was_new;
  int holds;
  LIST(Message) held;
} Diagnostics;

PRINTF_LIKE(3) void diag_error(Diagnostics *diags, Span span, const char *format, ...);
PRINTF_LIKE(3) void diag_warning(Diagnostics *diags, Span span, const char *format, ...);

// Adds to the last error or warning.
PRINTF_LIKE(3) void diag_note(Diagnostics *diags, Span span, const char *format, ...);
void diag_suggest(Diagnostics *diags, const Suggestion *suggestion);

// What is reported between these two is printed by the second, in the order of the source and not
// of the passes that found it. They may nest.
void diag_hold(Diagnostics *diags);
void diag_release(Diagnostics *diags);

// "file:line:column"
const char *diag_place(Arena *arena, Span span);

#endif
