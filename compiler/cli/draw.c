#include "compiler/cli/draw.h"

#include <stdio.h>
#include <string.h>

#include "compiler/value/picture.h"
#include "compiler/value/print.h"

enum { WIDEST = 64, FILES = 26, LINE_WIDTH = 98, MOST_LISTED = 200 };

// A box of points with a label for each.
typedef struct {
  Puzzle *puzzle;
  Arena *arena;
  int64_t low[3], size[3];
  const char **labels; // NULL if the board cannot be drawn
} Canvas;

static Value point_at(const Canvas *canvas, int64_t place) {
  const int64_t *size = canvas->size;
  return value_point(canvas->low[0] + place % size[0],
                     canvas->low[1] + size[1] - 1 - place / size[0] % size[1],
                     canvas->low[2] + place / size[0] / size[1]);
}

static int64_t volume(const Canvas *canvas) {
  return canvas->size[0] * canvas->size[1] * canvas->size[2];
}

// On the plane, the box holds what there is to show.
static Canvas canvas_new(Puzzle *puzzle, const World *world) {
  Canvas canvas = {.puzzle = puzzle, .arena = puzzle->eval->arena};
  const Board *board = puzzle->board;
  if (!board || board->kind == BOARD_GRAPH)
    return canvas;
  Values used = {0};
  for (int i = 0; i < world->covers.count; i++)
    PUSH(canvas.arena, used, world->covers.items[i].cell);
  for (int r = 0; world->routes && r < puzzle->routes.count; r++)
    for (int i = 0; i < world->routes[r].track.count; i++)
      PUSH(canvas.arena, used, world->routes[r].track.items[i]);
  Value cells = board_is_finite(board) ? board->cells : list_from(canvas.arena, used);
  int64_t high[3] = {0};
  if (items_count(cells))
    points_extent(cells, canvas.low, high);
  for (int axis = 0; axis < 3; axis++) {
    canvas.low[axis] = board->kind == BOARD_GRID ? 0 : canvas.low[axis];
    canvas.size[axis] =
        board->kind == BOARD_GRID ? board->size[axis] : high[axis] - canvas.low[axis] + 1;
    if (canvas.size[axis] > WIDEST)
      return canvas;
  }
  canvas.labels = NEW_ARRAY(canvas.arena, const char *, volume(&canvas));
  for (int64_t i = 0; i < volume(&canvas); i++)
    canvas.labels[i] = board_has(board, point_at(&canvas, i)) ? "."
                       : board->kind == BOARD_CUBE            ? " "
                                                              : "#";
  return canvas;
}

static void paint(Canvas *canvas, Value point, const char *label) {
  int64_t x = point.x - canvas->low[0], y = point.y - canvas->low[1], z = point.z - canvas->low[2];
  if (x >= 0 && x < canvas->size[0] && y >= 0 && y < canvas->size[1] && z >= 0 &&
      z < canvas->size[2])
    canvas->labels[(z * canvas->size[1] + canvas->size[1] - 1 - y) * canvas->size[0] + x] = label;
}

static int width_of(const char *label) { return text_char_count(label, strlen(label)); }

static bool is_walled(const Canvas *canvas, Value point, int dx, int dy) {
  return board_has_wall(canvas->puzzle->board, point,
                        value_point(point.x + dx, point.y + dy, point.z));
}

static void add_walls_below(const Canvas *canvas, Text *text, int64_t first, int width) {
  bool any = false;
  for (int64_t x = 0; x < canvas->size[0]; x++)
    any |= is_walled(canvas, point_at(canvas, first + x), 0, -1);
  for (int64_t x = 0; any && x < canvas->size[0]; x++)
    text_add(text, "%s%*s%s", x ? " " : "     ", width,
             is_walled(canvas, point_at(canvas, first + x), 0, -1) ? "-" : " ",
             x + 1 < canvas->size[0] ? "" : "\n");
}

static void add_canvas(const Canvas *canvas, Text *text, bool bare) {
  int width = 1;
  for (int64_t i = 0; i < volume(canvas); i++)
    width = width_of(canvas->labels[i]) > width ? width_of(canvas->labels[i]) : width;
  bool named = !bare && !canvas->puzzle->board->solid && canvas->low[0] >= 0 &&
               canvas->low[1] >= 0 && canvas->low[0] + canvas->size[0] <= FILES;
  for (int64_t first = 0; first < volume(canvas); first += canvas->size[0]) {
    Value point = point_at(canvas, first);
    if (canvas->puzzle->board->solid && first % (canvas->size[0] * canvas->size[1]) == 0)
      text_add(text, "  z = %d\n", point.z);
    if (!bare)
      text_add(text, "%4d ", point.y + named);
    for (int64_t x = 0; x < canvas->size[0]; x++) {
      const char *label = canvas->labels[first + x];
      text_add(text, "%*s%s%s", width - width_of(label), "", label,
               x + 1 == canvas->size[0]                                        ? "\n"
               : !bare && is_walled(canvas, point_at(canvas, first + x), 1, 0) ? "|"
                                                                               : " ");
    }
    if (!bare)
      add_walls_below(canvas, text, first, width);
  }
  for (int64_t x = 0; named && x < canvas->size[0]; x++)
    text_add(text, "%s%*c%s", x ? " " : "     ", width, (int)('a' + canvas->low[0] + x),
             x + 1 < canvas->size[0] ? "" : "\n");
}

static void paint_routes(Canvas *canvas, const World *world) {
  int count = world->routes ? canvas->puzzle->routes.count : 0;
  for (int r = 0; r < count; r++) {
    const Route *route = &world->routes[r];
    for (int i = 0; i < route->track.count; i++)
      paint(canvas, route->track.items[i],
            count > 1 ? text_format(canvas->arena, "%c", 'a' + r % FILES) : "*");
    for (int i = route->stops.count - 1; i >= 0 && count == 1; i--)
      paint(canvas, route->stops.items[i], text_format(canvas->arena, "%d", i));
  }
}

static void add_pieces(Puzzle *puzzle, const World *world, Text *text, bool bare) {
  Canvas canvas = canvas_new(puzzle, world);
  for (int i = 0; i < world->pieces.count; i++) {
    const Piece *piece = &world->pieces.items[i];
    for (int64_t j = 0; canvas.labels && j < items_count(piece->cells); j++)
      paint(&canvas, items_get(piece->cells, j), piece->kind->symbol);
    if (!canvas.labels && (bare || i < MOST_LISTED))
      text_add(text, "%s%s on %s\n", bare ? "" : "  ", piece->kind->name,
               eval_show(puzzle->eval, piece->anchor));
  }
  if (canvas.labels) {
    paint_routes(&canvas, world);
    add_canvas(&canvas, text, bare);
  }
}

static const char *label_of(Puzzle *puzzle, Value value) {
  return value.kind == VALUE_BOOL
             ? value.number ? "x" : "."
             : print_string(puzzle->eval->arena, value, board_style(puzzle->board));
}

// Returns false if the array is not one over cells that can be drawn.
static bool add_array(Puzzle *puzzle, const World *world, const Symbol *symbol, Text *text) {
  const Binding *array = &puzzle->eval->bindings[symbol->id];
  Canvas canvas = canvas_new(puzzle, world);
  if (!canvas.labels || !value_defined(array->value) || !board_is_finite(puzzle->board) ||
      !set_within(array->value, puzzle->board->cells))
    return false;
  for (int i = 0; i < items_count(array->value); i++)
    paint(&canvas, items_get(array->value, i), label_of(puzzle, world->values[array->first + i]));
  text_add(text, "  %s:\n", symbol->name);
  add_canvas(&canvas, text, false);
  return true;
}

static const char *value_of(Puzzle *puzzle, const World *world, const Symbol *symbol) {
  eval_set_world(puzzle->eval, world);
  return print_string(puzzle->eval->arena, eval_symbol(puzzle->eval, symbol),
                      board_style(puzzle->board) | PRINT_SOURCE);
}

const char *draw_world(Puzzle *puzzle, const World *world, bool shows_finds) {
  Text text = {.arena = puzzle->eval->arena}, arrays = text;
  Symbols globals = puzzle->question->globals;
  bool draws_array = false;
  for (int i = 0; i < globals.count; i++) {
    const Symbol *symbol = globals.items[i];
    bool is_shown = symbol->kind == SYMBOL_VAR || (symbol->kind == SYMBOL_FIND && shows_finds);
    if (is_shown && add_array(puzzle, world, symbol, &arrays))
      draws_array = true;
    else if (symbol->kind == SYMBOL_VAR)
      text_add(&arrays, "  %s = %s\n", symbol->name, value_of(puzzle, world, symbol));
  }
  if (!draws_array || world->pieces.count || puzzle->routes.count)
    add_pieces(puzzle, world, &text, false);
  text_add(&text, "%s", text_string(&arrays));
  return text_string(&text);
}

const char *draw_picture(Puzzle *puzzle, const Picture *picture) {
  Text text = {.arena = puzzle->eval->arena};
  Canvas canvas = canvas_new(puzzle, &(World){0});
  for (int i = 0; canvas.labels && i < picture_area(picture); i++)
    paint(&canvas, picture_point(picture, i), picture->symbols[i]);
  if (canvas.labels)
    add_canvas(&canvas, &text, false);
  return text_string(&text);
}

const char *draw_plainly(Puzzle *puzzle, const World *world) {
  Text text = {.arena = puzzle->eval->arena};
  if (puzzle->kinds.count)
    add_pieces(puzzle, world, &text, true);
  Symbols globals = puzzle->question->globals;
  for (int i = 0; i < globals.count; i++)
    if (globals.items[i]->kind == SYMBOL_VAR || globals.items[i]->kind == SYMBOL_FIND)
      text_add(&text, "%s = %s\n", globals.items[i]->name,
               value_of(puzzle, world, globals.items[i]));
  return arena_string(text.arena, text_string(&text), text.length ? text.length - 1 : 0);
}

void draw_wrapped(const char *text) {
  while (*text) {
    size_t length = strlen(text) <= LINE_WIDTH ? strlen(text) : LINE_WIDTH;
    // Entries are not cut in the middle, since a line end also ends one.
    char gap = memchr(text, ';', length) ? ';' : ' ';
    while (text[length] && length > 0 && text[length - 1] != gap)
      length--;
    length = length ? length : strcspn(text, " ");
    printf("  %.*s\n", (int)(length - (text[length - 1] == ' ')), text);
    text += length + strspn(text + length, " ");
  }
}
