#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/tree/tree.h"
#include "base/json_load.h"

// Its texts are still the JSON's.
static pz_value from_json(Arena *arena, json_t *json) {
  pz_value value = json_is_object(json)    ? TREE_RECORD
                   : json_is_array(json)   ? TREE_LIST
                   : json_is_boolean(json) ? tree_bool(json_is_true(json))
                   : json_is_integer(json) ? tree_int(json_integer_value(json))
                   : json_is_real(json)    ? tree_real(json_real_value(json))
                                           : tree_text(json_string_value(json));
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at))
    tree_add(arena, &value, json_object_iter_key(at), from_json(arena, json_object_iter_value(at)));
  for (size_t i = 0; i < json_array_size(json); i++)
    tree_add(arena, &value, NULL, from_json(arena, json_array_get(json, i)));
  return value;
}

pz_value tree_read(Arena *arena, Bytes json) {
  json_t **held = json_load_held(arena, arena_string(arena, json.data, json.size), 0, NULL);
  pz_value value = tree_copy(arena, from_json(arena, *held));
  heap_free(held);
  return value;
}

// An answer's values are many short pieces, which are far cheaper to gather here than in a Text.
typedef struct {
  Text *out;
  int count;
  char chars[1024];
} Writer;

static void flush(Writer *writer) {
  text_add_bytes(writer->out, writer->chars, (size_t)writer->count);
  writer->count = 0;
}

static inline void put(Writer *writer, char c) {
  if (writer->count == sizeof writer->chars)
    flush(writer);
  writer->chars[writer->count++] = c;
}

static void put_all(Writer *writer, const char *chars) {
  for (; *chars; chars++)
    put(writer, *chars);
}

static void put_digits(Writer *writer, uint64_t number) {
  if (number >= 10)
    put_digits(writer, number / 10);
  put(writer, (char)('0' + number % 10));
}

static void put_text(Writer *writer, const char *text) {
  static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  put(writer, '"');
  for (char escape[16]; *text; text++) {
    if ((unsigned char)*text >= ' ' && *text != '"' && *text != '\\') {
      put(writer, *text);
      continue;
    }
    const char *found = strchr(special, *text);
    snprintf(escape, sizeof escape, found ? "\\%c" : "\\u%04X",
             found ? letters[found - special] : *text);
    put_all(writer, escape);
  }
  put(writer, '"');
}

// A whole number gets a point, so that it is read back as a real.
static void put_real(Writer *writer, double real) {
  char digits[48];
  snprintf(digits, sizeof digits, "%.15g", real);
  char *exponent = strchr(digits, 'e');
  if (exponent)
    snprintf(exponent, sizeof digits / 2, "e%ld", strtol(exponent + 1, NULL, 10));
  put_all(writer, digits);
  put_all(writer, strpbrk(digits, ".e") ? "" : ".0");
}

static void put_items(Writer *writer, const pz_value *parent, const char *brackets);

static inline void put_value(Writer *writer, const pz_value *value) {
  switch (value->kind) {
  case PZ_NULL: put_all(writer, "null"); break;
  case PZ_BOOL: put_all(writer, value->integer ? "true" : "false"); break;
  case PZ_INT:
    if (value->integer < 0)
      put(writer, '-');
    put_digits(writer, value->integer < 0 ? -(uint64_t)value->integer : (uint64_t)value->integer);
    break;
  case PZ_REAL: put_real(writer, value->real); break;
  case PZ_TEXT: put_text(writer, value->text); break;
  case PZ_LIST: put_items(writer, value, "[]"); break;
  case PZ_RECORD: put_items(writer, value, "{}"); break;
  }
}

static void put_items(Writer *writer, const pz_value *parent, const char *brackets) {
  put(writer, brackets[0]);
  for (int i = 0; i < parent->count; i++) {
    if (i)
      put_all(writer, ", ");
    if (parent->kind == PZ_RECORD) {
      put_text(writer, parent->items[i].name);
      put_all(writer, ": ");
    }
    put_value(writer, &parent->items[i]);
  }
  put(writer, brackets[1]);
}

void tree_write(Text *out, const pz_value *value) {
  Writer writer = {.out = out};
  put_value(&writer, value);
  flush(&writer);
}
