// Random `draw` statements for a question, and every picture of a puzzle.
#include <string.h>

#include "api/draw/album.h"
#include "api/draw/terminal.h"
#include "tests/differential/generate.h"

// The names that the compiler adds have others.
static const char NAME_CHARS[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

static const Type *item_of(const Type *type) { return type->item ? item_of(type->item) : type; }

// Each use of a name would tell `up to` something about it, if it were in a rule.
static void offer_name(Writer *writer, const Symbol *symbol, bool has_points) {
  const Type *type = symbol->type;
  if (symbol->kind == SYMBOL_DEF || !type || symbol->reads & READS_MEASURES ||
      symbol->name[strspn(symbol->name, NAME_CHARS)])
    return;
  offer(writer, "value", "%s", symbol->name);
  if (symbol->kind == SYMBOL_PIECE && type->kind == TYPE_PIECE)
    offer(writer, "places", "%s.cells", symbol->name);
  if (type->kind == TYPE_ROUTE)
    offer(writer, "places", "%s.<<track~edges~stops>>", symbol->name);
  if (has_points &&
      (type->kind == TYPE_PICTURE || (type->kind == TYPE_MAP && type->key->kind == TYPE_POINT)))
    offer(writer, "places", "%s", symbol->name);
  if (has_points && item_of(type)->kind == TYPE_POINT && type->depth <= 1) {
    offer(writer, "places", "%s", symbol->name);
    offer(writer, "way", "%s", symbol->name);
  }
  offer(writer, "drawing", "no %s", symbol->name);
}

const char *generate_drawings(Writer *dice, const Question *question) {
  if (!question->board)
    return NULL;
  const Type *board = question->board->type;
  bool has_points = board->kind != TYPE_BOARD || board->item->kind == TYPE_POINT;
  Writer writer = writer_new(dice->arena, (uint64_t)roll(dice, 0, 1 << 30));
  OFFER(&writer, "value", "1", "\"<&>\"", "solved", "1 / 0", "[1, 2]");
  OFFER(&writer, "places", "cells", "[[p, q] for p in cells for q in wazir(p)]");
  OFFER(&writer, "way", "(1, 0)", "(-1, 1)", "(0, 0)", "orthogonal");
  OFFER(&writer, "look", "<<~tiny ~small ~thin ~large ~thick >><<~dashed >>");
  OFFER(&writer, "colour", "<<black~white~grey~gray>>",
        "<<red~green~blue~yellow~orange~purple~pink~brown>>");
  OFFER(&writer, "mark", "circle", "square", "triangle", "line", "arrow", "($value)");
  OFFER(&writer, "drawing", "$look<<~$colour >>$mark <<on~between>> $places<<~ if not solved>>",
        "$look$mark on $places by $value", "shade on $places<<~ by $value>>", "no board");
  if (has_points)
    OFFER(&writer, "drawing", "$look<<border~cage>> on $places", "border between $places",
          "$look$mark <<on~between>> $places towards $way",
          "$mark on p + <<1:3>> * q for p in cells for q in orthogonal");
  for (int i = 0; i < question->globals.count; i++)
    offer_name(&writer, question->globals.items[i], has_points);
  say_some(&writer, 2, 6, "draw $drawing");
  return text_string(&writer.text);
}

const char *draw_everything(Arena *arena, Puzzle *puzzle, const char *answer) {
  Album album = {arena, .wants_svg = true, .wants_html = true};
  Film films[] = {film_of_position(arena, scene_unsolved(puzzle)),
                  answer ? film_of_answer(arena, puzzle, NULL, answer) : (Film){0}};
  Text text = {.arena = arena};
  for (int i = 0; i < COUNT_OF(films) && films[i].positions.count; i++) {
    album_add(&album, puzzle, &films[i], "");
    Scene scene = scene_new(puzzle, films[i].positions.items, 1);
    terminal_draw(&scene, films[i].positions.items, (TerminalOptions){.in_colour = true});
  }
  text_add(&text, "%s%s", album_svg(&album), album_html(&album));
  return text_string(&text);
}
