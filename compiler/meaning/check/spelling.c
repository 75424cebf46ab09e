#include "compiler/meaning/check/spelling.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/unicode.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/data/symbols.h"

const char *spelling_normalise(Arena *arena, const char *text) {
  static const char *const plain[][2] = {{"\u2192", "-"}, {"->", "-"}, {"\t", " "}};
  text = unicode_plain_marks(arena, text, "");
  if (!strpbrk(text, "\t\xe2>"))
    return text;
  Text result = {.arena = arena};
  while (*text) {
    int i = 0;
    while (i < COUNT_OF(plain) && (*text != *plain[i][0] || !text_starts(text, plain[i][0])))
      i++;
    text_add_bytes(&result, i < COUNT_OF(plain) ? plain[i][1] : text, 1);
    text += i < COUNT_OF(plain) ? strlen(plain[i][0]) : 1;
  }
  return text_string(&result);
}

Strings spelling_split(Arena *arena, const char *text, const char *separators) {
  Strings parts = {0};
  int depth = 0;
  bool quoted = false;
  for (const char *start = text, *at = text;; at++) {
    if (!*at || (depth <= 0 && !quoted && strchr(separators, *at))) {
      const char *part = text_trim(arena, arena_string(arena, start, (size_t)(at - start)));
      if (*part)
        PUSH(arena, parts, part);
      start = at + 1;
    }
    if (!*at)
      return parts;
    if (text_is_digit(*at))
      continue;
    if (quoted && *at == '\\' && at[1])
      at++;
    else if (*at == '"')
      quoted = !quoted;
    else if (!quoted)
      depth += (strchr("([{", *at) != NULL) - (strchr(")]}", *at) != NULL);
  }
}

Strings spelling_items(Arena *arena, const char *text) {
  Strings words = spelling_split(arena, text, " ,");
  const char *whole = words.count == 1 ? words.items[0] : "";
  size_t length = strlen(whole);
  bool has_brackets = length > 1 && strchr("[{", whole[0]) && strchr("]}", whole[length - 1]);
  return has_brackets ? spelling_split(arena, arena_string(arena, whole + 1, length - 2), " ,")
                      : words;
}

static Value read_point(Arena *arena, const char *text) {
  size_t length = strlen(text);
  if (isalpha((unsigned char)text[0]) && text_is_digit(text[1]) && text_is_integer(text + 1))
    return value_point(tolower((unsigned char)text[0]) - 'a', strtoll(text + 1, NULL, 10) - 1, 0);
  if (length < 2 || text[0] != '(' || text[length - 1] != ')')
    return UNDEFINED;
  Strings fields = text_fields(arena, arena_string(arena, text + 1, length - 2), ", ");
  int64_t at[3] = {0};
  for (int i = 0; i < fields.count; i++) {
    if (i == 3 || !text_is_integer(fields.items[i]))
      return UNDEFINED;
    at[i] = strtoll(fields.items[i], NULL, 10);
  }
  return fields.count < 2 ? UNDEFINED : value_point(at[0], at[1], at[2]);
}

const char *spelling_with_chess_names(Arena *arena, const char *text, unsigned style) {
  Text result = {.arena = arena};
  for (bool quoted = false; *text;) {
    size_t length = quoted && *text == '\\' && text[1] ? 2 : 1;
    if (!quoted && *text == '(') {
      length += strspn(text + 1, "0123456789,- ");
      length += text[length] == ')';
    }
    Value point = *text == '(' ? read_point(arena, arena_string(arena, text, length)) : UNDEFINED;
    if (value_defined(point))
      print_value(&result, point, style);
    else
      text_add_bytes(&result, text, length);
    quoted ^= *text == '"';
    text += length;
  }
  return text_string(&result);
}

// Such a member may be written in any order.
static Value member_by_items(Puzzle *puzzle, const char *text, Value sets) {
  Arena *arena = puzzle->eval->arena;
  Strings words = spelling_items(arena, text);
  for (int64_t i = 0; i < items_count(sets); i++) {
    Value set = items_get(sets, i);
    Values items = {0};
    for (int j = 0; words.count == items_count(set) && j < words.count; j++)
      PUSH(arena, items, spelling_member(puzzle, words.items[j], set));
    if (words.count && items.count && value_equal(set_from(arena, items), set))
      return set;
  }
  return UNDEFINED;
}

Value spelling_member(Puzzle *puzzle, const char *text, Value set) {
  Arena *arena = puzzle->eval->arena;
  if (items_count(set) == 0)
    return UNDEFINED;
  ValueKind kind = items_get(set, 0).kind;
  if (kind == VALUE_INT && text[0] && text[1] && symbols_whole_part(text))
    text = arena_string(arena, text, symbols_whole_part(text));
  if (kind == VALUE_INT && text_is_digit(text[0]) && !text[1])
    return items_have(set, value_int(text[0] - '0')) ? value_int(text[0] - '0') : UNDEFINED;
  if (kind == VALUE_BOOL && (text_equal(text, "true") || text_equal(text, "false")))
    return items_have(set, value_bool(*text == 't')) ? value_bool(*text == 't') : UNDEFINED;
  if (kind == VALUE_POINT || (kind == VALUE_INT && text_is_integer(text))) {
    Value value = kind == VALUE_POINT
                      ? read_point(arena, text)
                      : eval_apply(puzzle->eval, OP_INT, (Value[]){value_text(text)}, 1);
    return items_have(set, value) ? value : UNDEFINED;
  }
  if (value_has_items(items_get(set, 0)))
    text = spelling_with_chess_names(arena, text, board_style(puzzle->board));
  // The exact spelling comes first, since two texts may differ in spaces alone.
  for (int pass = 0;
       pass < 3 + value_is_tuple(items_get(set, 0)) && set.items->form == ITEMS_STORED; pass++)
    for (int64_t i = 0; i < items_count(set); i++) {
      const char *spelt =
          print_string(arena, items_get(set, i),
                       board_style(puzzle->board) | (pass % 2 ? PRINT_PLAIN : PRINT_SOURCE));
      if (text_equal_but_for(spelling_normalise(arena, spelt), text, pass < 2 ? "" : " "))
        return items_get(set, i);
    }
  return kind == VALUE_SET && *text == '{' ? member_by_items(puzzle, text, set) : UNDEFINED;
}

static Value read_cell(Puzzle *puzzle, const char *word) {
  if (puzzle->board->kind == BOARD_GRAPH)
    return spelling_member(puzzle, word, puzzle->board->cells);
  return read_point(puzzle->eval->arena, word);
}

// A list may be written as pz writes one, and end like a sentence.
static const char *without_brackets(Arena *arena, const char *text) {
  text += strspn(text, " ");
  size_t length = strlen(text);
  if (length > 1 && strchr("[{", text[0]) && strchr("]}", text[length - 1]))
    return arena_string(arena, text + 1, length - 2);
  return length > 1 && text[length - 1] == '.' ? arena_string(arena, text, length - 1) : text;
}

static bool is_numbering(const char *word) {
  return text_is_digit(*word) && text_equal(word + strspn(word, "0123456789"), ".");
}

const char *spelling_cells(Puzzle *puzzle, const char *text, Values *cells) {
  Arena *arena = puzzle->eval->arena;
  Strings words = spelling_split(arena, without_brackets(arena, text), " ,\n");
  for (int i = 0; i < words.count; i++) {
    if (is_numbering(words.items[i]))
      continue;
    bool whole = value_defined(read_cell(puzzle, words.items[i]));
    Strings parts = spelling_split(arena, words.items[i], whole ? "" : "->");
    for (int j = 0; j < parts.count; j++) {
      Value cell = read_cell(puzzle, parts.items[j]);
      if (!value_defined(cell))
        return parts.items[j];
      PUSH(arena, *cells, cell);
    }
  }
  return NULL;
}
