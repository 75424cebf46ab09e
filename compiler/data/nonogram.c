// Nonograms in Steve Simpson's .non format, alone or in a bundle split by `====`.
#include <stdlib.h>
#include <string.h>

#include "compiler/data/reader.h"
#include "compiler/value/collection.h"

typedef struct {
  const char *key, *size_key, *param;
} Side;

static const Side SIDES[] = {{"rows", "height", "row_clues"}, {"columns", "width", "column_clues"}};

typedef struct {
  Reader *reader;
  const Line *lines;
  int count;
  DataInstance instance;
} Nonogram;

static bool fail(Nonogram *nonogram, int line, const char *problem) {
  nonogram->instance = (DataInstance){.problem = problem, .span = nonogram->lines[line].span};
  return false;
}

// The line that begins with this key, or -1.
static int find_key(const Line *lines, int count, const char *key) {
  size_t length = strlen(key);
  for (int i = 0; i < count; i++)
    if (strncasecmp(lines[i].text, key, length) == 0 && strchr(" \t", lines[i].text[length]))
      return i;
  return -1;
}

// `0` and a blank line both stand for no runs.
static bool read_clue(Nonogram *nonogram, int line, Values *clues) {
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
  int head = find_key(lines, nonogram->count, side->key);
  int sized = find_key(lines, nonogram->count, side->size_key);
  if (head < 0 || sized < 0)
    return fail(
        nonogram, 0,
        text_format(arena, "this nonogram has no '%s'", head < 0 ? side->key : side->size_key));
  long size = strtol(lines[sized].text + strlen(side->size_key), NULL, 10);
  int end = head + 1, written = 0;
  for (; end < nonogram->count && (!*lines[end].text || text_is_digit(*lines[end].text)); end++)
    written += *lines[end].text != '\0';
  Values clues = {0};
  for (int i = head + 1; i < end; i++)
    if ((*lines[i].text || (written < size && clues.count < size)) &&
        !read_clue(nonogram, i, &clues))
      return false;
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
  Nonogram nonogram = {reader, lines, count, {.span = lines->span}};
  if (read_side(&nonogram, &SIDES[0]))
    read_side(&nonogram, &SIDES[1]);
  PUSH(reader->arena, reader->instances, nonogram.instance);
}

bool read_nonograms(Reader *reader) {
  const Line *lines = reader->lines.items;
  int count = reader->lines.count, rows = find_key(lines, count, "rows");
  if (rows < 0 || lines[rows].text[strlen("rows")])
    return false;
  if (!takes_clues(reader_param(reader, SIDES[0].param)) ||
      !takes_clues(reader_param(reader, SIDES[1].param))) {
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
