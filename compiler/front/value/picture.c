#include "compiler/front/value/picture.h"

#include <string.h>

const Picture *picture_fold(Arena *arena, const char **symbols, int width, int height) {
  return arena_copy(arena, &(Picture){width, height, symbols, false}, sizeof(Picture));
}

const Picture *picture_like(Arena *arena, const Picture *model, const char **symbols) {
  return arena_copy(arena, &(Picture){model->width, model->height, symbols, model->hex},
                    sizeof(Picture));
}

const Picture *picture_from_rows(Arena *arena, Strings rows, int *bad_row, const char **problem) {
  bool spaced = false;
  for (int i = 0; i < rows.count; i++)
    spaced |= strpbrk(text_trim(arena, rows.items[i]), " \t") != NULL;
  Strings symbols = {0};
  int width = 0;
  for (int i = 0; i < rows.count; i++) {
    const char *text = text_trim(arena, rows.items[i]);
    Strings row = spaced ? text_fields(arena, text, " \t") : text_chars(arena, text);
    width = i == 0 ? row.count : width;
    if (row.count != width || width == 0) {
      *bad_row = i;
      *problem = row.count == 0
                     ? "this row has no symbols"
                     : text_format(arena, "this row has %d symbol%s, and the first has %d",
                                   row.count, row.count == 1 ? "" : "s", width);
      return NULL;
    }
    if (i == 0)
      symbols = row;
    for (int x = 0; i > 0 && x < width; x++)
      PUSH(arena, symbols, row.items[x]);
  }
  return picture_fold(arena, symbols.items, width, rows.count);
}

Value picture_point(const Picture *picture, int place) {
  return value_point(place % picture->width, picture->height - 1 - place / picture->width, 0);
}

const char *picture_symbol(const Picture *picture, Value point) {
  if (point.x < 0 || point.x >= picture->width || point.y < 0 || point.y >= picture->height ||
      point.z != 0)
    return NULL;
  return picture->symbols[(picture->height - 1 - point.y) * picture->width + point.x];
}

bool symbol_is_blank(const char *symbol) {
  return symbol[0] && !symbol[1] && strchr(".-_", symbol[0]);
}

int picture_compare(const Picture *a, const Picture *b) {
  int order = a->width != b->width ? a->width - b->width : a->height - b->height;
  for (int i = 0; order == 0 && i < picture_area(a); i++)
    order = strcmp(a->symbols[i], b->symbols[i]);
  return order ? order : a->hex - b->hex;
}
