// Nonograms in Steve Simpson's .non format, alone or in a bundle split by `====`.
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/collection.h"
#include "compiler/meaning/data/reader.h"

typedef struct {
  const char *key, *size_key, *param;
} Side;

static const Side SIDES[] = {{"rows", "height", "row_clues"}, {"columns", "width", "column_clues"}};

typedef struct {
  Reader *reader;
  const Line *lines;
  int count;
  DataInstance instance;
  bool *is_read;     // by line
  int64_t filled[2]; // by side
  int blank_clue;    // a line; 0 if there is none
} Nonogram;

static bool fail(Nonogram *nonogram, int line, const char *problem) {
  nonogram->instance = (DataInstance){.problem = problem, .span = nonogram->lines[line].span};
  return false;
}

static bool has_key(const Line *line, const char *key) {
  size_t length = strlen(key);
  return strncasecmp(line->text, key, length) == 0 && strchr(" \t", line->text[length]);
}

// The one line that begins with this key; -1 after a failure.
static int find_key(Nonogram *nonogram, const char *key) {
  Arena *arena = nonogram->reader->arena;
  int found = -1;
  for (int i = 0; i < nonogram->count; i++) {
    if (!has_key(&nonogram->lines[i], key))
      continue;
    if (found >= 0) {
      fail(nonogram, i,
           text_format(arena, "this is a second '%s'; put ==== between two nonograms", key));
      return -1;
    }
    found = i;
  }
  if (found < 0)
    fail(nonogram, 0, text_format(arena, "this nonogram has no '%s'", key));
  return found;
}

// The format says to pass over other lines, but one of numbers alone was meant as a clue.
static bool is_clue(const Line *line) {
  return text_is_digit(*line->text) && !line_has_word(line->text);
}

// `0` and a blank line both stand for no runs.
static bool read_clue(Nonogram *nonogram, int line, Values *clues, int64_t *filled) {
  Arena *arena = nonogram->reader->arena;
  Strings fields = text_fields(arena, nonogram->lines[line].text, " \t,;");
  Values runs = {0};
  for (int i = 0; i < fields.count; i++) {
    const char *field = fields.items[i];
    if (!text_is_digit(*field) || !text_is_integer(field) || strlen(field) > 9)
      return fail(nonogram, line,
                  text_format(arena, "'%s' is not the length of a run%s", field,
                              text_is_digit(*field) ? "; clues in colour are not read" : ""));
    long run = strtol(field, NULL, 10);
    *filled += run;
    if (run > 0)
      PUSH(arena, runs, value_int(run));
  }
  PUSH(arena, *clues, list_from(arena, runs));
  return true;
}

// Blank lines are clues only as far as the stated size needs them.
static bool read_side(Nonogram *nonogram, const Side *side) {
  Arena *arena = nonogram->reader->arena;
  const Line *lines = nonogram->lines;
  int head = find_key(nonogram, side->key),
      sized = head < 0 ? -1 : find_key(nonogram, side->size_key);
  if (sized < 0)
    return false;
  char *rest;
  long size = strtol(lines[sized].text + strlen(side->size_key), &rest, 10);
  if (*rest)
    return fail(nonogram, sized, text_format(arena, "the %s must be one number", side->size_key));
  if (lines[head].text[strlen(side->key)])
    return fail(nonogram, head, "the clues must begin on the line below");
  int end = head + 1, written = 0;
  for (; end < nonogram->count && (!*lines[end].text || is_clue(&lines[end])); end++)
    written += *lines[end].text != '\0';
  Values clues = {0};
  for (int i = head + 1; i < end; i++) {
    bool is_blank = !*lines[i].text;
    if (is_blank && (line_is_comment(&lines[i]) || written >= size || clues.count >= size))
      continue;
    nonogram->is_read[i] = true;
    nonogram->blank_clue = is_blank ? i : nonogram->blank_clue;
    if (!read_clue(nonogram, i, &clues, &nonogram->filled[side - SIDES]))
      return false;
  }
  if (clues.count != size || size < 1)
    return fail(nonogram, head,
                text_format(arena, "the %s is %ld, and the lines of clues here number %d",
                            side->size_key, size, clues.count));
  DataValue value = {reader_param(nonogram->reader, side->param), .value = list_from(arena, clues)};
  PUSH(arena, nonogram->instance.values, value);
  return true;
}

static bool takes_clues(const DataParam *param) {
  const Type *clue = param && param->type->kind == TYPE_LIST ? param->type->item : NULL;
  return clue && clue->kind == TYPE_LIST && clue->item->kind <= TYPE_INT;
}

static void read_one(Reader *reader, const Line *lines, int count) {
  while (count > 0 && !*lines->text) {
    lines++;
    count--;
  }
  if (count == 0)
    return;
  Nonogram nonogram = {reader,
                       lines,
                       count,
                       {.span = lines->span},
                       .is_read = NEW_ARRAY(reader->arena, bool, count)};
  bool is_good = read_side(&nonogram, &SIDES[0]) && read_side(&nonogram, &SIDES[1]);
  for (int i = 0; is_good && i < count; i++)
    if (is_clue(&lines[i]) && !nonogram.is_read[i] && !line_is_date(lines[i].text))
      is_good = fail(&nonogram, i, "this clue is among neither the rows nor the columns");
  if (is_good && nonogram.blank_clue && nonogram.filled[0] != nonogram.filled[1])
    fail(&nonogram, nonogram.blank_clue,
         "a clue seems to be missing: with no runs here, the rows and columns do not add up");
  PUSH(reader->arena, reader->instances, nonogram.instance);
}

bool read_nonograms(Reader *reader) {
  const Line *lines = reader->lines.items;
  int count = reader->lines.count, rows = -1;
  bool has_columns = false;
  for (int i = count - 1; i >= 0; i--) {
    rows = strcasecmp(lines[i].text, "rows") == 0 ? i : rows;
    has_columns |= strcasecmp(lines[i].text, "columns") == 0;
  }
  bool is_wanted = takes_clues(reader_param(reader, SIDES[0].param)) &&
                   takes_clues(reader_param(reader, SIDES[1].param));
  if (rows < 0 || !(is_wanted || has_columns))
    return false;
  if (!is_wanted) {
    reader_add_problem(reader, lines[rows].span,
                       "a .non file sets the params row_clues and column_clues, each a list of "
                       "lists of ints, and this puzzle lacks them");
    return true;
  }
  for (int first = 0, end = 0; end <= count; end++)
    if (end == count || text_starts(lines[end].text, "====")) {
      read_one(reader, lines + first, end - first);
      first = end + 1;
    }
  return true;
}
