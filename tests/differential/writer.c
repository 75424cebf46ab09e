#include "tests/differential/writer.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 5 };

Writer writer_new(Arena *arena, uint64_t seed) {
  return (Writer){.arena = arena, .state = seed, .text.arena = arena};
}

// SplitMix64, by Steele, Lea and Flood.
static uint64_t next_bits(Writer *writer) {
  uint64_t bits = writer->state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

int roll(Writer *writer, int low, int high) {
  return high <= low ? low : low + (int)(next_bits(writer) % (uint64_t)(high - low + 1));
}

bool chance(Writer *writer, int percent) { return roll(writer, 1, 100) <= percent; }

void offer(Writer *writer, const char *name, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  PUSH(writer->arena, writer->phrases,
       (Phrase){name, text_vformat(writer->arena, format, arguments)});
  va_end(arguments);
}

void offer_each(Writer *writer, const char *name, const char *const *patterns, int count) {
  for (int i = 0; i < count; i++)
    offer(writer, name, "%s", patterns[i]);
}

void withdraw(Writer *writer, const char *name) {
  int kept = 0;
  for (int i = 0; i < writer->phrases.count; i++)
    if (!text_equal(writer->phrases.items[i].name, name))
      writer->phrases.items[kept++] = writer->phrases.items[i];
  writer->phrases.count = kept;
}

static Strings patterns_of(const Writer *writer, const char *name) {
  Strings patterns = {0};
  for (int i = 0; i < writer->phrases.count; i++)
    if (text_equal(writer->phrases.items[i].name, name))
      PUSH(writer->arena, patterns, writer->phrases.items[i].pattern);
  return patterns;
}

bool is_offered(const Writer *writer, const char *name) { return patterns_of(writer, name).count; }

static void expand_into(Writer *writer, Text *text, const char *pattern, int depth);

// These two return what follows the part that they have expanded.
static const char *expand_name(Writer *writer, Text *text, const char *name, int depth) {
  size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz_");
  Strings patterns = patterns_of(writer, arena_string(writer->arena, name, length));
  assert(patterns.items);
  int chosen = depth >= DEEPEST ? 0 : roll(writer, 0, patterns.count - 1);
  expand_into(writer, text, patterns.items[chosen], depth + 1);
  return name + length;
}

static const char *expand_choice(Writer *writer, Text *text, const char *start, int depth) {
  char *end;
  int low = (int)strtol(start, &end, 10);
  if (end > start && *end == ':') {
    text_add(text, "%d", roll(writer, low, (int)strtol(end + 1, &end, 10)));
    return end + 2;
  }
  Strings choices = {0};
  const char *at = start;
  for (int open = 1; open > 0; at++) {
    assert(*at);
    int change = text_starts(at, "<<") - text_starts(at, ">>");
    open += change;
    if (open == 0 || (open == 1 && *at == '~')) {
      PUSH(writer->arena, choices, arena_string(writer->arena, start, (size_t)(at - start)));
      start = at + 1;
    }
    at += change != 0;
  }
  assert(choices.items);
  expand_into(writer, text, choices.items[roll(writer, 0, choices.count - 1)], depth);
  return at;
}

static void expand_into(Writer *writer, Text *text, const char *pattern, int depth) {
  while (*pattern)
    if (*pattern == '$')
      pattern = expand_name(writer, text, pattern + 1, depth);
    else if (text_starts(pattern, "<<"))
      pattern = expand_choice(writer, text, pattern + 2, depth);
    else
      text_add_bytes(text, pattern++, 1);
}

const char *expand(Writer *writer, const char *pattern) {
  Text text = {.arena = writer->arena};
  expand_into(writer, &text, pattern, 0);
  return text_string(&text);
}

const char *settle(Writer *writer, const char *name, const char *pattern) {
  const char *text = expand(writer, pattern);
  withdraw(writer, name);
  offer(writer, name, "%s", text);
  return text;
}

void say(Writer *writer, const char *pattern) {
  const char *line = expand(writer, pattern);
  if (*line)
    text_add(&writer->text, "%s\n", line);
}

void sayf(Writer *writer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  say(writer, text_vformat(writer->arena, format, arguments));
  va_end(arguments);
}

void say_maybe(Writer *writer, int percent, const char *pattern) {
  if (chance(writer, percent))
    say(writer, pattern);
}

void say_some(Writer *writer, int fewest, int most, const char *pattern) {
  for (int left = roll(writer, fewest, most); left > 0; left--)
    say(writer, pattern);
}
