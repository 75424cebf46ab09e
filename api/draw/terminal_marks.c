#include "api/draw/terminal_marks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char FOUND[] = "36", GIVEN[] = "1";

// By direction: row by row, from up and left to down and right.
static const char *const ARROWS[] = {"↖", "↑", "↗", "←", "·", "→", "↙", "↓", "↘"};
static const char *const HEADS[] = {"↖", "^", "↗", "<", "·", ">", "↙", "v", "↘"};
static const char *const TRIANGLES[] = {"◤", "▲", "◥", "◀", "▲", "▶", "◣", "▼", "◢"};

typedef struct {
  int x, y;
} Position;

static Position position_of(Place place) {
  return (Position){(int)lround(2 * place.x), (int)lround(2 * place.y)};
}

static Position cell_position(const Marking *marking, const Mark *mark, int64_t i) {
  return position_of(layout_place(marking->table, items_get(mark->cells, i)));
}

// The nearest of the eight.
static Position step_of(Place way) {
  double length = fmax(fmax(fabs(way.x), fabs(way.y)), 1e-9);
  return (Position){(int)lround(way.x / length), (int)lround(way.y / length)};
}

static const char *by_direction(const char *const glyphs[], Place way) {
  Position step = step_of(way);
  return glyphs[3 * (step.y + 1) + step.x + 1];
}

static bool is_dark(const Mark *mark) { return mark->has_colour && colour_is_dark(mark->colour); }

// Black and white would vanish on one terminal or another.
static const char *style_of(Arena *arena, const Mark *mark) {
  bool is_grey = mark->colour >> 16 == (mark->colour & 0xff);
  if (mark->has_colour && !is_grey)
    return text_format(arena, "1;38;5;%d", colour_for_terminal(mark->colour));
  return mark->is_found ? FOUND : mark->text ? GIVEN : NULL;
}

// On hexagons the last two steps lead to neighbours as well.
static void mark_outline(const Marking *marking, const Mark *mark) {
  static const Position STEPS[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, -1}};
  Arena *arena = marking->scene->arena;
  Values places = {0};
  for (int64_t i = 0; i < items_count(mark->cells); i++) {
    Position at = cell_position(marking, mark, i);
    PUSH(arena, places, value_point(at.x, at.y, 0));
  }
  Value inside = set_from(arena, places);
  int sides = marking->scene->layout.is_hex ? 6 : 4;
  for (int64_t i = 0; i < sides * items_count(inside); i++) {
    Value at = items_get(inside, i / sides);
    Position out = STEPS[i % sides];
    if (items_have(inside, value_point(at.x + 2 * out.x, at.y + 2 * out.y, 0)) != mark->is_between)
      continue;
    if (sides == 6)
      *canvas_at(marking->canvas, at.x + out.x, at.y + out.y) =
          (Glyph){.text = !out.y  ? "│"
                          : out.x ? "╱"
                                  : "╲",
                  .style = style_of(arena, mark)};
    else
      canvas_stroke(marking->canvas, at.x + out.x + out.y, at.y + out.y - out.x, -out.y, out.x,
                    mark->look.shape == MARK_BORDER ? WEIGHT_HEAVY : WEIGHT_LIGHT,
                    style_of(arena, mark));
  }
}

// From the middle of a square to its side or corner.
static void mark_spoke(const Marking *marking, const Mark *mark, Position at, Position step) {
  const char *style = style_of(marking->scene->arena, mark);
  Canvas *canvas = marking->canvas;
  bool is_hex = marking->scene->layout.is_hex;
  if ((!step.x && !step.y) || (is_hex && step.x * step.y < 0))
    return;
  if (is_hex || (step.x && step.y)) {
    *canvas_at(canvas, at.x + step.x, at.y + step.y) = (Glyph){.text = !step.y            ? "─"
                                                                       : step.x == step.y ? "╲"
                                                                                          : "╱",
                                                               .style = style};
    return;
  }
  Glyph *beyond = canvas_at(canvas, at.x + 2 * step.x, at.y + 2 * step.y), before = *beyond;
  canvas_stroke(canvas, at.x, at.y, step.x, step.y,
                mark->look.size == SIZE_LARGE ? WEIGHT_HEAVY : WEIGHT_LIGHT, style);
  *beyond = before;
}

// A stretch that is neither straight nor diagonal is left out.
static void mark_track(const Marking *marking, const Mark *mark) {
  const BoardLayout *page = &marking->scene->layout;
  for (int64_t i = 1; i < items_count(mark->cells); i++) {
    Position at = cell_position(marking, mark, i - 1), end = cell_position(marking, mark, i);
    int dx = end.x - at.x, dy = end.y - at.y;
    Position step = step_of((Place){dx, dy});
    while ((!dx || !dy || abs(dx) == abs(dy)) && (at.x != end.x || at.y != end.y)) {
      mark_spoke(marking, mark, at, step);
      at = (Position){at.x + 2 * step.x, at.y + 2 * step.y};
      mark_spoke(marking, mark, at, (Position){-step.x, -step.y});
    }
    if (mark->look.shape == MARK_ARROW && i + 1 == items_count(mark->cells))
      canvas_at(marking->canvas, end.x, end.y)->text =
          by_direction(ARROWS, layout_vector(page, value_point(dx, -dy, 0)));
  }
}

void terminal_mark_lines(const Marking *marking) {
  for (int i = 0; i < marking->marks.count; i++) {
    const Mark *mark = &marking->marks.items[i];
    bool is_outline = mark->look.shape == MARK_BORDER || mark->look.shape == MARK_CAGE;
    if (is_outline)
      mark_outline(marking, mark);
    else if (mark_is_track(mark))
      mark_track(marking, mark);
    else if (mark->look.shape == MARK_LINE)
      mark_spoke(marking, mark, position_of(mark_place(marking->table, mark)),
                 step_of(mark_direction(marking->table, mark)));
    marking->canvas->is_airy |=
        is_outline || mark->is_between || mark_is_track(mark) || mark->look.shape == MARK_LINE;
  }
}

// NULL for what is made of lines.
static const char *glyph_for(const Scene *scene, const Mark *mark) {
  bool is_full = mark->has_colour && mark->colour != 0xffffff;
  switch (mark->look.shape) {
  case MARK_TEXT: return mark->text;
  case MARK_SHADE: return is_dark(mark) ? "█" : is_full && !mark->look.colour ? NULL : "░";
  case MARK_CIRCLE: return is_full ? "●" : "○";
  case MARK_SQUARE: return is_full ? "■" : "□";
  case MARK_TRIANGLE: return by_direction(TRIANGLES, mark_direction(&scene->layout, mark));
  case MARK_ARROW:
    return mark_is_track(mark) ? NULL
                               : by_direction(mark->is_between ? HEADS : ARROWS,
                                              mark_direction(&scene->layout, mark));
  default: return NULL;
  }
}

// A number in a corner is raised, so that it can stand beside what the square holds.
static const char *raised(Arena *arena, const char *words) {
  static const char *const digits[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
  Text text = {.arena = arena};
  for (; *words; words++)
    if (text_is_digit(*words))
      text_add_string(&text, digits[*words - '0']);
    else
      text_add_bytes(&text, words, 1);
  return text_string(&text);
}

// Where marks meet, the more telling is shown: first come those that yield to any other.
typedef enum { PASS_SHADE, PASS_SHAPE, PASS_TEXT, PASS_BESIDE, PASS_GROUND, PASSES } Pass;

static Pass pass_of(const Mark *mark) {
  if (mark->text)
    return value_defined(mark->towards) ? PASS_BESIDE : PASS_TEXT;
  if (mark->look.shape == MARK_ARROW && value_defined(mark->aside))
    return PASS_BESIDE;
  return mark->look.shape == MARK_SHADE ? PASS_SHADE : PASS_SHAPE;
}

// `is_taken` says that the place has a clue or a value, which no shape replaces.
static void mark_place_once(const Scene *scene, const Mark *mark, Glyph *glyph, bool is_taken) {
  const char *text = glyph_for(scene, mark), *held = glyph->text ? glyph->text : "";
  Pass pass = pass_of(mark);
  if (!text || (is_taken && pass < PASS_TEXT) || (pass == PASS_SHADE && glyph->arms))
    return;
  if (pass != PASS_BESIDE)
    glyph->style = style_of(scene->arena, mark);
  else if (mark->text)
    text = text_format(scene->arena, "%s%s", raised(scene->arena, text), held);
  else
    text = text_format(scene->arena, "%s%s", held, text);
  glyph->text = text;
}

static void mark_ground(const Scene *scene, const Mark *mark, Glyph *glyph) {
  if (mark->look.shape == MARK_SHADE && mark->has_colour &&
      !(glyph->text && text_equal(glyph->text, "█")))
    glyph->style = text_format(scene->arena, "38;5;%d;48;5;%d", is_dark(mark) ? 231 : 16,
                               colour_for_terminal(mark->colour));
}

void terminal_mark_places(const Marking *marking) {
  const Scene *scene = marking->scene;
  Marks marks = marking->marks;
  Glyph **glyphs = NEW_ARRAY(scene->arena, Glyph *, marks.count);
  bool *is_taken = NEW_ARRAY(scene->arena, bool, marks.count);
  for (int i = 0; i < marks.count; i++) {
    Position at = position_of(mark_place(marking->table, &marks.items[i]));
    glyphs[i] = canvas_at(marking->canvas, at.x, at.y);
    is_taken[i] =
        glyphs[i]->text && !text_equal(glyphs[i]->text, ".") && !text_equal(glyphs[i]->text, "#");
  }
  for (Pass pass = 0; pass < PASSES; pass++)
    for (int i = 0; i < marks.count; i++)
      if (pass == PASS_GROUND)
        mark_ground(scene, &marks.items[i], glyphs[i]);
      else if (pass == pass_of(&marks.items[i]))
        mark_place_once(scene, &marks.items[i], glyphs[i], is_taken[i]);
}

void terminal_mark_margin(const Marking *marking, Side side, int64_t line, Strings *labels) {
  const Scene *scene = marking->scene;
  Marks marks = marking->marks;
  Values found = {0};
  double extent = (double)(side % 2 ? scene->layout.rows : scene->layout.columns);
  for (int i = 0; i < marks.count; i++) {
    if (items_count(marks.items[i].cells) > 1)
      continue;
    Place place = mark_place(marking->table, &marks.items[i]);
    double along = side % 2 ? place.x : place.y, out = side % 2 ? place.y : place.x;
    if (floor(along) == (double)line && (side <= SIDE_TOP ? out < 0 : out > extent) &&
        glyph_for(scene, &marks.items[i]))
      PUSH(scene->arena, found,
           list_pair(scene->arena, value_int(lround(floor(out))), value_int(i)));
  }
  values_sort(found);
  for (int i = 0; i < found.count; i++)
    PUSH(scene->arena, *labels,
         glyph_for(scene, &marks.items[items_get(found.items[i], 1).number]));
}

static void stretch(BoardLayout *table, int axis, int64_t coordinate) {
  int64_t end = table->low[axis] + table->size[axis];
  table->low[axis] = coordinate < table->low[axis] ? coordinate : table->low[axis];
  table->size[axis] = (coordinate < end ? end : coordinate + 1) - table->low[axis];
}

void terminal_make_margin(Marks marks, BoardLayout *table) {
  for (int i = 0; i < marks.count; i++)
    for (int64_t c = 0; c < items_count(marks.items[i].cells); c++) {
      stretch(table, 0, items_get(marks.items[i].cells, c).x);
      stretch(table, 1, items_get(marks.items[i].cells, c).y);
    }
  table->columns = table->size[0];
  table->rows = table->size[1];
}
