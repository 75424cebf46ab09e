// Sokoban collections: ragged rows of `#@+$*.` and spaces, perhaps run-length coded, among prose.
#include <stdlib.h>
#include <string.h>

#include "compiler/data/reader.h"

enum { WIDEST = 1 << 12 };

static const char BOARD_CHARS[] = "#@+$*.-_ \tpPbB0123456789|()";

typedef struct {
  Strings rows;
  Span span;
  const char *problem;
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

// Expands `3#` and `2(#-)`, up to the bracket that closes this group. Returns false if it is too
// long.
static bool expand(const char **text, Text *out, int depth) {
  while (**text && **text != ')') {
    long count = 1;
    if (text_is_digit(**text))
      count = strtol(*text, (char **)text, 10);
    size_t start = out->length;
    if (!**text || depth > 8)
      return false;
    if (*(*text)++ != '(')
      text_add_bytes(out, *text - 1, 1);
    else if (!expand(text, out, depth + 1) || *(*text)++ != ')')
      return false;
    size_t length = out->length - start;
    if (count < 1 || count > WIDEST || start + (size_t)count * length > (size_t)WIDEST * WIDEST)
      return false;
    for (long i = 1; i < count; i++)
      text_add_bytes(out, out->chars + start, length);
  }
  return depth > 0 || !**text;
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
  Text expanded = {.arena = reader->arena};
  if (!expand(&text, &expanded, 0) && !problem)
    problem = "the run lengths here make no row";
  if (!level->rows.count || (problem && !level->problem))
    level->span = line->span;
  level->problem = level->problem ? level->problem : problem;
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

// The cells, with `#` for what lies before and after each row.
static char *lay_out(const Reader *reader, Strings rows, int *width) {
  int indent = WIDEST;
  *width = 0;
  for (int i = 0; i < rows.count; i++) {
    int start = (int)strspn(rows.items[i], " ");
    int end = start + (int)strlen(text_trim(reader->arena, rows.items[i]));
    indent = start < indent ? start : indent;
    *width = end > *width ? end : *width;
  }
  *width -= indent;
  char *cells = arena_alloc(reader->arena, (size_t)*width * (size_t)rows.count + 1);
  memset(cells, '#', (size_t)*width * (size_t)rows.count);
  for (int i = 0; i < rows.count; i++) {
    char *out = cells + (size_t)i * (size_t)*width + strspn(rows.items[i], " ") - indent;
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
  int width, height = level->rows.count;
  char *cells = lay_out(reader, level->rows, &width);
  if (level->problem || !strpbrk(cells, "@+")) {
    // A lone line of `#` underlines a heading.
    if (height > 1)
      reader_add_problem(reader, level->span, "%s",
                         level->problem ? level->problem : "this level has no player, @ or +");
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
