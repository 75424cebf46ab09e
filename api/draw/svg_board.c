// The backdrop: squares or a graph's lines, holes, walls, clues, targets and the margins.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "api/draw/svg.h"
#include "compiler/front/value/print.h"

enum { MOST_SQUARES = 1 << 20, MOST_RULED = 1 << 14, MARGIN = 10, CLUE_STEP = 22 };
enum { MIDDLE = 0xf3f0e7, DARK = 0xe9e4d6, HOLE = 0x6b7078, RULE = 0xc2bfb6 };

typedef enum { SQUARE_PAPER, SQUARE_HOLE, SQUARE_CELL } Square;

typedef struct {
  const Scene *scene;
  const BoardLayout *layout;
  int columns, rows;
  Square *squares;
} Table;

static Square square_at(const Table *table, int column, int row) {
  bool is_inside = column >= 0 && column < table->columns && row >= 0 && row < table->rows;
  return is_inside ? table->squares[row * table->columns + column] : SQUARE_PAPER;
}

static int count_round(const Table *table, int column, int row, Square square) {
  int count = 0;
  for (int i = 0; i < 9; i++)
    count += square_at(table, column + i % 3 - 1, row + i / 3 - 1) == square;
  return count;
}

static bool is_on_rim(const Table *table, int place) {
  int column = place % table->columns, row = place / table->columns;
  return column == 0 || row == 0 || column == table->columns - 1 || row == table->rows - 1;
}

// A patch of holes that reaches the rim is the shape of the board, unless it is only a notch.
static void clear_patch(Table *table, int first, int *queue, bool *seen) {
  int count = 0;
  queue[count++] = first;
  seen[first] = true;
  for (int next = 0; next < count; next++)
    for (int side = 0; side < 4; side++) {
      int column = queue[next] % table->columns + (side == 0) - (side == 1);
      int row = queue[next] / table->columns + (side == 2) - (side == 3);
      if (square_at(table, column, row) == SQUARE_HOLE && !seen[row * table->columns + column]) {
        queue[count++] = row * table->columns + column;
        seen[queue[count - 1]] = true;
      }
    }
  for (int i = 0; count > 3 && i < count; i++)
    table->squares[queue[i]] = SQUARE_PAPER;
}

// On a board that is walled all round, the holes that touch a cell are its walls.
static Table table_of(const Scene *scene) {
  const BoardLayout *layout = &scene->layout;
  Table table = {scene, layout, (int)layout->columns, (int)layout->rows, NULL};
  int area = table.columns * table.rows, *queue = NEW_ARRAY(scene->arena, int, area);
  bool is_walled = true, *seen = NEW_ARRAY(scene->arena, bool, area);
  table.squares = NEW_ARRAY(scene->arena, Square, area);
  for (int i = 0; i < area; i++) {
    Value point = layout_point(layout, i % table.columns, i / table.columns);
    if (value_defined(point))
      table.squares[i] = board_has(layout->board, point) ? SQUARE_CELL : SQUARE_HOLE;
    is_walled &= table.squares[i] != SQUARE_CELL || !is_on_rim(&table, i);
  }
  for (int i = 0; i < area; i++)
    if (table.squares[i] != SQUARE_HOLE)
      continue;
    else if (is_walled && !count_round(&table, i % table.columns, i / table.columns, SQUARE_CELL))
      table.squares[i] = SQUARE_PAPER;
    else if (!is_walled && !seen[i] && is_on_rim(&table, i) && !scene->clues &&
             !scene->drawings.count)
      clear_patch(&table, i, queue, seen);
  return table;
}

static void fill_squares(const Table *table, Square square, Colour colour, Text *text) {
  Text path = {.arena = text->arena};
  for (int row = 0; row < table->rows; row++)
    for (int column = 0, run = 0; column <= table->columns; column++) {
      if (square_at(table, column, row) != square && run)
        text_add(&path, "M%d %dh%dv%dh%dz", UNIT * (column - run), UNIT * row, UNIT * run, UNIT,
                 -UNIT * run);
      run = square_at(table, column, row) == square ? run + 1 : 0;
    }
  if (path.length)
    text_add(text, "<path d=\"%s\" fill=\"#%06x\"/>\n", path.chars, colour);
}

static bool goes_aslant(const Movement *movement) {
  for (int i = 0; movement && i < movement->strides.count; i++)
    if (movement->strides.items[i].vector.x && movement->strides.items[i].vector.y)
      return true;
  return false;
}

// Colours matter, and help the eye, where something moves aslant.
static bool wants_chequers(const Puzzle *puzzle) {
  bool is_chequered = false;
  for (int i = 0; i < puzzle->kinds.count; i++)
    is_chequered |= goes_aslant(puzzle->kinds.items[i]->movement);
  for (int i = 0; i < puzzle->routes.count; i++)
    is_chequered |= goes_aslant(puzzle->routes.items[i]->movement);
  return is_chequered && puzzle->board->kind != BOARD_CUBE;
}

static void chequer(const Table *table, Text *text) {
  if (!wants_chequers(table->scene->puzzle))
    return;
  text_add(text, "<path d=\"");
  for (int i = 0; i < table->columns * table->rows; i++) {
    Value cell = layout_point(table->layout, i % table->columns, i / table->columns);
    if (table->squares[i] == SQUARE_CELL && !((cell.x ^ cell.y ^ cell.z) & 1))
      text_add(text, "M%d %dh%dv%dh%dz", i % table->columns * UNIT, i / table->columns * UNIT, UNIT,
               UNIT, -UNIT);
  }
  text_add(text, "\" fill=\"#%06x\"/>\n", DARK);
}

// The side between a square and the one before it, across (dx = 1) or down (dy = 1).
static Edge edge_at(const Table *table, int column, int row, int dx, int dy) {
  const BoardLayout *layout = table->layout;
  int cells = (square_at(table, column - dx, row - dy) == SQUARE_CELL) +
              (square_at(table, column, row) == SQUARE_CELL);
  int line = dx ? column : row;
  bool is_open = layout->is_cropped || (layout->board->wraps[dy] &&
                                        (line == 0 || line == (dx ? table->columns : table->rows)));
  if (cells < 2)
    return cells == 0 ? (table->scene->clues && square_at(table, column - dx, row - dy) &&
                                 square_at(table, column, row)
                             ? EDGE_THIN
                             : EDGE_NONE)
           : is_open  ? EDGE_THIN
                      : EDGE_THICK;
  Value a = layout_point(layout, column - dx, row - dy), b = layout_point(layout, column, row);
  if (board_has_wall(layout->board, a, b))
    return EDGE_WALL;
  bool is_fold = layout->board->kind == BOARD_CUBE && line % layout->board->size[0] == 0;
  return is_fold || scene_divides(table->scene, a, b) ? EDGE_THICK : EDGE_THIN;
}

static void rule_edges(const Table *table, Edge edge, Colour colour, double width, Text *text) {
  Text path = {.arena = text->arena};
  for (int down = 0; down < 2; down++)
    for (int line = 0; line <= (down ? table->columns : table->rows); line++)
      for (int along = 0, run = 0; along <= (down ? table->rows : table->columns); along++) {
        bool is_edge =
            edge_at(table, down ? line : along, down ? along : line, down, !down) == edge;
        if (!is_edge && run)
          text_add(&path, "M%d %d%c%d", UNIT * (down ? line : along - run),
                   UNIT * (down ? along - run : line), down ? 'v' : 'h', UNIT * run);
        run = is_edge ? run + 1 : 0;
      }
  if (path.length)
    text_add(text,
             "<path d=\"%s\" stroke=\"#%06x\" stroke-width=\"%g\" stroke-linecap=\"%s\" "
             "fill=\"none\"/>\n",
             path.chars, colour, width, edge == EDGE_WALL ? "round" : "square");
}

// A clue on a hole is white. Two numbers are for the cells below and beside it, and are parted so.
static void draw_hole_clue(const char *clue, double x, double y, Text *text) {
  size_t first = strcspn(clue, ",\\");
  if (!clue[first]) {
    svg_label(text, x, y, 23, 34, SVG_PAPER, clue);
    return;
  }
  text_add(text, "<path d=\"M%g %gl%d %d\" stroke=\"#%06x\"/>", x - UNIT / 2.0, y - UNIT / 2.0,
           UNIT, UNIT, SVG_PAPER);
  svg_label(text, x - 8, y + 10, 14, 19, SVG_PAPER, arena_string(text->arena, clue, first));
  svg_label(text, x + 8, y - 9, 14, 19, SVG_PAPER, clue + first + 1);
}

static void draw_clue(const Scene *scene, Value cell, Text *text) {
  const char *clue = scene_clue(scene, cell);
  Place place = layout_place(&scene->layout, cell);
  double shift = scene->clues_lie_between ? 0.5 : 0, x = svg_units(place.x + shift),
         y = svg_units(place.y - shift);
  bool is_ringed = !scene->clues_lie_between && (scene->puzzle->routes.count || scene->bonds.count);
  if (clue && !board_has(scene->layout.board, cell))
    draw_hole_clue(clue, x, y, text);
  if (!clue || !board_has(scene->layout.board, cell))
    return;
  if (is_ringed || scene->clues_are_pearls)
    text_add(text,
             "<circle cx=\"%g\" cy=\"%g\" r=\"13.5\" fill=\"#%06x\" stroke=\"#%06x\" "
             "stroke-width=\"1.6\"/>",
             x, y, scene->clues_are_pearls && strchr("Bb", *clue) ? SVG_INK : SVG_PAPER, SVG_INK);
  if (!scene->clues_are_pearls)
    svg_label(text, x, y, is_ringed ? 17 : 23, is_ringed ? 22 : 34, SVG_INK, clue);
}

static void draw_table(const Scene *scene, Text *under, Text *over) {
  Table table = table_of(scene);
  int area = table.columns * table.rows;
  if (!scene->clues_lie_between && !scene->hides_board) {
    fill_squares(&table, SQUARE_CELL, SVG_LIGHT, under);
    fill_squares(&table, SQUARE_HOLE, HOLE, under);
    if (area <= MOST_RULED) {
      chequer(&table, under);
      rule_edges(&table, EDGE_THIN, RULE, 1, under);
    }
    rule_edges(&table, EDGE_THICK, SVG_INK, 2.2, over);
  }
  rule_edges(&table, EDGE_WALL, SVG_INK, 6, over);
  for (int i = 0; i < area; i++) {
    if (table.squares[i] == SQUARE_CELL && scene->clues_lie_between)
      text_add(under, "<circle cx=\"%g\" cy=\"%g\" r=\"2.2\" fill=\"#%06x\"/>",
               svg_units(i % table.columns + 0.5),
               svg_units(floor((double)i / table.columns) + 0.5), SVG_INK);
    if (scene->clues)
      draw_clue(scene, layout_point(table.layout, i % table.columns, i / table.columns),
                scene->puzzle->kinds.count ? under : over);
  }
}

static void draw_hexagons(const Scene *scene, Text *under, Text *over) {
  static const Colour shades[] = {SVG_LIGHT, MIDDLE, DARK};
  static const double widths[EDGES] = {0, 1, 2.2, 6};
  const BoardLayout *layout = &scene->layout;
  HexPaths paths = svg_hex_paths(scene, wants_chequers(scene->puzzle));
  for (int i = 0; i <= COUNT_OF(shades) && !scene->hides_board; i++) {
    const Text *path = i < COUNT_OF(shades) ? &paths.cells[i] : &paths.holes;
    if (path->length)
      text_add(under, "<path d=\"%s\" fill=\"#%06x\"/>\n", path->chars,
               i < COUNT_OF(shades) ? shades[i] : HOLE);
  }
  for (Edge edge = EDGE_THIN; edge < EDGES; edge++)
    if (paths.edges[edge].length && (edge == EDGE_WALL || !scene->hides_board))
      text_add(edge == EDGE_THIN ? under : over,
               "<path d=\"%s\" stroke=\"#%06x\" stroke-width=\"%g\" stroke-linecap=\"round\" "
               "fill=\"none\"/>\n",
               paths.edges[edge].chars, edge == EDGE_THIN ? RULE : SVG_INK, widths[edge]);
  for (int64_t i = 0; scene->clues && i < layout->columns * layout->rows; i++)
    draw_clue(scene, layout_point(layout, i % layout->columns, i / layout->columns),
              scene->puzzle->kinds.count ? under : over);
}

const char *svg_cell_shape(const Scene *scene) {
  if (!scene->layout.is_hex)
    return "<rect x=\"-19.5\" y=\"-19.5\" width=\"39\" height=\"39\"";
  return text_format(
      scene->arena, "<path d=\"%s\"",
      svg_hex_outline(scene->arena, set_single(scene->arena, value_point(0, 0, 0)), 0.5));
}

// Where a name can stand beside a point of a graph, as far as may be from the points near it.
static Place open_side(const Scene *scene, Place place) {
  enum { DIRECTIONS = 16, MOST_CONSIDERED = 200 };
  Place best = place;
  double least = INFINITY;
  for (int turn = 0; turn < DIRECTIONS; turn++) {
    double angle = 2 * M_PI * (turn + 2) / DIRECTIONS, crowding = 0;
    for (int64_t i = 0; i < items_count(scene->layout.board->cells) && i < MOST_CONSIDERED; i++) {
      Place other = {scene->layout.places[i].x - place.x, scene->layout.places[i].y - place.y};
      double distance = hypot(other.x, other.y);
      if (distance > 0)
        crowding +=
            exp(6 * (other.x * cos(angle) - other.y * sin(angle)) / distance) / pow(distance, 4);
    }
    if (crowding < least - 1e-9)
      best = (Place){place.x + 0.68 * cos(angle), place.y - 0.68 * sin(angle)};
    least = fmin(least, crowding);
  }
  return best;
}

static void draw_graph(const Scene *scene, Text *text) {
  const Board *board = scene->layout.board;
  text_add(text, "<path d=\"");
  for (int64_t l = 0; l < items_count(board->lines); l++)
    for (int64_t i = 1; i < items_count(items_get(board->lines, l)); i++) {
      Value a = items_get(items_get(board->lines, l), i - 1),
            b = items_get(items_get(board->lines, l), i);
      Place from = layout_place(&scene->layout, a), to = layout_place(&scene->layout, b);
      if (board_has(board, a) && board_has(board, b) && !board_has_wall(board, a, b))
        text_add(text, "M%g %gL%g %g", svg_units(from.x), svg_units(from.y), svg_units(to.x),
                 svg_units(to.y));
    }
  text_add(text, "\" stroke=\"#%06x\" stroke-width=\"2\" fill=\"none\"/>\n", SVG_FAINT);
  for (int64_t i = 0; i < items_count(board->cells); i++) {
    Place place = scene->layout.places[i], aside = open_side(scene, place);
    text_add(text,
             "<circle cx=\"%g\" cy=\"%g\" r=\"%d\" fill=\"#%06x\" stroke=\"#%06x\" "
             "stroke-width=\"1.5\"/>",
             svg_units(place.x), svg_units(place.y), scene->on_cells.count ? 17 : 6, DARK,
             SVG_FAINT);
    svg_label(text, svg_units(aside.x), svg_units(aside.y), 11, 30, SVG_INK,
              print_string(scene->arena, items_get(board->cells, i), PRINT_PLAIN));
  }
}

// A target is a spot of its piece's colour, and the end of a route one of the route's.
static void draw_targets(const Scene *scene, Text *text) {
  const Puzzle *puzzle = scene->puzzle;
  for (int i = 0; i < scene->targets.count; i++) {
    Place place = layout_place(&scene->layout, scene->targets.items[i].anchor);
    Colour colour = palette_of_kind(puzzle, scene->targets.items[i].kind);
    double x = svg_units(place.x), y = svg_units(place.y);
    if (scene->layout.is_hex)
      text_add(text, "%s transform=\"translate(%g %g)\" fill=\"#%06x\" opacity=\".25\"/>",
               svg_cell_shape(scene), x, y, colour);
    else if (scene->layout.is_table)
      text_add(
          text,
          "<rect x=\"%g\" y=\"%g\" width=\"39\" height=\"39\" fill=\"#%06x\" opacity=\".25\"/>",
          x - 19.5, y - 19.5, colour);
    text_add(text, "<circle cx=\"%g\" cy=\"%g\" r=\"6\" fill=\"#%06x\" stroke=\"#%06x\"/>", x, y,
             colour, colour_darken(colour));
  }
  for (int i = 0; i < 2 * puzzle->routes.count; i++) {
    Value end = i % 2 ? puzzle->routes.items[i / 2]->to : puzzle->routes.items[i / 2]->from;
    Place place = value_defined(end) ? layout_place(&scene->layout, end) : (Place){0};
    if (value_defined(end))
      text_add(text, "<circle cx=\"%g\" cy=\"%g\" r=\"13\" fill=\"#%06x\" opacity=\".2\"/>",
               svg_units(place.x), svg_units(place.y), palette_of_route(i / 2));
  }
}

// Returns how far they reach from the board.
static double draw_margin_clues(const Scene *scene, Side side, Text *text) {
  const BoardLayout *layout = &scene->layout;
  bool is_before = side <= SIDE_TOP;
  double edge = is_before ? 0 : svg_units((double)(side % 2 ? layout->rows : layout->columns)),
         reach = 0;
  for (int64_t line = 0;
       value_defined(scene->margins[side]) && line < (side % 2 ? layout->columns : layout->rows);
       line++) {
    Strings numbers = scene_margin_clue(scene, side, line);
    reach = fmax(reach, CLUE_STEP * numbers.count + 6);
    for (int i = 0; i < numbers.count; i++) {
      double out =
          is_before ? -6 - CLUE_STEP * (numbers.count - i - 0.5) : edge + 6 + CLUE_STEP * (i + 0.5);
      double along = svg_units((double)line + 0.5);
      svg_label(text, side % 2 ? along : out, side % 2 ? out : along, 18, side % 2 ? 34 : 19,
                SVG_INK, numbers.items[i]);
    }
  }
  return reach;
}

static void draw_names(const Scene *scene, double reach[SIDES], Text *text) {
  const BoardLayout *layout = &scene->layout;
  double bottom = svg_units((double)layout->rows);
  if (layout->is_table && layout->board->kind != BOARD_CUBE && layout->size[2] > 1) {
    for (int64_t z = 0; z < layout->size[2]; z++)
      svg_label(text, svg_units((double)(z * (layout->size[0] + 1)) + (double)layout->size[0] / 2),
                bottom + 14, 13, 2 * UNIT, SVG_FAINT,
                text_format(scene->arena, "z = %" PRId64, layout->low[2] + z));
    reach[SIDE_BOTTOM] = fmax(reach[SIDE_BOTTOM], 18);
  }
  if (!layout_is_lettered(layout) || !scene_names_cells(scene) ||
      reach[SIDE_LEFT] + reach[SIDE_BOTTOM] > 0 || layout->rows > UNIT)
    return;
  reach[SIDE_LEFT] = reach[SIDE_BOTTOM] = 14;
  if (layout->is_hex) {
    svg_hex_names(scene, text);
    reach[SIDE_RIGHT] = fmax(reach[SIDE_RIGHT], 14);
    return;
  }
  for (int64_t x = 0; x < layout->columns; x++)
    svg_label(text, svg_units((double)x + 0.5), bottom + 12, 12, UNIT, SVG_FAINT,
              text_format(scene->arena, "%c", (int)('a' + layout->low[0] + x)));
  for (int64_t row = 0; row < layout->rows; row++)
    svg_label(text, -12, svg_units((double)row + 0.5), 12, 18, SVG_FAINT,
              text_format(scene->arena, "%" PRId64, layout->low[1] + layout->rows - row));
}

Backdrop svg_backdrop(const Scene *scene) {
  const BoardLayout *layout = &scene->layout;
  Text under = {.arena = scene->arena}, over = under;
  double width = svg_units(layout->width), height = svg_units(layout->height), reach[SIDES] = {0};
  double area = (double)layout->columns * (double)layout->rows;
  if (layout->is_table && area <= (layout->is_hex ? MOST_RULED : MOST_SQUARES))
    (layout->is_hex ? draw_hexagons : draw_table)(scene, &under, &over);
  else if (layout->is_table)
    text_add(&under, "<rect width=\"%g\" height=\"%g\" fill=\"#%06x\"/>\n", width, height,
             SVG_LIGHT);
  else if (layout->board && !scene->hides_board)
    draw_graph(scene, &under);
  draw_targets(scene, &under);
  for (Side side = 0; side < SIDES; side++)
    reach[side] = fmax(draw_margin_clues(scene, side, &under), svg_units(scene->reach[side]));
  draw_names(scene, reach, &under);
  Place corner = svg_fields(scene, NULL, &under, NULL);
  double margin = MARGIN + (layout->is_table || !layout->board ? 0 : 12);
  return (Backdrop){-reach[SIDE_LEFT] - margin,
                    -reach[SIDE_TOP] - margin,
                    fmax(width + reach[SIDE_RIGHT], corner.x) + reach[SIDE_LEFT] + 2 * margin,
                    fmax(height + reach[SIDE_BOTTOM], corner.y) + reach[SIDE_TOP] + 2 * margin,
                    text_string(&under),
                    text_string(&over)};
}
