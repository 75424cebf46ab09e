#include "compiler/front/value/hex_picture.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/arithmetic.h"

enum { TAB_WIDTH = 8 };

typedef struct {
  const char *symbol;
  int64_t column, width; // in characters
  int64_t half;          // how far east it lies, in half cells
} Mark;

typedef LIST(Mark) Row;

typedef struct {
  Row *rows;
  int count;
  int64_t narrowest, widest; // of the symbols
  bool is_flush;             // all rows begin in one column
  int bad_row;
} Drawing;

static Row split_at_spaces(Arena *arena, const char *text) {
  Row row = {0};
  for (int64_t column = 0; *text;) {
    size_t bytes = strcspn(text, " \t");
    int64_t width = bytes           ? text_char_count(text, bytes)
                    : *text == '\t' ? TAB_WIDTH - column % TAB_WIDTH
                                    : 1;
    if (bytes)
      PUSH(arena, row, (Mark){arena_string(arena, text, bytes), column, width, 0});
    column += width;
    text += bytes ? bytes : 1;
  }
  return row;
}

// As if they had been typed with spaces.
static Row split_into_characters(Arena *arena, Mark word) {
  Strings characters = text_chars(arena, word.symbol);
  Row row = {0};
  for (int i = 0; i < characters.count; i++)
    PUSH(arena, row, (Mark){characters.items[i], word.column + 2 * (int64_t)i, 1, 0});
  return row;
}

// No row is empty.
static Drawing scan(Arena *arena, Strings texts) {
  Drawing drawing = {NEW_ARRAY(arena, Row, texts.count), texts.count, INT_MAX, 0, true, 0};
  bool is_spaced = false;
  for (int r = 0; r < texts.count; r++) {
    drawing.rows[r] = split_at_spaces(arena, texts.items[r]);
    is_spaced |= drawing.rows[r].count > 1;
  }
  for (Row *row = drawing.rows; row < drawing.rows + drawing.count; row++) {
    assert(row->items);
    *row = is_spaced ? *row : split_into_characters(arena, row->items[0]);
    assert(row->items);
    drawing.is_flush &= row->items[0].column == drawing.rows[0].items[0].column;
    for (const Mark *mark = row->items; mark < row->items + row->count; mark++) {
      drawing.narrowest = mark->width < drawing.narrowest ? mark->width : drawing.narrowest;
      drawing.widest = mark->width > drawing.widest ? mark->width : drawing.widest;
    }
  }
  return drawing;
}

static int64_t column_of(const Mark *mark, bool by_ends) {
  return mark->column + (by_ends ? mark->width : 0);
}

// The columns from one cell to the next; 0 if nothing shows it.
static int64_t find_pitch(const Drawing *drawing, bool by_ends) {
  int64_t pitch = 0, slant = 0, origin = column_of(drawing->rows[0].items, by_ends);
  for (const Row *row = drawing->rows; row < drawing->rows + drawing->count; row++) {
    slant = int_gcd(slant, column_of(row->items, by_ends) - origin);
    for (int i = 1; i < row->count; i++)
      pitch = int_gcd(pitch, column_of(&row->items[i], by_ends) - column_of(row->items, by_ends));
  }
  return pitch ? pitch : 2 * slant;
}

// Half of an odd pitch may be rounded either way.
static bool place_by_columns(Drawing *drawing, bool by_ends) {
  int64_t pitch = find_pitch(drawing, by_ends), half = 0;
  drawing->bad_row = drawing->count > 1;
  if (pitch <= 0 || pitch <= drawing->widest)
    return false;
  for (int r = 0; r < drawing->count; r++) {
    const Row *row = &drawing->rows[r];
    int64_t first = column_of(row->items, by_ends);
    int64_t shift = r ? 2 * (first - column_of(row[-1].items, by_ends)) : 0;
    int64_t halves = (llabs(shift) + 1) / pitch;
    if (r && (halves % 2 == 0 || llabs(llabs(shift) - halves * pitch) > 1)) {
      drawing->bad_row = r;
      return false;
    }
    half += shift < 0 ? -halves : halves;
    for (Mark *mark = row->items; mark < row->items + row->count; mark++)
      mark->half = half + 2 * (column_of(mark, by_ends) - first) / pitch;
  }
  return true;
}

static void place_run(const Row *row, int64_t half) {
  for (int i = 0; i < row->count; i++)
    row->items[i].half = half + 2 * (int64_t)i;
}

// Returns the narrowest space between two symbols, or 0 if another could hide a cell.
static int64_t even_spacing(Drawing *drawing) {
  int64_t least = INT_MAX, most = 1;
  for (int r = 0; r < drawing->count; r++)
    for (int i = 1; i < drawing->rows[r].count; i++) {
      const Mark *mark = &drawing->rows[r].items[i];
      int64_t space = mark->column - column_of(mark - 1, true);
      drawing->bad_row = space > most ? r : drawing->bad_row;
      least = space < least ? space : least;
      most = space > most ? space : most;
    }
  return most > 2 * least ? 0 : least < most ? least : most;
}

// A row that is one longer or shorter than the last is centred on it, and one that is as long goes
// the way that it is indented.
static bool place_by_lengths(Drawing *drawing) {
  int64_t space = even_spacing(drawing), pitch = drawing->widest + space;
  place_run(drawing->rows, 0);
  for (int r = 1; space && r < drawing->count; r++) {
    const Row *row = &drawing->rows[r];
    int growth = row->count - row[-1].count;
    int64_t shift = row->items[0].column - row[-1].items[0].column;
    bool is_clear = growth ? abs(growth) == 1 && shift * growth <= 0 && llabs(shift) <= pitch
                           : shift && llabs(shift) < pitch;
    if (!is_clear) {
      drawing->bad_row = r;
      return false;
    }
    place_run(row, row[-1].items[0].half + (growth ? -growth : shift < 0 ? -1 : 1));
  }
  return space > 0;
}

int hex_picture_span(const Picture *picture, int row, int *first) {
  const char **symbols = picture->symbols + (ptrdiff_t)row * picture->width;
  int end = picture->width;
  while (end > 0 && text_equal(symbols[end - 1], "#"))
    end--;
  for (*first = 0; *first < end && text_equal(symbols[*first], "#");)
    ++*first;
  return end - *first;
}

// Where the model's row begins, in half cells; -1 if this row is not as long.
static int64_t start_in_model(const Drawing *drawing, const Picture *model, int r) {
  int first;
  return drawing->count == model->height &&
                 hex_picture_span(model, r, &first) == drawing->rows[r].count
             ? 2 * (int64_t)first + model->height - 1 - r
             : -1;
}

// Rows that are equally long make a parallelogram, if the model is one or fits in it.
static bool place_by_model(Drawing *drawing, const Picture *model) {
  bool has_spans = true, is_box = true, is_model_full = true;
  for (int r = 0, first; r < model->height; r++)
    is_model_full &= hex_picture_span(model, r, &first) == model->width;
  for (int r = 0; r < drawing->count; r++) {
    has_spans &= start_in_model(drawing, model, r) >= 0;
    is_box &= drawing->rows[r].count == drawing->rows[0].count;
  }
  is_box &=
      is_model_full || (drawing->count == model->height && drawing->rows[0].count == model->width);
  if (!(has_spans || is_box) || !even_spacing(drawing))
    return false;
  for (int r = 0; r < drawing->count; r++)
    place_run(&drawing->rows[r], has_spans ? start_in_model(drawing, model, r) : -r);
  return true;
}

// A text that has been trimmed has lost the indentation of its first row.
static bool is_trimmed(const Drawing *drawing, const Picture *model) {
  bool is_so = drawing->count > 2 && drawing->rows[0].items[0].column == 0;
  Drawing rest = *drawing;
  rest.rows++;
  rest.count--;
  is_so = is_so && (place_by_columns(&rest, false) || place_by_columns(&rest, true) ||
                    place_by_lengths(&rest));
  for (int r = 0; is_so && r < drawing->count; r++)
    is_so = start_in_model(drawing, model, r) >= 0 &&
            (r < 2 || drawing->rows[r].items[0].half - drawing->rows[1].items[0].half ==
                          start_in_model(drawing, model, r) - start_in_model(drawing, model, 1));
  return is_so && start_in_model(drawing, model, 0) > start_in_model(drawing, model, 1);
}

static bool place(Drawing *drawing, const Picture *model) {
  if (model && (drawing->is_flush || is_trimmed(drawing, model)) && place_by_model(drawing, model))
    return true;
  if (place_by_columns(drawing, false) || place_by_columns(drawing, true))
    return true;
  return (drawing->is_flush || drawing->narrowest < drawing->widest) && place_by_lengths(drawing);
}

static const Picture *to_picture(Arena *arena, const Drawing *drawing, HexReading reading) {
  int64_t low = INT64_MAX, high = INT64_MIN;
  for (int r = 0; r < drawing->count; r++) {
    const Row *row = &drawing->rows[r];
    low = row->items[0].half + r < low ? row->items[0].half + r : low;
    high = row->items[row->count - 1].half + r > high ? row->items[row->count - 1].half + r : high;
  }
  int64_t width = (high - low) / 2 + 1;
  if (width > (reading.most_cells ? reading.most_cells : MAX_ITEMS) / drawing->count)
    return NULL;
  const char **symbols = NEW_ARRAY(arena, const char *, width * drawing->count);
  for (int r = 0; r < drawing->count; r++) {
    const Mark *first = drawing->rows[r].items, *end = first + drawing->rows[r].count,
               *next = first;
    for (int64_t x = 0; x < width; x++)
      symbols[r * width + x] = next < end && next->half + r == low + 2 * x ? next++->symbol
                               : reading.gap && next > first && next < end ? reading.gap
                                                                           : "#";
  }
  return arena_copy(arena, &(Picture){(int)width, drawing->count, symbols, true}, sizeof(Picture));
}

const Picture *hex_picture_from_rows(Arena *arena, Strings rows, HexReading reading, int *bad_row,
                                     const char **problem) {
  *problem = "this row has no symbols";
  for (*bad_row = 0; *bad_row < rows.count; ++*bad_row)
    if (!rows.items[*bad_row][strspn(rows.items[*bad_row], " \t")])
      return NULL;
  Drawing drawing = scan(arena, rows);
  if (!place(&drawing, reading.model)) {
    *bad_row = drawing.bad_row;
    *problem = "in a picture of hexagons the symbols are evenly spaced, and each row is set off by "
               "half a cell from the one above";
    return NULL;
  }
  *bad_row = 0;
  *problem = "this picture has too many cells";
  return to_picture(arena, &drawing, reading);
}

const Picture *hex_picture_fill(Arena *arena, const Picture *model, Strings symbols) {
  int used = 0, first;
  for (int r = 0; r < model->height; r++)
    used += hex_picture_span(model, r, &first);
  if (used != symbols.count)
    return NULL;
  const char **all = arena_copy(arena, model->symbols, sizeof *all * (size_t)picture_area(model));
  for (int r = 0, next = 0; r < model->height; r++)
    for (int i = 0, span = hex_picture_span(model, r, &first); i < span; i++)
      all[r * model->width + first + i] = symbols.items[next++];
  return picture_like(arena, model, all);
}

static int length_of(const char *symbol) { return text_char_count(symbol, strlen(symbol)); }

Strings hex_picture_rows(Arena *arena, const Picture *picture, bool whole) {
  int longest = 1, margin = INT_MAX;
  for (int i = 0; i < picture_area(picture); i++) {
    Value point = picture_point(picture, i);
    longest = length_of(picture->symbols[i]) > longest ? length_of(picture->symbols[i]) : longest;
    if ((whole || !text_equal(picture->symbols[i], "#")) && 2 * point.x + point.y < margin)
      margin = 2 * point.x + point.y;
  }
  Strings rows = {0};
  for (int r = 0, half = longest / 2 + 1; r < picture->height; r++) {
    int first = 0, span = whole ? picture->width : hex_picture_span(picture, r, &first);
    Text row = {.arena = arena};
    for (int i = 0; i < span; i++) {
      const char *symbol = picture->symbols[r * picture->width + first + i];
      int room = i ? 2 * half : half * (2 * first + picture->height - 1 - r - margin) + longest;
      text_add(&row, "%*s%s", room - length_of(symbol), "", symbol);
    }
    PUSH(arena, rows, text_string(&row));
  }
  return rows;
}
