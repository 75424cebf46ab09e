// Whether two results of one question say the same.
#ifndef PZ_COMPARE_H
#define PZ_COMPARE_H

#include "solve/search/result.h"

// A result, and the puzzle that its values belong to.
typedef struct {
  const Puzzle *puzzle;
  Result result;
} Finding;

typedef enum { COMPARED_OPEN, COMPARED_SAME, COMPARED_DIFFERENT } Comparison;

// The first is settled. The second may have been cut short, and its best answer or its bound may
// decide even so. If they differ, `figures` gets the first figure in which they do, in words.
Comparison compare_findings(Arena *arena, const Finding *first, const Finding *second,
                            const char *figures[2]);

// Its chief figure, in words.
const char *compare_describe(Arena *arena, const Finding *finding);

#endif
