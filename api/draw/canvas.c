#include "api/draw/canvas.h"

#include <limits.h>
#include <string.h>

enum { ARM_UP = 1, ARM_RIGHT = 2, ARM_DOWN = 4, ARM_LEFT = 8, WIDEST_AIRY = 110 };

static const char *const LINES[][16] = {
    {" ", "╵", "╶", "└", "╷", "│", "┌", "├", "╴", "┘", "─", "┴", "┐", "┤", "┬", "┼"},
    {" ", "╹", "╺", "┗", "╻", "┃", "┏", "┣", "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋"},
    {" ", "║", "═", "╚", "║", "║", "╔", "╠", "═", "╝", "═", "╩", "╗", "╣", "╦", "╬"},
};

// Where light and heavy lines meet. Each arm is a digit in base 3: none, light or heavy.
static const char MIXED[] = "╵╹╶└┖╺┕┗╷│╿┌├┞┍┝┡╻╽┃┎┟┠┏┢┣╴┘┚─┴┸╼┶┺┐┤┦┬┼"
                            "╀┮┾╄┒┧┨┰╁╂┲╆╊╸┙┛╾┵┹━┷┻┑┥┩┭┽╃┯┿╇┓┪┫┱╅╉┳╈╋";

Canvas canvas_new(Arena *arena, int columns, int rows) {
  Canvas canvas = {.arena = arena, .width = 2 * columns + 1, .height = 2 * rows + 1};
  canvas.glyphs = NEW_ARRAY(arena, Glyph, canvas.width * canvas.height + 1);
  canvas.left = NEW_ARRAY(arena, const char *, rows);
  canvas.right = NEW_ARRAY(arena, const char *, rows);
  return canvas;
}

Glyph *canvas_at(const Canvas *canvas, int x, int y) {
  bool is_inside = x >= 0 && x < canvas->width && y >= 0 && y < canvas->height;
  return &canvas->glyphs[is_inside ? y * canvas->width + x : canvas->width * canvas->height];
}

void canvas_stroke(const Canvas *canvas, int x, int y, int dx, int dy, Weight weight,
                   const char *style) {
  unsigned ahead = dx > 0 ? ARM_RIGHT : dx < 0 ? ARM_LEFT : dy > 0 ? ARM_DOWN : ARM_UP;
  unsigned behind = (ahead << 2 | ahead >> 2) & 15, arms[] = {ahead, ahead | behind, behind};
  for (int i = 0; i < 3; i++) {
    Glyph *glyph = canvas_at(canvas, x + i * dx, y + i * dy);
    glyph->arms |= arms[i];
    glyph->heavy_arms |= weight == WEIGHT_HEAVY ? arms[i] : 0;
    glyph->weight = weight > glyph->weight ? weight : glyph->weight;
    glyph->style = glyph->style ? glyph->style : style;
  }
}

// East Asian scripts and emoji take two.
int canvas_width_of(const char *text) {
  int width = 0;
  for (const unsigned char *c = (const unsigned char *)text; c && *c;
       c += text_char_bytes((const char *)c))
    width += (*c >= 0xe3 && *c <= 0xed) || *c >= 0xf0 ? 2 : 1;
  return width;
}

static bool is_blank(const Glyph *glyph) { return !glyph->text && !glyph->arms; }

static int larger(int a, int b) { return a > b ? a : b; }

static int square_width(const Canvas *canvas) {
  int width = 1;
  for (int x = 1; x < canvas->width; x += 2) {
    for (int y = 1; y < canvas->height; y += 2)
      width = larger(width, canvas_width_of(canvas_at(canvas, x, y)->text));
    for (int i = 0; i < canvas->above.count; i++)
      width = larger(width, canvas_width_of(canvas->above.items[i][x / 2]));
    for (int i = 0; i < canvas->below.count; i++)
      width = larger(width, canvas_width_of(canvas->below.items[i][x / 2]));
  }
  return width;
}

static int *column_widths(const Canvas *canvas) {
  int *widths = NEW_ARRAY(canvas->arena, int, canvas->width), square = square_width(canvas);
  int room = (square + 3) * canvas->width / 2 > WIDEST_AIRY ? 0 : 2;
  for (int x = 0; x < canvas->width; x++) {
    bool is_edge = x == 0 || x == canvas->width - 1;
    widths[x] = x % 2 ? square : is_edge ? 0 : 1 + (canvas->is_airy ? room : 0);
    for (int y = 0; x % 2 == 0 && y < canvas->height; y++) {
      const Glyph *glyph = canvas_at(canvas, x, y);
      if (glyph->text || glyph->arms & (ARM_UP | ARM_DOWN) || (is_edge && glyph->arms))
        widths[x] = larger(widths[x], larger(canvas_width_of(glyph->text), 1 + room));
    }
  }
  return widths;
}

static void add_repeated(Text *text, const char *piece, int times) {
  for (int i = 0; i < times; i++)
    text_add_bytes(text, piece, strlen(piece));
}

// What fills the room to the left or right of a glyph.
static const char *filler_of(const Glyph *glyph, unsigned arm) {
  bool is_light = glyph->weight == WEIGHT_HEAVY && !(glyph->heavy_arms & arm);
  return glyph->arms & arm ? LINES[is_light ? WEIGHT_LIGHT : glyph->weight][ARM_LEFT | ARM_RIGHT]
                           : " ";
}

static const char *junction_of(Arena *arena, const Glyph *glyph) {
  unsigned arms = glyph->arms;
  if (glyph->weight != WEIGHT_HEAVY || !arms)
    return LINES[glyph->weight][arms];
  size_t place = 0, bytes = strlen("─");
  for (unsigned arm = ARM_LEFT; arm; arm >>= 1)
    place = 3 * place + (arms & arm ? 1 + ((glyph->heavy_arms & arm) != 0) : 0);
  return arena_string(arena, MIXED + bytes * (place - 1), bytes);
}

static void add_glyph(Text *text, const Glyph *glyph, int width, bool is_centred, bool in_colour) {
  const char *body = glyph->text ? glyph->text : width ? junction_of(text->arena, glyph) : "";
  int spare = width - canvas_width_of(body), after = is_centred ? spare / 2 : 0;
  bool is_styled = in_colour && (glyph->style || glyph->is_marked);
  if (is_styled)
    text_add(text, "\033[%s%sm", glyph->style ? glyph->style : "0", glyph->is_marked ? ";7" : "");
  add_repeated(text, filler_of(glyph, ARM_LEFT), spare - after);
  add_repeated(text, body, 1);
  add_repeated(text, filler_of(glyph, ARM_RIGHT), after);
  if (is_styled)
    text_add(text, "\033[0m");
}

static void end_line(Text *text) {
  while (text->length && text->chars[text->length - 1] == ' ')
    text->length--;
  text_add(text, "\n");
}

static void add_caption(const Canvas *canvas, Text *text, const char **labels, const int *widths,
                        int margin) {
  add_repeated(text, " ", margin);
  for (int x = 0; x < canvas->width; x++)
    add_glyph(text, &(Glyph){.text = x % 2 ? labels[x / 2] : NULL}, widths[x], false, false);
  end_line(text);
}

static bool is_row_needed(const Canvas *canvas, int y) {
  bool is_needed = y % 2 || (canvas->is_airy && y > 0 && y < canvas->height - 1);
  for (int x = 0; !is_needed && x < canvas->width; x++) {
    const Glyph *glyph = canvas_at(canvas, x, y);
    is_needed = !is_blank(glyph) && (glyph->text || x % 2);
  }
  return is_needed;
}

void canvas_print(const Canvas *canvas, Text *text, bool in_colour) {
  const int *widths = column_widths(canvas);
  int margin = 2;
  for (int row = 0; row < canvas->height / 2; row++)
    margin = larger(margin, canvas->left[row]
                                ? larger(4, canvas_width_of(canvas->left[row]) + 2) + !widths[0]
                                : 0);
  for (int i = 0; i < canvas->above.count; i++)
    add_caption(canvas, text, canvas->above.items[i], widths, margin);
  for (int y = 0; y < canvas->height; y++) {
    if (!is_row_needed(canvas, y))
      continue;
    const char *left = y % 2 ? canvas->left[y / 2] : NULL;
    add_glyph(text, &(Glyph){.text = left}, margin - !widths[0], false, false);
    add_repeated(text, " ", !widths[0]);
    // A line that leaves the board stops short of the rank's number.
    Glyph rim = *canvas_at(canvas, 0, y);
    rim.text = rim.text || !rim.arms ? rim.text : junction_of(canvas->arena, &rim);
    rim.arms &= ~(unsigned)ARM_LEFT;
    add_glyph(text, &rim, widths[0], true, in_colour);
    for (int x = 1; x < canvas->width; x++)
      add_glyph(text, canvas_at(canvas, x, y), widths[x], x % 2 == 0, in_colour);
    if (y % 2 && canvas->right[y / 2])
      text_add(text, "  %s", canvas->right[y / 2]);
    end_line(text);
  }
  for (int i = 0; i < canvas->below.count; i++)
    add_caption(canvas, text, canvas->below.items[i], widths, margin);
}

// Of the glyph's last character, where a cell takes `pitch` columns and its text `width`.
static int slanted_end(const Canvas *canvas, int x, int y, int pitch, int width) {
  return pitch * (2 * x + canvas->height + 2 - y) / 4 + (x % 2 && y % 2 ? (width - 1) / 2 : 0);
}

void canvas_print_slanted(const Canvas *canvas, Text *text, bool in_colour) {
  int width = square_width(canvas), margin = 2, least = INT_MAX;
  bool has_sides = false;
  for (int i = 0; i < canvas->width * canvas->height; i++)
    has_sides |= canvas->glyphs[i].text && !(i % canvas->width % 2 && i / canvas->width % 2);
  int pitch = has_sides ? (width + 4) / 4 * 4 : (width + 2) / 2 * 2;
  for (int y = 0; y < canvas->height; y++)
    for (int x = 0; x < canvas->width; x++) {
      int start = slanted_end(canvas, x, y, pitch, width) + 1 - (x % 2 && y % 2 ? width : 1);
      least = canvas_at(canvas, x, y)->text && start < least ? start : least;
    }
  for (int row = 0; row < canvas->height / 2; row++)
    margin = larger(margin, canvas->left[row] ? canvas_width_of(canvas->left[row]) + 4 : 0);
  for (int y = 0; y < canvas->height; y++) {
    size_t before = text->length;
    text_add(text, "  %-*s", margin - 2, y % 2 && canvas->left[y / 2] ? canvas->left[y / 2] : "");
    int column = least;
    for (int x = 0; x < canvas->width; x++) {
      const Glyph *glyph = canvas_at(canvas, x, y);
      int own = canvas_width_of(glyph->text), end = slanted_end(canvas, x, y, pitch, width) + 1;
      if (!glyph->text)
        continue;
      add_repeated(text, " ", end - own - column);
      add_glyph(text, glyph, own, false, in_colour);
      column = end;
    }
    end_line(text);
    if (y % 2 == 0 && column == least && (!has_sides || y == 0 || y == canvas->height - 1))
      text->chars[text->length = before] = '\0';
  }
}
