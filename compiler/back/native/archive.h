// Named blocks of bytes in one file, or at the end of one: the form of a cache entry, and of what a
// built solver carries.
//
// Each entry is its kind, the sizes of its name and data, and those two. A trailer
// gives their total size, a checksum and the format's version. All numbers are
// 64-bit, in the machine's order.
#ifndef PZ_ARCHIVE_H
#define PZ_ARCHIVE_H

#include <stdint.h>

#include "base/source.h"

typedef enum {
  ENTRY_SOURCE = 1, // a .pz file by its path
  ENTRY_SETTING,    // a word of the command line
  ENTRY_KERNEL,     // a shared object, named by the flags and C text that made it
} EntryKind;

typedef struct {
  EntryKind kind;
  const char *name;
  Bytes data;
} ArchiveEntry;

typedef LIST(ArchiveEntry) Archive;

// Empty if the file has no archive, or a damaged one.
Archive archive_read(Arena *arena, const char *path);

Bytes archive_bytes(Arena *arena, Archive archive);

// Writes `host` and then the archive, to a temporary file that then takes the path. Returns NULL,
// or what went wrong.
const char *archive_write(Arena *arena, const char *path, Bytes host, Archive archive, int mode);

// NULL if there is none.
const ArchiveEntry *archive_find(Archive archive, EntryKind kind, const char *name);

#endif
