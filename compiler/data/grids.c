#include "compiler/data/grids.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = " \t,;:";

typedef struct {
  const char *text; // trimmed
  Span span;
  Strings fields;
  const Picture *folded; // if a whole grid is on this line
} Line;

typedef LIST(Line) Lines;

typedef struct {
  Arena *arena;
  const Picture *usual;
  Grids grids;
} Reader;

static int length_of(const char *text) { return text_char_count(text, strlen(text)); }

static const Picture *fold_chars(const Reader *reader, Strings fields, int first, int count) {
  Text joined = {.arena = reader->arena};
  for (int i = first; i < first + count; i++)
    text_add(&joined, "%s", fields.items[i]);
  return picture_fold(reader->arena, text_chars(reader->arena, text_string(&joined)).items,
                      reader->usual->width, reader->usual->height);
}

// The grid is one field, a field for each row, or a field for each cell. In the last form only an
// index before it and one figure after it are let pass, or a larger grid would seem to fit.
static const Picture *fold(const Reader *reader, Strings fields) {
  const Picture *usual = reader->usual;
  int area = picture_area(usual), extra = fields.count - area;
  for (int i = 0, rows = 0; i < fields.count; i++) {
    rows = length_of(fields.items[i]) == usual->width ? rows + 1 : 0;
    if (length_of(fields.items[i]) == area && extra < 0)
      return fold_chars(reader, fields, i, 1);
    if (rows == usual->height && extra < 0 && usual->width > 2)
      return fold_chars(reader, fields, i + 1 - rows, rows);
  }
  int first = extra > 0 && text_is_digit(fields.items[0][0]);
  return extra >= 0 && extra <= first + 1
             ? picture_fold(reader->arena, fields.items + first, usual->width, usual->height)
             : NULL;
}

// `#` also stands for a hole, so it begins a comment only before words.
static bool has_word(const char *text) {
  for (int letters = 0; *text; text++) {
    letters = islower((unsigned char)*text) || (letters == 0 && isalpha((unsigned char)*text))
                  ? letters + 1
                  : 0;
    if (letters >= 3)
      return true;
  }
  return false;
}

static bool is_comment(const char *text) {
  return text[0] == ';' || text_starts(text, "//") || (text_starts(text, "# ") && has_word(text));
}

static Lines read_lines(const Reader *reader, const Source *source) {
  Strings texts = text_lines(reader->arena, source->text);
  Lines lines = {0};
  for (int i = 0, start = 0; i < texts.count; start += (int)strlen(texts.items[i++]) + 1) {
    Line line = {.text = text_trim(reader->arena, texts.items[i]),
                 .span = {source, start, start + (int)strlen(texts.items[i])}};
    if (is_comment(line.text))
      line.text = "";
    line.fields =
        text_fields(reader->arena, line.text, strchr(line.text, ',') ? " \t,;:\"" : SEPARATORS);
    line.folded = line.fields.count ? fold(reader, line.fields) : NULL;
    PUSH(reader->arena, lines, line);
  }
  return lines;
}

static void add_misfit(Reader *reader, const Line *line) {
  const Picture *usual = reader->usual;
  const char *problem = text_format(
      reader->arena, "no field or run of fields here has the %d symbols of a %d x %d grid",
      picture_area(usual), usual->width, usual->height);
  PUSH(reader->arena, reader->grids, (Grid){NULL, problem, line->span});
}

static bool nearly_fits(const Reader *reader, const Line *line) {
  int area = picture_area(reader->usual), slack = area / 6 + 1;
  bool nearly = abs(line->fields.count - area) <= slack && !has_word(line->text);
  for (int i = 0; i < line->fields.count; i++)
    nearly |= abs(length_of(line->fields.items[i]) - area) <= slack &&
              (area > 16 || !has_word(line->fields.items[i]));
  return nearly && line->fields.count && line->text[0] != '#';
}

// What comes before the first grid may be a heading, and later words a title.
static void read_one_to_a_line(Reader *reader, Lines lines) {
  int columns = 0;
  for (int i = 0; i < lines.count; i++) {
    const Line *line = &lines.items[i];
    if (line->folded) {
      PUSH(reader->arena, reader->grids, (Grid){line->folded, NULL, line->span});
      columns = line->fields.count;
    } else if (nearly_fits(reader, line) ||
               (columns && line->fields.count &&
                (line->fields.count == columns || !has_word(line->text)))) {
      add_misfit(reader, line);
    }
  }
}

static bool has_word_symbols(const Picture *picture) {
  for (int i = 0; i < picture_area(picture); i++)
    if (has_word(picture->symbols[i]))
      return true;
  return false;
}

// A title has a word, and a space or colon that a row of letters would not have.
static bool is_title(const Reader *reader, const Line *line) {
  return has_word(line->text) && strpbrk(line->text, " \t:") && !has_word_symbols(reader->usual);
}

static const char *row_of(Arena *arena, const Line *line) {
  char *row = arena_string(arena, line->text, strlen(line->text));
  for (char *c = row; *c; c++)
    if (*c == ',' || *c == ';' || (c == row && *c == '|'))
      *c = ' ';
  return row;
}

// Such as "3 5" above three rows.
static bool gives_size(const Line *line, int rows) {
  const char *const *fields = line->fields.items;
  return line->fields.count == 2 && text_is_integer(fields[0]) && text_is_integer(fields[1]) &&
         (strtol(fields[0], NULL, 10) == rows || strtol(fields[1], NULL, 10) == rows);
}

static void read_block(Reader *reader, const Line *lines, int count) {
  Strings rows = {0};
  for (int i = 0; i < count; i++)
    PUSH(reader->arena, rows, row_of(reader->arena, &lines[i]));
  if (count == 1 && reader->usual->height > 1) {
    add_misfit(reader, lines);
    return;
  }
  int row = 0;
  Grid grid = {0};
  grid.picture = picture_from_rows(reader->arena, rows, &row, &grid.problem);
  grid.span = lines[row].span;
  if (!grid.picture && gives_size(lines, count - 1))
    read_block(reader, lines + 1, count - 1);
  else
    PUSH(reader->arena, reader->grids, grid);
}

static void read_blocks(Reader *reader, Lines lines) {
  for (int first = 0, end; first < lines.count; first = end + 1) {
    for (end = first;
         end < lines.count && *lines.items[end].text && !is_title(reader, &lines.items[end]);)
      end++;
    if (end > first)
      read_block(reader, lines.items + first, end - first);
  }
}

Grids grids_read(Arena *arena, const Source *source, const Picture *usual) {
  Reader reader = {.arena = arena, .usual = usual};
  Lines lines = read_lines(&reader, source);
  int fitting = 0, others = 0;
  for (int i = 0; i < lines.count; i++) {
    const Line *line = &lines.items[i];
    bool is_text = is_title(&reader, line);
    fitting += line->folded && !(is_text && line->fields.count >= picture_area(usual));
    others += !line->folded && *line->text && !is_text && !nearly_fits(&reader, line);
  }
  (fitting > 0 && fitting >= others ? read_one_to_a_line : read_blocks)(&reader, lines);
  return reader.grids;
}
