// A position as one line of words: the value of each unknown, and then `KIND:ANCHOR` for each
// piece, with a `*` after the one that moved last. No two positions have the same line.
#ifndef PZ_PROOF_POSITION_TEXT_H
#define PZ_PROOF_POSITION_TEXT_H

#include "compiler/meaning/puzzle/puzzle.h"

// How the items of a set are spelt. Those of a range, a grid or the plane are not listed.
typedef struct {
  Value items; // undefined for the plane
  Interner words;
} ItemWords;

typedef struct {
  Puzzle *puzzle;
  ItemWords **values; // by unknown
  ItemWords *cells;
  Interner kinds;
} PositionText;

PositionText position_text_new(Puzzle *puzzle, Arena *arena);
void position_write(const PositionText *spelling, const World *world, bool marks_last, Text *out);

// Returns false unless the words are those of a position. It lives in the evaluator's scratch
// memory, and has no measures.
bool position_read(const PositionText *spelling, const char *line, World *world);

// Adds a word that is much like the text, and new.
void position_add_word(Interner *words, const char *text);
const char *position_show_value(Arena *arena, Value value);

// Returns false unless the whole word is an int.
bool position_read_number(const char *word, int64_t *number);

#endif
