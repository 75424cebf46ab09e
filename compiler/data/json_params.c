// Params in JSON: an object, a list of objects, or objects one after another.
//
// A value is read by its param's type. A string that is neither a text nor a picture is a pz
// expression, such as "d4" or "leaper(1, 2)".
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/data/reader.h"
#include "compiler/value/collection.h"

typedef struct {
  Reader *reader;
  const DataParam *param;
  const char *problem;
} Converter;

static const char *copy_string(Arena *arena, const json_t *json) {
  return arena_string(arena, json_string_value(json), json_string_length(json));
}

// A row is a string, or a list of strings and numbers, in which null is a blank.
static const char *row_text(Arena *arena, const json_t *row) {
  if (json_is_string(row))
    return copy_string(arena, row);
  Text text = {.arena = arena};
  for (size_t i = 0; i < json_array_size(row); i++) {
    const json_t *cell = json_array_get(row, i);
    if (json_is_integer(cell))
      text_add(&text, "%" JSON_INTEGER_FORMAT " ", json_integer_value(cell));
    else if (json_is_string(cell) || json_is_null(cell))
      text_add(&text, "%s ", json_string_length(cell) ? json_string_value(cell) : ".");
    else
      return "";
  }
  return text_string(&text);
}

// The rows are read as a data file of their own, so every form of a grid is allowed here too.
static Value to_picture(Converter *converter, const json_t *json) {
  Arena *arena = converter->reader->arena;
  Text text = {.arena = arena};
  bool is_flat = json_is_string(json) || json_is_integer(json_array_get(json, 0));
  for (size_t i = 0; i < (is_flat ? 1 : json_array_size(json)); i++)
    text_add(&text, "%s\n", row_text(arena, is_flat ? json : json_array_get(json, i)));
  Source *source = source_from_text(arena, "", text_string(&text));
  DataInstances grids = reader_read_part(converter->reader, source,
                                         (DataParams){(DataParam *)converter->param, 1, 1});
  if (grids.count != 1 || grids.items[0].problem || !value_defined(converter->param->usual)) {
    converter->problem = grids.count == 1 ? grids.items[0].problem : NULL;
    return UNDEFINED;
  }
  return data_value(arena, &grids.items[0].values.items[0]);
}

// Spreadsheets export 3 as 3.0 or "3".
static Value to_int(const json_t *json) {
  double real = json_real_value(json);
  const char *digits = json_string_value(json);
  if (digits && text_is_integer(digits) && strlen(digits) < 19)
    return value_int(strtoll(digits, NULL, 10));
  if (json_is_real(json) && fabs(real) < 1e15 && real == floor(real))
    return value_int((int64_t)real);
  return json_is_integer(json) ? value_int(json_integer_value(json)) : UNDEFINED;
}

static Value to_point(const json_t *json) {
  json_int_t at[3] = {0};
  size_t count = json_array_size(json);
  for (size_t i = 0; i < count; i++) {
    if (i == 3 || !value_defined(to_int(json_array_get(json, i))))
      return UNDEFINED;
    at[i] = to_int(json_array_get(json, i)).number;
  }
  return count >= 2 ? value_point(at[0], at[1], at[2]) : UNDEFINED;
}

// Undefined if the JSON is not of that type.
static Value convert(Converter *converter, const Type *type, const json_t *json) {
  Arena *arena = converter->reader->arena;
  Values items = {0};
  switch (type->kind) {
  case TYPE_INT: return to_int(json);
  case TYPE_REAL: return json_is_number(json) ? value_real(json_number_value(json)) : UNDEFINED;
  case TYPE_BOOL: return json_is_boolean(json) ? value_bool(json_is_true(json)) : UNDEFINED;
  case TYPE_TEXT: return json_is_string(json) ? value_text(copy_string(arena, json)) : UNDEFINED;
  case TYPE_POINT: return to_point(json);
  case TYPE_PICTURE: return to_picture(converter, json);
  case TYPE_LIST:
  case TYPE_SET:
    for (size_t i = 0; i < json_array_size(json); i++) {
      Value item = convert(converter, type->item, json_array_get(json, i));
      if (!value_defined(item))
        return item;
      PUSH(arena, items, item);
    }
    return json_is_array(json) ? (type->kind == TYPE_SET ? set_from : list_from)(arena, items)
                               : UNDEFINED;
  default: return UNDEFINED;
  }
}

// Writes nested lists of numbers and strings as one expression. Returns false for anything else.
static bool add_expression(Text *text, const Type *type, const json_t *json) {
  if (json_is_string(json) && type->kind != TYPE_TEXT) {
    text_add(text, "%s", json_string_value(json));
    return true;
  }
  if (json_is_integer(json) && (type->kind == TYPE_ANY || type->kind == TYPE_INT)) {
    text_add(text, "%" JSON_INTEGER_FORMAT, json_integer_value(json));
    return true;
  }
  if (!json_is_array(json) || (type->kind != TYPE_LIST && type->kind != TYPE_SET))
    return false;
  text_add(text, type->kind == TYPE_SET ? "{" : "[");
  for (size_t i = 0; i < json_array_size(json); i++) {
    if (!add_expression(text, type->item, json_array_get(json, i)))
      return false;
    text_add(text, ", ");
  }
  text_add(text, type->kind == TYPE_SET ? "}" : "]");
  return true;
}

static const char *no_such_param(const Reader *reader, const char *key) {
  Suggestion suggestion = {.word = key};
  for (int i = 0; i < reader->params.count; i++)
    text_suggest(&suggestion, reader->params.items[i].name);
  return suggestion.best ? text_format(reader->arena, "no param is named '%s'; did you mean '%s'?",
                                       key, suggestion.best)
                         : text_format(reader->arena, "no param is named '%s'", key);
}

// Returns NULL, or what is wrong.
static const char *read_member(Reader *reader, const char *key, const json_t *json,
                               DataInstance *instance) {
  Converter converter = {reader, reader_param(reader, key), NULL};
  if (!converter.param)
    return no_such_param(reader, key);
  const Type *type = converter.param->type;
  DataValue value = {converter.param, .value = convert(&converter, type, json)};
  Text expression = {.arena = reader->arena};
  if (converter.problem)
    return text_format(reader->arena, "in '%s', %s", key, converter.problem);
  if (!value_defined(value.value) && !add_expression(&expression, type, json))
    return text_format(reader->arena, "'%s' must be %s", key, type_name(reader->arena, type));
  value.expression = value_defined(value.value) ? NULL : text_string(&expression);
  PUSH(reader->arena, instance->values, value);
  return NULL;
}

static void read_object(Reader *reader, json_t *object, Span span) {
  DataInstance instance = {.span = span};
  for (void *member = json_object_iter(object); member && !instance.problem;
       member = json_object_iter_next(object, member))
    instance.problem = read_member(reader, json_object_iter_key(member),
                                   json_object_iter_value(member), &instance);
  PUSH(reader->arena, reader->instances, instance);
}

// The objects are parsed one by one, so that each has its place and a bad one spoils no other.
bool read_json(Reader *reader) {
  const char *text = reader->source->text, *at = "", *stop = text;
  for (int i = 0; i < reader->lines.count; i++)
    if (*reader->lines.items[i].text) {
      at = *at ? at
               : text + reader->lines.items[i].span.start +
                     strspn(reader->lines.items[i].raw, " \t");
      stop = text + reader->lines.items[i].span.end;
    }
  bool is_list = *at == '[';
  at += is_list + strspn(at + is_list, " \t\n");
  if (*at != '{' || !strchr("\"}", at[1 + strspn(at + 1, " \t\n")]))
    return false;
  while (at && at < stop && !(is_list && *at == ']' && at + 1 + strspn(at + 1, " \t\n") >= stop)) {
    json_error_t error;
    json_t *object = json_loads(at, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    int start = (int)(at - text), end = start + error.position;
    if (json_is_object(object)) {
      read_object(reader, object, (Span){reader->source, start, end});
      at = text + end + strspn(text + end, " \t\n,");
    } else {
      int place = object || end == start ? start : end - 1;
      reader_add_problem(reader, (Span){reader->source, place, place + 1}, "%s",
                         object ? "an instance must be an object of params" : error.text);
      at = strchr(text + place + (place == start), '{');
    }
    json_decref(object);
  }
  return true;
}
