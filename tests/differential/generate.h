// Random puzzles, as source text.
//
// Each family has the structure that some fast engine looks for, and is then spoilt at random with
// holes, walls, other rules and other questions, since that is where an engine goes wrong.
#ifndef PZ_GENERATE_H
#define PZ_GENERATE_H

#include "compiler/meaning/puzzle/puzzle.h"
#include "tests/differential/writer.h"

typedef struct {
  const char *name; // "play/sliding"
  void (*write)(Writer *writer);
  int weight;
} Family;

typedef struct {
  const Family *items;
  int count;
} Families;

Families play_families(void);
Families route_families(void);
Families arrangement_families(void);
Families count_families(void);
Families probe_families(void);
Families value_families(void);
Families layer_families(void);
Families group_families(void);
Families part_families(void);
Families start_families(void);
Families snake_families(void);
Families spelling_families(void);
Families class_families(void); // of every kind

// A puzzle from one of the families whose name holds `kind`; NULL if none does.
const char *generate_puzzle(Arena *arena, uint64_t seed, const char *kind, int size);

// Some `draw` statements that read the question's names; NULL if it has no board.
const char *generate_drawings(Writer *dice, const Question *question);

// Draws the puzzle, and the answer unless that is NULL, in every way. Returns the SVG and HTML.
const char *draw_everything(Arena *arena, Puzzle *puzzle, const char *answer);

// One small change, which more often than not leaves an error in the puzzle.
const char *mutate_puzzle(Arena *arena, uint64_t seed, const char *source);

// The end of the word, bracket or run of them that starts here, as `size(r.cells)` is one.
size_t operand_end(const char *source, size_t at);

// What the families share.

enum {
  SHAPE_FLAT = 1, // squares or hexagons, perhaps with holes or walls
  SHAPE_WRAPPED = 2,
  SHAPE_SOLID = 4,
  SHAPE_CUBE = 8,
  SHAPE_GRAPH = 16,
  SHAPE_ANY = 31,
};

typedef struct {
  unsigned shape;
  int width, height;
  Strings cells; // shuffled
} Ground;

// Writes a board and offers its $cell, $region, $lines, $leaper, $rider and $motions.
Ground write_board(Writer *writer, unsigned shapes, int fewest_cells, int most_cells);

// Writes the plane less `cut`, of squares or of hexagons.
void write_plane_board(Writer *writer, const char *cut);

// The same for a whole grid, whose cells are left in reading order.
Ground write_grid(Writer *writer, int width, int height);

void shuffle(Writer *writer, Strings strings);

// "{a, b, c}" from `count` of the strings, beginning with number `first`.
const char *set_text(Writer *writer, Strings strings, int first, int count);

// Writes a heading and then the rows of a picture, whose symbols are given in reading order.
void write_picture(Writer *writer, const char *heading, Strings symbols, int width);

// Offers $int and $bool, which are built on the $number that a family has offered, and on any $set
// of cells, $list of ints and $spot (a cell that varies).
void offer_expressions(Writer *writer, const Ground *ground);

// Makes $poly a number, and $algebra a condition, that read only what the pattern `leaf` does.
// $one_op is a condition that seldom fails, with any one op of arithmetic.
void offer_algebra(Writer *writer, const char *leaf);

// The same for $number, and $probe, which may also need a flood of a $set or the evaluator.
// offer_expressions() includes them.
void offer_probes(Writer *writer);

// Writes further conditions and a question for a play. `ground` may be NULL.
void finish_play(Writer *writer, const Ground *ground);

// Writes an objective from $aim, what is wanted, and perhaps an `answer` from $shown and an `up
// to` from $motions.
void write_question(Writer *writer, int objective_percent);

#endif
