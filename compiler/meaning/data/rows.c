#include "compiler/meaning/data/rows.h"

#include <string.h>

#include "compiler/meaning/data/symbols.h"

bool grid_uses_char(const DataParam *param, char c) {
  for (int i = 0; param && i < param->use.shown.strings.count; i++)
    if (strchr(param->use.shown.strings.items[i], c))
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
static char find_delimiter(Strings rows, const DataParam *param) {
  for (const char *c = ",;\t"; *c; c++) {
    int count = occurrences(rows.items[0], *c);
    for (int i = 1; i < rows.count; i++)
      count = occurrences(rows.items[i], *c) == count ? count : 0;
    if (count && !grid_uses_char(param, *c))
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
// NULL if nothing but a margin, or the gaps between tabs, is empty.
static const Picture *from_table(Arena *arena, Strings rows, char delimiter,
                                 const DataParam *param) {
  const Picture *usual = param ? param->usual.picture : NULL;
  Strings *table = NEW_ARRAY(arena, Strings, rows.count), symbols = {0};
  for (int i = 0; i < rows.count; i++) {
    table[i] = split_at(arena, rows.items[i], delimiter);
    if (table[i].count == 0)
      return NULL;
  }
  int width = table[0].count, filled = 0, columns = 0, first = -1, last = -1;
  for (int x = 0; x < width; x++) {
    if (is_column_empty(table, rows.count, x))
      continue;
    columns++;
    first = first < 0 ? x : first;
    last = x;
    for (int i = 0; i < rows.count; i++)
      filled += *table[i].items[x] != '\0';
  }
  if (param && delimiter != '\t' && columns)
    columns = last - first + 1;
  if (usual && width == usual->width + 1 && is_column_empty(table, rows.count, width - 1))
    width--;
  bool is_usual = usual && width == usual->width && rows.count <= usual->height;
  if (!is_usual && filled == columns * rows.count)
    return NULL;
  for (int i = 0; i < rows.count; i++)
    for (int x = 0; x < width; x++)
      PUSH(arena, symbols, *table[i].items[x] ? table[i].items[x] : symbols_blank(param));
  return picture_fold(arena, symbols.items, width, rows.count);
}

static Strings with_spaces_for(Arena *arena, Strings rows, const char *marks,
                               const DataParam *param) {
  Strings plain = {0};
  for (int i = 0; i < rows.count; i++)
    PUSH(arena, plain, arena_string(arena, rows.items[i], strlen(rows.items[i])));
  for (; *marks; marks++)
    for (int i = grid_uses_char(param, *marks) ? rows.count : 0; i < rows.count; i++)
      for (char *c = (char *)plain.items[i]; (c = strchr(c, *marks));)
        *c = ' ';
  return plain;
}

// Such as `53. .7. ...`: runs of one length, that make up the default's width. Where the size is
// free, `10 11` is two numbers.
static bool is_in_groups(Arena *arena, Strings rows, const DataParam *param) {
  if (!param || param->use.longest > 1)
    return false;
  bool are_numbers = !param->use.is_fixed;
  for (int i = 0; i < rows.count; i++) {
    Strings groups = text_fields(arena, rows.items[i], " \t");
    for (int g = 0; g < groups.count; g++) {
      const char *group = groups.items[g];
      if ((int64_t)line_length(group) * groups.count != param->usual.picture->width)
        return false;
      are_numbers &= text_is_integer(group) && *group != '0' && strlen(group) < 3;
    }
  }
  return !are_numbers;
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
  if (!grid_uses_char(reader->picture, '#'))
    return NULL;
  int least = 1 << 30, most = 0, width = 0;
  for (int i = 0; i < rows.count; i++) {
    int indent = (int)strspn(rows.items[i], " ");
    const char *text = text_trim(arena, rows.items[i]);
    if (strpbrk(text, " \t"))
      return NULL;
    least = indent < least ? indent : least;
    most = indent > most ? indent : most;
    width = indent + line_length(text) > width ? indent + line_length(text) : width;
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

const Picture *grid_from_rows(Arena *arena, Strings rows, const DataParam *param, int *bad_row,
                              const char **problem) {
  char delimiter = '\0';
  if (rows.count)
    delimiter = find_delimiter(rows, param);
  const Picture *picture = delimiter ? from_table(arena, rows, delimiter, param) : NULL;
  if (picture)
    return picture;
  Strings plain = with_spaces_for(arena, rows, ",;|\"[]", param);
  if (is_in_groups(arena, plain, param))
    plain = without_spaces(arena, plain);
  return picture_from_rows(arena, plain, bad_row, problem);
}
