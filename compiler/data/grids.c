// Plain grids, one to a line and perhaps among other columns.
#include <stdlib.h>
#include <string.h>

#include "compiler/data/reader.h"

// What one line would be in a file of such lines.
typedef struct {
  DataValue grid; // if a whole one is here
  bool fits, nearly_fits;
  int fields;
} Folded;

static int length_of(const char *text) { return text_char_count(text, strlen(text)); }

static DataValue join_cells(const Reader *reader, const char *const *fields, int count) {
  size_t bytes = 0;
  for (int i = 0; i < count; i++)
    bytes += strlen(fields[i]);
  char *cells = arena_alloc(reader->arena, bytes + 1), *end = cells;
  for (int i = 0; i < count; i++)
    end = stpcpy(end, fields[i]);
  sudoku_mend_blanks(reader->usual, cells);
  return (DataValue){.cells = cells};
}

static DataValue gather_cells(const Reader *reader, const char *const *fields) {
  const Picture *usual = reader->usual;
  bool all_short = true;
  for (int i = 0; i < picture_area(usual); i++)
    all_short &= length_of(fields[i]) == 1;
  if (all_short)
    return join_cells(reader, fields, picture_area(usual));
  const char **symbols = NEW_ARRAY(reader->arena, const char *, picture_area(usual));
  for (int i = 0; i < picture_area(usual); i++)
    symbols[i] = arena_string(reader->arena, fields[i], strlen(fields[i]));
  return (DataValue){
      .value = value_picture(picture_fold(reader->arena, symbols, usual->width, usual->height))};
}

static bool has_repeats(const char *const *symbols, int count) {
  for (int i = 0; i < count; i++)
    for (int j = 0; j < i; j++)
      if (text_equal(symbols[i], symbols[j]))
        return true;
  return false;
}

// With one field too many, the first is an index, unless only the last can be the odd one out.
static int first_cell(const Picture *usual, Strings fields) {
  int area = picture_area(usual);
  if (fields.count == area || !text_is_digit(fields.items[0][0]))
    return 0;
  bool permutes = fields.count == area + 1 && !has_repeats(usual->symbols, area);
  const char *last = fields.items[area];
  return !(permutes && !has_repeats(fields.items, area) && text_is_integer(last) &&
           strtol(last, NULL, 10) > area);
}

// The grid is one field, a field for each row, or a field for each cell. In the last form only an
// index before it and one figure after it are let pass, or a larger grid would seem to fit.
static bool fold(const Reader *reader, Strings fields, DataValue *grid) {
  const Picture *usual = reader->usual;
  int area = picture_area(usual), extra = fields.count - area;
  for (int i = 0, rows = 0; extra < 0 && i < fields.count; i++) {
    int length = length_of(fields.items[i]);
    rows = length == usual->width ? rows + 1 : 0;
    if (length == area || (rows == usual->height && usual->width > 2)) {
      int count = length == area ? 1 : rows;
      *grid = join_cells(reader, fields.items + i + 1 - count, count);
      return true;
    }
  }
  if (extra < 0 || extra > 1 + text_is_digit(fields.items[0][0]))
    return false;
  *grid = gather_cells(reader, fields.items + first_cell(usual, fields));
  return true;
}

static bool nearly_fits(const Reader *reader, const Line *line, Strings fields) {
  int area = picture_area(reader->usual), slack = area / 6 + 1;
  bool nearly = abs(fields.count - area) <= slack && !reader_has_word(line->text);
  for (int i = 0; i < fields.count; i++)
    nearly |= abs(length_of(fields.items[i]) - area) <= slack &&
              (area > 16 || !reader_has_word(fields.items[i]));
  return nearly && line->text[0] != '#';
}

static bool is_prose(const Line *line) {
  return strpbrk(line->text, " \t:") && reader_has_word(line->text);
}

static Folded fold_line(const Reader *reader, Arena *scratch, const Line *line) {
  ArenaMark mark = arena_mark(scratch);
  Strings fields = text_fields(scratch, line->text, " \t,;:\"[]/|");
  Folded folded = {.fields = fields.count};
  if (fields.count) {
    folded.fits = fold(reader, fields, &folded.grid);
    folded.nearly_fits = !folded.fits && nearly_fits(reader, line, fields);
  }
  arena_release(scratch, mark);
  return folded;
}

static int count_delimiters(const Line *line) {
  int count = 0;
  for (const char *c = line->text; *c; c++)
    count += *c == ',' || *c == ';' || *c == '\t';
  return count;
}

// After a grid, a line is meant for another if it has the same columns, or no words.
static bool is_like(const Line *line, const Folded *folded, const Line *last,
                    const Folded *last_folded) {
  return folded->fields && line->text[0] != '#' &&
         (!reader_has_word(line->text) ||
          (folded->fields == last_folded->fields && folded->fields > 1 &&
           text_is_digit(*line->text) == text_is_digit(*last->text)) ||
          (folded->fields > 1 && count_delimiters(last) &&
           count_delimiters(line) >= count_delimiters(last) && text_is_digit(*line->text)));
}

// Where each cell is a field, a line that has lost one would pass for a grid with no index. So all
// such lines must have as many fields as most of them have.
static int usual_field_count(const Reader *reader, const Folded *folded) {
  int area = picture_area(reader->usual), counts[3] = {0}, most = 0;
  for (int i = 0; i < reader->lines.count; i++)
    if (folded[i].fits && folded[i].fields >= area)
      counts[folded[i].fields - area]++;
  for (int extra = 1; extra < COUNT_OF(counts); extra++)
    most = counts[extra] >= counts[most] ? extra : most;
  return area + most;
}

// What comes before the first grid may be a heading, and later words a title.
static void read_one_to_a_line(Reader *reader, const Folded *folded) {
  const Picture *usual = reader->usual;
  int fields = usual_field_count(reader, folded);
  for (int i = 0, last = -1; i < reader->lines.count; i++) {
    const Line *line = &reader->lines.items[i];
    if (folded[i].fits && folded[i].fields >= picture_area(usual) && folded[i].fields != fields) {
      reader_add_problem(reader, line->span, "this line has %d fields, and the others have %d",
                         folded[i].fields, fields);
    } else if (folded[i].fits) {
      reader_add_picture(reader, folded[i].grid, line->span);
      last = i;
    } else if (folded[i].nearly_fits ||
               (last < 0 ? count_delimiters(line) && text_is_digit(*line->text)
                         : is_like(line, &folded[i], &reader->lines.items[last], &folded[last]))) {
      reader_add_problem(reader, line->span,
                         "no field or run of fields here has the %d symbols of a %d x %d grid",
                         picture_area(usual), usual->width, usual->height);
    }
  }
}

// A row of a large grid may have as many cells as the whole of a small default. Such rows are told
// from whole grids by the size that is written above them.
static bool is_headed_by_size(const Reader *reader, const Folded *folded, int i) {
  if (folded[i].fields != 2 || i + 1 == reader->lines.count || !folded[i + 1].fields)
    return false;
  char *end;
  long first = strtol(reader->lines.items[i].text, &end, 10), second = strtol(end, &end, 10);
  return !*end && (first == folded[i + 1].fields || second == folded[i + 1].fields);
}

void read_grids(Reader *reader) {
  sudoku_strip(reader);
  Arena scratch = {0};
  Folded *folded = NEW_ARRAY(&scratch, Folded, reader->lines.count);
  for (int i = 0; i < reader->lines.count; i++)
    folded[i] = fold_line(reader, &scratch, &reader->lines.items[i]);
  int fitting = 0, others = 0;
  bool has_sizes = false;
  for (int i = 0; i < reader->lines.count; i++) {
    bool is_text = is_prose(&reader->lines.items[i]);
    fitting += folded[i].fits && !(is_text && folded[i].fields >= picture_area(reader->usual));
    others += !folded[i].fits && !folded[i].nearly_fits && folded[i].fields && !is_text &&
              reader->lines.items[i].text[0] != '#';
    has_sizes |= !folded[i].fits && is_headed_by_size(reader, folded, i);
  }
  if (fitting > 0 && fitting >= others && !has_sizes)
    read_one_to_a_line(reader, folded);
  else
    read_blocks(reader);
  arena_free(&scratch);
}
