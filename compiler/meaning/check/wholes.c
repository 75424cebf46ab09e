#include "compiler/meaning/check/wholes.h"

#include <string.h>

#include "compiler/front/value/picture.h"
#include "compiler/front/value/print.h"
#include "compiler/meaning/check/figures.h"
#include "compiler/meaning/check/pictures.h"
#include "compiler/meaning/check/spelling.h"

typedef struct {
  Puzzle *puzzle;
  Arena *arena;
  const Composite *composite;
  Value key, pool;
  const char *stranger; // the first word that is not in the pool
} Reading;

static Reading begin(Puzzle *puzzle, const Composite *composite, Value key) {
  Eval *eval = puzzle->eval;
  Value pool = encoding_call(puzzle, composite, HIDDEN_POOL, key);
  return (Reading){puzzle, eval->arena, composite, key,
                   .pool = value_defined(pool) ? set_of(eval->arena, eval_as_items(eval, pool))
                                               : set_from(eval->arena, (Values){0})};
}

static bool has_parts(const Composite *composite) {
  return composite->op == OP_PARTITIONS || composite->op == OP_REGIONS;
}

static Value read_items(Reading *reading, const char *text) {
  Strings words = spelling_items(reading->arena, text);
  Values items = {0};
  for (int i = 0; i < words.count && !reading->stranger; i++) {
    PUSH(reading->arena, items, spelling_member(reading->puzzle, words.items[i], reading->pool));
    reading->stranger = value_defined(items.items[i]) ? NULL : words.items[i];
  }
  return (reading->composite->op == OP_PERMUTATIONS ? list_from : set_from)(reading->arena, items);
}

static Value read_parts(Reading *reading, Strings texts) {
  Values parts = {0};
  for (int i = 0; i < texts.count; i++) {
    Value part = read_items(reading, texts.items[i]);
    PUSH(reading->arena, parts, part);
  }
  return set_from(reading->arena, parts);
}

static Value read_whole(Reading *reading, const char *text) {
  return has_parts(reading->composite) ? read_parts(reading, spelling_items(reading->arena, text))
                                       : read_items(reading, text);
}

static Verdict take(const Reading *reading, Value value, World *world) {
  Puzzle *puzzle = reading->puzzle;
  const Composite *composite = reading->composite;
  const char *name = encoding_name(puzzle, composite, reading->key);
  Span span = stmt_name(composite->source)->span;
  if (reading->stranger)
    return check_refuse(puzzle, span, "%s cannot hold %s: its items are among %s", name,
                        reading->stranger, eval_show(puzzle->eval, reading->pool));
  if (!encoding_fits(puzzle, composite, reading->key, value))
    return check_refuse(puzzle, span, "%s cannot be %s: it is one of %s", name,
                        eval_show(puzzle->eval, value),
                        span_text(reading->arena, composite->source->domain->span));
  if (!encoding_write(puzzle, composite, reading->key, value, world->values))
    return check_refuse(puzzle, span, "%s is given twice", name);
  return (Verdict){.valid = true};
}

Verdict wholes_read(Puzzle *puzzle, const Composite *composite, Value key, const char *text,
                    World *world) {
  Reading reading = begin(puzzle, composite, key);
  return take(&reading, read_whole(&reading, text), world);
}

// The cells that show one symbol are a part or, among regions, as many as they fall into.
static Value parts_in_picture(Reading *reading, const Picture *picture) {
  Eval *eval = reading->puzzle->eval;
  Values symbols = {0}, parts = {0};
  for (int i = 0; i < picture_area(picture); i++)
    PUSH(reading->arena, symbols, value_text(picture->symbols[i]));
  Value shown = set_from(reading->arena, symbols);
  for (int64_t i = 0; i < items_count(shown); i++) {
    Value cells = set_filter(
        reading->arena,
        eval_apply(eval, OP_SHOWING, (Value[]){value_picture(picture), items_get(shown, i)}, 2),
        reading->pool, true);
    Value some =
        reading->composite->op == OP_PARTITIONS
            ? set_single(reading->arena, cells)
            : eval_apply(eval, OP_COMPONENTS,
                         (Value[]){cells, encoding_call(reading->puzzle, reading->composite,
                                                        HIDDEN_DETAIL, UNDEFINED)},
                         2);
    for (int64_t j = 0; items_count(cells) && value_defined(some) && j < items_count(some); j++)
      PUSH(reading->arena, parts, items_get(some, j));
  }
  reading->stranger = NULL;
  return set_from(reading->arena, parts);
}

Verdict wholes_read_rows(Puzzle *puzzle, const Composite *composite, Strings rows, World *world) {
  if (composite->hidden[HIDDEN_KEYS])
    return check_refuse(puzzle, stmt_name(composite->source)->span,
                        "a value of %s is written '%s[key] = value'", composite->name,
                        composite->name);
  Reading reading = begin(puzzle, composite, UNDEFINED);
  Text text = {.arena = reading.arena};
  for (int i = 0; i < rows.count; i++)
    text_add(&text, "%s%s", i ? " " : "", rows.items[i]);
  bool has_brackets = rows.count && strchr("[{", *rows.items[0]);
  Value value = has_parts(composite) && !has_brackets ? read_parts(&reading, rows)
                                                      : read_whole(&reading, text_string(&text));
  bool may_be_picture = reading.stranger && !has_brackets && composite->op != OP_PERMUTATIONS &&
                        items_count(reading.pool) && items_get(reading.pool, 0).kind == VALUE_POINT;
  const Picture *picture = may_be_picture ? pictures_read(puzzle, rows) : NULL;
  if (picture && !has_parts(composite))
    return figures_read_values(puzzle, composite_symbol(composite, HIDDEN_ARRAY), rows, world);
  return take(&reading, picture ? parts_in_picture(&reading, picture) : value, world);
}

void wholes_write(Puzzle *puzzle, const Composite *composite, const World *world, Text *text) {
  Value whole = encoding_read(puzzle, composite, world);
  const Sense *sense = puzzle->senses[stmt_name(composite->whole)->symbol->id];
  bool is_array = whole.kind == VALUE_MAP;
  for (int64_t i = 0; i < (is_array ? items_count(whole) : 1); i++) {
    text_add(
        text, "%s%s = ", text->length ? "; " : "",
        encoding_name(puzzle, composite, is_array ? items_get(whole.items->keys, i) : UNDEFINED));
    print_as(text, is_array ? items_get(whole, i) : whole, is_array ? sense->item : sense,
             board_style(puzzle->board) | PRINT_SOURCE);
  }
}
