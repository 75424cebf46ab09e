// Where the cells of a board lie on a page.
//
// Boards of points become a table of squares: a solid by layers side by side, a cube as its net,
// and the plane as the part that is in use. Hexagons are the same table with each row set off by
// half a cell; they are one cell wide, and have a corner at the top. A graph's cells are spread so
// that distances on the page follow distances along its lines.
#ifndef PZ_LAYOUT_H
#define PZ_LAYOUT_H

#include "compiler/meaning/board/board.h"

// In cells, right and down from the top left corner of the page.
typedef struct {
  double x, y;
} Place;

typedef struct {
  const Board *board; // NULL if there is none
  bool is_table;
  bool is_cropped;         // only a part of the board is shown
  bool is_hex;             // the table is slanted on the page
  int64_t columns, rows;   // of the table
  double width, height;    // of the page
  double left;             // of hexagons: the least x + y / 2 that is shown
  int64_t low[3], size[3]; // the box of points that is shown
  Place *places;           // of a graph's cells, in their order
} BoardLayout;

// `used` holds the cells that must be seen on a board that is too large to be shown whole.
BoardLayout layout_new(Arena *arena, const Board *board, Values used);

// The middle of the cell.
Place layout_place(const BoardLayout *layout, Value cell);

// A step between cells, as one on the page.
Place layout_vector(const BoardLayout *layout, Value vector);

// The corners of a cell from its middle, clockwise. Returns how many there are: none on a graph.
int layout_corners(const BoardLayout *layout, Place *corners);

// The point at a square of the table, which may be a hole; undefined between layers or faces.
Value layout_point(const BoardLayout *layout, int64_t column, int64_t row);
bool layout_has_cell(const BoardLayout *layout, int64_t column, int64_t row);
bool layout_is_cell(const BoardLayout *layout, Value point); // the same, of a layout_point()

// Of hexagons: whether a cell is on the page; whether a hole has cells beyond it on every side, and
// so is within the board and not its shape.
bool layout_shows(const BoardLayout *layout, Value cell);
bool layout_encloses(const BoardLayout *layout, Value hole);

// The columns from a row's first cell to past its last. Returns false if it has none.
bool layout_row_span(const BoardLayout *layout, int64_t row, int64_t *first, int64_t *end);

// Of hexagons: the step over a side, counted clockwise from north-east; the way from a cell's
// middle to the corner at the clockwise end of that side; and a vector as it lies on the page.
Value layout_hex_step(int side);
Place layout_hex_corner(int side);
Place layout_hex_offset(Value vector);

// Where a step would end if the page went on past the edge that the board joins to another.
Place layout_step_end(const BoardLayout *layout, Value from, Value to);

// Whether files and ranks name the squares, as in a1.
bool layout_is_lettered(const BoardLayout *layout);

// Spreads a graph's cells, each at least a cell from the next and from the page's edge.
Place *layout_graph(Arena *arena, const Board *board);

#endif
