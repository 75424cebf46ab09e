// How a solver reads an instance: as a grid for its first picture, or else as bare numbers.
#include "standalone/writer.h"

static void give(Writer *writer, const Symbol *param, Code *value) {
  DO(writer, "give", lower_slot(writer->lowerer, param), value);
  writer->read_bits |= param->bit;
}

// The numbers that it takes: -1 for the rest of a line, and 0 if it is passed over.
static int numbers_for(const DataParam *param) {
  const Type *type = param->type;
  if (param->is_given)
    return 0;
  if (type->kind == TYPE_LIST || type->kind == TYPE_SET)
    return -(type->item->kind == TYPE_INT || type->item->kind == TYPE_POINT);
  return type->kind == TYPE_POINT ? 2 + (param->usual.z != 0)
                                  : type->kind == TYPE_INT || type->kind == TYPE_BOOL;
}

static Code *read_numbers(Writer *writer, const DataParam *param) {
  const Type *type = param->type;
  if (type->kind == TYPE_POINT)
    return OWN(writer, "read_point", writer_bool(writer, numbers_for(param) == 3));
  if (numbers_for(param) > 0)
    return writer_call(writer, type->kind == TYPE_BOOL ? "read_bool" : "read_number", NO_CODES);
  Code *list = OWN(writer, "read_list", writer_bool(writer, type->item->kind == TYPE_POINT));
  return type->kind == TYPE_SET ? code_call(writer->lowerer, type, LIB_make_set, CODES(list))
                                : list;
}

static void write_numbers(Writer *writer) {
  DataParams params = writer->order.params;
  DataFormat format = writer->order.format;
  Text names = {.arena = writer->arena};
  int each = 0, lists = 0;
  for (int i = 0; i < params.count; i++) {
    int count = numbers_for(&params.items[i]);
    each += count > 0 ? count : 0;
    lists += count < 0;
    if (count)
      text_add(&names, count > 1 ? "%s%s (%d numbers)" : "%s%s", names.length ? ", " : "",
               params.items[i].name, count);
    if (params.items[i].type->kind == TYPE_REAL && !params.items[i].is_given)
      writer_refuse(writer, writer->question->params.items[i]->span, "a param is a real");
  }
  if (!names.length)
    return;
  writer->input = text_format(writer->arena, "as bare numbers for %s", names.chars);
  PUSH(writer->arena, writer->helpers, "bare_numbers.h");
  if (format == FORMAT_COUNTED || (lists && format != FORMAT_NUMBERS))
    DO(writer, "doubt_count", writer_bool(writer, format == FORMAT_COUNTED));
  else if (each > 1 && format != FORMAT_NUMBERS)
    DO(writer, "skip_count", writer_int(writer, each));
  for (int i = 0; i < params.count; i++)
    if (numbers_for(&params.items[i]))
      give(writer, writer->question->params.items[i], read_numbers(writer, &params.items[i]));
  code_add(writer->lowerer, LOOPED_DO, writer_call(writer, "end_instance", NO_CODES));
}

static const char *symbols_known(Writer *writer, const PictureUse *use, const char *between) {
  Text symbols = {.arena = writer->arena};
  const Interner *sets[] = {&use->shown, &use->named};
  for (int set = 0; set < COUNT_OF(sets); set++)
    for (int i = 0; i < sets[set]->strings.count; i++)
      if (*between || (set == 0 && !sets[set]->strings.items[i][1]))
        text_add(&symbols, "%s%s", sets[set]->strings.items[i], between);
  return text_string(&symbols);
}

static Code *read_grid(Writer *writer, const DataParam *param) {
  const PictureUse *use = &param->use;
  DataFormat format = writer->order.format;
  const char *lines = format == FORMAT_LINES                ? "lines"
                      : format == FORMAT_BLOCKS             ? "blocks"
                      : use->is_fixed || use->places_pieces ? "either"
                                                            : "doubt";
  const char *traits = text_format(writer->arena, "%s%s%s%s", lines, use->is_fixed ? " fixed" : "",
                                   use->longest == 1 ? " short" : "",
                                   use->has_letters && !use->is_of_digits ? " letters" : "");
  Code *known = use->is_of_digits && (use->reads_numbers || !use->reads_symbols)
                    ? writer_string(writer, symbols_known(writer, use, " "))
                    : code_named(writer->lowerer, TYPE_ANY, 0, "NULL");
  return OWN(writer, "read_picture", writer_int(writer, param->usual.picture->width),
             writer_int(writer, param->usual.picture->height), writer_string(writer, traits),
             known);
}

static Code *read_picture(Writer *writer, const DataParam *param) {
  const PictureUse *use = &param->use;
  const char *symbols = text_format(writer->arena, "#@+$*.-_ %s", symbols_known(writer, use, ""));
  return use->players ? OWN(writer, "read_level", writer_string(writer, symbols),
                            writer_bool(writer, use->players == 1))
                      : read_grid(writer, param);
}

static bool is_square_picture(const DataParam *param) {
  return param->usual.kind == VALUE_PICTURE && !param->usual.picture->hex;
}

// Its size is fixed only if that of every picture of its size is.
static Code *read_part(Writer *writer, const DataParam *param) {
  DataParams params = writer->order.params;
  DataParam part = *param;
  int first = 0;
  for (int i = params.count - 1; i >= 0; i--)
    if (is_square_picture(&params.items[i]) &&
        params.items[i].usual.picture->width == param->usual.picture->width &&
        params.items[i].usual.picture->height == param->usual.picture->height) {
      part.use.is_fixed &= params.items[i].use.is_fixed;
      first = i;
    }
  return OWN(writer, "sized_as", read_grid(writer, &part), writer_int(writer, first));
}

// Each round of a loop takes one part, whichever comes next.
static void write_parts(Writer *writer) {
  Lowerer *lowerer = writer->lowerer;
  DataParams params = writer->order.params;
  const Type *word = type_simple(TYPE_INT);
  Codes *block = lowerer->scope->block;
  Code *loop = code_new(lowerer, LOOPED_FOR, word,
                        CODES(writer_int(writer, 0), writer_int(writer, params.count)));
  loop->local = code_local(lowerer, "part", word);
  PUSH(writer->arena, *block, loop);
  for (int i = 0; i < params.count; i++) {
    const DataParam *param = &params.items[i];
    lowerer->scope->block = &loop->body;
    lowerer->scope->block =
        &code_add(lowerer, LOOPED_IF, OWN(writer, "begins_part", writer_int(writer, i)))->body;
    if (is_square_picture(param))
      give(writer, writer->question->params.items[i], read_part(writer, param));
    else if (numbers_for(param))
      give(writer, writer->question->params.items[i], read_numbers(writer, param));
    else
      code_add(lowerer, LOOPED_DO, writer_call(writer, "refuse_part", NO_CODES));
  }
  lowerer->scope->block = block;
  code_leave_if(lowerer, writer_call(writer, "end_parts", NO_CODES), writer_int(writer, 0));
}

// Whether grids with no names can only be instances of this one, as starts are beside a goal.
static bool stands_alone(Writer *writer, const DataParam *picture) {
  const Interner *shown = &picture->use.shown;
  bool does = true;
  for (int i = 0; i < writer->order.params.count; i++) {
    const DataParam *other = &writer->order.params.items[i];
    if (other->usual.kind != VALUE_PICTURE || other->is_given)
      continue;
    does &= other->use.shown.strings.count == shown->strings.count;
    for (int j = 0; j < other->use.shown.strings.count; j++)
      does &= interner_find(shown, other->use.shown.strings.items[j]) >= 0;
  }
  return does;
}

// A picture on the command line only gives the shape of the grids.
static void write_picture(Writer *writer, const Symbol *symbol, const DataParam *param) {
  DataParams params = writer->order.params;
  if (!is_square_picture(param)) {
    diag_remark(writer->puzzle->diags, "the solver reads no input, since '%s' is of hexagons",
                param->name);
    return;
  }
  bool has_parts = params.count > 1 && !param->use.players, is_alone = stands_alone(writer, param);
  Text names = {.arena = writer->arena};
  for (int i = 0; has_parts && i < params.count; i++)
    text_add(&names, "%s ", params.items[i].name);
  PUSH(writer->arena, writer->helpers, "grids.h");
  writer->input =
      !has_parts || is_alone
          ? text_format(
                writer->arena, "as %s for '%s'%s",
                param->use.players ? "levels of Sokoban" : "grids, one to a line or in blocks,",
                param->name,
                has_parts ? ", or in parts that each follow a param's name and a colon" : "")
          : "in parts that each follow a param's name and a colon";
  if (has_parts) {
    PUSH(writer->arena, writer->helpers, "bare_numbers.h");
    DO(writer, "expect_parts", writer_string(writer, text_string(&names)));
    write_parts(writer);
  }
  if (!has_parts || is_alone)
    give(writer, symbol, read_picture(writer, param));
  else
    code_add(writer->lowerer, LOOPED_DO, writer_call(writer, "insist_on_names", NO_CODES));
}

void write_params(Writer *writer) {
  DataParams params = writer->order.params;
  DataFormat format = writer->order.format;
  if (format != FORMAT_AUTO && format != FORMAT_LINES && format != FORMAT_BLOCKS &&
      format != FORMAT_NUMBERS && format != FORMAT_COUNTED && format != FORMAT_SOKOBAN)
    writer_refuse(writer, (Span){0},
                  text_format(writer->arena, "the format is '%s'", DATA_FORMAT_NAMES[format]));
  int first = 0;
  while (first < params.count && params.items[first].usual.kind != VALUE_PICTURE)
    first++;
  for (int i = 0; i < params.count; i++)
    if (writer->question->params.items[i]->swept &&
        (!numbers_for(&params.items[i]) || first < params.count))
      writer_refuse(writer, (Span){0}, "a param is swept that it does not read as a bare number");
  Scope scope;
  writer_open(writer, &scope, "read_params");
  if (first < params.count)
    write_picture(writer, writer->question->params.items[first], &params.items[first]);
  else
    write_numbers(writer);
  if (!writer->input)
    code_add(writer->lowerer, LOOPED_DO, writer_call(writer, "refuse_input", NO_CODES));
  writer_close(writer, NULL);
  PUSH(writer->arena, writer->helpers, "input.h");
  // An instance that it cannot read must not get the answer of the default.
  bool may_get_input = writer->input;
  for (int i = 0; i < params.count; i++)
    may_get_input |= !params.items[i].is_given;
  writer_use(writer, may_get_input ? "READS_INPUT" : "");
}
