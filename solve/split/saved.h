// A file of saved work, whatever its slices mean.
//
// It is the format's name and version, a fingerprint, the number and sizes of its slices, the
// slices and a checksum, all in 64-bit words of the machine's order.
#ifndef PZ_SAVED_H
#define PZ_SAVED_H

#include "solve/split/packet.h"

enum { SAVED_VERSION = 3 };

// Both return NULL, or what went wrong. The file is mapped until heap_free() of `saved->file`, so a
// large one takes no memory that the system cannot take back.
const char *saved_write(Arena *arena, const char *path, uint64_t fingerprint, const Slice *slices,
                        int count);
const char *saved_read(Arena *arena, const char *path, uint64_t fingerprint, SavedPart *saved);

int saved_version(const SavedPart *saved);

// Whether there is a file that does not begin as these do, or lacks the `fingerprint`, which may be
// NULL.
bool saved_is_foreign(const char *path, const uint64_t *fingerprint);

// Adds a word to a checksum or a fingerprint.
uint64_t saved_mix(uint64_t sum, uint64_t word);

#endif
