// What the readers of DATA share.
#ifndef PZ_READER_H
#define PZ_READER_H

#include "compiler/data/data.h"

typedef struct {
  const char *raw;  // as in the file
  const char *text; // trimmed; empty for a comment
  Span span;
} Line;

typedef LIST(Line) Lines;

typedef struct {
  Arena *arena;
  const Source *source;
  Lines lines;
  DataParams params;
  const DataParam *picture; // the first picture param, or NULL
  const Picture *usual;     // its default
  int64_t *spare_cells;     // that run lengths and padding may still add, in the whole file
  DataInstances instances;
} Reader;

// Reads a text that stands within the reader's file.
DataInstances reader_read_part(const Reader *reader, const Source *source, DataParams params);

// Counts cells that the file implies without spelling them out. If there is no room for a grid of
// `area` cells, `counted` of which are counted already, it counts none and returns the problem.
const char *reader_count_cells(const Reader *reader, int64_t area, int64_t counted);

// NULL if there is none.
const DataParam *reader_param(const Reader *reader, const char *name);

void reader_add_picture(Reader *reader, DataValue value, Span span);
PRINTF_LIKE(3) void reader_add_problem(Reader *reader, Span span, const char *format, ...);

// Whether the default picture shows that symbol.
bool reader_knows_symbol(const Reader *reader, const char *symbol);

// Three letters in a row, as prose has them: capitals alone may be a row of pieces.
bool reader_has_word(const char *text);

// Each returns false, having done nothing, if the file is not in its form.
bool read_json(Reader *reader);
bool read_nonograms(Reader *reader);
bool read_sokoban(Reader *reader);

void read_contest(Reader *reader);
void read_grids(Reader *reader);
void read_blocks(Reader *reader);

// Takes out the headers, markup and history with which Sudoku programs surround a grid.
void sudoku_strip(Reader *reader);

// Where a Sudoku's `cells` mark a blank in another way than the default does, changes them to that.
void sudoku_mend_blanks(const Picture *usual, char *cells);

#endif
