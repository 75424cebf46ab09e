#include "compiler/meaning/data/parts.h"

typedef LIST(const DataParam *) Order;

static bool has_twin(const Picture *picture, int place) {
  static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  for (int i = 0; i < COUNT_OF(STEPS); i++) {
    Value next = point_add(picture_point(picture, place), value_point(STEPS[i][0], STEPS[i][1], 0));
    if (picture_symbol(picture, next) &&
        text_equal(picture_symbol(picture, next), picture->symbols[place]))
      return true;
  }
  return false;
}

// Many a 0 is a blank.
bool parts_show_regions(const Picture *picture) {
  int64_t area = 0, twins = 0, zeros = 0;
  for (int i = 0; i < picture_area(picture); i++) {
    if (text_equal(picture->symbols[i], "#"))
      continue;
    area++;
    if (symbol_is_blank(picture->symbols[i]))
      return false;
    twins += has_twin(picture, i);
    zeros += text_equal(picture->symbols[i], "0");
  }
  return area && 2 * twins >= area && 2 * zeros <= area;
}

static Order order_of(Arena *arena, Parts parts) {
  Order order = {0};
  for (int i = 0; i < parts.count; i++) {
    bool is_new = true;
    for (int j = 0; j < order.count; j++)
      is_new &= order.items[j] != parts.items[i].value.param;
    if (is_new)
      PUSH(arena, order, parts.items[i].value.param);
  }
  return order;
}

static bool are_whole(Parts parts, int each) {
  for (int i = 0; i < parts.count; i++)
    for (int j = i - i % each; j < i; j++)
      if (parts.items[j].value.param == parts.items[i].value.param)
        return false;
  return parts.count % each == 0;
}

static const char *problem_in(Arena *arena, const Part *part) {
  return text_format(arena, "in '%s', %s", part->value.param->name, part->problem);
}

// The first part that is out of turn tells where one is missing, unless a bad one is the cause.
static void report_missing(Reader *reader, Parts parts, Order order) {
  int i = 0;
  while (i < parts.count && !parts.items[i].problem &&
         parts.items[i].value.param == order.items[i % order.count])
    i++;
  const char *wanted = order.items[i % order.count]->name;
  if (i == parts.count)
    reader_add_problem(reader, parts.items[i - i % order.count].span,
                       "the parts of this file cannot be paired: the last instance, which begins "
                       "here, has no '%s'",
                       wanted);
  else if (parts.items[i].problem)
    reader_add_problem(reader, parts.items[i].span, "%s",
                       problem_in(reader->arena, &parts.items[i]));
  else
    reader_add_problem(
        reader, parts.items[i].span,
        "the parts of this file cannot be paired: this is '%s', where '%s' should come",
        parts.items[i].value.param->name, wanted);
}

static bool have_one_size(const Picture *a, const Picture *b) {
  return a->width == b->width && a->height == b->height;
}

static const Picture *shape_of(const DataValue *value) {
  return value->cells ? value->param->usual.picture : value->value.picture;
}

// Pictures whose defaults lie over each other must do so in every instance.
static const char *size_problem(Arena *arena, const DataValue *a, const DataValue *b) {
  if (a->param->usual.kind != VALUE_PICTURE || b->param->usual.kind != VALUE_PICTURE ||
      !have_one_size(a->param->usual.picture, b->param->usual.picture) ||
      have_one_size(shape_of(a), shape_of(b)))
    return NULL;
  return text_format(arena, "'%s' has %d rows of %d, and '%s' has %d of %d", b->param->name,
                     shape_of(b)->height, shape_of(b)->width, a->param->name, shape_of(a)->height,
                     shape_of(a)->width);
}

static DataInstance instance_of(Arena *arena, const Part *parts, int count) {
  DataInstance instance = {.span = parts->span};
  for (int i = 0; i < count; i++) {
    const char *problem = parts[i].problem ? problem_in(arena, &parts[i]) : NULL;
    for (int j = 0; !problem && j < i; j++)
      problem = size_problem(arena, &parts[j].value, &parts[i].value);
    if (problem)
      return (DataInstance){.problem = problem, .span = parts[i].span};
    PUSH(arena, instance.values, parts[i].value);
  }
  return instance;
}

void parts_make_instances(Reader *reader, Parts parts) {
  Order order = order_of(reader->arena, parts);
  if (order.count && !are_whole(parts, order.count)) {
    report_missing(reader, parts, order);
    return;
  }
  for (int i = 0; order.count && i < parts.count; i += order.count) {
    DataInstance instance = instance_of(reader->arena, parts.items + i, order.count);
    PUSH(reader->arena, reader->instances, instance);
  }
}
