// Tables whose header names params: each row below it is an instance.
#include <ctype.h>
#include <string.h>

#include "compiler/meaning/data/csv.h"
#include "compiler/meaning/data/header.h"
#include "compiler/meaning/data/symbols.h"

typedef struct {
  Reader *reader;
  Arena scratch;
  Lines lines;
  Header header;
  int usual_fields; // of the last good row; 0 before there is one
} Table;

static bool is_cell_name(const char *text) {
  return islower((unsigned char)text[0]) && text_is_digit(text[1]) && text_is_integer(text + 1);
}

static const char *join(Arena *arena, Fields fields) {
  Text text = {.arena = arena};
  for (int i = 0; i < fields.count; i++) {
    text_add_string(&text, i ? " " : "");
    text_add_string(&text, fields.items[i].text);
  }
  return text_string(&text);
}

static const char *read_picture(Table *table, Fields fields, DataValue *value) {
  Reader *reader = table->reader;
  const Picture *usual = value->param->usual.picture;
  const char *text = join(&table->scratch, fields);
  if (fields.count > picture_area(usual) ||
      (fields.count > 1 && fields.count == picture_area(usual) - 1))
    return text_format(reader->arena, "%d fields are left for the %d cells", fields.count,
                       picture_area(usual));
  if (line_length(text) == picture_area(usual) && !strpbrk(text, " \t\n,;:/|[") &&
      !sokoban_is_wanted(value->param))
    return symbols_from_cells(reader->arena, value->param, text, value);
  return reader_read_grid(reader, value->param, text, FORMAT_AUTO, value);
}

// One field may hold a whole point or list.
static const char *read_numbers(Table *table, Fields fields, DataValue *value, Span *culprit) {
  Arena *scratch = &table->scratch;
  Fields numbers = {0};
  for (int i = 0; i < fields.count; i++) {
    const char *text = reader_plain_text(scratch, NULL, fields.items[i].text);
    if (strstr(text, ",,") || strstr(text, ";;"))
      return "a number is missing";
    Strings parts =
        text_fields(scratch, text, numbers_wanted(value->param) == 1 ? "" : " \t,;()[]{}");
    for (int j = 0; j < parts.count; j++)
      PUSH(scratch, numbers, (Field){text_trim(scratch, parts.items[j]), fields.items[i].span});
  }
  return numbers_read(table->reader->arena, value->param, numbers, &value->value, culprit);
}

// What numbers, a text or a grid cannot give is a pz expression, as in JSON.
static const char *read_value(Table *table, Fields fields, DataValue *value, Span *culprit) {
  Arena *arena = table->reader->arena;
  const DataParam *param = value->param;
  for (int i = 0; i < fields.count; i++)
    if (!*fields.items[i].text) {
      *culprit = fields.items[i].span;
      return "the field is empty";
    }
  const char *text = fields.items[0].text;
  if (param->usual.kind == VALUE_PICTURE)
    return read_picture(table, fields, value);
  if (numbers_wanted(param) &&
      !(param->type->kind == TYPE_POINT && fields.count == 1 && is_cell_name(text)))
    return read_numbers(table, fields, value, culprit);
  text = arena_string(arena, text, strlen(text));
  if (param->type->kind == TYPE_TEXT)
    value->value = value_text(text);
  else
    value->expression = text;
  return NULL;
}

const char *table_read_field(Reader *reader, Field field, DataValue *value) {
  Table table = {reader, .scratch.heap = arena_heap(reader->arena)};
  const char *problem = read_value(&table, (Fields){&field, 1, 1}, value, &(Span){0});
  arena_free(&table.scratch);
  return problem;
}

// Finds the fields of each column. Returns false if the row has too many or too few.
static bool share_fields(const Header *header, Fields fields, Fields *shares) {
  int count = header->columns.count, width = 0, open = 0, needed = 0;
  for (int i = 0; i < count; i++) {
    int taken = header_column_width(&header->columns.items[i]);
    width += taken < 0 ? 1 : taken;
    open += taken < 0;
    needed = header->columns.items[i].param ? i + 1 : needed;
  }
  bool is_spread = fields.count > count;
  bool ends_in_words = is_spread && header->delimiter == ' ' && needed < count &&
                       fields.count > width &&
                       isalpha((unsigned char)*fields.items[width - 1].text);
  if (is_spread
          ? fields.count < width || open > 1 || (fields.count > width && !open && !ends_in_words)
          : fields.count < (header->delimiter == ' ' && !header->columns.items[count - 1].is_label
                                ? count
                                : needed))
    return false;
  for (int i = 0, next = 0; i < needed; next += shares[i++].count) {
    int taken = is_spread ? header_column_width(&header->columns.items[i]) : 1;
    shares[i] = (Fields){fields.items + next, taken < 0 ? fields.count - width + 1 : taken, 0};
  }
  return true;
}

// The fields of the point whose x is in this column.
static Fields gather_coordinates(Table *table, const DataParam *point, const Fields *shares) {
  Fields fields = {0};
  for (int axis = 0; axis < 3; axis++)
    for (int i = 0; i < table->header.columns.count; i++)
      if (table->header.columns.items[i].param == point &&
          table->header.columns.items[i].axis == axis)
        PUSH(&table->scratch, fields, shares[i].items[0]);
  return fields;
}

static DataInstance read_row(Table *table, const Line *line, Fields fields) {
  Arena *arena = table->reader->arena;
  const Header *header = &table->header;
  while (fields.count > header->columns.count && !*fields.items[fields.count - 1].text)
    fields.count--;
  DataInstance instance = {.span = line->span};
  if (!header->columns.items[0].param && strcasecmp(fields.items[0].text, "total") == 0)
    instance.problem = "a row of totals is no instance";
  Fields *shares = NEW_ARRAY(&table->scratch, Fields, header->columns.count);
  bool fits = share_fields(header, fields, shares);
  for (int i = 0; fits && i < header->columns.count && !instance.problem; i++) {
    const Column *column = &header->columns.items[i];
    if (!column->param || column->axis > 0)
      continue;
    DataValue value = {.param = column->param};
    Span culprit = span_join(shares[i].items[0].span, shares[i].items[shares[i].count - 1].span);
    const char *problem = read_value(
        table, column->axis ? shares[i] : gather_coordinates(table, column->param, shares), &value,
        &culprit);
    PUSH(arena, instance.values, value);
    if (problem)
      instance =
          (DataInstance){.problem = text_format(arena, "in '%s', %s", column->param->name, problem),
                         .span = culprit};
  }
  if (!fits || (instance.problem && table->usual_fields && fields.count != table->usual_fields))
    return (DataInstance){
        .problem = text_format(arena, "this line has %d field%s, and the %s %d", fields.count,
                               fields.count == 1 ? "" : "s",
                               table->usual_fields ? "others have" : "header has",
                               table->usual_fields ? table->usual_fields : header->columns.count),
        .span = line->span};
  if (!instance.problem)
    table->usual_fields = fields.count;
  return instance;
}

// Among the rows, a title is what does not have their columns.
static bool is_title(const Table *table, const Line *line, Fields fields) {
  const char *text = line->text;
  const Header *header = &table->header;
  int filled = 0;
  for (int i = 0; i < fields.count; i++)
    filled += *fields.items[i].text != '\0';
  if (line_is_rule(text) || filled == 0)
    return filled || fields.count > 1;
  const Column *first = header->columns.items;
  if (text[0] == '#' && first->param && numbers_wanted(first->param) && !line_is_error_value(text))
    return true;
  Wording wording = line_wording(table->reader->picture, text);
  if (!wording.may_be_title || text_is_digit(*text) ||
      (first->param && header->named == 1 && !numbers_wanted(first->param) &&
       first->param->type->kind != TYPE_PICTURE))
    return false;
  if (header->delimiter != ' ')
    return fields.count == 1 && (wording.is_heading || !wording.cells || wording.words > 1);
  return fields.count != header->columns.count && first->param &&
         (wording.is_heading || (!wording.cells && isupper((unsigned char)*text)));
}

// Files that were joined repeat their header, perhaps in another order.
static bool replaces_header(const Table *table, const Header *header) {
  return header->named >= table->header.named && header->named > 0 &&
         (!table->header.named || header->columns.count == table->header.columns.count ||
          header->unknown == 0);
}

static void read_rows(Table *table, int first) {
  Reader *reader = table->reader;
  const char *problem = NULL;
  for (int i = first, end = -1; i < table->lines.count && !problem; i++) {
    const Line *line = &table->lines.items[i];
    if (line->span.start <= end)
      continue;
    ArenaMark mark = arena_mark(&table->scratch);
    Header header = header_read(reader, &table->scratch, table->lines, i);
    if (replaces_header(table, &header)) {
      table->header = header;
      table->usual_fields = 0;
      if ((problem = header_problem(reader, &header)))
        reader_add_problem(reader, line->span, "%s", problem);
      continue;
    }
    if (table->header.named &&
        (!line_is_empty(line) ||
         (*line->raw == ';' && table->header.delimiter == ';' && line->raw[1] != ' '))) {
      Fields fields = csv_split(&table->scratch, line, table->header.delimiter, &end);
      if (!is_title(table, line, fields)) {
        DataInstance instance = read_row(table, line, fields);
        PUSH(reader->arena, reader->instances, instance);
      }
    }
    arena_release(&table->scratch, mark);
  }
}

static bool names_text(const Header *header) {
  for (int i = 0; i < header->columns.count; i++)
    if (header->columns.items[i].param && header->columns.items[i].param->type->kind == TYPE_TEXT)
      return true;
  return false;
}

// Users' texts stay as they were typed.
static void read_from_header(Table *table, int at, const Header *header) {
  Reader *reader = table->reader;
  for (int i = 0; i < at; i++) {
    const Line *line = &table->lines.items[i];
    Wording wording = line_wording(reader->picture, line->text);
    if (!line_is_empty(line) && !line_is_rule(line->text) && *line->text != '#' &&
        !wording.may_be_title && (wording.cells || !wording.words))
      reader_add_problem(reader, line->span, "this stands above the header, and is no title");
  }
  if (names_text(header) && reader->typed.count == table->lines.count &&
      header_read(reader, &table->scratch, reader->typed, at).named == header->named)
    table->lines = reader->typed;
  read_rows(table, at);
}

bool read_table(Reader *reader) {
  Table table = {reader, .scratch.heap = arena_heap(reader->arena), .lines = reader->lines};
  Header header = {0};
  int at = -1;
  while (!header.named && ++at < reader->lines.count) {
    arena_release(&table.scratch, (ArenaMark){0});
    header = header_read(reader, &table.scratch, reader->lines, at);
  }
  if (header.named)
    read_from_header(&table, at, &header);
  arena_free(&table.scratch);
  // Such as `Level name`, above a picture's rows, was a title after all.
  bool was_title = reader->format == FORMAT_AUTO && reader->picture && header.named == 1 &&
                   header.delimiter == ' ' &&
                   2 * reader_count_problems(reader->instances) >=
                       reader->instances.count + (reader->instances.count > 0);
  if (was_title)
    reader->instances = (DataInstances){0};
  return header.named > 0 && !was_title;
}
