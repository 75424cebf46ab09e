// Errors, warnings and notes, each with its place, on their way to whoever listens.
//
// Checking goes on after an error, so one run shows several. A file is checked
// once for each of its questions, so a message is passed on only the first time.
#ifndef PZ_DIAG_H
#define PZ_DIAG_H

#include "base/interner.h"
#include "base/source.h"

typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE, SEVERITY_REMARK } Severity;

typedef struct {
  Severity severity;
  Span span;
  const char *text;
} Message;

// Start it as all zeros but for the first three. Without `hear`, errors are only counted.
typedef struct {
  Arena *arena;
  void (*hear)(void *context, const Message *message); // a note follows what it belongs to
  void *context;
  int errors; // repeats included, so a caller can see whether its own work failed
  int errors_shown;
  Interner shown;
  bool last_was_new;
  int holds;
  LIST(Message) held;
} Diagnostics;

PRINTF_LIKE(3) void diag_error(Diagnostics *diags, Span span, const char *format, ...);
PRINTF_LIKE(3) void diag_warning(Diagnostics *diags, Span span, const char *format, ...);

// Tells how the run is going, however often and whatever has been said before.
PRINTF_LIKE(2) void diag_remark(Diagnostics *diags, const char *format, ...);

// Adds to the last error or warning.
PRINTF_LIKE(3) void diag_note(Diagnostics *diags, Span span, const char *format, ...);
void diag_suggest(Diagnostics *diags, const Suggestion *suggestion);

// What is reported between these two is heard at the second, in the order of the source and not
// of the passes that found it. They may nest.
void diag_hold(Diagnostics *diags);
void diag_release(Diagnostics *diags);

// Lines for a person, with the place and the underlined source.
const char *diag_render(Arena *arena, const Message *message, bool in_colour);

// In characters, from 1.
int diag_column(Span span);

// "file:line:column"
const char *diag_place(Arena *arena, Span span);

#endif
