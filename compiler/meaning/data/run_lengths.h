// Run lengths in Sokoban rows, such as `3#` and `2(#-)`.
#ifndef PZ_RUN_LENGTHS_H
#define PZ_RUN_LENGTHS_H

#include "base/text.h"

// How long the text is when expanded, or INT_MAX if that is less; -1 if its runs make no row.
int64_t run_lengths_measure(const char *text);

// The text must have been measured.
const char *run_lengths_expand(Arena *arena, const char *text);

#endif
