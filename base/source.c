#include "base/source.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/unicode.h"

enum { MAX_FILE_BYTES = 256 << 20 };

static void close_file(void *held) {
  FILE *file = *(FILE **)held;
  if (file && file != stdin)
    fclose(file);
}

bool source_read_bytes(Arena *arena, const char *path, Bytes *bytes, const char **problem) {
  FILE **held = heap_hold(arena_heap(arena), sizeof(FILE *), close_file);
  FILE *file = *held = text_equal(path, "-") ? stdin : fopen(path, "rb");
  if (!file) {
    *problem = strerror(errno);
    heap_free(held);
    return false;
  }
  Text text = {.arena = arena};
  char block[1 << 14];
  for (size_t n; text.length <= MAX_FILE_BYTES && (n = fread(block, 1, sizeof block, file)) > 0;)
    text_add_bytes(&text, block, n);
  *problem = ferror(file)                   ? strerror(errno)
             : text.length > MAX_FILE_BYTES ? "it is larger than the limit of 256 MB"
                                            : NULL;
  heap_free(held);
  *bytes = (Bytes){text_string(&text), text.length};
  return !*problem;
}

// Converting UTF-8 to itself validates it.
static const char *to_utf8(Arena *arena, Bytes bytes, const char *encoding) {
  size_t left = bytes.size, room = 3 * bytes.size;
  char *in = (char *)bytes.data, *text = arena_alloc(arena, room + 1), *out = text;
  iconv_t converter = iconv_open("UTF-8", encoding);
  if ((long)converter == -1 && errno == ENOMEM)
    heap_fail(arena_heap(arena));
  if ((long)converter == -1)
    return NULL;
  iconv(converter, &in, &left, &out, &room);
  iconv_close(converter);
  return left == 0 && strlen(text) == (size_t)(out - text) ? text : NULL;
}

static bool is_ascii(Bytes bytes) {
  for (size_t i = 0; i < bytes.size; i++)
    if (bytes.data[i] == '\0' || (unsigned char)bytes.data[i] >= 0x80)
      return false;
  return true;
}

static const char *decode(Arena *arena, Bytes bytes) {
  if (is_ascii(bytes))
    return bytes.data;
  if (text_starts(bytes.data, "\xff\xfe") || text_starts(bytes.data, "\xfe\xff"))
    return to_utf8(arena, bytes, "UTF-16");
  const char *text = to_utf8(arena, bytes, "UTF-8");
  return text ? text : to_utf8(arena, bytes, "WINDOWS-1252");
}

Source *source_read(Arena *arena, const char *path, const char **problem) {
  Bytes bytes;
  if (!source_read_bytes(arena, path, &bytes, problem))
    return NULL;
  const char *text = decode(arena, bytes);
  if (!text) {
    *problem = "it is not a text file";
    return NULL;
  }
  return source_from_text(arena, text_equal(path, "-") ? "<stdin>" : path, text);
}

static bool is_curly_quote(const char *text) {
  return text_starts(text, "\u201c") || text_starts(text, "\u201d") || text_starts(text, "\u201e");
}

// The length of a character that editors put in place of a plain one, and that one; or 0.
static size_t find_plain(const char *text, const char **plain) {
  static const char *const pairs[][2] = {
      {"\r\n", "\n"}, {"\r", "\n"}, {"\u2028", "\n"}, {"\x1a", ""}, {"\ufeff", ""}, {"\u200b", ""},
  };
  if ((unsigned char)*text >= 0xc0 && unicode_is_space(text)) {
    *plain = " ";
    return (size_t)text_char_bytes(text);
  }
  for (int i = 0; i < COUNT_OF(pairs); i++)
    if (*text == *pairs[i][0] && text_starts(text, pairs[i][0])) {
      *plain = pairs[i][1];
      return strlen(pairs[i][0]);
    }
  return 0;
}

// Curly quotes are straightened, except between straight ones, where they are meant.
Source *source_from_text(Arena *arena, const char *name, const char *text) {
  const char *as_saved = text;
  char *clean = arena_alloc(arena, strlen(text) + 1), *out = clean;
  for (bool is_quoted = false; *text;) {
    const char *plain = "\"";
    size_t length = (unsigned char)*text >= ' ' && (unsigned char)*text < 0x80 ? 0
                    : !is_quoted && is_curly_quote(text)                       ? strlen("\u201c")
                                                         : find_plain(text, &plain);
    is_quoted ^= *text == '"' && (out == clean || out[-1] != '\\');
    is_quoted &= *text != '\n' && *text != '\r';
    if (length)
      out = stpcpy(out, plain);
    else
      *out++ = *text;
    text += length ? length : 1;
  }
  Source *source = NEW(arena, Source);
  *source =
      (Source){.name = name, .text = clean, .length = (int)(out - clean), .as_saved = as_saved};
  return source;
}

Span span_join(Span first, Span last) { return (Span){first.source, first.start, last.end}; }

int span_line(Span span) {
  int line = 1;
  for (int i = 0; i < span.start; i++)
    line += span.source->text[i] == '\n';
  return line;
}

const char *span_text(Arena *arena, Span span) {
  const char *start = span.source->text + span.start;
  size_t length = strnlen(start, (size_t)(span.end - span.start));
  const char *line_end = memchr(start, '\n', length);
  return arena_string(arena, start, line_end ? (size_t)(line_end - start) : length);
}
