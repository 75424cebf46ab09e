#include "api/run/instances.h"

#include <inttypes.h>

#include "compiler/front/syntax/parse.h"

static const Symbol *find_param(const Question *question, const char *name) {
  int i = 0;
  while (!text_equal(question->params.items[i]->name, name))
    i++;
  return question->params.items[i];
}

// A param that is set outranks the data, but for a picture, where it only gives the shape.
static bool takes_effect(const DataValue *value) {
  return !value->param->is_given || value->param->type->kind == TYPE_PICTURE;
}

void instance_bind(const DataInstance *data, Puzzle *puzzle) {
  for (int i = 0; i < data->values.count; i++) {
    const DataValue *value = &data->values.items[i];
    if (takes_effect(value) && !value->expression)
      eval_bind(puzzle->eval, find_param(puzzle->question, value->param->name),
                data_value(puzzle->arena, value));
  }
}

bool instance_fits_board(const Puzzle *puzzle, ChosenInstance instance) {
  const Board *board = puzzle->board;
  for (int i = 0; board && board->kind == BOARD_GRID && i < instance.data->values.count; i++) {
    const DataValue *value = &instance.data->values.items[i];
    Value read = board->hex && value->cells ? data_value(puzzle->arena, value) : value->value;
    if (read.kind != VALUE_PICTURE)
      continue;
    const Picture *given = read.picture, *usual = value->param->usual.picture;
    bool is_fixed = !(puzzle->question->board->depends &
                      find_param(puzzle->question, value->param->name)->depends);
    if (is_fixed && usual->width == board->size[0] && usual->height == board->size[1] &&
        (given->width != usual->width || given->height != usual->height)) {
      diag_error(puzzle->diags, instance.data->span,
                 "instance %d has %d rows of %d, and the board %d of %d", instance.number,
                 given->height, given->width, usual->height, usual->width);
      return false;
    }
    for (int c = 0; is_fixed && usual->hex && c < picture_area(given); c++) {
      Value cell = picture_point(given, c);
      const char *before = picture_symbol(usual, cell);
      if (text_equal(given->symbols[c], "#") || board_has(board, cell) ||
          (before && !text_equal(before, "#")))
        continue;
      diag_error(puzzle->diags, instance.data->span,
                 "instance %d has not the board's shape: its row %d reaches off the board",
                 instance.number, c / given->width + 1);
      return false;
    }
  }
  return true;
}

const Question *instance_question(const Run *run, const Question *question,
                                  const DataInstance *data) {
  Overrides overrides = run->overrides;
  overrides.settings.capacity = overrides.settings.count;
  for (int i = 0; i < data->values.count; i++) {
    const DataValue *value = &data->values.items[i];
    const Symbol *param = find_param(question, value->param->name);
    if (!takes_effect(value) || !(value->expression || param->swept))
      continue;
    Node *node = param->stmt->value;
    if (value->expression)
      node = parse_expression(run->arena, run->diags,
                              source_from_text(run->arena,
                                               text_format(run->arena, "<%s>", param->name),
                                               value->expression));
    if (!node)
      return NULL;
    PUSH(run->arena, overrides.settings, (Setting){param->name, node});
  }
  return overrides.settings.count == run->overrides.settings.count
             ? question
             : question_build(run->arena, run->diags, run->program,
                              program_find_ask(run->program, question->name), &overrides);
}

Puzzle *instance_read(const Run *run, const Question *question, Budget *budget, const char *text,
                      int count) {
  Run own = *run;
  own.data = source_from_text(run->arena, "<data>", text);
  DataInstances all = run_read_data(&own, question, question->params, own.data);
  const DataInstance *data = all.count == count ? &all.items[count - 1] : NULL;
  question = data && !data->problem ? instance_question(run, question, data) : NULL;
  Puzzle *puzzle = question ? puzzle_new(run->arena, run->diags, budget, question) : NULL;
  if (puzzle)
    instance_bind(data, puzzle);
  return puzzle;
}

static bool is_chosen(const Options *options, int instance) {
  for (int i = 0; i < options->only.count; i++)
    if (options->only.items[i].first <= instance && instance <= options->only.items[i].last)
      return true;
  return options->only.count == 0;
}

ChosenInstances instances_choose(const Run *run, const Question *question) {
  ChosenInstances chosen = {0};
  if (!run->data) {
    PUSH(run->arena, chosen, (ChosenInstance){0});
    return chosen;
  }
  DataInstances all = run_read_data(run, question, question->params, run->data);
  for (int i = 0; all.count && i < run->options->only.count; i++)
    if (run->options->only.items[i].last > all.count) {
      diag_error(run->diags, (Span){0}, "there is no instance %" PRId64 ": '%s' has %d",
                 run->options->only.items[i].last, run->data->name, all.count);
      return chosen;
    }
  for (int i = 0; i < all.count; i++)
    if (is_chosen(run->options, i + 1))
      PUSH(run->arena, chosen, (ChosenInstance){&all.items[i], i + 1});
  return chosen;
}
