#include "compiler/data/rows.h"

#include <string.h>

static int length_of(const char *text) { return text_char_count(text, strlen(text)); }

static bool is_in_symbols(const Picture *usual, char c) {
  for (int i = 0; usual && i < picture_area(usual); i++)
    if (strchr(usual->symbols[i], c))
      return true;
  return false;
}

static int occurrences(const char *text, char c) {
  int count = 0;
  for (; *text; text++)
    count += *text == c;
  return count;
}

// What a spreadsheet put between the cells: every row has it equally often. 0 if nothing did.
static char find_delimiter(Strings rows, const Picture *usual) {
  for (const char *c = ",;\t"; *c; c++) {
    int count = occurrences(rows.items[0], *c);
    for (int i = 1; i < rows.count; i++)
      count = occurrences(rows.items[i], *c) == count ? count : 0;
    if (count && !is_in_symbols(usual, *c))
      return *c;
  }
  return '\0';
}

static Strings split_at(Arena *arena, const char *row, char delimiter) {
  Strings cells = {0};
  for (const char *end; row; row = *end ? end + 1 : NULL) {
    end = strchrnul(row, delimiter);
    Strings words = text_fields(arena, arena_string(arena, row, (size_t)(end - row)), " \t\"[]");
    if (words.count > 1)
      return (Strings){0};
    PUSH(arena, cells, words.count ? words.items[0] : "");
  }
  return cells;
}

static bool is_column_empty(const Strings *table, int rows, int column) {
  for (int i = 0; i < rows; i++)
    if (*table[i].items[column])
      return false;
  return true;
}

// An empty cell is a blank, but a delimiter at the end of every row may just close the last cell.
static const Picture *from_table(Arena *arena, Strings rows, char delimiter, const Picture *usual) {
  Strings *table = NEW_ARRAY(arena, Strings, rows.count), symbols = {0};
  for (int i = 0; i < rows.count; i++) {
    table[i] = split_at(arena, rows.items[i], delimiter);
    if (table[i].count == 0)
      return NULL;
  }
  int width = table[0].count, filled = 0, columns = 0;
  for (int x = 0; x < width; x++) {
    columns += !is_column_empty(table, rows.count, x);
    for (int i = 0; i < rows.count; i++)
      filled += *table[i].items[x] != '\0';
  }
  if (usual && width == usual->width + 1 && is_column_empty(table, rows.count, width - 1))
    width--;
  bool is_usual = usual && width == usual->width && rows.count <= usual->height;
  if (!is_usual && filled == columns * rows.count)
    return NULL;
  for (int i = 0; i < rows.count; i++)
    for (int x = 0; x < width; x++)
      PUSH(arena, symbols, *table[i].items[x] ? table[i].items[x] : ".");
  return picture_fold(arena, symbols.items, width, rows.count);
}

static Strings with_spaces_for(Arena *arena, Strings rows, const char *marks,
                               const Picture *usual) {
  Strings plain = {0};
  for (int i = 0; i < rows.count; i++)
    PUSH(arena, plain, arena_string(arena, rows.items[i], strlen(rows.items[i])));
  for (; *marks; marks++)
    for (int i = is_in_symbols(usual, *marks) ? rows.count : 0; i < rows.count; i++)
      for (char *c = (char *)plain.items[i]; (c = strchr(c, *marks));)
        *c = ' ';
  return plain;
}

// Such as `53. .7. ...`: runs of one length, that make up the default's width.
static bool is_in_groups(Arena *arena, Strings rows, const Picture *usual) {
  for (int i = 0; usual && i < picture_area(usual); i++)
    if (length_of(usual->symbols[i]) > 1)
      return false;
  for (int i = 0; usual && i < rows.count; i++) {
    Strings groups = text_fields(arena, rows.items[i], " \t");
    for (int g = 0; g < groups.count; g++)
      if (length_of(groups.items[g]) * groups.count != usual->width)
        return false;
  }
  return usual != NULL;
}

static Strings without_spaces(Arena *arena, Strings rows) {
  Strings closed = {0};
  for (int i = 0; i < rows.count; i++) {
    Strings groups = text_fields(arena, rows.items[i], " \t");
    Text row = {.arena = arena};
    for (int g = 0; g < groups.count; g++)
      text_add(&row, "%s", groups.items[g]);
    PUSH(arena, closed, text_string(&row));
  }
  return closed;
}

const Picture *grid_from_outline(const Reader *reader, Strings rows, const char **problem) {
  Arena *arena = reader->arena;
  if (!is_in_symbols(reader->usual, '#'))
    return NULL;
  int least = 1 << 30, most = 0, width = 0;
  for (int i = 0; i < rows.count; i++) {
    int indent = (int)strspn(rows.items[i], " ");
    const char *text = text_trim(arena, rows.items[i]);
    if (strpbrk(text, " \t"))
      return NULL;
    least = indent < least ? indent : least;
    most = indent > most ? indent : most;
    width = indent + length_of(text) > width ? indent + length_of(text) : width;
  }
  if (most <= least)
    return NULL;
  const char *too_large = reader_count_cells(reader, (int64_t)(width - least) * rows.count, 0);
  if (too_large) {
    *problem = too_large;
    return NULL;
  }
  Strings symbols = {0};
  for (int i = 0; i < rows.count; i++) {
    Strings chars = text_chars(arena, rows.items[i]);
    for (int x = least; x < width; x++)
      PUSH(arena, symbols,
           x < chars.count && !strchr(" \t", *chars.items[x]) ? chars.items[x] : "#");
  }
  return symbols.count ? picture_fold(arena, symbols.items, width - least, rows.count) : NULL;
}

const Picture *grid_from_rows(Arena *arena, Strings rows, const Picture *usual, int *bad_row,
                              const char **problem) {
  char delimiter = '\0';
  if (rows.count)
    delimiter = find_delimiter(rows, usual);
  const Picture *picture = delimiter ? from_table(arena, rows, delimiter, usual) : NULL;
  if (picture)
    return picture;
  Strings plain = with_spaces_for(arena, rows, ",;|\"[]", usual);
  if (is_in_groups(arena, plain, usual))
    plain = without_spaces(arena, plain);
  return picture_from_rows(arena, plain, bad_row, problem);
}
