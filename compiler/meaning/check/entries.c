#include "compiler/meaning/check/entries.h"

#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/check/figures.h"
#include "compiler/meaning/check/pictures.h"
#include "compiler/meaning/check/spelling.h"
#include "compiler/meaning/check/wholes.h"

static const Verdict READ = {.valid = true};

typedef struct {
  Puzzle *puzzle;
  Arena *arena;
  World *world;
  Pieces pieces;
  Strings entries;
  int next;
  int64_t next_key; // the place after that of the last key which was read
} Reader;

static const Symbol *find_named(const Puzzle *puzzle, const char *name, size_t length) {
  Stmts finds = puzzle->question->of[STMT_FIND];
  for (int i = 0; i < finds.count; i++) {
    const Symbol *symbol = stmt_name(finds.items[i])->symbol;
    if (strlen(symbol->name) == length && strncmp(symbol->name, name, length) == 0)
      return symbol;
  }
  return NULL;
}

static const char *after(const char *text, const char *prefix) {
  if (!text_starts(text, prefix))
    return NULL;
  return text + strlen(prefix) + strspn(text + strlen(prefix), " ");
}

static const char *after_name(const Reader *reader, const char *entry, const char *name) {
  name = spelling_normalise(reader->arena, name);
  const char *rest = after(entry, name);
  return rest || !strchr(name, '(')
             ? rest
             : after(entry, spelling_with_chess_names(reader->arena, name, PRINT_PLAIN));
}

// Each of these three returns what follows the entry's head, or NULL if it has another.

static const char *value_head(const Reader *reader, const char *entry, const Symbol **symbol) {
  size_t length = strcspn(entry, " [=:");
  *symbol = find_named(reader->puzzle, entry, length);
  const char *rest = entry + length + strspn(entry + length, " ");
  return *symbol && *rest && strchr("[=:", *rest) ? rest : NULL;
}

static const char *route_head(const Reader *reader, const char *entry, const RouteSpec **spec) {
  for (int i = 0; i < reader->puzzle->routes.count; i++) {
    *spec = reader->puzzle->routes.items[i];
    const char *rest = after_name(reader, entry, (*spec)->name);
    if (rest && *rest == ':')
      return rest + 1;
  }
  return NULL;
}

static const char *piece_head(const Reader *reader, const char *entry, const Kind **kind) {
  for (int i = 0; i < 2 * reader->puzzle->kinds.count; i++) {
    *kind = reader->puzzle->kinds.items[i % reader->puzzle->kinds.count];
    const char *name = i < reader->puzzle->kinds.count ? (*kind)->name : (*kind)->symbol;
    const char *rest = after_name(reader, entry, name);
    if (rest && rest[-1] == ' ' && after(rest, "on "))
      return after(rest, "on ");
  }
  return NULL;
}

static bool has_head(const Reader *reader, const char *entry) {
  const Symbol *symbol;
  const RouteSpec *spec;
  const Kind *kind;
  return value_head(reader, entry, &symbol) || route_head(reader, entry, &spec) ||
         piece_head(reader, entry, &kind) || after(entry, "pieces:");
}

// The rest of this entry and the headless ones after it, `most` at most.
static Strings take_rows(Reader *reader, const char *rest, int most) {
  Strings rows = {0};
  rest += strspn(rest, " ");
  if (*rest)
    PUSH(reader->arena, rows, rest);
  while (reader->next < reader->entries.count && rows.count < most &&
         !has_head(reader, reader->entries.items[reader->next]))
    PUSH(reader->arena, rows, reader->entries.items[reader->next++]);
  return rows;
}

// Undefined if it has none.
static Value keys_of(Puzzle *puzzle, const Symbol *symbol) {
  return symbol->stmt->composite ? encoding_keys(puzzle, symbol->stmt->composite)
                                 : puzzle->eval->bindings[symbol->id].value;
}

// `place` is that of its key, or 0 if it has none.
static Verdict set_value(Reader *reader, const Symbol *symbol, int64_t place, const char *text) {
  Puzzle *puzzle = reader->puzzle;
  Value keys = keys_of(puzzle, symbol);
  if (symbol->stmt->composite)
    return wholes_read(puzzle, symbol->stmt->composite,
                       value_defined(keys) ? items_get(keys, place) : keys, text, reader->world);
  return figures_set_value(puzzle, puzzle->eval->bindings[symbol->id].first + (int)place, text,
                           reader->world);
}

static Verdict read_rows(Reader *reader, const Symbol *symbol, Strings rows) {
  return symbol->stmt->composite
             ? wholes_read_rows(reader->puzzle, symbol->stmt->composite, rows, reader->world)
             : figures_read_values(reader->puzzle, symbol, rows, reader->world);
}

// -1 if there is none. Keys mostly come in order, and one that is no int or point is slow to find.
static int64_t find_key(Reader *reader, Value keys, const char *spelt) {
  int64_t place = reader->next_key < items_count(keys) ? reader->next_key : 0;
  unsigned style = board_style(reader->puzzle->board) | PRINT_SOURCE;
  if (place == items_count(keys) ||
      !text_equal(print_string(reader->arena, items_get(keys, place), style), spelt)) {
    Value key = spelling_member(reader->puzzle, spelt, keys);
    place = value_defined(key) ? items_find(keys, key) : -1;
  }
  reader->next_key = place + 1;
  return place;
}

// A whole array, in the order of its keys.
static Verdict read_list(Reader *reader, const Symbol *symbol, const char *list) {
  Puzzle *puzzle = reader->puzzle;
  Value keys = keys_of(puzzle, symbol);
  size_t length = strlen(list) - 1;
  Strings items = spelling_split(
      reader->arena, arena_string(reader->arena, list + 1, length - (list[length] == ']')), ",");
  if (items.count != items_count(keys))
    return check_refuse(puzzle, symbol->span, "%s has %d values, and the list has %d", symbol->name,
                        (int)items_count(keys), items.count);
  Verdict verdict = READ;
  for (int i = 0; verdict.valid && i < items.count; i++)
    verdict = set_value(reader, symbol, i, items.items[i]);
  return verdict;
}

static Verdict read_value(Reader *reader, const Symbol *symbol, const char *rest) {
  Puzzle *puzzle = reader->puzzle;
  Value keys = keys_of(puzzle, symbol);
  if (*rest == ':')
    return read_rows(reader, symbol,
                     take_rows(reader, rest + 1,
                               puzzle->question->is_play && puzzle->board ? puzzle->board->size[1]
                                                                          : reader->entries.count));
  Strings sides = spelling_split(reader->arena, text_format(reader->arena, "_%s", rest), "=");
  bool keyed = *rest == '[';
  if (sides.count == 2 && !keyed && value_defined(keys) && sides.items[1][0] == '[')
    return read_list(reader, symbol, sides.items[1]);
  size_t length = strlen(sides.items[0]);
  if (sides.count != 2 || keyed != value_defined(keys) || (keyed && length < 3))
    return check_refuse(puzzle, symbol->span, "a value of %s is written '%s%s = value'",
                        symbol->name, symbol->name, value_defined(keys) ? "[key]" : "");
  int64_t place = 0;
  if (keyed) {
    const char *spelt =
        text_trim(reader->arena, arena_string(reader->arena, sides.items[0] + 2, length - 3));
    place = find_key(reader, keys, spelt);
    if (place < 0)
      return check_refuse(puzzle, symbol->span, "%s has no key %s", symbol->name, spelt);
  }
  return set_value(reader, symbol, place, sides.items[1]);
}

static Verdict read_piece(Reader *reader, const Kind *kind, const char *rest) {
  Values cells = {0};
  const char *bad = spelling_cells(reader->puzzle, rest, &cells);
  if (bad)
    return check_refuse(reader->puzzle, (Span){0}, "'%s' is not a cell", bad);
  return figures_tile(reader->puzzle, kind, cells, &reader->pieces);
}

// With no head, the text is the puzzle's only unknown.
static Verdict read_headless(Reader *reader, const char *entry) {
  Puzzle *puzzle = reader->puzzle;
  Stmts finds = puzzle->question->of[STMT_FIND];
  bool places = puzzle->question->of[STMT_PLACE].count > 0;
  if (puzzle->routes.count + finds.count + places != 1 || reader->next > 1)
    return check_refuse(
        puzzle, (Span){0},
        "cannot read '%s': expected 'name = value', 'name: stops' or 'piece on cells'", entry);
  Strings rows = take_rows(reader, entry, reader->entries.count);
  if (puzzle->routes.count)
    return figures_read_route(puzzle, puzzle->routes.items[0], rows, reader->world);
  if (places)
    return figures_read_pieces(puzzle, rows, &reader->pieces);
  return read_rows(reader, stmt_name(finds.items[0])->symbol, rows);
}

static Verdict read_entry(Reader *reader) {
  const char *entry = reader->entries.items[reader->next++], *rest;
  const Symbol *symbol;
  const RouteSpec *spec;
  const Kind *kind;
  if ((rest = value_head(reader, entry, &symbol)))
    return read_value(reader, symbol, rest);
  if ((rest = route_head(reader, entry, &spec)))
    return figures_read_route(reader->puzzle, spec, take_rows(reader, rest, reader->entries.count),
                              reader->world);
  if ((rest = piece_head(reader, entry, &kind)))
    return read_piece(reader, kind, rest);
  if ((rest = after(entry, "pieces:")))
    return figures_read_pieces(reader->puzzle, take_rows(reader, rest, reader->entries.count),
                               &reader->pieces);
  return read_headless(reader, entry);
}

static const char *entry_name(const Puzzle *puzzle, int index) {
  const Unknown *unknown = &puzzle->unknowns.items[index];
  const Composite *composite = unknown->symbol->stmt->composite;
  return composite ? encoding_name(puzzle, composite, encoding_key_of(unknown))
                   : puzzle_unknown_name(puzzle, index);
}

static Verdict check_complete(Reader *reader) {
  Puzzle *puzzle = reader->puzzle;
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (puzzle->unknowns.items[i].symbol->kind == SYMBOL_FIND &&
        !value_defined(reader->world->values[i]))
      return check_refuse(puzzle, puzzle->unknowns.items[i].symbol->span,
                          "the answer gives no value for %s", entry_name(puzzle, i));
  for (int i = 0; i < puzzle->routes.count; i++)
    if (!reader->world->routes[puzzle->routes.items[i]->id].spec)
      return check_refuse(puzzle, puzzle->routes.items[i]->stmt->span,
                          "the answer gives no stops for %s", puzzle->routes.items[i]->name);
  Value shared = world_set_pieces(reader->arena, reader->world, reader->pieces);
  return value_defined(shared) ? check_refuse(puzzle, (Span){0}, "two pieces cover %s",
                                              eval_show(puzzle->eval, shared))
                               : READ;
}

// Commas may also stand between entries, where each part has a head.
static Strings split_entries(const Reader *reader, const char *text) {
  Strings lines = spelling_split(reader->arena, text, ";\n"), entries = {0};
  if (!strchr(text, ','))
    return lines;
  for (int i = 0; i < lines.count; i++) {
    Strings parts = spelling_split(reader->arena, lines.items[i], ",");
    for (int j = 0; j < parts.count; j++)
      if (!has_head(reader, parts.items[j]))
        parts = (Strings){&lines.items[i], 1, 0};
    for (int j = 0; j < parts.count; j++)
      PUSH(reader->arena, entries, parts.items[j]);
  }
  return entries;
}

Verdict entries_read(Puzzle *puzzle, const char *text, World *world, const char **moves) {
  Arena *arena = puzzle->eval->arena;
  Reader reader = {.puzzle = puzzle, .arena = arena, .world = world};
  reader.entries = split_entries(&reader, text);
  world->values = NEW_ARRAY(arena, Value, puzzle->unknowns.count);
  world->routes = NEW_ARRAY(arena, Route, puzzle->routes.count);
  const Symbol *symbol;
  while (reader.next < reader.entries.count &&
         (!puzzle->question->is_play ||
          value_head(&reader, reader.entries.items[reader.next], &symbol))) {
    Verdict verdict = read_entry(&reader);
    if (!verdict.valid)
      return verdict;
  }
  Text rest = {.arena = arena};
  for (int i = reader.next; i < reader.entries.count; i++)
    text_add(&rest, "%s\n", reader.entries.items[i]);
  *moves = reader.next ? text_string(&rest) : text;
  return check_complete(&reader);
}

static void write_cells(const Puzzle *puzzle, Text *text, Value cells) {
  for (int64_t i = 0; i < items_count(cells); i++) {
    Value cell = items_get(cells, i);
    bool needs_quotes =
        cell.kind == VALUE_TEXT && (!*cell.text || strpbrk(cell.text, " ,;:()[]{}\""));
    text_add(text, "%s", i ? " " : "");
    print_value(text, cell,
                board_style(puzzle->board) | (needs_quotes ? PRINT_SOURCE : PRINT_PLAIN));
  }
}

static void begin_entry(Text *text) { text_add(text, "%s", text->length ? "; " : ""); }

static void write_values(Puzzle *puzzle, const Symbol *symbol, const World *world, Text *text) {
  const Question *question = puzzle->question;
  bool alone = question->of[STMT_FIND].count == 1 && !question->is_play && !puzzle->routes.count &&
               !question->of[STMT_PLACE].count;
  if (pictures_write(puzzle, symbol, world, alone, text))
    return;
  const Binding *array = &puzzle->eval->bindings[symbol->id];
  int count = value_defined(array->value) ? (int)items_count(array->value) : 1;
  for (int i = array->first; i < array->first + count; i++) {
    begin_entry(text);
    text_add(text, "%s = ", puzzle_unknown_name(puzzle, i));
    print_as(text, world->values[i], puzzle_value_sense(puzzle, i),
             board_style(puzzle->board) | PRINT_SOURCE);
  }
}

void entries_write(Puzzle *puzzle, const World *world, Text *text) {
  Stmts finds = puzzle->question->of[STMT_FIND];
  Arena *arena = puzzle->eval->arena;
  for (int i = 0; i < puzzle->routes.count; i++) {
    const Route *route = &world->routes[puzzle->routes.items[i]->id];
    begin_entry(text);
    if (puzzle->routes.count > 1 || puzzle->find_count || puzzle->question->of[STMT_PLACE].count)
      text_add(text, "%s: ", route->spec->name);
    write_cells(
        puzzle, text,
        list_from(arena, figures_stops_tell_track(arena, route) ? route->stops : route->track));
  }
  for (int i = 0; i < finds.count; i++)
    if (finds.items[i]->composite)
      wholes_write(puzzle, finds.items[i]->composite, world, text);
    else
      write_values(puzzle, stmt_name(finds.items[i])->symbol, world, text);
  for (int i = 0; i < world->pieces.count && !puzzle->question->is_play; i++) {
    begin_entry(text);
    text_add(text, "%s on ", world->pieces.items[i].kind->name);
    write_cells(puzzle, text, world->pieces.items[i].cells);
  }
}
