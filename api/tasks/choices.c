#include "api/tasks/choices.h"

#include <stdlib.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/check/notation.h"

enum { MOST_CHOICES = 256 };

typedef struct {
  Arena *arena;
  const Sketcher *sketcher;
  const Blanks *blanks;
  const Attempt *attempt;
} Lister;

static pz_value text_of(const Lister *lister, const char *text) {
  return tree_text(text_format(lister->arena, "%s", text));
}

static pz_value names_of(const Lister *lister, Value cells) {
  return attempts_cell_names(lister->arena, lister->blanks->puzzle, cells);
}

static pz_value choice(const Lister *lister, const char *label, const char *text) {
  pz_value record = TREE_RECORD;
  tree_add(lister->arena, &record, "label", text_of(lister, label));
  tree_add(lister->arena, &record, "text", text_of(lister, text));
  return record;
}

static const char *label_of(const Lister *lister, int blank, Value value) {
  const Puzzle *puzzle = lister->blanks->puzzle;
  if (value.kind == VALUE_BOOL)
    return (lister->blanks->list.items[blank].kind == BLANK_JOIN) != value.number ? "yes" : "no";
  return print_string_as(lister->arena, value, puzzle_value_sense(puzzle, blank),
                         board_style(puzzle->board));
}

static pz_value begin_entry(const Lister *lister, int blank, const char *name, const char *value) {
  static const char *const kinds[] = {"", "value", "member", "border", "piece", "edge", "visit"};
  const Blank *own = &lister->blanks->list.items[blank];
  pz_value entry = TREE_RECORD;
  tree_add(lister->arena, &entry, "name", text_of(lister, name));
  tree_add(
      lister->arena, &entry, "kind",
      tree_text(kinds[own->kind == BLANK_VALUE && blank_is_bool(own) ? BLANK_MEMBER : own->kind]));
  tree_add(lister->arena, &entry, "cells",
           names_of(lister, sketcher_cells(lister->sketcher, blank)));
  tree_add(lister->arena, &entry, "value", value ? text_of(lister, value) : TREE_NULL);
  return entry;
}

static pz_value choices_of_values(const Lister *lister, int blank) {
  const Blank *own = &lister->blanks->list.items[blank];
  int64_t count = items_count(own->domain);
  bool is_reversed = blank_is_bool(own) && own->kind != BLANK_JOIN;
  int64_t own_cells = items_count(sketcher_cells(lister->sketcher, blank));
  pz_value choices = TREE_LIST;
  for (int64_t i = 0; i < count && count <= MOST_CHOICES; i++) {
    Fact fact = {blank, items_get(own->domain, is_reversed ? count - 1 - i : i), true};
    pz_value record =
        choice(lister, label_of(lister, blank, fact.value), fact_text(lister->blanks, fact));
    if (items_count(sketcher_fact_cells(lister->sketcher, fact)) > own_cells)
      tree_add(lister->arena, &record, "cells",
               names_of(lister, sketcher_cells_in(lister->sketcher, fact.value)));
    tree_add(lister->arena, &choices, NULL, record);
  }
  tree_add(lister->arena, &choices, NULL,
           choice(lister, "?", fact_text(lister->blanks, (Fact){blank, UNDEFINED, true})));
  return choices;
}

static pz_value lone_entry(const Lister *lister, int blank) {
  Arena *arena = lister->arena;
  const Attempt *attempt = lister->attempt;
  const char *name = blank_name(lister->blanks, blank);
  pz_value entry = begin_entry(lister, blank, name,
                               attempt_is_open(attempt, blank)
                                   ? NULL
                                   : label_of(lister, blank, attempt->values[blank])),
           ruled_out = attempt->ruled_out[blank].count ? TREE_LIST : TREE_NULL;
  for (int i = 0; i < attempt->ruled_out[blank].count; i++)
    tree_add(arena, &ruled_out, NULL,
             text_of(lister, label_of(lister, blank, attempt->ruled_out[blank].items[i])));
  tree_add(arena, &entry, "ruled_out", ruled_out);
  tree_add(arena, &entry, "fixed", tree_bool(attempt->is_fixed[blank]));
  tree_add(arena, &entry, "choices",
           attempt->is_fixed[blank] ? TREE_LIST : choices_of_values(lister, blank));
  if (items_count(lister->blanks->list.items[blank].domain) > MOST_CHOICES)
    tree_add(arena, &entry, "prefix", tree_text(text_format(arena, "%s = ", name)));
  return entry;
}

// The line that gives one of the rivals the place, and takes it from any that has it. With -1 they
// all get the value.
static const char *choosing(const Lister *lister, Ints rivals, int chosen, Value value) {
  Text text = {.arena = lister->arena};
  for (int i = 0; i < rivals.count; i++) {
    int blank = rivals.items[i];
    bool is_set = chosen < 0 || chosen == blank;
    if (is_set || lister->attempt->values[blank].number)
      text_add(&text, "%s%s", text.length ? "; " : "",
               fact_text(lister->blanks, (Fact){blank, is_set ? value : UNDEFINED, true}));
  }
  return text_string(&text);
}

static pz_value shared_entry(const Lister *lister, Ints rivals) {
  const Attempt *attempt = lister->attempt;
  const char *value = "no";
  bool is_open = false, is_taken = false, is_fixed = false;
  pz_value choices = TREE_LIST;
  for (int i = 0; i < rivals.count; i++) {
    int blank = rivals.items[i];
    const char *name = blank_holder(lister->blanks, blank)->name;
    is_open |= attempt_is_open(attempt, blank);
    is_taken |= attempt->values[blank].number;
    is_fixed |= attempt->values[blank].number && attempt->is_fixed[blank];
    value = attempt->values[blank].number ? name : value;
    tree_add(lister->arena, &choices, NULL,
             choice(lister, name, choosing(lister, rivals, blank, value_bool(true))));
  }
  tree_add(lister->arena, &choices, NULL,
           choice(lister, "no", choosing(lister, rivals, -1, value_bool(false))));
  tree_add(lister->arena, &choices, NULL,
           choice(lister, "?", choosing(lister, rivals, -1, UNDEFINED)));
  Value cells = sketcher_cells(lister->sketcher, rivals.items[0]);
  Text name = {.arena = lister->arena};
  for (int64_t i = 0; i < items_count(cells); i++)
    text_add(&name, "%s%s", i ? "-" : "", blanks_spell(lister->blanks, items_get(cells, i)));
  pz_value entry =
      begin_entry(lister, rivals.items[0], text_string(&name), is_open && !is_taken ? NULL : value);
  tree_add(lister->arena, &entry, "fixed", tree_bool(is_fixed));
  tree_add(lister->arena, &entry, "choices", is_fixed ? TREE_LIST : choices);
  return entry;
}

// The pieces or routes that could have just this blank's place, itself among them.
static Ints rivals_of(const Lister *lister, int number) {
  const Blanks *blanks = lister->blanks;
  const Blank *blank = &blanks->list.items[number];
  const Kind *kind = blank_holder(blanks, number)->piece;
  Ints rivals = {0};
  for (int h = 0; blank->kind >= BLANK_PIECE && h < blanks->holders.count; h++) {
    const Holder *holder = &blanks->holders.items[h];
    int rival = blanks_find(blanks, holder, blank->kind, blank->item);
    if (rival >= 0 && (!kind || kind->layer == holder->piece->layer))
      PUSH(lister->arena, rivals, rival);
  }
  return rivals;
}

pz_value choices_of_entries(Arena *arena, const Sketcher *sketcher, const Attempt *attempt) {
  Lister lister = {arena, sketcher, attempt->blanks, attempt};
  pz_value entries = TREE_LIST;
  for (int i = 0; i < attempt->blanks->list.count; i++) {
    Ints rivals = rivals_of(&lister, i);
    if (rivals.count > 1 && rivals.items[0] == i)
      tree_add(arena, &entries, NULL, shared_entry(&lister, rivals));
    else if (rivals.count <= 1 && attempt->blanks->list.items[i].kind != BLANK_VARIABLE)
      tree_add(arena, &entries, NULL, lone_entry(&lister, i));
  }
  return entries.count ? entries : TREE_NULL;
}

static Value reduced(Value step) {
  int64_t divisor = 0, axes[] = {step.x, step.y, step.z};
  for (int i = 0; i < COUNT_OF(axes); i++)
    for (int64_t rest = llabs(axes[i]); rest;) {
      int64_t next = divisor % rest;
      divisor = rest;
      rest = next;
    }
  return divisor ? value_point(step.x / divisor, step.y / divisor, step.z / divisor) : UNDEFINED;
}

static Value direction_between(const Board *board, Value from, Value to) {
  return from.kind == VALUE_POINT && board->kind != BOARD_GRAPH && board->kind != BOARD_CUBE
             ? reduced(route_step(board, from, to))
             : UNDEFINED;
}

static pz_value move_record(const Lister *lister, const char *text, Values from, Values to,
                            Value direction) {
  Arena *arena = lister->arena;
  pz_value record = TREE_RECORD, axes = value_defined(direction) ? TREE_LIST : TREE_NULL;
  for (int i = 0; value_defined(direction) && i < (direction.z ? 3 : 2); i++)
    tree_add(arena, &axes, NULL,
             tree_int(i == 0   ? direction.x
                      : i == 1 ? direction.y
                               : direction.z));
  tree_add(arena, &record, "text", text_of(lister, text));
  tree_add(arena, &record, "from", names_of(lister, list_from(arena, from)));
  tree_add(arena, &record, "to", names_of(lister, list_from(arena, to)));
  tree_add(arena, &record, "direction", axes);
  return record;
}

// The cells of the pieces that one world has and the other has not.
static void add_moved(const Lister *lister, const World *own, const World *other, Values *cells) {
  for (int i = 0; i < own->pieces.count; i++) {
    const Piece *piece = &own->pieces.items[i],
                *same = world_piece_in(other, piece->kind->layer, piece->anchor);
    if (!same || same->kind != piece->kind || !value_equal(same->anchor, piece->anchor))
      values_add_items(lister->arena, cells, piece->cells);
  }
}

static pz_value from_move(const Lister *lister, const World *before, Moves legal,
                          const Move *move) {
  Puzzle *puzzle = lister->blanks->puzzle;
  Values from = {0}, to = {0};
  Value direction = UNDEFINED;
  if (move->carries) {
    PUSH(lister->arena, from, move->from);
    PUSH(lister->arena, to, move->to);
    direction = direction_between(puzzle->board, move->from, move->to);
  }
  for (int i = node_count(move->rule->params); i-- > 0;)
    if (move->is_vector[i] && move->arguments[i].kind == VALUE_POINT)
      direction = move->arguments[i];
  for (int i = 0; !move->carries && i < node_count(move->rule->params); i++)
    if (!move->is_vector[i])
      values_add_items(lister->arena, &from,
                       sketcher_cells_in(lister->sketcher, move->arguments[i]));
  if (!move->carries && from.count)
    PUSH(lister->arena, to, from.items[from.count - 1]);
  add_moved(lister, before, &move->after, &from);
  add_moved(lister, &move->after, before, &to);
  for (int i = 0; i < puzzle->unknowns.count; i++)
    if (!value_equal(before->values[i], move->after.values[i]))
      values_add_items(lister->arena, &to, sketcher_cells(lister->sketcher, i));
  return move_record(lister, notation_of(puzzle, legal, move), from, to, direction);
}

// Among several unknowns a line has the route's name, and so must repeat its stops.
static void add_next_stops(const Lister *lister, const RouteSpec *spec, pz_value *moves) {
  Values stops = lister->attempt->stops[spec->id], next = game_next_stops(lister->attempt, spec),
         last = {stops.count ? &stops.items[stops.count - 1] : NULL, stops.count > 0, 0};
  Text head = {.arena = lister->arena};
  if (lister->blanks->holders.count > 1)
    text_add(&head, "%s: ", spec->name);
  for (int i = 0; head.length && i < stops.count; i++)
    text_add(&head, "%s ", blanks_spell(lister->blanks, stops.items[i]));
  for (int i = 0; i < next.count; i++)
    tree_add(lister->arena, moves, NULL,
             move_record(lister,
                         text_format(lister->arena, "%s%s", text_string(&head),
                                     blanks_spell(lister->blanks, next.items[i])),
                         last, (Values){&next.items[i], 1, 0},
                         last.count ? direction_between(spec->board, last.items[0], next.items[i])
                                    : UNDEFINED));
}

pz_value choices_of_moves(Arena *arena, const Sketcher *sketcher, const Showing *showing) {
  const Blanks *blanks = showing->attempt.blanks;
  Puzzle *puzzle = blanks->puzzle;
  Lister lister = {arena, sketcher, blanks, &showing->attempt};
  if (!puzzle->question->is_play && !blanks->by_stops)
    return TREE_NULL;
  pz_value moves = TREE_LIST;
  bool is_open = showing->game.status == GAME_OPEN;
  for (int i = 0; is_open && i < puzzle->routes.count; i++)
    add_next_stops(&lister, puzzle->routes.items[i], &moves);
  Moves legal =
      is_open && showing->game.is_whole ? moves_legal(puzzle, &showing->game.world) : (Moves){0};
  for (int i = 0; i < legal.count; i++)
    tree_add(arena, &moves, NULL, from_move(&lister, &showing->game.world, legal, &legal.items[i]));
  return moves;
}
