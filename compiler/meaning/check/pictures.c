#include "compiler/meaning/check/pictures.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "compiler/meaning/data/rows.h"

// U+2500 to U+257F.
static bool is_box_drawing(const char *c) {
  return c[0] == '\xe2' && (c[1] == '\x94' || c[1] == '\x95');
}

// Empty for a line that only rules off the rows.
static const char *without_lines(Arena *arena, const char *row) {
  if (!row[strspn(row, "-+|*= ")] && strstr(row, "--") && strpbrk(row, "+|*"))
    return "";
  if (!strchr(row, '\xe2'))
    return row;
  Text text = {.arena = arena};
  for (const char *c = row; *c; c += text_char_bytes(c))
    text_add_bytes(&text, is_box_drawing(c) ? " " : c,
                   is_box_drawing(c) ? 1 : (size_t)text_char_bytes(c));
  return text_trim(arena, text_string(&text));
}

static bool names_files(Arena *arena, const char *row, int width) {
  Strings names = text_fields(arena, row, " ");
  for (int i = 0; i < names.count; i++)
    if (names.items[i][0] != 'a' + i || names.items[i][1])
      return false;
  return names.count == width;
}

// Takes off the letters below a board and the numbers down its left side.
static Strings without_margins(Arena *arena, Strings rows, const Board *board) {
  if (!board || rows.count != board->size[1] + 1 ||
      !names_files(arena, rows.items[rows.count - 1], board->size[0]))
    return rows;
  rows.count--;
  for (int i = 0; i < rows.count; i++)
    rows.items[i] += strspn(rows.items[i], "0123456789");
  return rows;
}

const Picture *pictures_read(Puzzle *puzzle, Strings rows) {
  Arena *arena = puzzle->eval->arena;
  const Board *board = puzzle->board;
  Strings bare = {0};
  for (int i = 0; i < rows.count; i++) {
    const char *row = without_lines(arena, rows.items[i]);
    if (*row)
      PUSH(arena, bare, row);
  }
  int bad_row;
  const char *problem;
  const Picture *picture = bare.count ? grid_from_rows(arena, without_margins(arena, bare, board),
                                                       NULL, &bad_row, &problem)
                                      : NULL;
  if (!picture || !board || board->kind != BOARD_GRID)
    return picture;
  int64_t area = (int64_t)board->size[0] * board->size[1];
  Strings symbols = {picture->symbols, picture_area(picture), 0};
  // Such as `534 678 912`: the cells are the characters, where only they are as many.
  if (symbols.count < area) {
    Text all = {.arena = arena};
    for (int i = 0; i < symbols.count; i++)
      text_add_bytes(&all, symbols.items[i], strlen(symbols.items[i]));
    symbols = text_chars(arena, text_string(&all));
  }
  bool is_foldable =
      picture->height == 1 || picture->width == 1 || picture->height == board->size[1];
  return symbols.count == area && is_foldable
             ? picture_fold(arena, symbols.items, board->size[0], board->size[1])
             : picture;
}

// NULL if the value could be taken for something else in a picture.
static const char *symbol_of(Arena *arena, Value value) {
  static const char digits[][2] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9"};
  if (value.kind == VALUE_BOOL)
    return value.number ? "x" : ".";
  if (value.kind == VALUE_INT)
    return value.number >= 0 && value.number <= 9 ? digits[value.number]
                                                  : text_format(arena, "%" PRId64, value.number);
  return value.kind == VALUE_TEXT && isalnum((unsigned char)value.text[0]) && !value.text[1]
             ? value.text
             : NULL;
}

// NULL unless the keys are most of a flat board.
static const char **symbols_of(Puzzle *puzzle, const Binding *array, const World *world) {
  const Board *board = puzzle->board;
  if (!board || board->kind != BOARD_GRID || board->solid || !value_defined(array->value) ||
      board->size[0] < 2 ||
      items_count(array->value) * 2 < (int64_t)board->size[0] * board->size[1])
    return NULL;
  Arena *arena = puzzle->eval->arena;
  int width = board->size[0], height = board->size[1];
  const char **symbols = NEW_ARRAY(arena, const char *, width *height);
  for (int i = array->first; i < array->first + items_count(array->value); i++) {
    Value key = puzzle->unknowns.items[i].key;
    const char *symbol = symbol_of(arena, world->values[i]);
    if (!symbol || key.kind != VALUE_POINT || key.x < 0 || key.x >= width || key.y < 0 ||
        key.y >= height || key.z != 0)
      return NULL;
    symbols[(height - 1 - key.y) * width + key.x] = symbol;
  }
  return symbols;
}

// A lone picture of single characters is one line, as Sudokus are passed round.
bool pictures_write(Puzzle *puzzle, const Symbol *array, const World *world, bool alone,
                    Text *text) {
  const char **symbols = symbols_of(puzzle, &puzzle->eval->bindings[array->id], world);
  if (!symbols)
    return false;
  int width = puzzle->board->size[0], area = width * puzzle->board->size[1];
  bool is_spaced = false;
  for (int i = 0; i < area; i++)
    is_spaced |= symbols[i] && symbols[i][1];
  if (!alone)
    text_add(text, "%s%s: ", text->length ? "; " : "", array->name);
  for (int i = 0; i < area; i++) {
    if (i > 0 && i % width == 0 && (is_spaced || !alone))
      text_add_bytes(text, "; ", 2);
    else if (i > 0 && is_spaced)
      text_add_bytes(text, " ", 1);
    text_add_bytes(text, symbols[i] ? symbols[i] : "#", symbols[i] ? strlen(symbols[i]) : 1);
  }
  return true;
}
