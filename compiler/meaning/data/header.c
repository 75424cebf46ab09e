#include "compiler/meaning/data/header.h"

#include <ctype.h>
#include <string.h>

#include "compiler/meaning/data/csv.h"

// A title could hold a param's name, so words between spaces must also match one of the next rows.
enum { ROWS_TRIED = 3 };

static const char *const LABELS[] = {"",      "#",     "id",      "no",       "no.",      "nr",
                                     "index", "name",  "title",   "label",    "instance", "case",
                                     "note",  "notes", "comment", "comments", "source",   "author"};

// Without its unit, and with `_` between its words.
static char *plain_name(Arena *arena, const char *field) {
  char *name = (char *)text_trim(arena, arena_string(arena, field, strcspn(field, "([")));
  for (char *c = name; *c; c++)
    if (strchr(" -.", *c) && c[1])
      *c = '_';
  return name;
}

// The exact spelling comes first. NULL if there is none, or two that differ in case alone.
static const DataParam *find_param(const Reader *reader, const char *name) {
  const DataParam *found = NULL;
  int count = 0;
  for (int i = 0; i < reader->params.count; i++)
    if (strcasecmp(reader->params.items[i].name, name) == 0) {
      found = &reader->params.items[i];
      count++;
    }
  return count == 1 ? found : reader_param(reader, name);
}

static Column read_column(const Reader *reader, Arena *arena, const char *field) {
  char *name = plain_name(arena, field);
  Column column = {field, find_param(reader, name), -1, false};
  for (int i = 0; !column.param && i < COUNT_OF(LABELS); i++)
    column.is_label |= strcasecmp(name, LABELS[i]) == 0;
  size_t length = strlen(name);
  int axis = length > 1 ? tolower((unsigned char)name[length - 1]) - 'x' : -1;
  if (!column.param && axis >= 0 && axis < 3) {
    name[length - 1 - (name[length - 2] == '_')] = '\0';
    const DataParam *point = find_param(reader, name);
    if (point && point->type->kind == TYPE_POINT)
      column = (Column){field, point, axis, false};
  }
  return column;
}

int header_column_width(const Column *column) {
  if (!column->param || column->axis >= 0)
    return 1;
  int wanted = column->param->type->kind == TYPE_PICTURE ? -1 : numbers_wanted(column->param);
  return wanted ? wanted : 1;
}

static bool matches_a_row(Arena *arena, const Header *header, Lines lines, int i) {
  int width = 0;
  bool has_list = false;
  for (int c = 0; c < header->columns.count; c++) {
    const Column *column = &header->columns.items[c];
    if (column->param && column->param->type->kind == TYPE_PICTURE && header->named == 1)
      return false;
    has_list |= header_column_width(column) < 0;
    width += header_column_width(column) < 0 ? 1 : header_column_width(column);
  }
  for (int tried = 0, end; tried < ROWS_TRIED && ++i < lines.count;) {
    if (line_is_empty(&lines.items[i]))
      continue;
    tried++;
    int count = csv_split(arena, &lines.items[i], ' ', &end).count;
    if (!strpbrk(lines.items[i].text, ",;") || count > 1 || has_list || width > 1)
      if (count == header->columns.count || count == width ||
          (has_list && count > width && header->named > header->unknown))
        return true;
  }
  return false;
}

// A header may also be written as a comment, after `#`.
Header header_read(const Reader *reader, Arena *arena, Lines lines, int i) {
  Line line = lines.items[i];
  const char *text = line.raw + strspn(line.raw, " ");
  bool is_comment = text[0] == '#' && (text[1] == ' ' || isalpha((unsigned char)text[1]));
  if (is_comment)
    line.span.start += (int)(text - line.raw) + 1;
  else if (!*line.text || text_is_digit(*line.text) || *line.text == '.')
    return (Header){0};
  Header header = {.delimiter = csv_delimiter(is_comment ? text : line.text)};
  int end, filled = 0;
  Fields fields = csv_split(arena, &line, header.delimiter, &end);
  for (int c = 0; c < fields.count; c++) {
    if (text_is_integer(fields.items[c].text) || end > line.span.end)
      return (Header){0};
    if (header.delimiter == ' ' && c > 0 && strchr("([", *fields.items[c].text))
      continue; // the unit of the column before
    Column column = read_column(reader, arena, fields.items[c].text);
    header.named += column.param != NULL;
    header.unknown += !column.param && !column.is_label;
    filled += *column.name != '\0';
    PUSH(arena, header.columns, column);
  }
  bool is_plain = filled > 1 && (header.unknown == 0 || (header.delimiter != ' ' && !is_comment));
  if (header.named == 0 || (is_comment && header.unknown >= header.named) ||
      !(is_plain || reader->format == FORMAT_TABLE || is_comment * filled > 1 ||
        matches_a_row(arena, &header, lines, i)))
    return (Header){0};
  return header;
}

// A bit for each coordinate that has a column, and one more for a column with the whole value.
static unsigned find_columns(const Header *header, const DataParam *param, bool *has_repeat) {
  enum { WHOLE = 8 };
  unsigned found = 0;
  for (int i = 0; i < header->columns.count; i++) {
    const Column *column = &header->columns.items[i];
    unsigned bits = column->param != param ? 0
                    : column->axis < 0     ? 2 * WHOLE - 1
                                           : 1U << column->axis;
    *has_repeat |= (found & bits) != 0;
    found |= bits;
  }
  return found;
}

const char *header_problem(const Reader *reader, const Header *header) {
  const DataParam *unnamed = NULL;
  bool has_picture = false;
  for (int i = 0; i < reader->params.count; i++) {
    const DataParam *param = &reader->params.items[i];
    bool has_repeat = false;
    unsigned found = find_columns(header, param, &has_repeat);
    if (has_repeat)
      return text_format(reader->arena, "two columns name '%s'", param->name);
    if (found && (found & 3) != 3)
      return text_format(reader->arena, "'%s' needs a column for x and one for y", param->name);
    has_picture |= found && param == reader->picture;
    if (!found && !unnamed && !param->is_given && numbers_wanted(param))
      unnamed = param;
  }
  if (reader->picture && !has_picture)
    unnamed = reader->picture;
  for (int i = 0; unnamed && !has_picture && i < header->columns.count; i++) {
    const Column *column = &header->columns.items[i];
    if (!column->param && !column->is_label && reader->format != FORMAT_TABLE)
      return text_format(reader->arena,
                         "the column '%s' names no param, and none names '%s'; --format table "
                         "passes over the column, and --format %s over this line",
                         column->name, unnamed->name, reader->picture ? "lines" : "numbers");
  }
  return NULL;
}
