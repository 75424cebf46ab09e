// Variables that do not lie on the board, as boxes with their names or keys below.
#include <math.h>

#include "api/draw/canvas.h"
#include "api/draw/svg.h"
#include "compiler/front/value/print.h"

enum { MOST_BOXES = 200, HEIGHT = 32, PITCH = 58, NARROWEST_PAGE = 420, WIDEST_BOX = 160 };

typedef struct {
  const Scene *scene;
  const World *world;
  Text *boxes;
  Sprites *values;
  Place next, corner;
  double page;
} Shelf;

static const char *key_of(const Scene *scene, const Field *field, int item) {
  return value_defined(field->keys) ? print_string_as(scene->arena, items_get(field->keys, item),
                                                      scene->puzzle->senses[field->symbol->id]->key,
                                                      board_style(scene->puzzle->board))
                                    : field->symbol->name;
}

static double box_width(const Scene *scene, const Field *field) {
  Value domain = scene->puzzle->unknowns.items[field->first].domain;
  double width = UNIT;
  for (int i = 0; i < field->count && i < MOST_BOXES; i++)
    width = fmax(width, 7.5 * canvas_width_of(key_of(scene, field, i)) + 6);
  for (int64_t i = items_count(domain) - 1; i >= 0; i = i > MOST_BOXES ? 0 : i - 1)
    if (items_get(domain, i).kind != VALUE_BOOL)
      width =
          fmax(width, 11 * canvas_width_of(scene_label(scene, field, items_get(domain, i))) + 12);
  return fmin(width, WIDEST_BOX);
}

static void add_box(Shelf *shelf, const Field *field, int item, double width) {
  const Scene *scene = shelf->scene;
  if (shelf->next.x + width > shelf->page)
    shelf->next = (Place){0, shelf->next.y + PITCH};
  Place at = shelf->next;
  if (shelf->boxes) {
    text_add(
        shelf->boxes,
        "<rect x=\"%g\" y=\"%g\" width=\"%g\" height=\"%d\" fill=\"#fdfcf8\" stroke=\"#%06x\"/>",
        at.x, at.y, width, HEIGHT, SVG_INK);
    svg_label(shelf->boxes, at.x + width / 2, at.y + HEIGHT + 10, 11.5, width, SVG_FAINT,
              key_of(scene, field, item));
  }
  Value value = shelf->values ? shelf->world->values[field->first + item] : UNDEFINED;
  if (value_defined(value) && (value.kind != VALUE_BOOL || value.number)) {
    Text label = {.arena = scene->arena};
    svg_label(&label, 0, 0, 18, width - 6, SVG_FOUND,
              value.kind == VALUE_BOOL ? "●" : scene_label(scene, field, value));
    PUSH(scene->arena, *shelf->values,
         (Sprite){
             label.chars, {(at.x + width / 2) / UNIT, (at.y + HEIGHT / 2.0) / UNIT}, LAYER_VALUE});
  }
  shelf->next.x += width;
  shelf->corner = (Place){fmax(shelf->corner.x, shelf->next.x), at.y + HEIGHT + 16};
}

// An array begins a new row, with its name.
static void add_name(Shelf *shelf, const Field *field) {
  double width = 9 * canvas_width_of(field->symbol->name) + 10;
  if (shelf->next.x > 0)
    shelf->next = (Place){0, shelf->next.y + PITCH};
  if (shelf->boxes)
    svg_label(shelf->boxes, width / 2 - 3, shelf->next.y + HEIGHT / 2.0, 14, width, SVG_INK,
              field->symbol->name);
  shelf->next.x = width;
}

Place svg_fields(const Scene *scene, const World *world, Text *boxes, Sprites *values) {
  const BoardLayout *layout = &scene->layout;
  Shelf shelf = {scene, world, boxes, values,
                 .page = fmax(NARROWEST_PAGE, svg_units(layout->width))};
  shelf.next.y = layout->board ? svg_units(layout->height + scene->reach[SIDE_BOTTOM] + 0.8) : 0;
  for (int f = 0, shown = 0; f < scene->others.count && shown < MOST_BOXES; f++) {
    const Field *field = &scene->others.items[f];
    double width = box_width(scene, field);
    if (value_defined(field->keys))
      add_name(&shelf, field);
    for (int i = 0; i < field->count && shown++ < MOST_BOXES; i++)
      add_box(&shelf, field, i, width);
    shelf.next.x += 10;
  }
  return shelf.corner;
}
