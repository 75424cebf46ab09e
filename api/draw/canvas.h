// A table of squares as lines of text.
//
// It has a place for each square, each side and each corner, so that walls can run between the
// squares and routes through them. Rows and columns of sides that hold nothing take no room.
#ifndef PZ_CANVAS_H
#define PZ_CANVAS_H

#include "base/text.h"

typedef enum { WEIGHT_LIGHT, WEIGHT_HEAVY, WEIGHT_DOUBLE } Weight;

typedef struct {
  const char *text; // it hides the lines
  unsigned arms;    // a bit for each line that leaves it: up, right, down, left
  unsigned heavy_arms;
  Weight weight;
  const char *style; // the parameters of a terminal's escape code, or NULL
  bool is_marked;
} Glyph;

// The square in column c and row r is at (2c + 1, 2r + 1).
typedef struct {
  Arena *arena;
  int width, height;
  Glyph *glyphs;
  bool is_airy;                     // the squares are spaced as far apart across as down
  const char **left, **right;       // by row of squares
  LIST(const char **) above, below; // lines with a text for each column of squares
} Canvas;

Canvas canvas_new(Arena *arena, int columns, int rows);

// A spare glyph outside the canvas.
Glyph *canvas_at(const Canvas *canvas, int x, int y);

// A line from one place, through the next in that direction, to the one after.
void canvas_stroke(const Canvas *canvas, int x, int y, int dx, int dy, Weight weight,
                   const char *style);

void canvas_print(const Canvas *canvas, Text *text, bool in_colour);

// The same table as hexagons, with each row half a cell to the right of the one below. A corner's
// place then stands for the side between the cells above left and below right of it.
void canvas_print_slanted(const Canvas *canvas, Text *text, bool in_colour);

// In columns of a terminal.
int canvas_width_of(const char *text);

#endif
