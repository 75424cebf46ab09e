#include "compiler/meaning/links/game_ids.h"

#include <stdlib.h>
#include <string.h>

#include "base/forest.h"

static void write_size(Coder *coder, const char *options) {
  text_add(&coder->out, "%dx%d%s:", coder->grid.width, coder->grid.height, options);
}

static void read_grid(Coder *coder, const char *runs, ClueReader *read) {
  coder_read_cells(coder, coder->grid.cells, link_area(&coder->grid), runs, read);
}

static void write_grid(Coder *coder, const char *runs, ClueWriter *write) {
  coder_write_cells(coder, coder->grid.cells, link_area(&coder->grid), runs, write);
}

// The number after a letter of the options; -1 if it is not there.
static int64_t option(const Coder *coder, char letter) {
  const char *found = strchr(coder->options, letter);
  return found && text_is_digit(found[1]) ? strtoll(found + 1, NULL, 10) : -1;
}

// Slitherlink, Bridges and a jigsaw Sudoku always state one, and so are told from the games that
// look like them.
static void expect_no_option(Coder *coder) {
  coder->grid.is_odd |=
      option(coder, 't') >= 0 || option(coder, 'm') >= 0 || *coder->options == 'j';
}

// ---- A character for each clue

typedef struct {
  const char *numbers; // from 0; a space where there is none
  const char *others;  // for LINK_BLANK and on, likewise
  bool has_runs;
} Alphabet;

static void read_characters(Coder *coder, Alphabet alphabet) {
  LinkGrid *grid = &coder->grid;
  for (int place = 0; place < link_area(grid) && !coder->problem;) {
    int blanks = coder_take(coder, alphabet.has_runs ? SMALL_LETTERS : "") + 1;
    int other = blanks ? -1 : coder_take(coder, alphabet.others);
    if (!blanks)
      grid->cells[place] =
          other < 0 ? coder_read_digit(coder, alphabet.numbers) : LINK_BLANK - other;
    place += blanks ? blanks : 1;
    if (place > link_area(grid))
      coder_fail(coder, "it has too many cells for its size");
  }
}

static void write_characters(Coder *coder, const char *options, Alphabet alphabet) {
  write_size(coder, options);
  for (int place = 0, area = link_area(&coder->grid); place < area; place++) {
    const int *cell = coder->grid.cells + place;
    const char *characters = *cell < 0 ? alphabet.others : alphabet.numbers;
    int digit = *cell < 0 ? LINK_BLANK - *cell : *cell;
    if (*cell == LINK_BLANK && alphabet.has_runs) {
      int more = coder_blanks_after(cell, area - place, 25);
      coder_write_digit(coder, SMALL_LETTERS, more);
      place += more;
    } else if (digit < (int)strlen(characters) && characters[digit] != ' ') {
      coder_write_digit(coder, characters, digit);
    } else {
      coder_write_digit(coder, "", *cell);
    }
  }
}

static const Alphabet LOOPY = {"01234", "", true}, LIGHT_UP = {"01234", "   B", true},
                      PEARL = {"", "   WB", true}, BRIDGES = {" 123456789ABCDEFG", "", true},
                      SINGLES = {" 123456789" SMALL_LETTERS CAPITALS, "", false},
                      PEGS = {"", "H OP", false};

static void read_loopy(Coder *coder) {
  if (option(coder, 't') > 0)
    coder_fail(coder, "its grid is not of squares");
  read_characters(coder, LOOPY);
  coder->grid.is_odd = option(coder, 't') < 0;
}

static void write_loopy(Coder *coder) { write_characters(coder, "t0", LOOPY); }
const Codec GAME_LOOPY = {read_loopy, write_loopy};

static void read_light_up(Coder *coder) {
  read_characters(coder, LIGHT_UP);
  expect_no_option(coder);
}

static void write_light_up(Coder *coder) { write_characters(coder, "", LIGHT_UP); }
const Codec GAME_LIGHT_UP = {read_light_up, write_light_up};

static void read_pearl(Coder *coder) {
  read_characters(coder, PEARL);
  expect_no_option(coder);
}

static void write_pearl(Coder *coder) { write_characters(coder, "", PEARL); }
const Codec GAME_PEARL = {read_pearl, write_pearl};

static void read_bridges(Coder *coder) {
  read_characters(coder, BRIDGES);
  coder->grid.is_odd = option(coder, 'm') < 0;
  if (option(coder, 'm') >= 0 && option(coder, 'm') != 2)
    coder->grid.variant = "a limit other than two bridges";
  if (strchr(coder->options, 'L'))
    coder->grid.variant = "a rule against loops";
}

static void write_bridges(Coder *coder) { write_characters(coder, "m2", BRIDGES); }
const Codec GAME_BRIDGES = {read_bridges, write_bridges};

static bool exceeds_sides(const LinkGrid *grid) {
  bool does = false;
  for (int i = 0; i < link_area(grid); i++)
    does |= grid->cells[i] > grid->width && grid->cells[i] > grid->height;
  return does;
}

static void read_singles(Coder *coder) {
  read_characters(coder, SINGLES);
  coder->grid.is_odd = exceeds_sides(&coder->grid);
  expect_no_option(coder);
}

static void write_singles(Coder *coder) {
  if (exceeds_sides(&coder->grid))
    coder_fail(coder, "its numbers may not exceed the longer side");
  write_characters(coder, "", SINGLES);
}

const Codec GAME_SINGLES = {read_singles, write_singles};

static void read_pegs(Coder *coder) { read_characters(coder, PEGS); }
static void write_pegs(Coder *coder) { write_characters(coder, "", PEGS); }
const Codec GAME_PEGS = {read_pegs, write_pegs};

// ---- A hex digit for each tile: 1 east, 2 north, 4 west and 8 south

static int read_tile(Coder *coder, int *cells, int left) {
  (void)left;
  *cells = coder_read_hex(coder, 1);
  while (coder_take(coder, "hv") >= 0)
    coder->grid.variant = "barriers";
  return 1;
}

static void read_net(Coder *coder) {
  read_grid(coder, "", read_tile);
  int arms = 0;
  for (int i = 0; i < link_area(&coder->grid); i++)
    arms += __builtin_popcount((unsigned)coder->grid.cells[i]);
  coder->grid.is_odd = arms != 2 * (link_area(&coder->grid) - 1);
  expect_no_option(coder);
  if (strchr(coder->options, 'w'))
    coder->grid.variant = "a grid that wraps";
}

static void write_net(Coder *coder) {
  write_characters(coder, "", (Alphabet){HEX_DIGITS, "", false});
}
const Codec GAME_NET = {read_net, write_net};

// ---- Decimal numbers, with `_` between two

static int read_number(Coder *coder, int *cells, int left) {
  (void)left;
  *cells = coder_read_decimal(coder);
  coder_take(coder, "_");
  return 1;
}

static int write_number(Coder *coder, const int *cells, int left) {
  if (*cells < 0)
    coder_write_digit(coder, "", *cells);
  text_add(&coder->out, "%d%s", *cells, left > 1 && cells[1] != LINK_BLANK ? "_" : "");
  return 1;
}

static void read_rectangles(Coder *coder) {
  read_grid(coder, SMALL_LETTERS, read_number);
  int64_t total = 0;
  for (int i = 0; i < link_area(&coder->grid); i++)
    total += coder->grid.cells[i] > 0 ? coder->grid.cells[i] : 0;
  coder->grid.is_odd = total != link_area(&coder->grid);
  expect_no_option(coder);
}

static void write_rectangles(Coder *coder) {
  write_size(coder, "");
  write_grid(coder, SMALL_LETTERS, write_number);
}

const Codec GAME_RECTANGLES = {read_rectangles, write_rectangles};

// ---- Sudoku, whose size is the height and width of a box

static void read_givens(Coder *coder, bool is_killer) {
  int box_height = coder->grid.width, side = link_area(&coder->grid);
  if (strchr(coder->options, 'j'))
    coder_fail(coder, "its boxes are irregular");
  else if (side > LINK_LONGEST_SIDE || is_killer != (strchr(coder->options, 'k') != NULL))
    coder_fail(coder, "its size and options are not those of this game");
  if (coder->problem)
    return;
  coder->grid = link_grid(coder->arena, side, side);
  read_grid(coder, SMALL_LETTERS, read_number);
  coder->grid.is_odd = exceeds_sides(&coder->grid);
  if (box_height != coder_box_height(side))
    coder->grid.variant =
        text_format(coder->arena, "boxes %d wide and %d high", side / box_height, box_height);
  if (strchr(coder->options, 'x'))
    coder->grid.variant = "a rule for the diagonals";
}

static void write_boxes(Coder *coder, const char *options) {
  int side = coder->grid.width, box_height = coder_box_height(side);
  if (coder->grid.height != side || box_height == 1)
    coder_fail(coder, "a grid of %d x %d has no boxes", side, coder->grid.height);
  text_add(&coder->out, "%dx%d%s:", box_height, side / box_height, options);
}

static void read_solo(Coder *coder) { read_givens(coder, false); }

static void write_solo(Coder *coder) {
  write_boxes(coder, "");
  write_grid(coder, SMALL_LETTERS, write_number);
}

const Codec GAME_SOLO = {read_solo, write_solo};

// ---- Marks among blanks: a letter counts the blanks before a mark, and `z` is 25 with no mark

// `gaps` has the letter for no blank first. One more mark stands just past the end.
static void read_gaps(Coder *coder, int *cells, int count, const char *gaps) {
  int place = 0;
  while (place <= count && !coder->problem) {
    bool is_marked = coder_take(coder, "z") < 0;
    place += is_marked ? coder_read_digit(coder, gaps) : 25;
    if (place > count)
      coder_fail(coder, "it has too many cells for its size");
    else if (is_marked && place < count)
      cells[place] = LINK_MARK;
    place += is_marked;
  }
}

static void write_gap(Coder *coder, int blanks, const char *gaps) {
  for (; blanks >= (int)strlen(gaps); blanks -= 25)
    text_add_string(&coder->out, "z");
  coder_write_digit(coder, gaps, blanks);
}

// Returns the blanks after the last mark.
static int write_gaps(Coder *coder, const int *cells, int count, const char *gaps) {
  int blanks = 0;
  for (int i = 0; i < count; i++) {
    if (cells[i] != LINK_BLANK)
      write_gap(coder, blanks, gaps);
    blanks = cells[i] == LINK_BLANK ? blanks + 1 : 0;
  }
  return blanks;
}

static const char GAPS[] = "_abcdefghijklmnopqrstuvwxy";

// Within rows in reading order, and then within columns, column by column.
static void cage_border(const LinkGrid *grid, int border, int cells[2]) {
  int side = grid->width, line = border / (side - 1), step = border % (side - 1);
  cells[0] = line < side ? line * side + step : step * side + line - side;
  cells[1] = cells[0] + (line < side ? 1 : side);
}

static void read_cages(Coder *coder) {
  LinkGrid *grid = &coder->grid;
  int *walls = link_blanks(coder->arena, link_border_count(grid)), cells[2];
  read_gaps(coder, walls, link_border_count(grid), GAPS);
  for (int i = 0; i < link_area(grid); i++)
    grid->rooms[i] = i;
  for (int i = 0; i < link_border_count(grid); i++) {
    cage_border(grid, i, cells);
    if (walls[i] == LINK_BLANK)
      forest_join(grid->rooms, cells[0], cells[1]);
  }
  for (int i = 0; i < link_area(grid); i++)
    grid->rooms[i] = forest_root(grid->rooms, i);
}

static void read_killer(Coder *coder) {
  read_givens(coder, true);
  for (int i = 0; i < link_area(&coder->grid); i++)
    if (coder->grid.cells[i] != LINK_BLANK)
      coder_fail(coder, "it gives digits as well as sums");
  coder_read_digit(coder, ",");
  if (!coder->problem)
    read_cages(coder);
  coder_read_digit(coder, ",");
  read_grid(coder, SMALL_LETTERS, read_number);
}

// The game knows a cage only by its borders, and wants one sum in each.
static void check_cages(Coder *coder, const char *walls) {
  Coder reader = {coder->arena, link_grid(coder->arena, coder->grid.width, coder->grid.height),
                  .at = walls};
  read_cages(&reader);
  int area = link_area(&coder->grid), *sums = NEW_ARRAY(coder->arena, int, area);
  int *firsts = link_blanks(coder->arena, area);
  for (int i = 0; i < area; i++) {
    int *first = &firsts[coder->grid.rooms[i]];
    *first = *first < 0 ? i : *first;
    sums[reader.grid.rooms[i]] += coder->grid.cells[i] != LINK_BLANK;
    if (*first != reader.grid.rooms[i])
      coder_fail(coder, "a cage is not in one piece");
  }
  for (int i = 0; i < area; i++)
    if (sums[reader.grid.rooms[i]] != 1)
      coder_fail(coder, "each cage must have one sum");
}

static void write_killer(Coder *coder) {
  const LinkGrid *grid = &coder->grid;
  write_boxes(coder, "k");
  if (coder->problem)
    return;
  int count = link_border_count(grid), *walls = link_blanks(coder->arena, count), cells[2];
  for (int i = 0; i < count; i++) {
    cage_border(grid, i, cells);
    walls[i] = grid->rooms[cells[0]] == grid->rooms[cells[1]] ? LINK_BLANK : LINK_MARK;
  }
  coder_write_cells(coder, link_blanks(coder->arena, link_area(grid)), link_area(grid),
                    SMALL_LETTERS, write_number);
  text_add_string(&coder->out, ",");
  size_t start = coder->out.length;
  write_gap(coder, write_gaps(coder, walls, count, GAPS), GAPS);
  check_cages(coder, text_string(&coder->out) + start);
  text_add_string(&coder->out, ",");
  write_grid(coder, SMALL_LETTERS, write_number);
}

const Codec GAME_KILLER = {read_killer, write_killer};

static void read_tents(Coder *coder) {
  LinkGrid *grid = &coder->grid;
  read_gaps(coder, grid->cells, link_area(grid), GAPS);
  for (int line = 0; line < grid->width + grid->height; line++) {
    coder_read_digit(coder, ",");
    PUSH(coder->arena, grid->margins, value_int(coder_read_decimal(coder)));
  }
}

static void write_tents(Coder *coder) {
  const LinkGrid *grid = &coder->grid;
  write_size(coder, "");
  write_gap(coder, write_gaps(coder, grid->cells, link_area(grid), GAPS), GAPS);
  for (int line = 0; line < grid->margins.count; line++) {
    text_add_string(&coder->out, ",");
    write_number(coder, (int[]){(int)grid->margins.items[line].number}, 1);
  }
}

const Codec GAME_TENTS = {read_tents, write_tents};

// Here `a` is no blank, a capital is one of the rare black dots, and nothing follows the last dot.
static const char DOT_GAPS[] = "abcdefghijklmnopqrstuvwxy";

static void read_galaxies(Coder *coder) {
  int place = 0, count = link_dot_count(&coder->grid);
  while (*coder->at && *coder->at != ',' && !coder->problem) {
    int digit = coder_read_digit(coder, SMALL_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXY");
    coder->grid.is_odd |= digit > 25;
    place += digit == 25 ? 25 : digit % 26 + 1;
    if (place > count)
      coder_fail(coder, "it has too many cells for its size");
    else if (digit != 25)
      coder->grid.dots[place - 1] = LINK_MARK;
  }
  coder->grid.is_odd |= 2 * place < count;
  expect_no_option(coder);
}

static void write_galaxies(Coder *coder) {
  write_size(coder, "");
  write_gaps(coder, coder->grid.dots, link_dot_count(&coder->grid), DOT_GAPS);
}

const Codec GAME_GALAXIES = {read_galaxies, write_galaxies};

// ---- The runs of each column and then each row, between slashes

static void read_pattern(Coder *coder) {
  LinkGrid *grid = &coder->grid;
  for (int line = 0; line < grid->width + grid->height; line++) {
    Values runs = {0};
    if (line)
      coder_read_digit(coder, "/");
    for (bool goes_on = text_is_digit(*coder->at); goes_on; goes_on = coder_take(coder, ".") == 0) {
      int run = coder_read_decimal(coder);
      if (run)
        PUSH(coder->arena, runs, value_int(run));
    }
    PUSH(coder->arena, grid->margins, list_from(coder->arena, runs));
  }
  if (*coder->at == ',' && coder->at[1])
    coder_fail(coder, "it gives cells as well as runs");
}

static void write_pattern(Coder *coder) {
  write_size(coder, "");
  for (int line = 0; line < coder->grid.margins.count; line++) {
    Value runs = coder->grid.margins.items[line];
    text_add_string(&coder->out, line ? "/" : "");
    for (int64_t i = 0; i < items_count(runs); i++)
      text_add(&coder->out, "%s%d", i ? "." : "", (int)items_get(runs, i).number);
  }
}

const Codec GAME_PATTERN = {read_pattern, write_pattern};

// ---- For each cell its digit or 0, the ways in which it is the greater, and a comma

static const char WAYS[] = "URDL";

static int border_towards(const LinkGrid *grid, int cell, int way) {
  int other = cell + (int[]){-grid->width, 1, grid->width, -1}[way];
  return other < 0 || other >= link_area(grid) ? -1 : link_border_between(grid, cell, other);
}

static int sign_towards(int way) { return way == 1 || way == 2 ? LINK_MARK : LINK_OTHER_MARK; }

static void read_unequal(Coder *coder) {
  LinkGrid *grid = &coder->grid;
  if (*coder->options == 'a')
    coder_fail(coder, "its marks tell which digits are consecutive");
  for (int i = 0; i < link_area(grid) && !coder->problem; i++) {
    int digit = coder_read_decimal(coder);
    grid->cells[i] = digit ? digit : LINK_BLANK;
    for (int way; (way = coder_take(coder, WAYS)) >= 0;) {
      int border = border_towards(grid, i, way);
      if (border < 0 || grid->signs[border] != LINK_BLANK)
        coder_fail(coder, "a sign is off the grid or given twice");
      else
        grid->signs[border] = sign_towards(way);
    }
    if (*coder->at || i + 1 < link_area(grid))
      coder_read_digit(coder, ",");
  }
  grid->is_odd = grid->width != grid->height || exceeds_sides(grid);
}

static void write_unequal(Coder *coder) {
  const LinkGrid *grid = &coder->grid;
  if (grid->width != grid->height)
    coder_fail(coder, "its grids are square");
  text_add(&coder->out, "%d:", grid->width);
  for (int i = 0; i < link_area(grid); i++) {
    write_number(coder, (int[]){grid->cells[i] == LINK_BLANK ? 0 : grid->cells[i]}, 1);
    for (int way = 0; way < LINK_WAYS; way++) {
      int border = border_towards(grid, i, way);
      if (border >= 0 && grid->signs[border] == sign_towards(way))
        coder_write_digit(coder, WAYS, way);
    }
    text_add_string(&coder->out, ",");
  }
}

const Codec GAME_UNEQUAL = {read_unequal, write_unequal};

// ---- The tiles between commas, with 0 for the gap

static void check_tiles(Coder *coder) {
  int area = link_area(&coder->grid);
  bool *is_seen = NEW_ARRAY(coder->arena, bool, area);
  for (int i = 0; i < area; i++) {
    int tile = coder->grid.cells[i] == LINK_BLANK ? 0 : coder->grid.cells[i];
    if (tile < 0 || tile >= area || is_seen[tile])
      coder_fail(coder, "its tiles must be a gap and 1 to %d", area - 1);
    else
      is_seen[tile] = true;
  }
}

static void read_fifteen(Coder *coder) {
  for (int i = 0; i < link_area(&coder->grid); i++) {
    if (i)
      coder_read_digit(coder, ",");
    int tile = coder_read_decimal(coder);
    coder->grid.cells[i] = tile ? tile : LINK_BLANK;
  }
  check_tiles(coder);
}

static void write_fifteen(Coder *coder) {
  const int *tiles = coder->grid.cells;
  check_tiles(coder);
  write_size(coder, "");
  for (int i = 0; i < link_area(&coder->grid); i++)
    text_add(&coder->out, "%s%d", i ? "," : "", tiles[i] == LINK_BLANK ? 0 : tiles[i]);
}

const Codec GAME_FIFTEEN = {read_fifteen, write_fifteen};

// ---- Bits in hex: which cells each cell switches, and then those that are to be switched

enum { LARGEST_FLIP = 1024 };

static const char *crosses_in_hex(Arena *arena, const LinkGrid *grid) {
  Text text = {.arena = arena};
  for (int first = 0, area = link_area(grid); first < area * area; first += 4) {
    int digit = 0;
    for (int bit = first; bit < first + 4; bit++)
      digit = 2 * digit +
              (bit < area * area && (bit / area == bit % area ||
                                     link_border_between(grid, bit / area, bit % area) >= 0));
    text_add_bytes(&text, &HEX_DIGITS[digit], 1);
  }
  return text_string(&text);
}

static int read_four(Coder *coder, int *cells, int left) {
  int digit = coder_read_hex(coder, 1);
  for (int i = 0; i < 4 && i < left; i++)
    cells[i] = digit & 8 >> i ? LINK_MARK : LINK_BLANK;
  return 4;
}

static int write_four(Coder *coder, const int *cells, int left) {
  int digit = 0;
  for (int i = 0; i < 4 && i < left; i++)
    digit |= cells[i] == LINK_MARK ? 8 >> i : 0;
  coder_write_digit(coder, HEX_DIGITS, digit);
  return 4;
}

static void read_flip(Coder *coder) {
  int64_t area = link_area(&coder->grid);
  size_t digits = strspn(coder->at, HEX_DIGITS);
  if (area > LARGEST_FLIP || (int64_t)digits != (area * area + 3) / 4)
    coder_fail(coder, "it does not say what each of its cells switches");
  else if (!text_starts(coder->at, crosses_in_hex(coder->arena, &coder->grid)))
    coder_fail(coder, "its cells switch other shapes than crosses");
  coder->at += digits;
  coder_read_digit(coder, ",");
  read_grid(coder, "", read_four);
}

static void write_flip(Coder *coder) {
  write_size(coder, "");
  if (link_area(&coder->grid) > LARGEST_FLIP)
    coder_fail(coder, "the grid is too large for it");
  else
    text_add(&coder->out, "%s,", crosses_in_hex(coder->arena, &coder->grid));
  write_grid(coder, "", write_four);
}

const Codec GAME_FLIP = {read_flip, write_flip};
