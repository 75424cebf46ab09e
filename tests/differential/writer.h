// Writes random text from patterns, the same text for the same seed on every machine.
//
// In a pattern, `<<a~b~c>>` is one of its alternatives, which may nest; `<<2:5>>` is a number in
// that range; and `$name` is one of the patterns that have been offered under the name.
#ifndef PZ_WRITER_H
#define PZ_WRITER_H

#include <stdint.h>

#include "base/text.h"

typedef struct {
  const char *name, *pattern;
} Phrase;

typedef struct {
  Arena *arena;
  uint64_t state;
  int size; // 0 for puzzles that brute force can take; more for larger ones
  LIST(Phrase) phrases;
  Text text;
} Writer;

Writer writer_new(Arena *arena, uint64_t seed);

// Both ends are included.
int roll(Writer *writer, int low, int high);
bool chance(Writer *writer, int percent);

// The first pattern of a name ends a recursion that has gone too deep, so it must be a leaf.
PRINTF_LIKE(3) void offer(Writer *writer, const char *name, const char *format, ...);
void offer_each(Writer *writer, const char *name, const char *const *patterns, int count);
#define OFFER(writer, name, ...)                                                                   \
  offer_each(writer, name, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

void withdraw(Writer *writer, const char *name);
bool is_offered(const Writer *writer, const char *name);

const char *expand(Writer *writer, const char *pattern);

// Expands a pattern once, and makes the result the only meaning of the name.
const char *settle(Writer *writer, const char *name, const char *pattern);

// Adds a line to the text. `sayf` formats its pattern first.
void say(Writer *writer, const char *pattern);
PRINTF_LIKE(2) void sayf(Writer *writer, const char *format, ...);
void say_maybe(Writer *writer, int percent, const char *pattern);
void say_some(Writer *writer, int fewest, int most, const char *pattern);

#endif
