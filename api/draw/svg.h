// The parts of a picture in SVG: a backdrop, and sprites that change from position to position.
//
// Styles are plain attributes, which every editor and converter reads. Whatever a user wrote goes
// through svg_escape(), and so stays text.
#ifndef PZ_SVG_H
#define PZ_SVG_H

#include "api/draw/palette.h"
#include "api/draw/scene.h"

// The side of a cell, in the picture's units.
enum { UNIT = 40 };

enum { SVG_INK = 0x22262b, SVG_FAINT = 0x7b828a, SVG_FOUND = 0x1f62b0, SVG_PAPER = 0xffffff };
enum { SVG_LIGHT = 0xfdfcf8 }; // of a cell

// In the order of drawing. The top one is over the routes and all of the backdrop.
typedef enum { LAYER_SHADE, LAYER_BOND, LAYER_PIECE, LAYER_VALUE, LAYER_TOP, LAYERS } Layer;

typedef struct {
  const char *markup; // drawn about its own origin
  Place at;
  Layer layer;
} Sprite;

typedef LIST(Sprite) Sprites;

typedef struct {
  double left, top, width, height; // of all that may be drawn
  const char *under, *over;        // the sprites go between
} Backdrop;

Backdrop svg_backdrop(const Scene *scene);

typedef enum { EDGE_NONE, EDGE_THIN, EDGE_THICK, EDGE_WALL, EDGES } Edge;

// The data of the paths that make up a board of hexagons.
typedef struct {
  Text cells[3]; // by colour
  Text holes, edges[EDGES];
} HexPaths;

HexPaths svg_hex_paths(const Scene *scene, bool is_chequered);
void svg_hex_names(const Scene *scene, Text *text);

// The data of a path round a set of hexagons, drawn about (0, 0), and `inset` units within them.
const char *svg_hex_outline(Arena *arena, Value cells, double inset);

// An element that covers a cell, but for its attributes and its end.
const char *svg_cell_shape(const Scene *scene);

// The pieces, values and marks.
Sprites svg_sprites(const Scene *scene, const World *world);
void svg_marks(const Scene *scene, const World *world, Sprites *sprites);

// A path just inside a set of cells, about the middle of the first.
const char *svg_outline(const Scene *scene, Value cells);

// The boxes below the board for what does not lie on it. Each call adds to whichever of `boxes` and
// `values` is not NULL, and returns the far corner of them all.
Place svg_fields(const Scene *scene, const World *world, Text *boxes, Sprites *values);

typedef enum { STOPS_BARE, STOPS_DOTTED, STOPS_NUMBERED } StopStyle;

// The line through places `first` to `last` of a route's track, and the mark of one of its stops.
void svg_track(const Scene *scene, const Route *route, int first, int last, Text *text);
StopStyle svg_stop_style(const Scene *scene, const Route *route);
void svg_stop(const Scene *scene, const Route *route, int stop, StopStyle style, Text *text);
void svg_routes(const Scene *scene, const World *world, Text *text);

void svg_arrow(const Scene *scene, Value from, Value to, Text *text);
void svg_highlight(const Scene *scene, Value cells, Text *text);

// Fit for XML and HTML, in an attribute too.
const char *svg_escape(Arena *arena, const char *text);

// From cells to the picture's units, rounded so that it prints short.
double svg_units(double cells);

// Centred words, made smaller if they would be wider than `room`. All is in the picture's units.
void svg_label(Text *text, double x, double y, double size, double room, Colour colour,
               const char *words);

#endif
