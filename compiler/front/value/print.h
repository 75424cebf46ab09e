// Values as text.
#ifndef PZ_PRINT_H
#define PZ_PRINT_H

#include "compiler/front/value/sense.h"
#include "compiler/front/value/value.h"

enum {
  PRINT_PLAIN = 0,  // as in a move: a text without quotes, a piece as in a picture
  PRINT_SOURCE = 1, // as in an expression; the items of a collection always are
  PRINT_SOLID = 2,  // points have three coordinates
  PRINT_VECTOR = 4, // points have no chess names
  PRINT_BRIEF = 8,  // long collections are cut short, for a message
};

void print_value(Text *text, Value value, unsigned style);
const char *print_string(Arena *arena, Value value, unsigned style);

// The same, but the points that the sense shows to be directions get no chess names.
void print_as(Text *text, Value value, const Sense *sense, unsigned style);
const char *print_string_as(Arena *arena, Value value, const Sense *sense, unsigned style);

// A short string, not meant for reading, that two values of one type share only if they are equal.
const char *print_key(Arena *arena, Value value);

// As the rows of a puzzle's source, each on a line that begins with `indent`. Unless it is to be
// `whole`, a picture of hexagons has no `#` at the ends of its rows.
void print_rows(Text *text, const Picture *picture, const char *indent, bool whole);

#endif
