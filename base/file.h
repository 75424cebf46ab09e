// Writing files so that no reader ever sees half of one, and no other file is touched.
#ifndef PZ_FILE_H
#define PZ_FILE_H

#include <dirent.h>

#include "base/source.h"

bool file_write_all(int file, Bytes bytes);

// Where a chain of symbolic links ends, whether or not there is a file.
const char *file_follow_links(Arena *arena, const char *path);

// Whether it names an open descriptor, as /dev/stdout does, and not a place in a folder.
bool file_is_descriptor(Arena *arena, const char *path);

// Whether both lead to one regular file, or would once it is written.
bool file_is_same(Arena *arena, const char *a, const char *b);

// The folder that holds it.
const char *file_folder(Arena *arena, const char *path);

// heap_free() closes it. NULL if it cannot be opened.
DIR **file_open_folder(Arena *arena, const char *path);

// A new file under a name that nothing had, which takes the place of the path's target once it is
// whole. A device, a pipe or a descriptor is written in place.
typedef struct {
  Arena *arena;
  const char *path, *temporary;
  int file;
  int problem; // the first errno
} Replacement;

// A new file gets `mode`, cut down by the umask. One that is replaced keeps its permissions.
Replacement file_begin(Arena *arena, const char *path, int mode);
void file_add(Replacement *replacement, Bytes bytes);

// If `is_synced`, the file and its name are on the disk when it returns. It and file_replace()
// return NULL, or what went wrong.
const char *file_finish(Replacement *replacement, bool is_synced);
const char *file_replace(Arena *arena, const char *path, Bytes bytes, int mode);

// Whether that is what file_begin() adds to a name.
bool file_is_temporary_suffix(const char *suffix);

// What would keep file_replace() from writing there, as far as can be told; else NULL.
const char *file_why_unwritable(Arena *arena, const char *path);

#endif
