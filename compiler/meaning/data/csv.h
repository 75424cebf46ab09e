// The fields of one row of a table.
#ifndef PZ_CSV_H
#define PZ_CSV_H

#include "compiler/meaning/data/lines.h"
#include "compiler/meaning/data/numbers.h"

// A tab, semicolon, comma or bar; or a space, which stands for any run of spaces and tabs.
char csv_delimiter(const char *header);

// The fields are trimmed and unquoted. Quotes and brackets keep a field together, and a quoted one
// may run over several lines; `end` is the offset at which the row ends.
Fields csv_split(Arena *arena, const Line *line, char delimiter, int *end);

#endif
