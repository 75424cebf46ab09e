#include "solve/solve.h"

#include "base/activity.h"
#include "solve/arrangements/arrangements.h"
#include "solve/plays/plays.h"
#include "solve/routes/routes.h"
#include "solve/split/split.h"

static bool is_answerable(Search *search) {
  const Question *question = search->question;
  if (!question->is_play || question->want == WANT_EXPLORE || question->of[STMT_GOAL].count)
    return true;
  diag_error(search->puzzle->diags, (Span){question->program->sources.items[0], 0, 0},
             "this play has no 'goal', so it can only be explored");
  collector_refuse(search);
  return false;
}

Result solve(Puzzle *puzzle, const SolveOptions *options) {
  Search search = search_new(puzzle, options);
  activity_begin(puzzle->budget, SEARCHING, (Span){0});
  if (is_answerable(&search))
    (puzzle->question->is_play ? plays_solve
     : puzzle->routes.count    ? routes_solve
                               : arrangements_solve)(&search);
  Result result = collector_finish(&search);
  search_free(&search);
  return result;
}

Puzzle *solve_copy_puzzle(const Puzzle *first, Arena *arena, Diagnostics *diags,
                          const Question *question) {
  Puzzle *puzzle = puzzle_new(arena, diags, arena->budget, question);
  for (int i = 0; i < question->params.count; i++) {
    Value value = eval_symbol(first->eval, question->params.items[i]);
    if (value_defined(value))
      eval_bind(puzzle->eval, question->params.items[i], value);
  }
  return puzzle;
}

bool solve_compile(Puzzle *puzzle, const SolveOptions *options, const Model **model,
                   const Kernel **kernel) {
  Search search = search_new(puzzle, options);
  activity_begin(puzzle->budget, "making the kernel", (Span){0});
  bool planned = is_answerable(&search) && (puzzle->question->is_play ? plays_compile
                                            : puzzle->routes.count    ? routes_compile
                                                                   : arrangements_compile)(&search);
  *model = search.model;
  *kernel = search.kernel;
  search_free(&search);
  return planned;
}
