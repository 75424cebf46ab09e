// Plain grids in blocks of rows, between blank lines or titles.
#include <stdlib.h>
#include <string.h>

#include "compiler/data/reader.h"
#include "compiler/data/rows.h"

typedef LIST(const Line *) Block;
typedef LIST(Block) Blocks;

static bool has_word_symbols(const Picture *picture) {
  for (int i = 0; i < picture_area(picture); i++)
    if (reader_has_word(picture->symbols[i]))
      return true;
  return false;
}

static bool is_numeric(const Picture *picture) {
  for (int i = 0; i < picture_area(picture); i++)
    if (!text_is_integer(picture->symbols[i]) && !symbol_is_blank(picture->symbols[i]))
      return false;
  return true;
}

// A row into which a word has strayed is a bad row, and no title.
static bool is_row_with_word(const Reader *reader, const Line *line) {
  Strings fields = text_fields(reader->arena, line->text, " \t,;");
  int words = 0;
  for (int i = 0; i < fields.count; i++)
    words += reader_has_word(fields.items[i]);
  return words == 1 && fields.count > 3 && !strchr(line->text, ':');
}

// A row of letters has no space or colon, and a row of numbers has no letters.
static bool is_title(const Reader *reader, const Line *line) {
  if (!reader_has_word(line->text) || has_word_symbols(reader->usual) ||
      is_row_with_word(reader, line))
    return false;
  return strpbrk(line->text, " \t:") ||
         (is_numeric(reader->usual) && !strpbrk(line->text, "0123456789._"));
}

static bool is_empty_row(const char *text) { return !text[strspn(text, ",; \t\"")]; }

// A spreadsheet saves an empty line as bare commas. That is a row only among rows with empty cells.
static bool has_empty_cells(const Reader *reader) {
  for (int i = 0; i < reader->lines.count; i++) {
    const char *text = reader->lines.items[i].raw;
    if (!is_empty_row(text) && !reader_has_word(text) &&
        (strstr(text, ",,") || strstr(text, ";;") || strstr(text, "\t\t")))
      return true;
  }
  return false;
}

// Such as `|---+---|` or `======`. Dashes alone may be a row of blanks, unless the rows have bars.
static bool is_rule(const char *text, bool has_bars) {
  return !text[strspn(text, "-+|*=.:' ")] && (strstr(text, "--") || strstr(text, "==")) &&
         (has_bars || strpbrk(text, "+="));
}

static Blocks split_blocks(const Reader *reader) {
  bool has_bars = strchr(reader->source->text, '|') && !strstr(reader->source->text, "|-|");
  bool has_blank_dashes = reader_knows_symbol(reader, "-");
  bool has_gaps = has_empty_cells(reader);
  Blocks blocks = {0};
  Block block = {0};
  for (int i = 0; i <= reader->lines.count; i++) {
    const Line *line = i < reader->lines.count ? &reader->lines.items[i] : NULL;
    bool is_empty = line && is_empty_row(line->raw);
    if (!line || (is_empty ? !has_gaps || !strpbrk(line->raw, ",;\t") : !*line->text) ||
        is_title(reader, line) || text_starts(line->text, "====")) {
      if (block.count)
        PUSH(reader->arena, blocks, block);
      block = (Block){0};
    } else if (!is_rule(line->text, has_bars && !has_blank_dashes)) {
      PUSH(reader->arena, block, line);
    }
  }
  return blocks;
}

static const Picture *block_picture(const Reader *reader, Block block, int *row,
                                    const char **problem) {
  Strings rows = {0};
  for (int i = 0; i < block.count; i++)
    PUSH(reader->arena, rows, block.items[i]->raw);
  const Picture *picture = grid_from_rows(reader->arena, rows, reader->usual, row, problem);
  return picture ? picture : grid_from_outline(reader, rows, problem);
}

// The numbers on a line that holds nothing else, such as `3 5` or `3x5`; 0 for more than two.
static int read_heading(Arena *arena, const Line *line, long numbers[2]) {
  Strings fields = text_fields(arena, line->text, " \t,;x");
  for (int i = 0; i < fields.count; i++) {
    if (i == 2 || !text_is_integer(fields.items[i]) || strlen(fields.items[i]) > 4)
      return 0;
    numbers[i] = strtol(fields.items[i], NULL, 10);
  }
  return fields.count;
}

// Among numbers, 3.0 is 3. Returns what is neither a number nor a single symbol, or NULL.
static const char *mend_numbers(Arena *arena, const Picture *picture) {
  for (const char **symbol = picture->symbols; symbol < picture->symbols + picture_area(picture);
       symbol++) {
    size_t digits = strspn(*symbol, "0123456789");
    if (digits && text_equal(*symbol + digits, ".0"))
      *symbol = arena_string(arena, *symbol, digits);
    if (!text_is_integer(*symbol) && (*symbol)[text_char_bytes(*symbol)])
      return *symbol;
  }
  return NULL;
}

static void add_grid(Reader *reader, const Picture *picture, Span span) {
  const Picture *usual = reader->usual;
  const char *stray = is_numeric(usual) ? mend_numbers(reader->arena, picture) : NULL;
  if (stray) {
    reader_add_problem(reader, span, "this grid has '%s' where the puzzle has numbers", stray);
    return;
  }
  Text cells = {.arena = reader->arena};
  for (int i = 0; i < picture_area(picture); i++)
    text_add_bytes(&cells, picture->symbols[i], strlen(picture->symbols[i]));
  if (picture->width != usual->width || picture->height != usual->height ||
      cells.length != (size_t)picture_area(usual)) {
    reader_add_picture(reader, (DataValue){.value = value_picture(picture)}, span);
    return;
  }
  sudoku_mend_blanks(usual, cells.chars);
  reader_add_picture(reader, (DataValue){.cells = cells.chars}, span);
}

static bool has_size(const Picture *picture, const long size[2]) {
  return (size[0] == picture->height && size[1] == picture->width) ||
         (size[0] == picture->width && size[1] == picture->height);
}

// Empty rows at one end of a table are dropped if that leaves the default's height.
static Block without_empty_rows(const Reader *reader, Block block) {
  int spare = block.count - reader->usual->height, above = 0, below = 0;
  while (above < block.count && is_empty_row(block.items[above]->raw))
    above++;
  while (below < block.count - above && is_empty_row(block.items[block.count - 1 - below]->raw))
    below++;
  if (above == block.count)
    return (Block){0};
  if (spare <= 0 || above + below < spare || (above && below && above + below > spare))
    return block;
  return (Block){block.items + (below ? above : spare), reader->usual->height, 0};
}

// A number above a grid is its index or its size, and two numbers are its size.
static void read_block(Reader *reader, Block block) {
  int row = 0;
  const char *problem = NULL;
  long size[2] = {0};
  int numbers = read_heading(reader->arena, block.items[0], size);
  const Picture *picture = block_picture(reader, block, &row, &problem);
  Span span = block.items[0]->span;
  if (numbers && block.count > 2 && !picture && row == 1) {
    block = (Block){block.items + 1, block.count - 1, 0};
    picture = block_picture(reader, block, &row, &problem);
    if (picture && numbers == 2 && !has_size(picture, size)) {
      reader_add_problem(reader, span,
                         "the grid below is not of this size, but %d high and %d wide",
                         picture->height, picture->width);
      return;
    }
  } else if (block.count == 1 && reader->usual->height > 1) {
    if (numbers != 1)
      reader_add_problem(reader, span,
                         "no field or run of fields here has the %d symbols of a %d x %d grid",
                         picture_area(reader->usual), reader->usual->width, reader->usual->height);
    return;
  }
  if (picture)
    add_grid(reader, picture, span);
  else
    reader_add_problem(reader, block.items[row]->span, "%s", problem);
}

// One grid may have a blank line after each band of boxes, after each row, or astray. Returns how
// many blocks from `first` on make it up. Any others could be grids of their own.
static int count_bands(const Reader *reader, Blocks blocks, int first) {
  const Picture *usual = reader->usual;
  bool are_boxes = usual->width == usual->height, has_lone_row = false;
  int rows = 0, end = first, row;
  for (; end < blocks.count && rows < usual->height && blocks.items[end].count < usual->height;
       end++) {
    const char *problem;
    const Picture *band = block_picture(reader, blocks.items[end], &row, &problem);
    if (!band || band->width != usual->width)
      return 1;
    rows += band->height;
    are_boxes &= band->height * band->height == usual->height;
    has_lone_row |= band->height == 1;
  }
  return rows == usual->height && (are_boxes || has_lone_row) ? end - first : 1;
}

void read_blocks(Reader *reader) {
  Blocks blocks = split_blocks(reader);
  for (int first = 0, bands; first < blocks.count; first += bands) {
    bands = count_bands(reader, blocks, first);
    Block whole = blocks.items[first];
    for (int i = first + 1; i < first + bands; i++)
      for (int row = 0; row < blocks.items[i].count; row++)
        PUSH(reader->arena, whole, blocks.items[i].items[row]);
    whole = without_empty_rows(reader, whole);
    if (whole.count)
      read_block(reader, whole);
  }
}
