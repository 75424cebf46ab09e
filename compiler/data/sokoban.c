// Sokoban collections: ragged rows of `#@+$*.` and spaces, perhaps run-length coded, among prose.
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/data/reader.h"

enum { WIDEST = 1 << 12 };

static const char BOARD_CHARS[] = "#@+$*.-_ \tpPbB0123456789|()";

typedef struct {
  Strings rows;
  int64_t length; // of its lines when expanded
  Span span;
  const char *problem;
  bool is_too_large;
} Level;

static bool is_board_char(const Reader *reader, char c) {
  return strchr(BOARD_CHARS, c) || reader_knows_symbol(reader, (char[]){c, '\0'});
}

// Text may hold a `#` too, but a row begins with a wall, or else has nothing foreign in it.
static bool is_row(const Reader *reader, const char *text, bool in_level) {
  const char *c = text;
  while (*c && is_board_char(reader, *c))
    c++;
  if (!*c)
    return strpbrk(text, "#*@$") || (in_level && *text && !text[strspn(text, "-_. ")]);
  return text[0] == '#' && text[strlen(text) - 1] == '#' && !reader_has_word(text);
}

static long read_count(const char **text) {
  return text_is_digit(**text) ? strtol(*text, (char **)text, 10) : 1;
}

// How long `3#` and `2(#-)` are when expanded, up to the bracket that closes this group, or
// INT_MAX if that is less. Returns -1 if they make no row.
static int64_t measure(const char **text, int depth) {
  int64_t total = 0;
  while (**text && **text != ')') {
    int64_t count = read_count(text), length = 1;
    if (!**text || depth > 8 || count < 1 || count > WIDEST)
      return -1;
    if (*(*text)++ == '(') {
      length = measure(text, depth + 1);
      if (length < 0 || *(*text)++ != ')')
        return -1;
    }
    total = total + count * length < INT_MAX ? total + count * length : INT_MAX;
  }
  return depth > 0 || !**text ? total : -1;
}

// The text must have been measured.
static void expand(const char **text, Text *out) {
  while (**text && **text != ')') {
    long count = read_count(text);
    size_t start = out->length;
    if (*(*text)++ == '(') {
      expand(text, out);
      ++*text;
    } else {
      text_add_bytes(out, *text - 1, 1);
    }
    size_t length = out->length - start;
    for (long i = 1; length && i < count; i++)
      text_add_bytes(out, out->chars + start, length);
  }
}

// An editor that turns spaces into tabs sets them every eight columns.
static const char *without_tabs(Arena *arena, const char *text) {
  Text row = {.arena = arena};
  for (; *text; text++)
    if (*text == '\t')
      text_add(&row, "%*s", 8 - (int)(row.length % 8), "");
    else
      text_add_bytes(&row, text, 1);
  return text_string(&row);
}

static void add_rows(const Reader *reader, Level *level, const Line *line) {
  const char *text = without_tabs(reader->arena, line->raw), *problem = NULL;
  for (const char *c = text; *c && !problem; c++)
    if (!is_board_char(reader, *c))
      problem =
          text_format(reader->arena, "'%.*s' is not one of a level's symbols, #@+$*. and floor",
                      text_char_bytes(c), c);
  const char *end = text;
  int64_t length = measure(&end, 0);
  if (length < 0 && !problem)
    problem = "the run lengths here make no row";
  if (!problem && !level->problem) {
    problem = reader_count_cells(reader, level->length + length, level->length);
    level->is_too_large = problem != NULL;
  }
  if (!level->rows.count || (problem && !level->problem))
    level->span = line->span;
  level->problem = level->problem ? level->problem : problem;
  Text expanded = {.arena = reader->arena};
  if (level->problem) {
    text_add(&expanded, "%s", text); // only the number of its rows still matters
  } else {
    expand(&text, &expanded);
    level->length += length;
  }
  Strings rows = text_fields(reader->arena, text_string(&expanded), "|");
  for (int i = 0; i < rows.count; i++)
    PUSH(reader->arena, level->rows, rows.items[i]);
}

static char usual_symbol(const Reader *reader, char c) {
  const char *letters = "pPbB _", *letter = strchr(letters, c);
  if (letter && !(c != '_' && reader_knows_symbol(reader, (char[]){c, '\0'})))
    return "@+$*--"[letter - letters];
  return c;
}

// The columns from the first symbol of any row to the last.
static int find_width(const Reader *reader, Strings rows, int *indent) {
  int width = 0;
  *indent = INT_MAX;
  for (int i = 0; i < rows.count; i++) {
    int start = (int)strspn(rows.items[i], " ");
    int end = start + (int)strlen(text_trim(reader->arena, rows.items[i]));
    *indent = start < *indent ? start : *indent;
    width = end > width ? end : width;
  }
  return width - *indent;
}

// The cells, with `#` for what lies before and after each row.
static char *lay_out(const Reader *reader, Strings rows, int width, int indent) {
  char *cells = arena_alloc(reader->arena, (size_t)width * (size_t)rows.count + 1);
  memset(cells, '#', (size_t)width * (size_t)rows.count);
  for (int i = 0; i < rows.count; i++) {
    char *out = cells + (size_t)i * (size_t)width + strspn(rows.items[i], " ") - indent;
    for (const char *c = text_trim(reader->arena, rows.items[i]); *c; c++)
      *out++ = usual_symbol(reader, *c);
  }
  return cells;
}

// Floor that the player cannot come to is outside, and a box on its goal there is decoration.
static void wall_up_outside(Arena *arena, char *cells, int width, int area) {
  bool *inside = NEW_ARRAY(arena, bool, area);
  int *queue = NEW_ARRAY(arena, int, area), count = 0;
  for (int i = 0; i < area; i++)
    if ((inside[i] = strchr("@+", cells[i])))
      queue[count++] = i;
  for (int next = 0; next < count; next++) {
    int cell = queue[next], x = cell % width;
    int beside[] = {cell - width, cell + width, x > 0 ? cell - 1 : -1,
                    x + 1 < width ? cell + 1 : -1};
    for (int i = 0; i < COUNT_OF(beside); i++)
      if (beside[i] >= 0 && beside[i] < area && !inside[beside[i]] && cells[beside[i]] != '#') {
        inside[beside[i]] = true;
        queue[count++] = beside[i];
      }
  }
  for (int i = 0; i < area; i++)
    if (!inside[i] && strchr("-*", cells[i]))
      cells[i] = '#';
}

static void add_level(Reader *reader, const Level *level) {
  int indent, width = find_width(reader, level->rows, &indent), height = level->rows.count;
  const char *problem = level->problem
                            ? level->problem
                            : reader_count_cells(reader, (int64_t)width * height, level->length);
  char *cells = problem ? NULL : lay_out(reader, level->rows, width, indent);
  if (problem || !strpbrk(cells, "@+")) {
    // A lone line of `#` underlines a heading.
    if (height > 1 || level->is_too_large)
      reader_add_problem(reader, level->span, "%s",
                         problem ? problem : "this level has no player, @ or +");
    return;
  }
  wall_up_outside(reader->arena, cells, width, width * height);
  const char *floor = reader_knows_symbol(reader, "_") ? "_" : "-";
  const char **symbols = text_chars(reader->arena, cells).items;
  for (int i = 0; i < width * height; i++)
    symbols[i] = cells[i] == '-' ? floor : symbols[i];
  DataValue value = {.value = value_picture(picture_fold(reader->arena, symbols, width, height))};
  reader_add_picture(reader, value, level->span);
}

// Where nothing but single symbols stand between separators, the file holds plain grids.
static bool has_close_walls(const Reader *reader) {
  const char *text = reader->source->text;
  for (const char *wall = text; (wall = strchr(wall, '#')); wall++)
    if (wall[1] == '#' || (wall > text && text_is_digit(wall[-1])))
      return true;
  return false;
}

bool read_sokoban(Reader *reader) {
  if (!(reader_knows_symbol(reader, "@") || reader_knows_symbol(reader, "+")) ||
      !(reader_knows_symbol(reader, "$") || reader_knows_symbol(reader, "*")) ||
      !has_close_walls(reader))
    return false;
  Level level = {0};
  bool in_comment = false;
  for (int i = 0; i <= reader->lines.count; i++) {
    const char *text = i < reader->lines.count ? reader->lines.items[i].text : "";
    if (strncasecmp(text, "Comment", strlen("Comment")) == 0)
      in_comment =
          strcasecmp(text, "Comment:") == 0 &&
          strcasestr(reader->source->text + reader->lines.items[i].span.end, "Comment-End");
    if (!in_comment && is_row(reader, text, level.rows.count > 0)) {
      add_rows(reader, &level, &reader->lines.items[i]);
    } else if (level.rows.count) {
      add_level(reader, &level);
      level = (Level){0};
    }
  }
  return true;
}
