// Writes a question as a whole C program, which needs only the C library.
//
// Its rules are the looped form, so they serve every instance. Round them go the headers of
// standalone/parts/, and whatever those use of the runtime and the engines.
#ifndef PZ_STANDALONE_H
#define PZ_STANDALONE_H

#include "compiler/meaning/data/data.h"
#include "compiler/meaning/puzzle/puzzle.h"

typedef struct {
  const char *title;
  const char *key;   // of the figure to print; NULL for the question's own
  const char *none;  // what is printed where there is none; may be NULL
  DataParams params; // of the question, in order
  DataFormat format;
} SolverOrder;

// The puzzle is elaborated with its defaults. NULL after an error, which says what the question has
// that no written solver can.
const char *standalone_write(Puzzle *puzzle, SolverOrder order);

#endif
