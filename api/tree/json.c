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

static void write_text(Text *out, const char *text) {
  static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
  text_add_bytes(out, "\"", 1);
  for (const char *end = text; *end; text = ++end) {
    while ((unsigned char)*end >= ' ' && *end != '"' && *end != '\\')
      end++;
    text_add_bytes(out, text, (size_t)(end - text));
    if (!*end)
      break;
    const char *found = strchr(special, *end);
    text_add(out, found ? "\\%c" : "\\u%04X", found ? letters[found - special] : *end);
  }
  text_add_bytes(out, "\"", 1);
}

// A whole number gets a point, so that it is read back as a real.
static void write_real(Text *out, double real) {
  char digits[32];
  snprintf(digits, sizeof digits, "%.15g", real);
  const char *exponent = strchr(digits, 'e');
  if (exponent)
    text_add(out, "%.*se%ld", (int)(exponent - digits), digits, strtol(exponent + 1, NULL, 10));
  else
    text_add(out, "%s%s", digits, strchr(digits, '.') ? "" : ".0");
}

static void write_items(Text *out, const pz_value *parent, const char *brackets) {
  text_add_bytes(out, brackets, 1);
  for (int i = 0; i < parent->count; i++) {
    if (i)
      text_add_bytes(out, ", ", 2);
    if (parent->kind == PZ_RECORD) {
      write_text(out, parent->items[i].name);
      text_add_bytes(out, ": ", 2);
    }
    tree_write(out, &parent->items[i]);
  }
  text_add_bytes(out, brackets + 1, 1);
}

void tree_write(Text *out, const pz_value *value) {
  switch (value->kind) {
  case PZ_NULL: text_add_string(out, "null"); break;
  case PZ_BOOL: text_add_string(out, value->integer ? "true" : "false"); break;
  case PZ_INT: text_add_number(out, value->integer); break;
  case PZ_REAL: write_real(out, value->real); break;
  case PZ_TEXT: write_text(out, value->text); break;
  case PZ_LIST: write_items(out, value, "[]"); break;
  case PZ_RECORD: write_items(out, value, "{}"); break;
  }
}
