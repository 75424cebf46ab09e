// The marks of `draw` on a canvas, as far as characters can show them.
#ifndef PZ_TERMINAL_MARKS_H
#define PZ_TERMINAL_MARKS_H

#include "api/draw/canvas.h"
#include "api/draw/marks.h"

typedef struct {
  const Scene *scene;
  const BoardLayout *table; // of the canvas, on which hexagons stand upright
  Canvas *canvas;
  Marks marks;
} Marking;

// Lines go on before the squares are filled in, and all else after.
void terminal_mark_lines(const Marking *marking);
void terminal_mark_places(const Marking *marking);

// Adds what is marked in a margin beside one row or column of squares, in reading order.
void terminal_mark_margin(const Marking *marking, Side side, int64_t line, Strings *labels);

// Hexagons have no straight margins, so their table grows to hold the marks.
void terminal_make_margin(Marks marks, BoardLayout *table);

#endif
