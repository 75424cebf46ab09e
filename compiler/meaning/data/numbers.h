// The values that numbers make: ints, reals, bools, points, and lists or sets of ints or points.
#ifndef PZ_NUMBERS_H
#define PZ_NUMBERS_H

#include "compiler/meaning/data/data.h"

typedef struct {
  const char *text;
  Span span;
} Field;

typedef LIST(Field) Fields;

// How many numbers the param takes: 0 if it takes none, -1 for a list.
int numbers_wanted(const DataParam *param);

// Makes the param's value of all the fields. Returns NULL, or the problem and its field's place.
const char *numbers_read(Arena *arena, const DataParam *param, Fields fields, Value *value,
                         Span *culprit);

#endif
