#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_SUGGESTION = 40 };

static void reserve(Text *text, size_t more) {
  if (text->chars && text->length + more < text->capacity)
    return;
  text->capacity = 2 * (text->length + more) + 16;
  char *chars = arena_alloc(text->arena, text->capacity);
  if (text->chars)
    memcpy(chars, text->chars, text->length);
  text->chars = chars;
}

// Most pieces are short, and are then formatted only once.
static void add_formatted(Text *text, const char *format, va_list arguments) {
  char brief[128];
  va_list again;
  va_copy(again, arguments);
  size_t length = (size_t)vsnprintf(brief, sizeof brief, format, again);
  va_end(again);
  reserve(text, length);
  if (length < sizeof brief)
    memcpy(text->chars + text->length, brief, length + 1);
  else
    vsnprintf(text->chars + text->length, length + 1, format, arguments);
  text->length += length;
}

void text_add(Text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_formatted(text, format, arguments);
  va_end(arguments);
}

void text_add_bytes(Text *text, const void *bytes, size_t length) {
  reserve(text, length);
  if (length)
    memcpy(text->chars + text->length, bytes, length);
  text->length += length;
  text->chars[text->length] = '\0';
}

void text_add_string(Text *text, const char *string) {
  text_add_bytes(text, string, strlen(string));
}

void text_add_number(Text *text, int64_t number) {
  char digits[20], *end = digits + sizeof digits, *first = end;
  uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
  do
    *--first = (char)('0' + rest % 10);
  while (rest /= 10);
  if (number < 0)
    *--first = '-';
  text_add_bytes(text, first, (size_t)(end - first));
}

const char *text_string(const Text *text) { return text->chars ? text->chars : ""; }

const char *text_vformat(Arena *arena, const char *format, va_list arguments) {
  Text text = {.arena = arena};
  add_formatted(&text, format, arguments);
  return text.chars;
}

const char *text_format(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *text = text_vformat(arena, format, arguments);
  va_end(arguments);
  return text;
}

bool text_equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

bool text_equal_but_for(const char *a, const char *b, const char *ignored) {
  for (;; a++, b++) {
    a += strspn(a, ignored);
    b += strspn(b, ignored);
    if (*a != *b || !*a)
      return *a == *b;
  }
}

bool text_is_among(const char *const *texts, int count, const char *text) {
  for (int i = 0; i < count; i++)
    if (text_equal(texts[i], text))
      return true;
  return false;
}

bool text_starts(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_is_digit(char c) { return c >= '0' && c <= '9'; }

bool text_is_word_char(char c) { return isalnum((unsigned char)c) || c == '_'; }

bool text_is_integer(const char *text) {
  text += *text == '-';
  return *text && text[strspn(text, "0123456789")] == '\0';
}

static bool continues_char(char c) { return ((unsigned char)c & 0xc0) == 0x80; }

size_t text_leading_letters(const char *text) {
  size_t count = 0;
  while ((text[count] | 0x20) >= 'a' && (text[count] | 0x20) <= 'z')
    count++;
  return count;
}

int text_char_bytes(const char *text) {
  int bytes = 1;
  while (continues_char(text[bytes]))
    bytes++;
  return bytes;
}

int text_char_count(const char *text, size_t bytes) {
  int count = 0;
  for (size_t i = 0; i < bytes; i++)
    count += !continues_char(text[i]);
  return count;
}

Strings text_chars(Arena *arena, const char *text) {
  size_t length = strlen(text);
  Strings chars = {NEW_ARRAY(arena, const char *, length), 0, (int)length};
  for (char *copy = arena_alloc(arena, 2 * length); *text; copy++) {
    chars.items[chars.count++] = copy;
    for (int left = text_char_bytes(text); left > 0; left--)
      *copy++ = *text++;
  }
  return chars;
}

Strings text_fields(Arena *arena, const char *text, const char *separators) {
  Strings fields = {0};
  for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
    size_t length = strcspn(text, separators);
    PUSH(arena, fields, arena_string(arena, text, length));
    text += length;
  }
  return fields;
}

Strings text_lines(Arena *arena, const char *text) {
  Strings lines = {0};
  while (*text) {
    size_t length = strcspn(text, "\n");
    PUSH(arena, lines, arena_string(arena, text, length));
    text += length + (text[length] == '\n');
  }
  return lines;
}

const char *text_trim(Arena *arena, const char *text) {
  text += strspn(text, " \t\n");
  size_t length = strlen(text);
  while (length > 0 && strchr(" \t\n", text[length - 1]))
    length--;
  return arena_string(arena, text, length);
}

static int least(int a, int b) { return a < b ? a : b; }

// Insertions, deletions, replacements and swaps of neighbours, whatever the letter case.
static int edit_distance(const char *a, int a_length, const char *b, int b_length) {
  int cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1] = {{0}};
  for (int i = 0; i <= a_length; i++)
    for (int j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      int differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
      cost[i][j] = least(cost[i - 1][j - 1] + differs, least(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  return cost[a_length][b_length];
}

void text_suggest(Suggestion *suggestion, const char *candidate) {
  size_t length = strlen(suggestion->word), candidate_length = strlen(candidate);
  if (length > LONGEST_SUGGESTION || candidate_length > LONGEST_SUGGESTION)
    return;
  int distance = edit_distance(suggestion->word, (int)length, candidate, (int)candidate_length);
  if (distance <= ((int)length + 1) / 3 && (!suggestion->best || distance < suggestion->distance)) {
    suggestion->best = candidate;
    suggestion->distance = distance;
  }
}
