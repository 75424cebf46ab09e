// Strings built in an arena, and the little that pz needs to know of UTF-8.
#ifndef PZ_TEXT_H
#define PZ_TEXT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

#define PRINTF_LIKE(position) __attribute__((format(printf, position, (position) + 1)))

typedef LIST(const char *) Strings;

// Start it as {.arena = ...}.
typedef struct {
  Arena *arena;
  char *chars;
  size_t length, capacity;
} Text;

PRINTF_LIKE(2) void text_add(Text *text, const char *format, ...);
void text_add_bytes(Text *text, const void *bytes, size_t length);

// These are many times faster than a format.
void text_add_string(Text *text, const char *string);
void text_add_number(Text *text, int64_t number);

const char *text_string(const Text *text);

PRINTF_LIKE(2) const char *text_format(Arena *arena, const char *format, ...);
const char *text_vformat(Arena *arena, const char *format, va_list arguments);

bool text_equal(const char *a, const char *b);

// Whether they are equal once the characters of `ignored` are left out of both.
bool text_equal_but_for(const char *a, const char *b, const char *ignored);

bool text_is_among(const char *const *texts, int count, const char *text);
bool text_starts(const char *text, const char *prefix);
bool text_is_digit(char c);
bool text_is_word_char(char c);
bool text_is_integer(const char *text);

// How many ASCII letters it begins with.
size_t text_leading_letters(const char *text);

// The bytes in the character that starts at `text`.
int text_char_bytes(const char *text);
int text_char_count(const char *text, size_t bytes);
Strings text_chars(Arena *arena, const char *text);

// The non-empty pieces between any of the `separators`.
Strings text_fields(Arena *arena, const char *text, const char *separators);

// Every line, the empty ones too.
Strings text_lines(Arena *arena, const char *text);
const char *text_trim(Arena *arena, const char *text);

// Finds the candidate that a misspelt word most likely stands for. Start it as {.word = ...}.
typedef struct {
  const char *word;
  const char *best; // NULL while nothing is close
  int distance;
} Suggestion;

void text_suggest(Suggestion *suggestion, const char *candidate);

#endif
