// Writing files so that no reader ever sees half of one.
#ifndef PZ_FILE_H
#define PZ_FILE_H

#include "compiler/base/source.h"

bool file_write_all(int file, Bytes bytes);

// Writes a temporary file that then takes the path; a device or a pipe is written in place. `mode`
// is cut down by the umask. Returns NULL, or what went wrong.
const char *file_replace(Arena *arena, const char *path, Bytes bytes, int mode);

// What would keep file_replace() from writing there, as far as can be told; else NULL.
const char *file_why_unwritable(Arena *arena, const char *path);

#endif
