// Random boards, and the phrases that go with each.
#include <assert.h>
#include <string.h>

#include "tests/differential/generate.h"

static const char *cell_name(Writer *writer, int x, int y) {
  return text_format(writer->arena, "%c%d", 'a' + x, y + 1);
}

static void offer_cells(Writer *writer, const Ground *ground) {
  offer_each(writer, "cell", ground->cells.items, ground->cells.count);
  OFFER(writer, "region", "{$cell, $cell}", "{$cell, $cell, $cell}", "(cells - {$cell})",
        "wazir($cell)");
  OFFER(writer, "lines", "[wazir(m) | {m} for m in cells]", "[$region, $region]", "lines");
  OFFER(writer, "motions", "symmetry", "symmetry");
  if (ground->shape != SHAPE_GRAPH)
    OFFER(writer, "motions", "rotation", "reflection");
  OFFER(writer, "leaper", "wazir", "wazir", "wazir",
        "(wazir | links([[$cell, $cell], [$cell, $cell]]))");
  OFFER(writer, "rider", "rook", "rook");
}

// The families speak of a compass, which hexagons lack.
static const char HEX_COMPASS[] = "let north = orthogonal[0]\nlet south = orthogonal[3]";

void write_plane_board(Writer *writer, const char *cut) {
  if (chance(writer, 25))
    sayf(writer, "board hex(plane)%s\n%s", cut, HEX_COMPASS);
  else
    sayf(writer, "board plane%s", cut);
}

static void offer_flat_phrases(Writer *writer, bool is_hex) {
  OFFER(writer, "region", "{m for m in cells if (m.x + m.y) % 2 == <<0:1>>}",
        "{m for m in cells if m.<<x~y>> $cmp 1}");
  if (is_hex)
    OFFER(writer, "lines", "rows", "lines", "lines");
  else
    OFFER(writer, "lines", "rows", "columns", "rows + columns", "rows + columns", "diagonals",
          "rows + columns + diagonals", "blocks(2, <<1:2>>)");
  OFFER(writer, "leaper", "king", "king", "knight", "knight", "(wazir | knight)",
        "<<ferz~(wazir | leaper(0, 2))~(knight | ferz)>>",
        "leap([north, east<<~, (1, 1)~, (-1, -1)~, west~, (-2, 0), south>>])");
  OFFER(writer, "rider", "rook", "queen", "queen", "bishop",
        "<<(rook | ferz)~(bishop | wazir)~(rook | knight)~nightrider>>",
        "ride([north, east<<~, (-1, -1)~, west~, west, south>>])");
}

static Ground list_grid(Writer *writer, unsigned shape, int width, int height) {
  Ground ground = {.shape = shape, .width = width, .height = height};
  for (int y = height - 1; y >= 0; y--)
    for (int x = 0; x < width; x++)
      PUSH(writer->arena, ground.cells, cell_name(writer, x, y));
  return ground;
}

Ground write_grid(Writer *writer, int width, int height) {
  Ground ground = list_grid(writer, SHAPE_FLAT, width, height);
  sayf(writer, "board grid(%d, %d)", width, height);
  offer_cells(writer, &ground);
  offer_flat_phrases(writer, false);
  return ground;
}

static const char *random_wall(Writer *writer, const Ground *ground) {
  int across = ground->height == 1 || (ground->width > 1 && chance(writer, 50));
  int x = roll(writer, 0, ground->width - 1 - across);
  int y = roll(writer, 0, ground->height - 2 + across);
  return text_format(writer->arena, "{%s, %s}", cell_name(writer, x, y),
                     cell_name(writer, x + across, y + !across));
}

static Ground write_flat(Writer *writer, unsigned shape, int fewest, int most) {
  int width, height;
  do {
    width = roll(writer, 2, most < 36 ? 6 : 9);
    height = chance(writer, 35) ? width : roll(writer, chance(writer, 15) ? 1 : 2, 6);
  } while (width * height < fewest || width * height > most);
  Ground ground = list_grid(writer, shape, width, height);
  shuffle(writer, ground.cells);
  Text text = {.arena = writer->arena};
  bool is_hex = chance(writer, 15);
  text_add(&text, is_hex ? "hex(%s(%d, %d))" : "%s(%d, %d)",
           shape == SHAPE_FLAT ? "grid" : "<<torus~cylinder>>", width, height);
  if (ground.cells.count > 4 && chance(writer, 20)) {
    int holes = roll(writer, 1, 2);
    ground.cells.count -= holes;
    Strings all = {ground.cells.items, width * height, 0};
    text_add(&text, " - %s", set_text(writer, all, ground.cells.count, holes));
  } else if (chance(writer, 12)) {
    text_add(&text, " - {%s", random_wall(writer, &ground));
    text_add(&text, "<<~, %s>>}", random_wall(writer, &ground));
  }
  sayf(writer, "board %s", text_string(&text));
  offer_cells(writer, &ground);
  if (is_hex)
    say(writer, HEX_COMPASS);
  offer_flat_phrases(writer, is_hex);
  if (shape == SHAPE_WRAPPED)
    OFFER(writer, "motions", "translation", "translation, <<symmetry~rotation~reflection>>");
  return ground;
}

// A triangle or a hexagon, by name or as a picture. It has no cells if none is of that size.
static Ground write_hexagons(Writer *writer, int fewest, int most) {
  static const struct {
    const char *board;
    int side, least, most, cells; // the least and the most of x + y
  } shapes[] = {{"triangle(3)", 3, 0, 2, 6},
                {"hex\n  |   .\n  |  . .\n  | . . .", 3, 0, 2, 6},
                {"hexagon(2)", 3, 1, 3, 7},
                {"hexagon(2) - {b2}", 3, 1, 3, 6},
                {"hex\n  |  . .\n  | . . .\n  |  . .", 3, 1, 3, 7},
                {"triangle(4)", 4, 0, 3, 10},
                {"triangle(5)", 5, 0, 4, 15},
                {"hexagon(3)", 5, 2, 6, 19}};
  int k = roll(writer, 0, COUNT_OF(shapes) - 1), side = shapes[k].side;
  Ground ground = {.shape = SHAPE_FLAT, .width = side, .height = side};
  if (shapes[k].cells < fewest || shapes[k].cells > most)
    return ground;
  for (int i = 0; i < side * side; i++)
    if (i % side + i / side >= shapes[k].least && i % side + i / side <= shapes[k].most &&
        !(strchr(shapes[k].board, '-') && i == 4))
      PUSH(writer->arena, ground.cells, cell_name(writer, i % side, i / side));
  shuffle(writer, ground.cells);
  sayf(writer, "board %s\n%s", shapes[k].board, HEX_COMPASS);
  offer_cells(writer, &ground);
  offer_flat_phrases(writer, true);
  OFFER(writer, "region", "<<mirror($region)~rotate($region, 2)>>");
  return ground;
}

static Ground write_solid(Writer *writer, int most) {
  Ground ground = {.shape = SHAPE_SOLID, .width = most >= 12 ? roll(writer, 2, 3) : 2, .height = 2};
  for (int i = 0; i < ground.width * 4; i++)
    PUSH(writer->arena, ground.cells,
         text_format(writer->arena, "(%d, %d, %d)", i / 4, i / 2 % 2, i % 2));
  shuffle(writer, ground.cells);
  sayf(writer, "board grid(%d, 2, 2)", ground.width);
  offer_cells(writer, &ground);
  OFFER(writer, "leaper", "<<king~ferz>>");
  return ground;
}

static Ground write_cube(Writer *writer, int most) {
  int side = most >= 24 ? 2 : 1;
  Ground ground = {.shape = SHAPE_CUBE};
  for (int i = 0; i < 6 * side * side; i++) {
    int face = i % 6, at[3];
    at[face / 2] = face % 2 ? side : -1;
    at[(face / 2 + 1) % 3] = i / 6 % side;
    at[(face / 2 + 2) % 3] = i / 6 / side;
    PUSH(writer->arena, ground.cells,
         text_format(writer->arena, "(%d, %d, %d)", at[0], at[1], at[2]));
  }
  shuffle(writer, ground.cells);
  sayf(writer, "board cube(%d)", side);
  offer_cells(writer, &ground);
  OFFER(writer, "lines", "faces", "faces");
  OFFER(writer, "region", "faces[<<0:5>>]", "faces[<<0:5>>]");
  OFFER(writer, "leaper", "<<king~(wazir | knight)>>");
  return ground;
}

// Lines that leave many symmetries: of a complete graph, a wheel, or one whose parts are all
// joined.
static void add_like_lines(Writer *writer, Strings points, Text *text) {
  int parts = roll(writer, 1, 4);
  for (int a = 0; a < points.count; a++)
    for (int b = 0; b < a; b++)
      if (parts == 1 ? b == 0 || b == a - 1 || a - b == points.count - 2
                     : parts == 4 || a % parts != b % parts)
        text_add(text, "%s[%s, %s]", text->length ? ", " : "", points.items[a], points.items[b]);
}

// The first line takes in every point, so that all are on the board.
static void add_random_lines(Writer *writer, Strings cells, Text *text) {
  const char **points = cells.items;
  for (int i = 1; i < cells.count; i++) {
    bool bends = i == 1 || chance(writer, 60);
    if (bends)
      text_add(text, "%s[%s", i > 1 ? "], " : "", points[i - 1]);
    text_add(text, ", %s", points[i]);
  }
  text_add(text, "]<<~, [%s, %s]>>", points[0], points[cells.count - 1]);
  for (int lines = roll(writer, 0, 3); lines > 0; lines--) {
    shuffle(writer, cells);
    text_add(text, ", [%s, %s<<~~, %s>>]", points[0], points[1], points[2]);
  }
}

static Ground write_graph(Writer *writer, int most) {
  Ground ground = {.shape = SHAPE_GRAPH};
  bool named = chance(writer, 25);
  for (int i = roll(writer, 4, most < 7 ? most : 7); i > 0; i--)
    PUSH(writer->arena, ground.cells, text_format(writer->arena, named ? "\"p%d\"" : "%d", i));
  Text text = {.arena = writer->arena};
  assert(ground.cells.items);
  (ground.cells.count < 7 && chance(writer, 40) ? add_like_lines
                                                : add_random_lines)(writer, ground.cells, &text);
  sayf(writer, "board graph([%s])", text_string(&text));
  offer_cells(writer, &ground);
  return ground;
}

Ground write_board(Writer *writer, unsigned shapes, int fewest_cells, int most_cells) {
  int most = most_cells + most_cells * writer->size / 2, luck = roll(writer, 1, 100);
  if (shapes & SHAPE_GRAPH && luck <= 10)
    return write_graph(writer, most);
  if (shapes & SHAPE_CUBE && luck > 10 && luck <= 14)
    return write_cube(writer, most);
  if (shapes & SHAPE_SOLID && luck > 14 && luck <= 20 && most >= 8)
    return write_solid(writer, most);
  Ground hexagons =
      luck > 20 && luck <= 36 ? write_hexagons(writer, fewest_cells, most) : (Ground){0};
  if (hexagons.cells.count)
    return hexagons;
  unsigned shape = shapes & SHAPE_WRAPPED && luck > 85 ? SHAPE_WRAPPED : SHAPE_FLAT;
  return write_flat(writer, shape, fewest_cells + fewest_cells * writer->size / 2, most);
}
