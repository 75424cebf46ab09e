#include "compiler/data/data.h"

#include <ctype.h>
#include <string.h>

#include "compiler/data/reader.h"

// A cell takes up to CELL_BYTES while it is read. Each byte of a file earns some cells, so that no
// ordinary collection is too long to read under a small memory limit.
enum { MOST_CELLS = 1 << 24, CELL_BYTES = 128, CELLS_FOR_A_BYTE = 16 };

const DataParam *reader_param(const Reader *reader, const char *name) {
  for (int i = 0; i < reader->params.count; i++)
    if (text_equal(reader->params.items[i].name, name))
      return &reader->params.items[i];
  return NULL;
}

void reader_add_picture(Reader *reader, DataValue value, Span span) {
  value.param = reader->picture;
  DataInstance instance = {{arena_copy(reader->arena, &value, sizeof value), 1, 1}, NULL, span};
  PUSH(reader->arena, reader->instances, instance);
}

void reader_add_problem(Reader *reader, Span span, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  DataInstance instance = {.problem = text_vformat(reader->arena, format, arguments), .span = span};
  va_end(arguments);
  PUSH(reader->arena, reader->instances, instance);
}

const char *reader_count_cells(const Reader *reader, int64_t area, int64_t counted) {
  if (area > MOST_CELLS)
    return text_format(reader->arena, "a grid may have %d cells at most", MOST_CELLS);
  int64_t more = area > counted ? area - counted : 0;
  if (more > *reader->spare_cells)
    return "the grids up to here have too many cells for the memory limit; see --memory";
  *reader->spare_cells -= more;
  return NULL;
}

bool reader_knows_symbol(const Reader *reader, const char *symbol) {
  for (int i = 0; i < picture_area(reader->usual); i++)
    if (text_equal(reader->usual->symbols[i], symbol))
      return true;
  return false;
}

bool reader_has_word(const char *text) {
  for (int letters = 0; *text; text++) {
    bool goes_on = islower((unsigned char)*text) || (letters == 0 && isalpha((unsigned char)*text));
    letters = goes_on ? letters + 1 : 0;
    if (letters >= 3)
      return true;
  }
  return false;
}

// `#` also stands for a hole, so it begins a comment only before words.
static bool is_comment(const char *text) {
  bool is_row = text[0] == ';' && strchr(text + 1, ';') && !reader_has_word(text);
  return (text[0] == ';' && !is_row) || text_starts(text, "//") || text_starts(text, "```") ||
         text_starts(text, "sep=") || (text_starts(text, "# ") && reader_has_word(text));
}

static Lines split_lines(Arena *arena, const Source *source) {
  Strings texts = text_lines(arena, source->text);
  Lines lines = {NEW_ARRAY(arena, Line, texts.count), texts.count, texts.count};
  for (int i = 0, start = 0; i < texts.count; i++) {
    const char *raw = texts.items[i], *text = raw + strspn(raw, " \t");
    int length = (int)strlen(raw);
    if (length && strchr(" \t", raw[length - 1]))
      text = text_trim(arena, text);
    lines.items[i] = (Line){raw, is_comment(text) ? "" : text, {source, start, start + length}};
    start += length + 1;
  }
  return lines;
}

// Typeset dashes and dots, and the wide forms of ASCII, become plain unless the default uses them.
static const Source *without_typography(const Reader *reader) {
  static const char *const plain[][2] = {
      {"\u2013", "-"}, {"\u2014", "-"}, {"\u2212", "-"}, {"\u00b7", "."}, {"\u2026", "..."}};
  Text text = {.arena = reader->arena};
  for (const char *c = reader->source->text; *c; c += text_char_bytes(c)) {
    const unsigned char *bytes = (const unsigned char *)c;
    char symbol[8] = {0}, narrow[2] = {0};
    const char *kept = memcpy(symbol, c, (size_t)(text_char_bytes(c) < 8 ? text_char_bytes(c) : 7));
    int wide =
        strlen(kept) == 3 && bytes[0] == 0xef ? (bytes[1] & 0x3f) << 6 | (bytes[2] & 0x3f) : 0;
    if (wide > 0xf00 && wide < 0xf5f) {
      narrow[0] = (char)(wide - 0xf00 + ' ');
      kept = narrow;
    }
    for (int i = 0; i < COUNT_OF(plain); i++)
      kept = text_equal(symbol, plain[i][0]) ? plain[i][1] : kept;
    if (kept != symbol && reader->usual && reader_knows_symbol(reader, symbol))
      kept = symbol;
    text_add_bytes(&text, kept, strlen(kept));
  }
  return source_from_text(reader->arena, reader->source->name, text_string(&text));
}

static DataInstances read_any_form(Arena *arena, const Source *source, DataParams params,
                                   int64_t *spare_cells) {
  Reader reader = {
      .arena = arena, .source = source, .lines = split_lines(arena, source), .params = params};
  reader.spare_cells = spare_cells;
  for (int i = params.count - 1; i >= 0; i--)
    if (params.items[i].usual.kind == VALUE_PICTURE) {
      reader.picture = &params.items[i];
      reader.usual = reader.picture->usual.picture;
    }
  if (read_json(&reader))
    return reader.instances;
  if (text_char_count(source->text, (size_t)source->length) < source->length) {
    reader.source = without_typography(&reader);
    reader.lines = split_lines(arena, reader.source);
  }
  if (read_nonograms(&reader))
    return reader.instances;
  if (!reader.picture)
    read_contest(&reader);
  else if (!read_sokoban(&reader))
    read_grids(&reader);
  return reader.instances;
}

DataInstances reader_read_part(const Reader *reader, const Source *source, DataParams params) {
  return read_any_form(reader->arena, source, params, reader->spare_cells);
}

DataInstances data_read(Arena *arena, const Source *source, DataParams params, size_t max_bytes) {
  int64_t spare_cells =
      (int64_t)(max_bytes / CELL_BYTES) + (int64_t)source->length * CELLS_FOR_A_BYTE;
  return read_any_form(arena, source, params, &spare_cells);
}

Value data_value(Arena *arena, const DataValue *value) {
  if (!value->cells)
    return value->value;
  const Picture *usual = value->param->usual.picture;
  const char **symbols = NEW_ARRAY(arena, const char *, picture_area(usual));
  char *out = arena_alloc(arena, 2 * strlen(value->cells));
  const char *in = value->cells;
  for (int i = 0; i < picture_area(usual); i++) {
    size_t bytes = (size_t)text_char_bytes(in);
    symbols[i] = memcpy(out, in, bytes);
    in += bytes;
    out += bytes + 1;
  }
  return value_picture(picture_fold(arena, symbols, usual->width, usual->height));
}
