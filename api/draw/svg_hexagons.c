// The cells, borders and outlines of a board of hexagons.
#include <inttypes.h>

#include "api/draw/svg.h"

enum { SIDES_OF_A_CELL = 6 };

static Value neighbour(Value cell, int side) { return point_add(cell, layout_hex_step(side)); }

// The corner at the clockwise end of a side, moved into the cells by so many of the picture's
// units.
static void add_corner(Text *path, char command, Value cell, int side, double inset,
                       bool is_convex) {
  Place centre = layout_hex_offset(is_convex ? cell : neighbour(cell, side));
  Place corner = layout_hex_corner(is_convex ? side : side + 2);
  double scale = 1 + (is_convex ? -inset : inset) / (UNIT / 2.0);
  text_add(path, "%c%g %g", command, svg_units(centre.x + scale * corner.x),
           svg_units(centre.y + scale * corner.y));
}

// Walks round the cells with them on the right.
static void trace(Value cells, Value cell, int side, double inset, bool *traced, Text *path) {
  for (char command = 'M'; !traced[SIDES_OF_A_CELL * items_find(cells, cell) + side];
       command = 'L') {
    traced[SIDES_OF_A_CELL * items_find(cells, cell) + side] = true;
    bool is_convex = !items_have(cells, neighbour(cell, side + 1));
    add_corner(path, command, cell, side, inset, is_convex);
    cell = is_convex ? cell : neighbour(cell, side + 1);
    side = (side + (is_convex ? 1 : SIDES_OF_A_CELL - 1)) % SIDES_OF_A_CELL;
  }
  text_add(path, "z");
}

const char *svg_hex_outline(Arena *arena, Value cells, double inset) {
  bool *traced = NEW_ARRAY(arena, bool, SIDES_OF_A_CELL *items_count(cells));
  Text path = {.arena = arena};
  for (int64_t i = 0; i < SIDES_OF_A_CELL * items_count(cells); i++) {
    Value cell = items_get(cells, i / SIDES_OF_A_CELL);
    int side = (int)(i % SIDES_OF_A_CELL);
    if (!traced[i] && !items_have(cells, neighbour(cell, side)))
      trace(cells, cell, side, inset, traced, &path);
  }
  return text_string(&path);
}

// From the corner before side `first` to the one after side `last`.
static void add_sides(const BoardLayout *layout, Value cell, int first, int last, Text *path) {
  Place centre = layout_place(layout, cell);
  for (int side = first - 1; side <= last; side++) {
    Place corner = layout_hex_corner(side + SIDES_OF_A_CELL);
    text_add(path, "%c%g %g", side < first ? 'M' : 'L', svg_units(centre.x + corner.x),
             svg_units(centre.y + corner.y));
  }
}

static Edge edge_at(const Scene *scene, Value cell, int side) {
  const BoardLayout *layout = &scene->layout;
  const Board *board = layout->board;
  Value other = neighbour(cell, side), beyond = board_wrap(board, other);
  if (!board_has(board, beyond))
    return EDGE_THICK;
  if (board_has_wall(board, cell, beyond))
    return EDGE_WALL;
  if (!layout_shows(layout, other))
    return EDGE_THIN;
  return side >= SIDES_OF_A_CELL / 2         ? EDGE_NONE
         : scene_divides(scene, cell, other) ? EDGE_THICK
                                             : EDGE_THIN;
}

HexPaths svg_hex_paths(const Scene *scene, bool is_chequered) {
  const BoardLayout *layout = &scene->layout;
  Text none = {.arena = scene->arena};
  HexPaths paths = {{none, none, none}, none, {none, none, none, none}};
  for (int64_t i = 0; i < layout->columns * layout->rows; i++) {
    Value cell = layout_point(layout, i % layout->columns, i / layout->columns);
    int shade = is_chequered ? (int)((((int64_t)cell.x - cell.y) % 3 + 3) % 3) : 0;
    if (layout_shows(layout, cell))
      add_sides(layout, cell, 0, SIDES_OF_A_CELL - 2, &paths.cells[shade]);
    else if (!board_has(layout->board, cell) &&
             (scene_clue(scene, cell) || layout_encloses(layout, cell)))
      add_sides(layout, cell, 0, SIDES_OF_A_CELL - 2, &paths.holes);
    for (int side = 0; side < SIDES_OF_A_CELL && layout_shows(layout, cell); side++)
      add_sides(layout, cell, side, side, &paths.edges[edge_at(scene, cell, side)]);
  }
  return paths;
}

static void name_beside(const Scene *scene, Value cell, int side, const char *name, Text *text) {
  Place place = layout_place(&scene->layout, cell), step = layout_hex_offset(layout_hex_step(side));
  svg_label(text, svg_units(place.x + 0.78 * step.x), svg_units(place.y + 0.78 * step.y), 12, 18,
            SVG_FAINT, name);
}

// A file runs north-east, so its letter stands south-west of it. The ranks are on the right.
void svg_hex_names(const Scene *scene, Text *text) {
  enum { EAST = 1, SOUTH_WEST = 3 };
  const BoardLayout *layout = &scene->layout;
  for (int64_t column = 0; column < layout->columns; column++) {
    int64_t row = layout->rows - 1;
    while (row >= 0 && !layout_has_cell(layout, column, row))
      row--;
    if (row >= 0)
      name_beside(scene, layout_point(layout, column, row), SOUTH_WEST,
                  text_format(scene->arena, "%c", (int)('a' + layout->low[0] + column)), text);
  }
  for (int64_t row = 0, first, end; row < layout->rows; row++)
    if (layout_row_span(layout, row, &first, &end))
      name_beside(scene, layout_point(layout, end - 1, row), EAST,
                  text_format(scene->arena, "%" PRId64, layout->low[1] + layout->rows - row), text);
}
