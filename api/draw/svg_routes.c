// Routes as lines, and the marks that point things out.
#include <math.h>

#include "api/draw/svg.h"

enum { MOST_NUMBERED = 26, MOST_DOTTED = 2000 };

// Lines grow with a board that is too large to be seen at its natural size.
static double pen_scale(const Scene *scene) {
  double side = (double)(scene->layout.columns > scene->layout.rows ? scene->layout.columns
                                                                    : scene->layout.rows);
  return scene->layout.is_cropped ? fmax(1, side / 40) : fmin(fmax(1, side / 30), 3);
}

static bool is_same(Place a, Place b) { return a.x == b.x && a.y == b.y; }

static void add_point(Text *path, char command, Place place) {
  text_add(path, "%c%g %g", command, svg_units(place.x), svg_units(place.y));
}

// How much of the way from a to b it takes to leave the squares of the page, and a little more.
static Place stub_end(const BoardLayout *layout, Place a, Place b) {
  Place at = a;
  double length = hypot(b.x - a.x, b.y - a.y), gone = 0;
  for (int step = 1;
       gone < length &&
       (layout->is_hex ? gone < 0.5
                       : layout_has_cell(layout, (int64_t)floor(at.x), (int64_t)floor(at.y)));
       step++) {
    gone = 0.05 * step;
    at = (Place){a.x + (b.x - a.x) * gone / length, a.y + (b.y - a.y) * gone / length};
  }
  double share = fmin(1, (gone + 0.1) / length);
  return (Place){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

// A step over a joined edge goes out at one side and comes in at the other. One between the layers
// of a solid is a dashed curve.
static void add_step(const BoardLayout *layout, Value from, Value to, Text *path, Text *dashed) {
  Place a = layout_place(layout, from), b = layout_place(layout, to),
        end = layout_step_end(layout, from, to);
  if (layout->is_table && layout->board->kind != BOARD_CUBE && from.z != to.z) {
    add_point(dashed, 'M', a);
    add_point(dashed, 'Q', (Place){(a.x + b.x) / 2, (a.y + b.y) / 2 - 0.8});
    add_point(dashed, ' ', b);
    add_point(path, 'M', b);
    return;
  }
  if (!is_same(end, b)) {
    add_point(path, 'L', stub_end(layout, a, end));
    add_point(path, 'M', stub_end(layout, b, layout_step_end(layout, to, from)));
  }
  add_point(path, 'L', b);
}

void svg_track(const Scene *scene, const Route *route, int first, int last, Text *text) {
  Text path = {.arena = scene->arena}, dashed = path;
  add_point(&path, 'M', layout_place(&scene->layout, route->track.items[first]));
  for (int i = first; i < last; i++)
    add_step(&scene->layout, route->track.items[i], route->track.items[i + 1], &path, &dashed);
  Colour colour = palette_of_route(route->spec->id);
  text_add(
      text,
      "<path d=\"%s\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\" stroke-linejoin=\"round\" "
      "stroke-linecap=\"round\"/>",
      path.chars, colour, (scene->clues || scene->drawings.count ? 4.5 : 2.8) * pen_scale(scene));
  if (dashed.length)
    text_add(
        text,
        "<path d=\"%s\" fill=\"none\" stroke=\"#%06x\" stroke-dasharray=\"4 4\" opacity=\".6\"/>",
        dashed.chars, colour);
}

static bool is_rectilinear(const Scene *scene, const Route *route) {
  for (int i = 1; scene->layout.is_table && i < route->track.count; i++) {
    Value step = route_step(scene->layout.board, route->track.items[i - 1], route->track.items[i]);
    if (board_norm(scene->layout.board, step) != 1 || step.z)
      return false;
  }
  return scene->layout.is_table;
}

// Numbers help where the eye could take a wrong turn, and there is room for them.
static bool is_numbered(const Scene *scene, const Route *route) {
  if (scene->layout.board->kind == BOARD_GRID && scene->layout.size[2] > 1)
    return route->stops.count <= MOST_DOTTED;
  return route->stops.count <= MOST_NUMBERED && scene->puzzle->routes.count == 1 && !scene->clues &&
         (!is_rectilinear(scene, route) || route_repeats(scene->arena, route) > 0);
}

StopStyle svg_stop_style(const Scene *scene, const Route *route) {
  if (is_numbered(scene, route))
    return STOPS_NUMBERED;
  return route->stops.count <= MOST_DOTTED && !is_rectilinear(scene, route) ? STOPS_DOTTED
                                                                            : STOPS_BARE;
}

void svg_stop(const Scene *scene, const Route *route, int stop, StopStyle style, Text *text) {
  if (route->spec->closed && stop > 0 && stop == route->stops.count - 1)
    return;
  Place place = layout_place(&scene->layout, route->stops.items[stop]);
  double x = svg_units(place.x), y = svg_units(place.y), scale = pen_scale(scene);
  Colour colour = palette_of_route(route->spec->id);
  bool is_first = stop == 0 && !route->spec->is_cycle,
       is_last = stop > 0 && stop == route->stops.count - 1;
  if (style == STOPS_NUMBERED) {
    text_add(text,
             "<circle cx=\"%g\" cy=\"%g\" r=\"10\" fill=\"#%06x\" stroke=\"#%06x\" "
             "stroke-width=\"1.6\"/>",
             x, y, is_first ? colour : SVG_PAPER, colour);
    svg_label(text, x, y, 11.5, 16, is_first ? SVG_PAPER : SVG_INK,
              text_format(scene->arena, "%d", stop + 1));
  } else if (is_first || is_last) {
    text_add(text,
             "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"#%06x\" stroke=\"#%06x\" "
             "stroke-width=\"%g\"/>",
             x, y, 6.5 * scale, is_first ? colour : SVG_PAPER, colour, 2.4 * scale);
  } else if (style == STOPS_DOTTED) {
    text_add(text, "<circle cx=\"%g\" cy=\"%g\" r=\"%g\" fill=\"#%06x\"/>", x, y, 3.8 * scale,
             colour);
  }
}

// Where a walk stops twice, the earlier number is the one left on top.
void svg_routes(const Scene *scene, const World *world, Text *text) {
  int count = world->routes ? scene->puzzle->routes.count : 0;
  for (const Route *route = world->routes; count && route < world->routes + count; route++)
    if (scene_shows_route(scene, route))
      svg_track(scene, route, 0, route->track.count - 1, text);
  for (const Route *route = world->routes; count && route < world->routes + count; route++) {
    StopStyle style = svg_stop_style(scene, route);
    for (int stop = route->stops.count - 1; stop >= 0 && scene_shows_route(scene, route); stop--)
      svg_stop(scene, route, stop, style, text);
  }
}

// It stops short of the middle of both cells, to leave the pieces there in sight.
void svg_arrow(const Scene *scene, Value from, Value to, Text *text) {
  Place a = layout_place(&scene->layout, from), b = layout_place(&scene->layout, to);
  double length = hypot(b.x - a.x, b.y - a.y), scale = pen_scale(scene) > 3 ? 1 : pen_scale(scene);
  if (length < 0.5)
    return;
  Place along = {(b.x - a.x) / length, (b.y - a.y) / length};
  double head = 0.26 * scale, barb = 0.13 * scale;
  Place tip = {b.x - 0.3 * along.x, b.y - 0.3 * along.y},
        base = {tip.x - head * along.x, tip.y - head * along.y};
  Text path = {.arena = scene->arena};
  double start = length > 1.2 ? 0.3 : 0;
  add_point(&path, 'M', (Place){a.x + start * along.x, a.y + start * along.y});
  add_point(&path, 'L', base);
  add_point(&path, 'M', tip);
  add_point(&path, 'L', (Place){base.x - barb * along.y, base.y + barb * along.x});
  add_point(&path, 'L', (Place){base.x + barb * along.y, base.y - barb * along.x});
  text_add(text,
           "<path d=\"%sz\" fill=\"#%06x\" stroke=\"#%06x\" stroke-width=\"%g\" "
           "stroke-linejoin=\"round\" "
           "stroke-linecap=\"round\"/>",
           path.chars, palette_of_route(0), palette_of_route(0),
           2.4 * fmax(pen_scale(scene), (double)scene->layout.columns / 100));
}
