// The text of pz's own source files, for generated C.
//
// They are those that the Makefile lists as CARRIED_SOURCES.
#ifndef PZ_CARRIED_H
#define PZ_CARRIED_H

#include "base/text.h"

// NULL unless the file is carried.
const char *carried_text(Arena *arena, const char *path);

// The `.c` file that defines a function for others to call; NULL if none does.
const char *carried_home_of(Arena *arena, const char *function);

#endif
