// Sokoban collections: ragged rows of `#@+$*.` and spaces, perhaps run-length coded, among notes.
//
// As in the SOK specification, a row begins and ends with a wall or a box on a goal, and other
// lines are titles and notes. But a line that was plainly meant as a row makes its level bad.
#include <limits.h>
#include <string.h>

#include "compiler/meaning/data/reader.h"
#include "compiler/meaning/data/run_lengths.h"
#include "compiler/meaning/data/symbols.h"

static const char BOARD_CHARS[] = "#@+$*.-_ \tpPbB0123456789|()";
static const char FLOORS[] = "-_ \t", COUNTS_AND_FLOORS[] = "-_ \t0123456789()|";

typedef enum {
  LINE_NOTE,
  LINE_ROW,
  LINE_FLOOR,    // an empty row, if rows stand above and below it
  LINE_LABELLED, // walls and words: a row with a remark, or a heading such as `### Level 2`
} LineKind;

typedef struct {
  LineKind kind;
  const char *row; // without its remark
} Row;

typedef struct {
  Strings rows;
  int64_t length; // of its lines when expanded
  Span span;
  const char *problem;
} Level;

typedef struct {
  Reader *reader;
  Level level;
  bool is_walled; // as the default is
  // Of the run of rows before this one:
  bool was_open;     // its last row does not close it
  bool was_fragment; // it had no player
  bool was_added;    // it is the last instance
} Collection;

static bool is_board_char(const Reader *reader, char c) {
  return strchr(BOARD_CHARS, c) || symbols_are_shown(reader->picture, c);
}

static size_t count_board_chars(const Reader *reader, const char *text) {
  size_t count = 0;
  while (text[count] && is_board_char(reader, text[count]))
    count++;
  return count;
}

static int count_among(const char *text, const char *chars) {
  int count = 0;
  for (; (text = strpbrk(text, chars)); text++)
    count++;
  return count;
}

static bool is_edge(char c) { return c && strchr("#*B", c); }

static bool has_edges(const char *row) {
  size_t length = strlen(row);
  while (length > 0 && strchr(COUNTS_AND_FLOORS, row[length - 1]))
    length--;
  return length > 0 && is_edge(row[length - 1]) && is_edge(row[strspn(row, COUNTS_AND_FLOORS)]);
}

// Such as `#12`, `# 3.` or `#1-2`.
static bool is_numbered_title(const char *text) {
  text += strspn(text, "# ");
  return text_is_digit(*text) && !text[strspn(text, "0123456789.-() ")] &&
         !strchr("-(", text[strlen(text) - 1]);
}

// The row before a remark that stands apart from it; NULL if the line is not like that.
static const char *before_remark(const Reader *reader, const char *raw) {
  size_t end = count_board_chars(reader, raw);
  while (end > 0 && !strchr(" \t", raw[end - 1]))
    end--;
  const char *remark = raw + end;
  if (memchr(remark, '#', strcspn(remark, " \t")) ||
      !(strchr(";/", *remark) || line_wording(NULL, remark).words))
    return NULL;
  while (end > 0 && strchr(COUNTS_AND_FLOORS, raw[end - 1]))
    end--;
  const char *row = arena_string(reader->arena, raw, end);
  return has_edges(row) && strchr(row, '#') ? row : NULL;
}

static Row classify(const Collection *collection, const Line *line) {
  const Reader *reader = collection->reader;
  const char *text = text_trim(reader->arena, line->raw), *row = line->raw;
  if (!*text || text_starts(text, "::") || (line_is_comment(line) && *text != '#') ||
      is_numbered_title(text))
    return (Row){LINE_NOTE, row};
  bool is_plain = !text[count_board_chars(reader, text)];
  if (is_plain && !text[strspn(text, COUNTS_AND_FLOORS)])
    return (Row){strpbrk(text, "-_") && run_lengths_measure(text) > 0 ? LINE_FLOOR : LINE_NOTE,
                 row};
  if (is_plain && !collection->is_walled)
    return (Row){strpbrk(text, "#*@$")         ? LINE_ROW
                 : strpbrk(text, "0123456789") ? LINE_NOTE
                                               : LINE_FLOOR,
                 row};
  if (is_plain)
    return (Row){strchr(text, '#') || (has_edges(text) && run_lengths_measure(text) > 0) ||
                         (strpbrk(text, "@$") && !strpbrk(text, "0123456789"))
                     ? LINE_ROW
                     : LINE_NOTE,
                 row};
  const char *bare = before_remark(reader, row);
  if (bare) {
    const char *walls = bare + strspn(bare, FLOORS);
    bool is_all_wall = !walls[strspn(walls, "#")];
    return (Row){!is_all_wall ? LINE_ROW : walls[1] ? LINE_LABELLED : LINE_NOTE, bare};
  }
  bool is_meant = is_edge(text[strspn(text, COUNTS_AND_FLOORS)]) && count_among(text, "#") > 1 &&
                  (!line_wording(NULL, text).words || strpbrk(text, "@$"));
  const char *wall = strchrnul(text, '#');
  is_meant |= !wall[count_board_chars(reader, wall)] && has_edges(wall) && strpbrk(wall, "@$");
  return (Row){is_meant ? LINE_ROW : LINE_NOTE, row};
}

// Whether it is more than one stretch of wall.
static bool has_inside(const char *row) {
  row += strspn(row, FLOORS);
  row += strspn(row, "#");
  return row[strspn(row, FLOORS)];
}

static bool is_inner_row(Row row) { return row.kind == LINE_ROW && has_inside(row.row); }

// The line that ends the block which `Comment:` opens at `first`; else `first`.
static int comment_end(Lines lines, int first) {
  if (strcasecmp(lines.items[first].text, "Comment:") != 0)
    return first;
  int end = first + 1;
  while (end < lines.count && strncasecmp(lines.items[end].text, "Comment:", 8) != 0 &&
         strncasecmp(lines.items[end].text, "Comment-End", 11) != 0 &&
         strncasecmp(lines.items[end].text, "Comment_End", 11) != 0)
    end++;
  return end < lines.count && lines.items[end].text[7] != ':' ? end : first;
}

// There is a note before the first line and after the last.
static Row *classify_lines(const Collection *collection) {
  Lines lines = collection->reader->lines;
  Row *rows = NEW_ARRAY(collection->reader->arena, Row, lines.count + 2) + 1;
  rows[-1].row = rows[lines.count].row = "";
  for (int i = 0, end = -1; i < lines.count; i++) {
    end = i > end ? comment_end(lines, i) : end;
    rows[i] = i < end ? (Row){LINE_NOTE, ""} : classify(collection, &lines.items[i]);
  }
  for (int i = 0, end = 0; i < lines.count; i++) {
    if (rows[i].kind == LINE_LABELLED)
      rows[i].kind = is_inner_row(rows[i - 1]) || is_inner_row(rows[i + 1]) ? LINE_ROW : LINE_NOTE;
    for (end = end > i ? end : i; rows[end].kind == LINE_FLOOR;)
      end++;
    bool is_below = rows[i - 1].kind == LINE_ROW, is_above = rows[end].kind == LINE_ROW;
    if (rows[i].kind == LINE_FLOOR)
      rows[i].kind = (collection->is_walled ? is_below && is_above : is_below || is_above)
                         ? LINE_ROW
                         : LINE_NOTE;
  }
  return rows;
}

// An editor that turns spaces into tabs sets them every eight columns. Trailing ones go.
static const char *without_tabs(Arena *arena, const char *text) {
  Text row = {.arena = arena};
  for (; *text; text++)
    if (*text == '\t')
      text_add(&row, "%*s", 8 - (int)(row.length % 8), "");
    else
      text_add_bytes(&row, text, 1);
  while (row.length > 0 && row.chars[row.length - 1] == ' ')
    row.chars[--row.length] = '\0';
  return text_string(&row);
}

// Returns NULL, or the problem. `counted` cells of the level come before this line.
static const char *expand_line(const Collection *collection, const char *raw, int64_t counted,
                               Strings *rows) {
  const Reader *reader = collection->reader;
  const char *text = without_tabs(reader->arena, raw);
  const char *foreign = text + count_board_chars(reader, text);
  if (*foreign)
    return text_format(reader->arena, "'%.*s' is not one of a level's symbols, #@+$*. and floor",
                       text_char_bytes(foreign), foreign);
  int64_t length = run_lengths_measure(text);
  if (length < 0 || strstr(text, "||"))
    return "the run lengths here make no row";
  const char *problem = reader_count_cells(reader, counted + length, counted);
  if (problem)
    return problem;
  *rows = text_fields(reader->arena, run_lengths_expand(reader->arena, text), "|");
  for (int i = 0; collection->is_walled && i < rows->count; i++)
    if (!has_edges(rows->items[i]) && rows->items[i][strspn(rows->items[i], FLOORS)])
      return "a row must begin and end with a wall, or with a box on a goal";
  return NULL;
}

static void add_line(Collection *collection, const char *raw, Span span) {
  Level *level = &collection->level;
  Strings rows = {0};
  const char *problem = level->problem ? NULL : expand_line(collection, raw, level->length, &rows);
  if (!level->span.source || problem)
    level->span = span;
  level->problem = problem ? problem : level->problem;
  for (int i = 0; i < rows.count; i++) {
    PUSH(collection->reader->arena, level->rows, rows.items[i]);
    level->length += (int64_t)strlen(rows.items[i]);
  }
}

static char usual_symbol(const Reader *reader, char c) {
  const char *letters = "pPbB _", *letter = strchr(letters, c);
  if (letter && !(c != '_' && symbols_are_shown(reader->picture, c)))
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

// Whether the player's floor runs into this row, when all other floor has been walled up.
static bool is_open(const char *row, int width) { return (int)strspn(row, "#*") < width; }

static void add_picture(Reader *reader, const char *cells, int width, int height, Span span) {
  const char *floor = symbols_are_shown(reader->picture, '_') ? "_" : "-";
  const char **symbols = text_chars(reader->arena, cells).items;
  for (int i = 0; i < width * height; i++)
    symbols[i] = cells[i] == '-' ? floor : symbols[i];
  DataValue grid = {.value = value_picture(picture_fold(reader->arena, symbols, width, height))};
  reader_add_grid(reader, grid, NULL, span);
}

// A line that is no row has cut a level in two. Both parts together are one bad instance.
static void join_parts(Collection *collection) {
  Reader *reader = collection->reader;
  DataInstances *instances = &reader->instances;
  if (collection->was_added && instances->items[instances->count - 1].problem &&
      !collection->was_fragment)
    return;
  instances->count -= collection->was_added;
  reader_add_problem(reader, collection->level.span,
                     "these rows seem to go on with the level above; a line that is no row "
                     "must not stand within a level");
}

// A lone line of one symbol underlines a heading, unless it is what closes a level.
static bool is_underline(const Level *level) {
  return level->rows.count == 1 &&
         (!strchr(level->rows.items[0], '#') || !has_inside(level->rows.items[0]));
}

static void end_level(Collection *collection) {
  Reader *reader = collection->reader;
  const Level *level = &collection->level;
  if (!level->span.source)
    return;
  int indent = 0, height = level->rows.count;
  int width = height ? find_width(reader, level->rows, &indent) : 0;
  const char *problem = level->problem ? level->problem
                        : width <= 0
                            ? "this level has no rows"
                            : reader_count_cells(reader, (int64_t)width * height, level->length);
  char *cells = problem ? NULL : lay_out(reader, level->rows, width, indent);
  int players = cells ? count_among(cells, "@+") : -1;
  if (players > 0)
    wall_up_outside(reader->arena, cells, width, width * height);
  bool is_joined = players == 0 ? collection->was_open
                                : players > 0 && collection->was_fragment &&
                                      collection->is_walled && is_open(cells, width);
  bool is_added = true;
  if (is_joined)
    join_parts(collection);
  else if (problem)
    reader_add_problem(reader, level->span, "%s", problem);
  else if (players == 0 && is_underline(level))
    is_added = false;
  else if (players == 0 || (players > 1 && reader->picture->use.players == 1))
    reader_add_problem(reader, level->span, "%s", sokoban_player_problem(reader->arena, players));
  else
    add_picture(reader, cells, width, height, level->span);
  const char *last_row = cells ? cells + (size_t)width * (size_t)(height - 1) : "";
  collection->was_open = collection->is_walled &&
                         (players > 0 ? is_open(last_row, width)
                                      : is_joined && has_inside(level->rows.items[height - 1]));
  collection->was_fragment = players == 0 && !is_joined;
  collection->was_added = is_added;
  collection->level = (Level){0};
}

bool sokoban_is_wanted(const DataParam *param) {
  return (symbols_are_shown(param, '@') || symbols_are_shown(param, '+')) &&
         (symbols_are_shown(param, '$') || symbols_are_shown(param, '*'));
}

bool sokoban_has_close_walls(const char *text) {
  for (const char *wall = text; (wall = strchr(wall, '#')); wall++)
    if (wall[1] == '#' || (wall > text && text_is_digit(wall[-1])))
      return true;
  return strstr(text, "**") || strstr(text, "BB");
}

const char *sokoban_player_problem(Arena *arena, int players) {
  return players == 0
             ? "this level has no player, @ or +"
             : text_format(arena, "this level has %d players; put a blank line between two levels",
                           players);
}

static bool is_walled(const Picture *usual) {
  for (int i = 0; i < picture_area(usual); i++)
    if ((i % usual->width == 0 || (i + 1) % usual->width == 0) && !is_edge(*usual->symbols[i]) &&
        !strchr("-_", *usual->symbols[i]))
      return false;
  return true;
}

// A line with `|` between rows is a whole level.
static bool is_whole_level(const char *row) {
  const char *bar = strchr(row + strspn(row, "| \t"), '|');
  return bar && bar[strspn(bar, "| \t")];
}

bool read_sokoban(Reader *reader) {
  if (!reader->picture || reader->usual->hex || !sokoban_is_wanted(reader->picture))
    return false;
  Collection collection = {reader, .is_walled = is_walled(reader->usual)};
  const Row *rows = classify_lines(&collection);
  bool is_close = reader->format == FORMAT_SOKOBAN;
  for (int i = 0; i < reader->lines.count && !is_close; i++)
    is_close = rows[i].kind == LINE_ROW && sokoban_has_close_walls(rows[i].row);
  for (int i = 0; is_close && i <= reader->lines.count; i++) {
    bool is_row = rows[i].kind == LINE_ROW, is_whole = is_row && is_whole_level(rows[i].row);
    if (!is_row || is_whole)
      end_level(&collection);
    if (is_row)
      add_line(&collection, rows[i].row, reader->lines.items[i].span);
    if (is_whole)
      end_level(&collection);
  }
  return is_close;
}
