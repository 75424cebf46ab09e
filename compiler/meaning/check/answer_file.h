// An answer as a person keeps it, among titles and remarks, or as `pz solve --json` printed it.
#ifndef PZ_ANSWER_FILE_H
#define PZ_ANSWER_FILE_H

#include "compiler/meaning/puzzle/puzzle.h"

// The text for check_answer(). Nothing is taken out that could be a part of the answer. NULL after
// an error.
const char *answer_file_text(Puzzle *puzzle, const char *text);

#endif
