#include "compiler/front/value/print.h"

#include <inttypes.h>
#include <math.h>

#include "compiler/front/value/collection.h"
#include "compiler/front/value/hex_picture.h"
#include "compiler/front/value/picture.h"

enum { BRIEF_ITEMS = 12, FILES = 26 };

static void print_square(Text *text, Value point) {
  text_add_bytes(text, &(char){(char)('a' + point.x)}, 1);
  text_add_number(text, (int64_t)point.y + 1);
}

static void print_point(Text *text, Value point, unsigned style) {
  if (style & PRINT_SOLID || point.z != 0)
    text_add(text, "(%d,%d,%d)", point.x, point.y, point.z);
  else if (style & PRINT_VECTOR || point.x < 0 || point.x >= FILES || point.y < 0)
    text_add(text, "(%d,%d)", point.x, point.y);
  else
    print_square(text, point);
}

static void print_quoted(Text *text, const char *chars) {
  text_add(text, "\"");
  for (; *chars; chars++)
    text_add(text, *chars == '"' || *chars == '\\' ? "\\%c" : "%c", *chars);
  text_add(text, "\"");
}

static void print_items(Text *text, Value collection, const Sense *sense, unsigned style) {
  int64_t count = items_count(collection);
  if (collection.items->form == ITEMS_RANGE && count > BRIEF_ITEMS &&
      (style & PRINT_BRIEF || count > MAX_ITEMS)) {
    text_add(text, "%" PRId64 "..%" PRId64, collection.items->first,
             collection.items->first + (count - 1));
    return;
  }
  int64_t shown = style & PRINT_BRIEF ? BRIEF_ITEMS : MAX_ITEMS;
  text_add(text, collection.kind == VALUE_SET ? "{" : "[");
  for (int64_t i = 0; i < count && i < shown; i++) {
    text_add_string(text, i ? ", " : "");
    print_as(text, items_get(collection, i), sense_part(sense, i, count), style | PRINT_SOURCE);
  }
  text_add(text, "%s%s", count > shown ? ", ..." : "", collection.kind == VALUE_SET ? "}" : "]");
}

// As it stands between the brackets of an index. In a message it has its own.
static void print_tuple(Text *text, Value tuple, const Sense *sense, unsigned style) {
  text_add_string(text, style & PRINT_BRIEF ? "[" : "");
  for (int64_t i = 0; i < items_count(tuple); i++) {
    text_add_string(text, i ? ", " : "");
    print_as(text, items_get(tuple, i), sense_part(sense, i, items_count(tuple)), style);
  }
  text_add_string(text, style & PRINT_BRIEF ? "]" : "");
}

static void print_picture(Text *text, const Picture *picture) {
  text_add_string(text, picture->hex ? "hex " : "");
  for (int i = 0; i < picture_area(picture); i++)
    text_add(text, "%s%s", i == 0 ? "" : i % picture->width ? " " : " / ", picture->symbols[i]);
}

void print_rows(Text *text, const Picture *picture, const char *indent, bool whole) {
  Strings rows = picture->hex ? hex_picture_rows(text->arena, picture, whole) : (Strings){0};
  text_add_string(text, picture->hex ? " hex" : "");
  for (int i = 0; i < rows.count; i++)
    if (*rows.items[i])
      text_add(text, "\n%s| %s", indent, rows.items[i]);
  for (int i = 0; !picture->hex && i < picture_area(picture); i++) {
    if (i % picture->width == 0)
      text_add(text, "\n%s|", indent);
    text_add(text, " %s", picture->symbols[i]);
  }
}

void print_as(Text *text, Value value, const Sense *sense, unsigned style) {
  switch (value.kind) {
  case VALUE_UNDEFINED: text_add(text, "undefined"); break;
  case VALUE_BOOL: text_add(text, value.number ? "true" : "false"); break;
  case VALUE_INT: text_add_number(text, value.number); break;
  case VALUE_REAL:
    if (isinf(value.real))
      text_add(text, "infinite");
    else
      text_add(text, "%.9f", value.real + 0.0);
    while (!isinf(value.real) && text->chars[text->length - 1] == '0' &&
           text->chars[text->length - 2] != '.')
      text->chars[--text->length] = '\0';
    break;
  case VALUE_BIG: text_add_string(text, value.text); break;
  case VALUE_TEXT:
    if (style & PRINT_SOURCE)
      print_quoted(text, value.text);
    else
      text_add_string(text, value.text);
    break;
  case VALUE_POINT:
    print_point(text, value, style | (sense_is_vector(sense) ? PRINT_VECTOR : 0));
    break;
  case VALUE_PIECE:
    text_add_string(text, style & PRINT_SOURCE ? value.piece->name : value.piece->symbol);
    break;
  case VALUE_ROUTE: text_add_string(text, value.route->name); break;
  case VALUE_PICTURE: print_picture(text, value.picture); break;
  case VALUE_MOVEMENT: text_add(text, "a movement"); break;
  case VALUE_BOARD: text_add(text, "a board"); break;
  case VALUE_LIST:
  case VALUE_SET:
  case VALUE_MAP:
    (value_is_tuple(value) ? print_tuple : print_items)(text, value, sense, style);
    break;
  }
}

void print_value(Text *text, Value value, unsigned style) { print_as(text, value, NULL, style); }

const char *print_string_as(Arena *arena, Value value, const Sense *sense, unsigned style) {
  Text text = {.arena = arena};
  print_as(&text, value, sense, style);
  return text_string(&text);
}

const char *print_string(Arena *arena, Value value, unsigned style) {
  return print_string_as(arena, value, NULL, style);
}

// Six bits to a byte, with the sign folded in, and never a zero byte.
static void add_number(Text *text, int64_t number) {
  uint64_t bits = (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0);
  do {
    unsigned char byte = (bits & 63) | (bits > 63 ? 0xc0 : 0x80);
    text_add_bytes(text, &byte, 1);
    bits >>= 6;
  } while (bits);
}

static void add_key(Text *text, Value value) {
  if (value.kind == VALUE_INT || value.kind == VALUE_BOOL) {
    add_number(text, value.number);
  } else if (value.kind == VALUE_POINT) {
    add_number(text, value.x);
    add_number(text, value.y);
    add_number(text, value.z);
  } else if (value_has_items(value) && items_count(value) <= MAX_ITEMS) {
    add_number(text, items_count(value));
    for (int64_t i = 0; i < items_count(value); i++)
      add_key(text, items_get(value, i));
  } else if (value.kind == VALUE_REAL &&
             value_equal(value, value_int((int64_t)fmod(round(value.real), 1e15)))) {
    add_number(text, (int64_t)round(value.real));
  } else {
    print_value(text, value, PRINT_SOURCE);
    text_add_bytes(text, ";", 1);
  }
}

const char *print_key(Arena *arena, Value value) {
  Text text = {.arena = arena};
  add_key(&text, value);
  return text_string(&text);
}
