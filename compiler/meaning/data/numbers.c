#include "compiler/meaning/data/numbers.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/collection.h"
#include "compiler/meaning/data/symbols.h"

typedef struct {
  Arena *arena;
  Fields fields;
  int next;
  const char *problem;
  Span *culprit;
} Numbers;

int numbers_wanted(const DataParam *param) {
  TypeKind kind = param->type->kind;
  if (kind == TYPE_POINT)
    return param->usual.kind == VALUE_POINT && param->usual.z ? 3 : 2;
  if (kind == TYPE_LIST || kind == TYPE_SET)
    return -(param->type->item->kind == TYPE_INT || param->type->item->kind == TYPE_POINT);
  return kind == TYPE_INT || kind == TYPE_REAL || kind == TYPE_BOOL;
}

// The field that was taken last is the culprit.
static Value fail(Numbers *numbers, const char *problem) {
  if (!numbers->problem) {
    numbers->problem = problem;
    *numbers->culprit = numbers->fields.items[numbers->next - 1].span;
  }
  return UNDEFINED;
}

static Value take_number(Numbers *numbers, TypeKind kind) {
  if (numbers->next == numbers->fields.count)
    return fail(numbers, "a coordinate is missing");
  const char *text = numbers->fields.items[numbers->next++].text;
  if (!*text)
    return fail(numbers, "a field is empty");
  if (kind == TYPE_BOOL && (strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0))
    return value_bool(strcasecmp(text, "true") == 0);
  char *end;
  errno = 0;
  Value value =
      kind == TYPE_REAL ? value_real(strtod(text, &end)) : value_int(strtoll(text, &end, 10));
  if ((*end && !symbols_whole_part(text)) || errno || text[strspn(text, "0123456789+-.eE")])
    return fail(numbers, text_format(numbers->arena, "'%s' is not %s", text,
                                     kind == TYPE_REAL ? "a number" : "a 64-bit int"));
  if (kind == TYPE_BOOL && value.number != 0 && value.number != 1)
    return fail(numbers, "a bool is 0 or 1");
  return kind == TYPE_BOOL ? value_bool(value.number) : value;
}

static Value take_item(Numbers *numbers, TypeKind kind, int coordinates) {
  if (kind != TYPE_POINT)
    return take_number(numbers, kind);
  int64_t at[3] = {0};
  for (int i = 0; i < coordinates; i++)
    at[i] = take_number(numbers, TYPE_INT).number;
  Value point = value_point(at[0], at[1], at[2]);
  return value_defined(point) ? point : fail(numbers, "a coordinate must fit in 32 bits");
}

const char *numbers_read(Arena *arena, const DataParam *param, Fields fields, Value *value,
                         Span *culprit) {
  Numbers numbers = {arena, fields, .culprit = culprit};
  const Type *type = param->type;
  if (numbers_wanted(param) > 0) {
    if (fields.count == 0)
      return "a field is empty";
    *value = take_item(&numbers, type->kind, fields.count > 2 ? 3 : 2);
    if (numbers.next++ < fields.count)
      fail(&numbers, "this is one number too many");
    return numbers.problem;
  }
  Values items = {0};
  while (numbers.next < fields.count && !numbers.problem) {
    Value item = take_item(&numbers, type->item->kind, 2);
    PUSH(arena, items, item);
  }
  if (!numbers.problem)
    *value = (type->kind == TYPE_SET ? set_from : list_from)(arena, items);
  return numbers.problem;
}
