#include "compiler/solve/solve.h"

#include "compiler/solve/arrangements/arrangements.h"
#include "compiler/solve/arrangements/problem.h"
#include "compiler/solve/routes/routes.h"
#include "compiler/solve/search.h"

const char *engine_name(Engine engine) {
  static const char *const names[] = {"none",
#define X(id, name, purpose) name,
                                      PZ_ENGINES(X)
#undef X
  };
  return names[engine];
}

const char *engine_purpose(Engine engine) {
  static const char *const purposes[] = {"",
#define X(id, name, purpose) purpose,
                                         PZ_ENGINES(X)
#undef X
  };
  return purposes[engine];
}

const char *optimisation_name(Optimisation optimisation) {
  static const char *const names[] = {
#define X(id, name, purpose) name,
      PZ_OPTIMISATIONS(X)
#undef X
  };
  return names[optimisation];
}

void search_explain(Search *search, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *line = text_vformat(search->arena, format, arguments);
  va_end(arguments);
  Strings *lines = &search->result.explanation;
  if (!lines->count || !text_equal(lines->items[lines->count - 1], line))
    PUSH(search->arena, *lines, line);
}

void search_fault(Search *search, const char *format, ...) {
  if (search->budget->stop_reason)
    return;
  va_list arguments;
  va_start(arguments, format);
  budget_stop(search->budget, text_vformat(search->arena, format, arguments));
  va_end(arguments);
  search->result.status = STATUS_FAULT;
}

void search_progress(Search *search, Progress progress) {
  if (search->options->on_progress)
    search->options->on_progress(search->options->context, &progress);
}

void search_improved(Search *search, Value score) {
  Result *result = &search->result;
  result->best = value_copy(search->arena, score);
  if (search->options->on_better)
    search->options->on_better(search->options->context, &result->answer, result->best);
}

static Search search_new(Puzzle *puzzle, const SolveOptions *options) {
  Search search = {.puzzle = puzzle,
                   .question = puzzle->question,
                   .eval = puzzle->eval,
                   .arena = puzzle->arena,
                   .budget = puzzle->budget,
                   .options = options};
  search.result.status = STATUS_UNKNOWN;
  search.classes = classes_new(puzzle);
  tally_reset(&search);
  return search;
}

static void search_free(Search *search) {
  backend_stop(search);
  tallies_free(&search->tally.counts);
  budget_release(search->budget, &search->goals.data);
}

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
  result->reason = search->budget->stop_reason;
  result->status = STATUS_UNKNOWN;
  result->best = value_defined(result->optimum) ? result->optimum : result->best;
  result->optimum = UNDEFINED;
  result->answers = NULL;
  result->has_table = result->has_layers = false;
}

Result solve(Puzzle *puzzle, const SolveOptions *options) {
  Search search = search_new(puzzle, options);
  if (is_answerable(&search))
    (puzzle->question->is_play ? plays_solve
     : puzzle->routes.count    ? routes_solve
                               : arrangements_solve)(&search);
  search.result.kernel = search.machine.kernel;
  if (!search.machine.kernel)
    backend_note_no_kernel(&search);
  if (search.result.status == STATUS_FAULT)
    search.result.reason = puzzle->budget->stop_reason;
  else if (search.result.status != STATUS_REFUSED && puzzle->budget->stop_reason)
    withdraw_figures(&search);
  search_free(&search);
  return search.result;
}

bool solve_compile(Puzzle *puzzle, const SolveOptions *options, const Model **model,
                   const Kernel **kernel) {
  Search search = search_new(puzzle, options);
  bool planned =
      is_answerable(&search) &&
      (puzzle->routes.count ? routes_compile(&search)
       : !puzzle->question->is_play
           ? arrangements_compile(&search)
           : plan_search(&search, (StageOptions){.horizon = plan_first_horizon(&search)}));
  *model = search.model;
  *kernel = search.kernel;
  search_free(&search);
  return planned;
}
