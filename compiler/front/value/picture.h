// Grids of symbols, from a puzzle's source, a data file or an answer.
#ifndef PZ_PICTURE_H
#define PZ_PICTURE_H

#include "compiler/front/value/value.h"

struct Picture {
  int width, height;
  const char **symbols; // in reading order
  bool hex;             // see hex_picture.h
};

// Splits the rows at spaces if any has a space between two symbols, else into characters. Returns
// NULL, with the culprit in `bad_row`, if a row is empty or not as long as the first.
const Picture *picture_from_rows(Arena *arena, Strings rows, int *bad_row, const char **problem);

const Picture *picture_fold(Arena *arena, const char **symbols, int width, int height);

// Other symbols in the same places.
const Picture *picture_like(Arena *arena, const Picture *model, const char **symbols);

// The point of the symbol at a place in reading order.
Value picture_point(const Picture *picture, int place);

// NULL outside the picture.
const char *picture_symbol(const Picture *picture, Value point);

static inline int picture_area(const Picture *picture) { return picture->width * picture->height; }
static inline Value value_picture(const Picture *picture) {
  return (Value){.kind = VALUE_PICTURE, .picture = picture};
}

bool symbol_is_blank(const char *symbol);
int picture_compare(const Picture *a, const Picture *b);

#endif
