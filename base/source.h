// Text that a user wrote, and places in it.
//
// Programs, data and answers all come through here, so they all tolerate the
// same ways of saving a file: byte-order marks, UTF-16, CR or CRLF line ends,
// non-breaking spaces, curly quotes.
#ifndef PZ_SOURCE_H
#define PZ_SOURCE_H

#include "base/text.h"

typedef struct {
  const char *name;
  const char *text; // UTF-8 with LF line ends
  int length;
  bool is_prelude;
  const char *as_saved; // UTF-8, before line ends, spaces and quotes were made plain
} Source;

// Byte offsets. A span with no source stands for no place.
typedef struct {
  const Source *source;
  int start, end;
} Span;

typedef struct {
  const char *data;
  size_t size;
} Bytes;

// Reads a whole file, or standard input for "-". On failure, `problem` says why.
bool source_read_bytes(Arena *arena, const char *path, Bytes *bytes, const char **problem);
Source *source_read(Arena *arena, const char *path, const char **problem);
Source *source_from_text(Arena *arena, const char *name, const char *text);

Span span_join(Span first, Span last);
int span_line(Span span);

// The span's text up to its first line end.
const char *span_text(Arena *arena, Span span);

#endif
