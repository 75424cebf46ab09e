#include "proof/write/dimacs.h"

#include "compiler/forms/arrangement/problem.h"
#include "proof/clauses/clauses.h"

bool dimacs_write(Puzzle *puzzle, Text *out) {
  Arrangement arrangement = arrangement_new(puzzle);
  Encoder *encoder =
      puzzle->budget->stop ? NULL : clauses_of_rules(arrangement.puzzle, puzzle->arena, false);
  if (!encoder ||
      (value_defined(arrangement.origin) && !clauses_fix_origin(encoder, arrangement.origin)))
    return false;
  clauses_print(encoder, out);
  return true;
}
