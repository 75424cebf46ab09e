// The lines of a DATA file, and what tells a comment or a title from data.
#ifndef PZ_LINES_H
#define PZ_LINES_H

#include "compiler/meaning/data/data.h"

typedef struct {
  const char *raw;  // as in the file
  const char *text; // trimmed; empty for a comment
  Span span;
} Line;

typedef LIST(Line) Lines;

Lines lines_split(Arena *arena, const Source *source);

bool line_is_comment(const Line *line);

// Blank, a comment, or the bare delimiters as which a spreadsheet saves an empty row.
bool line_is_empty(const Line *line);

// Such as `-----` or `|===+===|`.
bool line_is_rule(const char *text);

// In characters.
int line_length(const char *text);

// Three letters in a row, as prose has them: capitals alone may be a row of pieces.
bool line_has_word(const char *text);

// Whether it begins like a spreadsheet's `#N/A`, which is no comment.
bool line_is_error_value(const char *text);

// Whether it begins like 2024-01-31.
bool line_is_date(const char *token);

// How much of a line is prose. Each reader also asks whether it is shaped like the data round it.
typedef struct {
  int tokens;
  int words;
  int cells;         // tokens that are numbers or runs of blanks
  bool is_heading;   // such as `Level 3` or `Author: Ann`, which is a title wherever it stands
  bool may_be_title; // it is mostly words, and they stand for no missing value
} Wording;

// `picture` is the param whose symbols are no prose, or NULL.
Wording line_wording(const DataParam *picture, const char *text);
bool line_is_word(const DataParam *picture, const char *token, size_t bytes);

#endif
