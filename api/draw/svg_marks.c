// The marks of `draw`, as sprites. Lengths are in cells, and widths of lines in the picture's
// units.
#include <math.h>

#include "api/draw/canvas.h"
#include "api/draw/marks.h"
#include "api/draw/svg.h"

enum { GREY = 0xc9cdd2, MOST_CORNERS = 6 };

// By MarkSize: usual, tiny, small and large.
static const double RADII[SIZES] = {0.34, 0.09, 0.2, 0.41}, LETTERS[SIZES] = {23, 7.5, 10, 30},
                    LINES[SIZES] = {3, 0.8, 1.5, 9}, BORDERS[SIZES] = {2.6, 0.8, 1.5, 5};

typedef struct {
  const Scene *scene;
  const Mark *mark;
  Place origin;
  Colour ink;
  Text path, text;
  bool has_cages;
} Pen;

static Place plus(Place a, Place b, double times) {
  return (Place){a.x + times * b.x, a.y + times * b.y};
}

static Place times(Place a, double factor) { return plus((Place){0}, a, factor); }
static Place across(Place a) { return (Place){-a.y, a.x}; }
static Place unit(Place a) { return times(a, 1 / fmax(hypot(a.x, a.y), 1e-9)); }

static Place place_of(const Pen *pen, Value cell) {
  return plus(layout_place(&pen->scene->layout, cell), pen->origin, -1);
}

static void go(Pen *pen, char command, Place place) {
  text_add(&pen->path, "%c%g %g", command, svg_units(place.x), svg_units(place.y));
}

static void stroke(Pen *pen, double width, bool is_dashed) {
  if (pen->path.length == 0)
    return;
  text_add(&pen->text,
           "<path d=\"%s\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\" "
           "stroke-linejoin=\"round\" stroke-linecap=\"round\"",
           pen->path.chars, pen->ink, width);
  if (is_dashed)
    text_add(&pen->text, " stroke-dasharray=\"%g %g\"", 1.5 + width, 1 + 2 * width);
  text_add(&pen->text, "/>");
  pen->path = (Text){.arena = pen->path.arena};
}

static void fill(Pen *pen, Colour colour) {
  text_add(&pen->text, "<path d=\"%sz\" fill=\"#%06x\"/>", pen->path.chars, colour);
  pen->path = (Text){.arena = pen->path.arena};
}

// Where something of that half width and height lies against the side or corner that it is towards.
static Place pushed(const Pen *pen, double half_width, double half_height) {
  if (!value_defined(pen->mark->towards))
    return (Place){0};
  Place way = unit(mark_direction(&pen->scene->layout, pen->mark)), corners[MOST_CORNERS];
  int count = layout_corners(&pen->scene->layout, corners);
  if (count == 4) {
    way = times(way, 1 / fmax(fmax(fabs(way.x), fabs(way.y)), 1e-9));
    return (Place){way.x * fmax(0.44 - half_width, 0), way.y * fmax(0.44 - half_height, 0)};
  }
  return times(way, fmax(0.42 - hypot(half_width, half_height), 0));
}

// An arrow that shares a cell with a text is above it, or to its right if it points up or down.
static Place arrow_side(const Pen *pen) {
  if (!value_defined(pen->mark->aside))
    return (Place){0};
  Place side = across(unit(layout_vector(&pen->scene->layout, pen->mark->aside)));
  return times(side, side.y > 1e-9 || (side.y > -1e-9 && side.x < 0) ? -1 : 1);
}

static void draw_text(Pen *pen) {
  const Mark *mark = pen->mark;
  double size =
      LETTERS[mark->look.size] * (mark->is_between || value_defined(mark->aside) ? 0.85 : 1);
  double width = fmin(0.6 * size * canvas_width_of(mark->text), 34);
  Place at = value_defined(mark->towards) ? pushed(pen, width / 2 / UNIT, 0.36 * size / UNIT)
                                          : times(arrow_side(pen), -0.1);
  // It parts the lines that it lies on: those of the board, or of a cage.
  bool is_on_line =
      mark->is_between ? !pen->scene->hides_board : value_defined(mark->towards) && pen->has_cages;
  if (is_on_line && !mark->has_ground)
    text_add(&pen->text, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\" fill=\"#%06x\"/>",
             svg_units(at.x - (width / 2 + 1) / UNIT), svg_units(at.y - (0.36 * size + 1) / UNIT),
             round(width + 2), round(0.72 * size + 2.5), SVG_LIGHT);
  svg_label(&pen->text, svg_units(at.x), svg_units(at.y), size, 34, pen->ink, mark->text);
}

// It leaves the lines of the board in sight.
static void draw_shade(Pen *pen) {
  Place corners[MOST_CORNERS];
  Colour colour = pen->mark->has_colour ? pen->mark->colour : GREY;
  int count = layout_corners(&pen->scene->layout, corners);
  double scale = pen->mark->look.size == SIZE_USUAL ? 0.975 : 2 * RADII[pen->mark->look.size];
  for (int i = 0; i < count; i++)
    go(pen, i ? 'L' : 'M', times(corners[i], scale));
  if (count)
    fill(pen, colour);
  else
    text_add(&pen->text, "<circle r=\"16\" fill=\"#%06x\"/>", colour);
}

// Its colour fills it, and the outline says whether it is the puzzle's or the answer's.
static void draw_token(Pen *pen) {
  const Mark *mark = pen->mark;
  double radius = RADII[mark->look.size] * (mark->is_between ? 0.6 : 1);
  Place at = pushed(pen, radius, radius);
  if (mark->look.shape == MARK_CIRCLE)
    text_add(&pen->text, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\"", svg_units(at.x), svg_units(at.y),
             svg_units(radius));
  else
    text_add(&pen->text, "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%g\"",
             svg_units(at.x - radius), svg_units(at.y - radius), svg_units(2 * radius),
             svg_units(2 * radius));
  bool is_white = !mark->has_colour || mark->colour == SVG_PAPER;
  text_add(&pen->text, " fill=\"#%06x\" stroke=\"#%06x\" stroke-width=\"1.5\"%s/>",
           is_white ? SVG_PAPER : mark->colour,
           !is_white        ? colour_darken(mark->colour)
           : mark->is_found ? SVG_FOUND
                            : SVG_INK,
           mark->look.is_dashed ? " stroke-dasharray=\"3 2\"" : "");
}

// Towards a square's corner it is that half of the square.
static void draw_triangle(Pen *pen) {
  Place way = unit(mark_direction(&pen->scene->layout, pen->mark)), corners[MOST_CORNERS];
  way = way.x == 0 && way.y == 0 ? (Place){0, -1} : way;
  double radius = RADII[pen->mark->look.size];
  if (layout_corners(&pen->scene->layout, corners) == 4 && fabs(way.x) == fabs(way.y) &&
      !pen->mark->is_between) {
    Place corner = times(way, sqrt(0.5));
    double leg =
        pen->mark->look.size == SIZE_TINY || pen->mark->look.size == SIZE_SMALL ? 4 * radius : 2;
    go(pen, 'M', corner);
    go(pen, 'L', (Place){corner.x * (1 - leg), corner.y});
    go(pen, 'L', (Place){corner.x, corner.y * (1 - leg)});
  } else {
    go(pen, 'M', times(way, radius));
    go(pen, 'L', plus(times(way, -0.9 * radius), across(way), radius));
    go(pen, 'L', plus(times(way, -0.9 * radius), across(way), -radius));
  }
  fill(pen, pen->ink);
}

static void add_head(Pen *pen, Place tip, Place way, double length, double spread) {
  go(pen, 'M', plus(plus(tip, way, -length), across(way), spread));
  go(pen, 'L', tip);
  go(pen, 'L', plus(plus(tip, way, -length), across(way), -spread));
}

// Between cells it is only a head, like the sign for "greater".
static void draw_pointer(Pen *pen) {
  Place way = unit(mark_direction(&pen->scene->layout, pen->mark)),
        middle = times(arrow_side(pen), 0.29);
  double radius = RADII[pen->mark->look.size] * (value_defined(pen->mark->aside) ? 0.8 : 0.9);
  if (pen->mark->is_between) {
    add_head(pen, times(way, 0.25 * radius), way, 0.5 * radius, 0.42 * radius);
  } else {
    double head = radius * (value_defined(pen->mark->aside) ? 0.45 : 0.6);
    go(pen, 'M', plus(middle, way, -radius));
    go(pen, 'L', plus(middle, way, radius));
    add_head(pen, plus(middle, way, radius), way, head, 0.7 * head);
  }
  stroke(pen, pen->mark->is_between || value_defined(pen->mark->aside) ? 1.6 : 2.2, false);
}

static void draw_track(Pen *pen) {
  const Mark *mark = pen->mark;
  Place last = {0}, before = {0};
  for (int64_t i = 0; i < items_count(mark->cells); i++) {
    before = last;
    last = place_of(pen, items_get(mark->cells, i));
    go(pen, i ? 'L' : 'M', last);
  }
  double width = LINES[mark->look.size] * (mark->look.shape == MARK_ARROW ? 0.7 : 1);
  stroke(pen, width, mark->look.is_dashed);
  if (mark->look.shape == MARK_ARROW && items_count(mark->cells) > 1)
    add_head(pen, last, unit(plus(last, before, -1)), 0.18 + width / UNIT, 0.12 + width / UNIT);
  stroke(pen, width, false);
}

// Half of the step, so that those of two neighbours meet.
static void draw_spoke(Pen *pen) {
  Place end = times(mark_direction(&pen->scene->layout, pen->mark), 0.5);
  double width = LINES[pen->mark->look.size];
  go(pen, 'M', (Place){0});
  go(pen, 'L', plus(end, unit(end), width > LINES[SIZE_USUAL] ? -width / 2 / UNIT : 0));
  stroke(pen, width, pen->mark->look.is_dashed);
}

static Value place_key(Place place) {
  return value_point(lround(8 * place.x), lround(8 * place.y), 0);
}

// The sides that lead out of its cells; or, between them, those that lead from one to another.
static void draw_border(Pen *pen) {
  Value cells = pen->mark->cells;
  Values keys = {0};
  for (int64_t i = 0; i < items_count(cells); i++)
    PUSH(pen->scene->arena, keys,
         place_key(layout_place(&pen->scene->layout, items_get(cells, i))));
  Value inside = set_from(pen->scene->arena, keys);
  Place corners[MOST_CORNERS];
  int count = layout_corners(&pen->scene->layout, corners);
  for (int64_t i = 0; i < items_count(cells) * count; i++) {
    Place middle = place_of(pen, items_get(cells, i / count)), from = corners[i % count],
          to = corners[(i + 1) % count];
    Place beyond = plus(plus(middle, pen->origin, 1), plus(from, to, 1), 1);
    if (items_have(inside, place_key(beyond)) != pen->mark->is_between)
      continue;
    // Two neighbours draw their side the same way round, so that their dashes agree.
    bool is_back = 2 * (i % count) >= count;
    go(pen, 'M', plus(middle, is_back ? to : from, 1));
    go(pen, 'L', plus(middle, is_back ? from : to, 1));
  }
  stroke(pen, BORDERS[pen->mark->look.size], pen->mark->look.is_dashed);
}

static void draw_cage(Pen *pen) {
  Value cells = set_of(pen->scene->arena, pen->mark->cells);
  pen->origin = layout_place(&pen->scene->layout, items_get(cells, 0));
  text_add_string(&pen->path, svg_outline(pen->scene, cells));
  stroke(pen, BORDERS[pen->mark->look.size] / 2.6 * 0.8, true);
}

static void draw_mark(Pen *pen) {
  switch (pen->mark->look.shape) {
  case MARK_TEXT: draw_text(pen); break;
  case MARK_SHADE: draw_shade(pen); break;
  case MARK_CIRCLE:
  case MARK_SQUARE: draw_token(pen); break;
  case MARK_TRIANGLE: draw_triangle(pen); break;
  case MARK_LINE: (mark_is_track(pen->mark) ? draw_track : draw_spoke)(pen); break;
  case MARK_ARROW: (mark_is_track(pen->mark) ? draw_track : draw_pointer)(pen); break;
  case MARK_BORDER: draw_border(pen); break;
  case MARK_CAGE: draw_cage(pen); break;
  }
}

// Pieces stand on the puzzle's marks, and bear those of the answer.
static Layer layer_of(const Scene *scene, const Mark *mark) {
  if (mark->look.shape == MARK_SHADE)
    return LAYER_SHADE;
  if (mark->is_between || mark->look.shape == MARK_BORDER)
    return LAYER_TOP;
  return (scene->puzzle->kinds.count ? mark->is_found : mark->text != NULL) ? LAYER_TOP
                                                                            : LAYER_BOND;
}

void svg_marks(const Scene *scene, const World *world, Sprites *sprites) {
  Marks marks = marks_of(scene, world);
  bool has_cages = false;
  for (int i = 0; i < marks.count; i++)
    has_cages |= marks.items[i].look.shape == MARK_CAGE;
  for (int i = 0; i < marks.count; i++) {
    const Mark *mark = &marks.items[i];
    bool is_inside = !mark_is_track(mark) && mark->look.shape != MARK_BORDER;
    Colour ink = mark->has_colour                ? mark->colour
                 : mark->is_on_dark && is_inside ? SVG_PAPER
                 : mark->is_found                ? SVG_FOUND
                                                 : SVG_INK;
    Pen pen = {scene,
               mark,
               mark_place(&scene->layout, mark),
               ink,
               {.arena = scene->arena},
               {.arena = scene->arena},
               has_cages};
    draw_mark(&pen);
    if (pen.text.length)
      PUSH(scene->arena, *sprites, (Sprite){pen.text.chars, pen.origin, layer_of(scene, mark)});
  }
}
