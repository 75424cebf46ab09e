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

// A row of letters has no space or colon, and a row of numbers has no letters.
static bool is_title(const Reader *reader, const Line *line) {
  bool is_numeric = true;
  for (int i = 0; i < picture_area(reader->usual); i++)
    is_numeric &=
        text_is_integer(reader->usual->symbols[i]) || symbol_is_blank(reader->usual->symbols[i]);
  bool is_one_word = is_numeric && !strpbrk(line->text, "0123456789._,;");
  return reader_has_word(line->text) && (strpbrk(line->text, " \t:") || is_one_word) &&
         !has_word_symbols(reader->usual);
}

// Such as `|---+---|` or `======`. Dashes alone may be a row of blanks, unless the rows have bars.
static bool is_rule(const char *text, bool has_bars) {
  return !text[strspn(text, "-+|*=.:' ")] && (strstr(text, "--") || strstr(text, "==")) &&
         (has_bars || strpbrk(text, "+="));
}

static Blocks split_blocks(const Reader *reader) {
  bool has_bars = strchr(reader->source->text, '|') && !strstr(reader->source->text, "|-|");
  bool has_blank_dashes = reader_knows_symbol(reader, "-");
  Blocks blocks = {0};
  Block block = {0};
  for (int i = 0; i <= reader->lines.count; i++) {
    const Line *line = i < reader->lines.count ? &reader->lines.items[i] : NULL;
    if (!line || !*line->text || is_title(reader, line) || text_starts(line->text, "====")) {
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
  return grid_from_rows(reader->arena, rows, reader->usual, row, problem);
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

static void add_grid(Reader *reader, const Picture *picture, Span span) {
  const Picture *usual = reader->usual;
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

// A number above a grid is its index or its size, and two numbers are its size.
static void read_block(Reader *reader, Block block) {
  int row = 0;
  const char *problem = NULL;
  long size[2] = {0};
  int numbers = read_heading(reader->arena, block.items[0], size);
  const Picture *picture = block_picture(reader, block, &row, &problem);
  Span span = block.items[0]->span;
  if (numbers && block.count > 1 && !picture && row == 1) {
    block = (Block){block.items + 1, block.count - 1, 0};
    picture = block_picture(reader, block, &row, &problem);
    if (picture && numbers == 2 && !has_size(picture, size)) {
      reader_add_problem(reader, span, "the grid below has %d rows of %d, not this size",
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

// A grid of boxes may have a blank line after each band of them. Returns how many blocks from
// `first` on are such bands, or 1.
static int count_bands(const Reader *reader, Blocks blocks, int first) {
  int band = blocks.items[first].count, row;
  if (band < 2 || band * band != reader->usual->height || first + band > blocks.count ||
      reader->usual->width != reader->usual->height)
    return 1;
  for (int i = first; i < first + band; i++) {
    const char *problem;
    const Picture *picture = block_picture(reader, blocks.items[i], &row, &problem);
    if (!picture || picture->height != band || picture->width != reader->usual->width)
      return 1;
  }
  return band;
}

void read_blocks(Reader *reader) {
  Blocks blocks = split_blocks(reader);
  for (int first = 0, bands; first < blocks.count; first += bands) {
    bands = count_bands(reader, blocks, first);
    Block whole = blocks.items[first];
    for (int i = first + 1; i < first + bands; i++)
      for (int row = 0; row < blocks.items[i].count; row++)
        PUSH(reader->arena, whole, blocks.items[i].items[row]);
    read_block(reader, whole);
  }
}
