// What there is to see in a puzzle, whatever it is drawn on.
//
// A file never says how it looks, so all of this is read off its structure: a picture that fits
// the board holds clues, a rule over `blocks` gives boxes, a goal that names cells gives targets.
#ifndef PZ_SCENE_H
#define PZ_SCENE_H

#include "api/draw/layout.h"
#include "compiler/front/value/picture.h"
#include "compiler/meaning/puzzle/puzzle.h"

typedef enum { SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM, SIDES } Side;

// A `var` or `find`.
typedef struct {
  const Symbol *symbol;
  int first, count; // in a world's values
  Value keys;       // undefined outside an array
  Value pairs;      // for a bond: the two cells that each item joins
} Field;

typedef LIST(Field) Fields;

// It lives in the evaluator's scratch memory.
typedef struct {
  Puzzle *puzzle;
  Arena *arena;
  BoardLayout layout;
  const Picture *clues;   // NULL for what is not a clue
  bool clues_lie_between; // the cells are dots, and a clue is in the square that four of them make
  bool clues_are_pearls;  // every clue is W or B
  const Picture *regions;
  int box[2];           // the width and height of boxes; 0 if there are none
  Value margins[SIDES]; // a clue for each row or column
  Pieces targets;       // where the goal wants pieces
  Fields on_cells, bonds, others;
  Fields markers, patches; // whose values are cells, and sets of cells
} Scene;

// The worlds are those that will be shown, which matters only on a very large board.
Scene scene_new(Puzzle *puzzle, const World *worlds, int count);

// The puzzle as it is set: the start of a play, and nothing of what is to be found.
World scene_unsolved(Puzzle *puzzle);

// The position that a goal's picture shows. Returns false if the goal is no picture.
bool scene_goal(Puzzle *puzzle, const Stmt *goal, World *world);

// NULL if the cell has no clue. Between cells, a clue belongs to the one at its lower left.
const char *scene_clue(const Scene *scene, Value cell);

// Whether a reader needs the names of the cells, as for moves.
bool scene_names_cells(const Scene *scene);

// Whether a box or a region ends between two neighbours.
bool scene_divides(const Scene *scene, Value a, Value b);

// The values of such fields as pieces, each of a kind of its own that is named for it.
// The parts of a partition have no names.
Pieces scene_as_pieces(const Scene *scene, Fields fields, const World *world);

// A value as short as it can be written: a text without quotes, a direction as an arrow.
const char *scene_label(const Scene *scene, const Field *field, Value value);

// The numbers of one clue in a margin.
Strings scene_margin_clue(const Scene *scene, Side side, int64_t line);

// The cells where two answers are not alike.
Value scene_differences(const Scene *scene, const World *a, const World *b);

// For scene_new().
void scene_find_clues(Scene *scene);

#endif
