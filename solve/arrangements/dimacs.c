// Writes the rules of an arrangement for any SAT solver or model counter.
#include <inttypes.h>

#include "compiler/forms/clauses/cnf.h"
#include "compiler/forms/formula/derive.h"
#include "compiler/front/value/print.h"
#include "compiler/middle/stage/routes/edges.h"
#include "solve/arrangements/arrangements.h"
#include "solve/arrangements/planner.h"

typedef struct {
  Arena *arena;
  Ints literals;
} Clauses;

static void keep_literal(void *context, int literal) {
  Clauses *clauses = context;
  PUSH(clauses->arena, clauses->literals, literal);
}

// A line end in a text would end the comment.
static void write_comment(Text *out, const char *comment) {
  text_add_string(out, "c ");
  for (; *comment; comment++)
    text_add_bytes(out, *comment == '\n' ? " " : comment, 1);
  text_add_string(out, "\n");
}

static const char *meaning_of(const Problem *problem, int input) {
  const Puzzle *puzzle = problem->model->puzzle;
  Meaning meaning = problem->meanings[input];
  const Slot *slot = &problem->model->slots.items[meaning.slot];
  if (meaning.slot >= puzzle->unknowns.count)
    return slot->name;
  if (slot->size > MOST_VALUES)
    return text_format(puzzle->arena, "%s is %" PRId64 " further on in its domain", slot->name,
                       meaning.weight);
  return text_format(
      puzzle->arena, "%s = %s", slot->name,
      print_string(puzzle->arena,
                   items_get(puzzle->unknowns.items[meaning.slot].domain, meaning.weight),
                   board_style(puzzle->board) | PRINT_SOURCE));
}

static void write_clauses(const Problem *problem, const Cnf *cnf, Ints literals, Text *out) {
  for (int input = 1; input <= problem->formula->inputs; input++)
    write_comment(out, text_format(cnf->arena, "%d %s", input, meaning_of(problem, input)));
  text_add(out, "p cnf %d %" PRId64 "\n", cnf->variables, cnf->clauses);
  for (int i = 0; i < literals.count; i++)
    text_add(out, "%d%c", literals.items[i], literals.items[i] ? ' ' : '\n');
}

static void report_filters(const Problem *problem) {
  const Model *model = problem->model;
  if (model->sites.count)
    diag_error(model->puzzle->diags, model->sites.items[0].stmt->span,
               "this rule cannot be written as clauses, because %s", model->sites.items[0].why);
  else
    diag_error(model->puzzle->diags, (Span){0},
               "a rule has too many cases to be written as clauses");
}

bool solve_dimacs(Puzzle *puzzle, const SolveOptions *options, Text *out) {
  RouteView *view = puzzle->routes.count ? edge_view_new(puzzle) : NULL;
  if (puzzle->question->is_play || (puzzle->routes.count && !view)) {
    diag_error(puzzle->diags, (Span){0},
               "only an arrangement can be written as clauses, or paths on a finite board whose "
               "order no rule reads");
    return false;
  }
  Arrangement arrangement =
      planner_arrangement(&(Search){.puzzle = puzzle, .options = options}, view);
  Problem *problem = puzzle->budget->stop ? NULL : problem_stage(&arrangement, (Focus){.fixed = 0});
  if (!problem || !problem_ground(problem, true)) {
    budget_stop(puzzle->budget, STOP_TOO_LARGE, "the puzzle is too large to be written as clauses");
    return false;
  }
  if (problem->filters.count) {
    report_filters(problem);
    return false;
  }
  derive_shorter_clauses(problem->formula);
  derive_cliques(problem->formula);
  Clauses clauses = {.arena = puzzle->arena};
  Cnf *cnf = cnf_new(problem->formula, puzzle->arena, keep_literal, &clauses);
  cnf_add_constraints(cnf);
  problem_name_slots(problem);
  if (!budget_spent(puzzle->budget))
    write_clauses(problem, cnf, clauses.literals, out);
  return !puzzle->budget->stop;
}
