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
  search->result.status = STATUS_REFUSED;
  return false;
}

// What was under way when the budget ran out proves nothing.
static void withdraw_figures(Search *search) {
  Result *result = &search->result;
  Activity *activity = &search->budget->stopped_in;
  if (!result->engine && activity->phase && text_equal(activity->phase, SEARCHING))
    activity->phase = "preparing the search";
  result->stop = search->budget->stop;
  result->reason = activity_stop_reason(search->arena, search->budget);
  result->status = result->stop == STOP_FAULT ? STATUS_FAULT : STATUS_UNKNOWN;
  search_report_incumbent(search);
  result->answers = NULL;
  result->has_table = result->has_layers = false;
}

Result solve(Puzzle *puzzle, const SolveOptions *options) {
  Search search = search_new(puzzle, options);
  activity_begin(puzzle->budget, SEARCHING, (Span){0});
  if (is_answerable(&search))
    (puzzle->question->is_play ? plays_solve
     : puzzle->routes.count    ? routes_solve
                               : arrangements_solve)(&search);
  search.result.kernel = search.machine.kernel;
  if (search.result.status != STATUS_REFUSED && puzzle->budget->stop)
    withdraw_figures(&search);
  search_free(&search);
  return search.result;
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
