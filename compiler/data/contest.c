// Bare numbers that fill the params in order, as in a programming contest.
//
// An instance is a line, or runs over several. A first line that holds only the number of
// instances is passed over. A list takes as many numbers as are left on its line.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/data/reader.h"
#include "compiler/value/collection.h"

typedef struct {
  const char *text;
  Span span;
  bool ends_line;
} Number;

typedef struct {
  Reader *reader;
  LIST(Number) numbers;
  int next, end; // the numbers that the instance in hand may take
  int needed;    // by an instance, lists aside
  bool has_list;
  const char *wanted; // "n, from (2), to (2)"
  DataInstance instance;
} Contest;

// How many numbers the param takes: 0 if it takes none, -1 for a list.
static int arity(const DataParam *param) {
  TypeKind kind = param->is_given ? TYPE_ANY : param->type->kind;
  if (kind == TYPE_POINT)
    return param->usual.kind == VALUE_POINT && param->usual.z ? 3 : 2;
  if (kind == TYPE_LIST || kind == TYPE_SET)
    return -(param->type->item->kind == TYPE_INT || param->type->item->kind == TYPE_POINT);
  return kind == TYPE_INT || kind == TYPE_REAL || kind == TYPE_BOOL;
}

static Value fail(Contest *contest, const Number *number, const char *problem) {
  if (!contest->instance.problem)
    contest->instance = (DataInstance){.problem = problem, .span = number->span};
  return UNDEFINED;
}

static Value take_number(Contest *contest, TypeKind kind) {
  Arena *arena = contest->reader->arena;
  if (contest->next == contest->end)
    return fail(contest, &contest->numbers.items[contest->end - 1],
                text_format(arena, "the numbers end too soon to fill %s", contest->wanted));
  const Number *number = &contest->numbers.items[contest->next++];
  char *end;
  errno = 0;
  Value value = kind == TYPE_REAL ? value_real(strtod(number->text, &end))
                                  : value_int(strtoll(number->text, &end, 10));
  if (*end || errno || !strpbrk(number->text, "0123456789"))
    return fail(contest, number,
                text_format(arena, "'%s' is not %s; bare numbers fill %s", number->text,
                            kind == TYPE_REAL ? "a number" : "a 64-bit int", contest->wanted));
  if (kind == TYPE_BOOL && value.number != 0 && value.number != 1)
    return fail(contest, number, "a bool is 0 or 1");
  return kind == TYPE_BOOL ? value_bool(value.number) : value;
}

static Value take_item(Contest *contest, TypeKind kind, int coordinates) {
  if (kind != TYPE_POINT)
    return take_number(contest, kind);
  int64_t at[3] = {0};
  for (int i = 0; i < coordinates; i++)
    at[i] = take_number(contest, TYPE_INT).number;
  Value point = value_point(at[0], at[1], at[2]);
  return value_defined(point) ? point
                              : fail(contest, &contest->numbers.items[contest->next - 1],
                                     "a coordinate must fit in 32 bits");
}

static Value take_list(Contest *contest, const Type *type) {
  Arena *arena = contest->reader->arena;
  Values items = {0};
  do {
    Value item = take_item(contest, type->item->kind, 2);
    if (!value_defined(item))
      return item;
    PUSH(arena, items, item);
  } while (!contest->numbers.items[contest->next - 1].ends_line);
  return (type->kind == TYPE_SET ? set_from : list_from)(arena, items);
}

static void read_instance(Contest *contest, int end) {
  Reader *reader = contest->reader;
  contest->end = end;
  contest->instance = (DataInstance){.span = contest->numbers.items[contest->next].span};
  for (int i = 0; i < reader->params.count && !contest->instance.problem; i++) {
    const DataParam *param = &reader->params.items[i];
    if (arity(param) == 0)
      continue;
    Value value = arity(param) < 0 ? take_list(contest, param->type)
                                   : take_item(contest, param->type->kind, arity(param));
    PUSH(reader->arena, contest->instance.values, (DataValue){param, .value = value});
  }
  if (contest->next > 0 && !contest->numbers.items[contest->next - 1].ends_line)
    fail(contest, &contest->numbers.items[contest->next],
         text_format(reader->arena, "this is one number more than it takes to fill %s",
                     contest->wanted));
  while (!contest->numbers.items[contest->next - 1].ends_line)
    contest->next++;
  PUSH(reader->arena, reader->instances, contest->instance);
}

static void read_numbers(Contest *contest) {
  Reader *reader = contest->reader;
  for (int i = 0; i < reader->lines.count; i++) {
    const Line *line = &reader->lines.items[i];
    if (!*line->text || *line->text == '#' ||
        !text_is_digit(line->text[strspn(line->text, "+-.([")]))
      if (!*line->text || reader_has_word(line->text) || !strpbrk(line->text, "0123456789"))
        continue;
    Strings fields = text_fields(reader->arena, line->text, " \t,;()[]");
    const char *at = line->raw;
    for (int f = 0; f < fields.count; f++) {
      at = strstr(at, fields.items[f]);
      int start = line->span.start + (int)(at - line->raw), length = (int)strlen(fields.items[f]);
      Number number = {
          fields.items[f], {reader->source, start, start + length}, f + 1 == fields.count};
      PUSH(reader->arena, contest->numbers, number);
      at += length;
    }
  }
}

static void survey_params(Contest *contest) {
  Text wanted = {.arena = contest->reader->arena};
  for (int i = 0; i < contest->reader->params.count; i++) {
    const DataParam *param = &contest->reader->params.items[i];
    int count = arity(param);
    contest->needed += count > 0 ? count : 0;
    contest->has_list |= count < 0;
    if (count)
      text_add(&wanted, count > 1 ? "%s%s (%d numbers)" : "%s%s", wanted.length ? ", " : "",
               param->name, count);
  }
  contest->wanted = text_string(&wanted);
}

// The end of the line that holds the next number.
static int line_end(const Contest *contest) {
  int end = contest->next;
  while (!contest->numbers.items[end++].ends_line)
    ;
  return end;
}

// With one number to an instance a count cannot be told from an instance, and is taken for one.
static bool begins_with_count(const Contest *contest) {
  const Number *first = &contest->numbers.items[0];
  long count = strtol(first->text, NULL, 10), rest = contest->numbers.count - 1;
  return first->ends_line && !contest->has_list && contest->needed > 1 && rest > 0 &&
         rest % contest->needed == 0 && count == rest / contest->needed;
}

void read_contest(Reader *reader) {
  Contest contest = {.reader = reader};
  survey_params(&contest);
  read_numbers(&contest);
  if (!*contest.wanted) {
    reader_add_problem(reader, (Span){reader->source, 0, 0},
                       "this puzzle has no picture or number among its params for data to replace");
    return;
  }
  if (contest.numbers.count == 0)
    return;
  contest.next = begins_with_count(&contest);
  // Where the first instance is one line, a short line is a bad instance and spoils no other.
  bool by_lines = !contest.has_list && line_end(&contest) - contest.next >= contest.needed;
  while (contest.next < contest.numbers.count)
    read_instance(&contest, by_lines ? line_end(&contest) : contest.numbers.count);
}
