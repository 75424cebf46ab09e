#include "proof/plays/position_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/print.h"

static const char *without_separators(Arena *arena, const char *text) {
  Text word = {.arena = arena};
  for (; *text; text++)
    if (*text != '"' && !(*text == ' ' && word.length && word.chars[word.length - 1] == ','))
      text_add_bytes(&word, (unsigned char)*text <= ' ' || strchr(":*", *text) ? "_" : text, 1);
  return word.length ? word.chars : "_";
}

// It must stay as it is when the file is read.
void position_add_word(Interner *words, const char *text) {
  Arena *arena = words->arena;
  const char *word =
      without_separators(arena, source_from_text(arena, "", without_separators(arena, text))->text);
  while (interner_find(words, word) >= 0)
    word = text_format(arena, "%s~%d", word, words->strings.count);
  interner_add(words, word);
}

const char *position_show_value(Arena *arena, Value value) {
  return print_string(arena, value.kind == VALUE_BOOL ? value_int(value.number) : value,
                      PRINT_PLAIN);
}

static bool is_listed(Value items) {
  return value_defined(items) && items.items->form == ITEMS_STORED;
}

static ItemWords *vocabulary_new(Arena *arena, Value items) {
  ItemWords *vocabulary = NEW(arena, ItemWords);
  *vocabulary = (ItemWords){items, {.arena = arena}};
  for (int64_t i = 0; is_listed(items) && i < items_count(items); i++)
    position_add_word(&vocabulary->words, position_show_value(arena, items_get(items, i)));
  return vocabulary;
}

PositionText position_text_new(Puzzle *puzzle, Arena *arena) {
  PositionText spelling = {puzzle, NEW_ARRAY(arena, ItemWords *, puzzle->unknowns.count),
                           .kinds.arena = arena};
  for (int i = 0; i < puzzle->unknowns.count && !puzzle->budget->stop; i++) {
    Value domain = puzzle->unknowns.items[i].domain;
    bool is_as_last = i > 0 && domain.items == spelling.values[i - 1]->items.items;
    spelling.values[i] = is_as_last ? spelling.values[i - 1] : vocabulary_new(arena, domain);
  }
  for (int i = 0; i < puzzle->kinds.count; i++)
    position_add_word(&spelling.kinds, puzzle->kinds.items[i]->symbol);
  if (puzzle->kinds.count && puzzle->board)
    spelling.cells = vocabulary_new(arena, puzzle->board->cells);
  return spelling;
}

static void write_word(const ItemWords *vocabulary, Value value, Text *out) {
  if (is_listed(vocabulary->items))
    text_add_string(out, vocabulary->words.strings.items[items_find(vocabulary->items, value)]);
  else
    print_value(out, value, PRINT_PLAIN);
}

void position_write(const PositionText *spelling, const World *world, bool marks_last, Text *out) {
  for (int i = 0; i < spelling->puzzle->unknowns.count; i++) {
    text_add_bytes(out, " ", 1);
    write_word(spelling->values[i], world->values[i], out);
  }
  for (int i = 0; i < world->pieces.count; i++) {
    const Piece *piece = &world->pieces.items[i];
    text_add_bytes(out, " ", 1);
    text_add_string(out, spelling->kinds.strings.items[piece->kind->id]);
    text_add_bytes(out, ":", 1);
    write_word(spelling->cells, piece->anchor, out);
    if (marks_last && world_moved_last(world, piece))
      text_add_bytes(out, "*", 1);
  }
}

bool position_read_number(const char *word, int64_t *number) {
  char *end;
  errno = 0;
  *number = strtoll(word, &end, 10);
  return end > word && !*end && !errno;
}

// An int, `d5`, `(x,y)` or `(x,y,z)`; else undefined.
static Value read_plain(Arena *arena, const char *word) {
  int64_t at[3] = {0};
  if (*word >= 'a' && *word <= 'z')
    return position_read_number(word + 1, at) && at[0] > 0 ? value_point(*word - 'a', at[0] - 1, 0)
                                                           : UNDEFINED;
  if (*word != '(')
    return position_read_number(word, at) ? value_int(at[0]) : UNDEFINED;
  Strings parts = text_fields(arena, word, "(,)");
  bool is_point = parts.count == 2 || parts.count == 3;
  for (int i = 0; is_point && i < parts.count; i++)
    is_point = position_read_number(parts.items[i], &at[i]);
  return is_point ? value_point(at[0], at[1], at[2]) : UNDEFINED;
}

static Value read_word(Arena *arena, const ItemWords *vocabulary, const char *word) {
  if (is_listed(vocabulary->items)) {
    int place = interner_find(&vocabulary->words, word);
    return place < 0 ? UNDEFINED : items_get(vocabulary->items, place);
  }
  Value value = read_plain(arena, word), items = vocabulary->items;
  bool is_int = value_defined(items) && items.items->form == ITEMS_RANGE;
  return value.kind == (is_int ? VALUE_INT : VALUE_POINT) &&
                 (!value_defined(items) || items_have(items, value))
             ? value
             : UNDEFINED;
}

static bool read_piece(const PositionText *spelling, const char *word, World *world, Pieces *all) {
  const Puzzle *puzzle = spelling->puzzle;
  Arena *arena = puzzle->eval->arena;
  Strings parts = text_fields(arena, word, ":*");
  int id = parts.count == 2 ? interner_find(&spelling->kinds, parts.items[0]) : -1;
  Value anchor =
      id < 0 || !spelling->cells ? UNDEFINED : read_word(arena, spelling->cells, parts.items[1]);
  if (!value_defined(anchor))
    return false;
  const Kind *kind = puzzle->kinds.items[id];
  Value cells = board_place(arena, puzzle->board, kind->shapes.items[0], anchor);
  PUSH(arena, *all, (Piece){kind, anchor, cells});
  if (strchr(word, '*')) {
    world->last = anchor;
    world->last_layer = kind->layer;
  }
  return value_defined(cells);
}

bool position_read(const PositionText *spelling, const char *line, World *world) {
  Arena *arena = spelling->puzzle->eval->arena;
  int count = spelling->puzzle->unknowns.count;
  Strings words = text_fields(arena, line, " ");
  *world = (World){.values = NEW_ARRAY(arena, Value, count)};
  Pieces pieces = {0};
  bool is_read = words.count >= count;
  for (int i = 0; is_read && i < count; i++)
    is_read =
        value_defined(world->values[i] = read_word(arena, spelling->values[i], words.items[i]));
  for (int i = count; is_read && i < words.count; i++)
    is_read = read_piece(spelling, words.items[i], world, &pieces);
  return is_read && !value_defined(world_set_pieces(arena, world, pieces));
}
