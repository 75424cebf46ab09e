#include "api/results/instance_text.h"

#include <string.h>

#include "compiler/front/value/hex_picture.h"
#include "compiler/front/value/print.h"
#include "design/drafts/genre.h"

static bool is_set(const Run *run, const Symbol *param) {
  for (int i = 0; i < run->overrides.settings.count; i++)
    if (text_equal(run->overrides.settings.items[i].name, param->name))
      return true;
  return false;
}

static bool is_read(const Question *question, const Symbol *param) {
  bool is = question->board && question->board->depends & param->bit;
  for (int i = 0; i < question->all.count; i++)
    is |=
        question->all.items[i]->kind != STMT_PARAM && question->all.items[i]->depends & param->bit;
  return is;
}

bool instance_varies(const Run *run, const Question *question, const Symbol *param) {
  Strings names = run->options->design.vary;
  bool is_named = false;
  for (int i = 0; i < names.count; i++)
    is_named |= text_equal(names.items[i], param->name);
  return genre_layout_of(question, param) &&
         (names.count ? is_named : !is_set(run, param) && is_read(question, param));
}

static Symbol *named_param(const Run *run, const Question *question, const char *name) {
  Suggestion suggestion = {.word = name};
  for (int i = 0; i < question->params.count; i++) {
    Symbol *param = question->params.items[i];
    text_suggest(&suggestion, param->name);
    if (text_equal(param->name, name) && genre_layout_of(question, param))
      return param;
    if (!text_equal(param->name, name))
      continue;
    diag_error(run->diags, param->span, "'%s' is %s, which holds no clues", name,
               param->swept ? "swept" : type_name(run->arena, param->type));
    diag_note(run->diags, (Span){0},
              "clues are in a picture, or in a list of ints, of cells, or of lists of either");
    return NULL;
  }
  diag_error(run->diags, (Span){0}, "there is no param '%s'", name);
  diag_suggest(run->diags, &suggestion);
  return NULL;
}

Symbols instance_params(const Run *run, const Question *question, Strings names) {
  Symbols params = {0};
  uint64_t named = 0;
  for (int i = 0; i < names.count; i++) {
    const Symbol *param = named_param(run, question, names.items[i]);
    if (!param)
      return params;
    named |= param->bit;
  }
  for (int i = 0; i < question->params.count; i++) {
    Symbol *param = question->params.items[i];
    if (names.count ? param->bit & named : instance_varies(run, question, param))
      PUSH(run->arena, params, param);
  }
  if (params.count == 0) {
    diag_error(run->diags, (Span){0}, "this puzzle has no param to vary");
    diag_note(run->diags, (Span){0},
              "put its clues or its level in one, as in 'param clues =' and a picture");
  }
  return params;
}

void instance_writer_open(InstanceWriter *writer, const Job *job, const Program *program) {
  Puzzle *puzzle = job->puzzle;
  *writer = (InstanceWriter){job, *job->run, .diags.arena = puzzle->arena,
                             .arena.budget = puzzle->budget};
  Run *run = &writer->run;
  run->options = &writer->options;
  run->program = program;
  run->diags = &writer->diags;
  run->given = run->settings = (Strings){0};
  run->overrides.settings.count = run->overrides.settings.capacity = 0;
  run->arena = &writer->arena;
  writer->question =
      question_build(puzzle->arena, run->diags, program,
                     program_find_ask(program, puzzle->question->name), &run->overrides);
}

static void forget_read(InstanceWriter *writer) {
  if (writer->read)
    puzzle_free(writer->read);
  writer->read = NULL;
}

void instance_writer_close(InstanceWriter *writer) {
  forget_read(writer);
  arena_free(&writer->arena);
}

// Symbols touch if they do in the default, and each is one character.
static Strings rows_of(Arena *arena, const Symbol *param, const Picture *picture) {
  const Node *usual = param->stmt->value;
  if (picture->hex)
    return hex_picture_rows(arena, picture, false);
  bool touch =
      usual->kind == NODE_PICTURE && !strchr(text_trim(arena, node_kid(usual, 0)->text), ' ');
  int width = 1;
  for (int i = 0; i < picture_area(picture); i++) {
    int length = text_char_count(picture->symbols[i], strlen(picture->symbols[i]));
    width = length > width ? length : width;
  }
  Strings rows = {0};
  for (int first = 0; first < picture_area(picture); first += picture->width) {
    Text row = {.arena = arena};
    for (int i = first; i < first + picture->width; i++)
      text_add(&row, "%*s%s",
               width + (i > first && (width > 1 || !touch)) -
                   text_char_count(picture->symbols[i], strlen(picture->symbols[i])),
               "", picture->symbols[i]);
    PUSH(arena, rows, text_string(&row));
  }
  return rows;
}

// Null unless it is an int or a list of such.
static pz_value as_numbers(Arena *arena, Value value) {
  pz_value list = TREE_LIST;
  for (int64_t i = 0; value.kind == VALUE_LIST && i < items_count(value); i++) {
    pz_value item = as_numbers(arena, items_get(value, i));
    if (item.kind == PZ_NULL)
      return item;
    tree_add(arena, &list, NULL, item);
  }
  return value.kind == VALUE_INT    ? tree_int(value.number)
         : value.kind == VALUE_LIST ? list
                                    : TREE_NULL;
}

static void add_param(Text *text, pz_value *record, const Symbol *param, Value value,
                      TextForm form) {
  Arena *arena = text->arena;
  if (value.kind != VALUE_PICTURE) {
    const char *source = print_string(arena, value, PRINT_SOURCE);
    pz_value numbers = as_numbers(arena, value);
    tree_add(arena, record, param->name,
             numbers.kind != PZ_NULL ? numbers
                                     : tree_text(value.kind == VALUE_TEXT ? value.text : source));
    text_add(text, "%s = %s\n", param->name, source);
    return;
  }
  Strings rows = rows_of(arena, param, value.picture);
  tree_add(arena, record, param->name, tree_texts(arena, rows));
  if (form == TEXT_NAMED)
    text_add(text, "%s:\n", param->name);
  for (int i = 0; i < rows.count; i++)
    text_add(text, "%s\n", rows.items[i]);
}

// The params are those that the instance or the command line sets.
static const char *text_of(InstanceWriter *writer, Puzzle *puzzle, const char *remark) {
  Text text = {.arena = &writer->arena}, json = text;
  pz_value record = TREE_RECORD;
  Value last = UNDEFINED;
  if (remark)
    text_add(&text, "; %s\n", remark);
  for (int i = 0; i < puzzle->question->params.count; i++) {
    const Symbol *param = puzzle->question->params.items[i];
    if (puzzle->eval->given & param->bit || is_set(writer->job->run, param))
      add_param(&text, &record, param, last = eval_symbol(puzzle->eval, param), writer->form);
  }
  if (writer->form == TEXT_GRID && (record.count > 1 || last.kind != VALUE_PICTURE))
    return NULL;
  tree_write(&json, &record);
  return text_format(text.arena, "%s\n", text_string(writer->form == TEXT_JSON ? &json : &text));
}

typedef enum { READ_WRONGLY, READ_WALLED_UP, READ_RIGHTLY } Reading;

// The reader of levels makes a wall of the floor that nobody can come to.
static Reading compare_values(Value written, Value read, bool is_play) {
  if (value_equal(written, read))
    return READ_RIGHTLY;
  bool is_walled = is_play && written.kind == VALUE_PICTURE && read.kind == VALUE_PICTURE &&
                   written.picture->width == read.picture->width &&
                   written.picture->height == read.picture->height;
  for (int i = 0; is_walled && i < picture_area(read.picture); i++)
    is_walled = text_equal(read.picture->symbols[i], "#") ||
                text_equal(read.picture->symbols[i], written.picture->symbols[i]);
  return is_walled ? READ_WALLED_UP : READ_WRONGLY;
}

// It is read after another, since a file's form is told from all of it.
static Reading read_back(InstanceWriter *writer, Puzzle *puzzle, const char *text, bool is_second) {
  forget_read(writer);
  const char *before = !is_second ? "" : writer->last ? writer->last : text;
  writer->read = instance_read(&writer->run, writer->question, puzzle->budget,
                               text_format(&writer->arena, "%s%s", before, text), 1 + is_second);
  Reading reading = writer->read ? READ_RIGHTLY : READ_WRONGLY;
  for (int i = 0; reading && i < puzzle->question->params.count; i++) {
    Reading own =
        compare_values(eval_symbol(puzzle->eval, puzzle->question->params.items[i]),
                       eval_symbol(writer->read->eval, writer->read->question->params.items[i]),
                       puzzle->question->is_play);
    reading = own < reading ? own : reading;
  }
  return reading;
}

static const char *write_in_form(InstanceWriter *writer, Puzzle *puzzle, const char *remark) {
  const char *text = text_of(writer, puzzle, remark);
  Reading reading = text ? read_back(writer, puzzle, text, true) : READ_WRONGLY;
  if (reading == READ_WALLED_UP)
    text = text_of(writer, writer->read, remark);
  if (reading && (!writer->last || reading == READ_WALLED_UP))
    reading = read_back(writer, puzzle, text, false);
  return reading && puzzle_elaborate(writer->read) ? text : NULL;
}

const char *instance_write(InstanceWriter *writer, Puzzle *puzzle, const char *remark) {
  forget_read(writer);
  arena_release(&writer->arena, (ArenaMark){0});
  writer->form = writer->last ? writer->form : TEXT_GRID;
  const char *text = writer->question ? write_in_form(writer, puzzle, remark) : NULL;
  while (writer->question && !text && !writer->last && ++writer->form < TEXT_FORMS)
    text = write_in_form(writer, puzzle, remark);
  return text;
}

void instance_writer_keep(InstanceWriter *writer, const char *text) {
  writer->last = text_format(writer->job->puzzle->arena, "%s", text);
}

const char *instance_trimmed(Arena *arena, const char *text) {
  size_t length = strlen(text);
  while (length && text[length - 1] == '\n')
    length--;
  return arena_string(arena, text, length);
}
