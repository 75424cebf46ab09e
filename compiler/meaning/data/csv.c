#include "compiler/meaning/data/csv.h"

#include <string.h>

char csv_delimiter(const char *header) {
  const char *delimiter = "\t;,| ";
  while (delimiter[1] && !strchr(header, *delimiter))
    delimiter++;
  return *delimiter;
}

// The closing quote, if one ends the field that begins at `text`; else NULL.
static const char *closing_quote(const char *text, const char *ends) {
  if (*text != '"')
    return NULL;
  const char *quote = strchr(text + 1, '"');
  while (quote && quote[1] == '"')
    quote = strchr(quote + 2, '"');
  return quote && (strchr(ends, quote[1]) || strchr(ends, quote[1 + strspn(quote + 1, " ")]))
             ? quote
             : NULL;
}

static const char *unquote(Arena *arena, const char *start, const char *end) {
  char *text = arena_alloc(arena, (size_t)(end - start) + 1), *out = text;
  for (; start < end; start += 1 + (*start == '"'))
    *out++ = *start;
  return text;
}

// Where the brackets that open at `text` close; the line's end if they never do.
static const char *past_brackets(const char *text) {
  for (int depth = 0; *text && *text != '\n'; text++) {
    depth += (strchr("([{", *text) != NULL) - (strchr(")]}", *text) != NULL);
    if (depth <= 0)
      break;
  }
  return text;
}

Fields csv_split(Arena *arena, const Line *line, char delimiter, int *end) {
  const char *text = line->span.source->text, *at = text + line->span.start;
  const char ends[] = {'\n', delimiter, delimiter == ' ' ? '\t' : '\0', '\0'};
  const char *spaces = delimiter == '\t' ? " " : " \t";
  Fields fields = {0};
  for (;; at++) {
    at += strspn(at, spaces);
    const char *start = at, *quote = closing_quote(at, ends);
    at = quote ? quote : strchr("([{", *at) ? past_brackets(at) : at;
    at += strcspn(at, ends);
    const char *field = quote ? unquote(arena, start + 1, quote)
                              : text_trim(arena, arena_string(arena, start, (size_t)(at - start)));
    if (at > start || delimiter != ' ')
      PUSH(arena, fields,
           (Field){field, {line->span.source, (int)(start - text), (int)(at - text)}});
    if (!*at || *at == '\n')
      break;
  }
  *end = (int)(at - text);
  return fields;
}
