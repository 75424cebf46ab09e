#include "api/results/b_file.h"

#include <inttypes.h>

#include "api/results/evidence.h"

// The JSON key whose values are the terms.
static const char *term_key(const Run *run, const Question *question) {
  if (run->options->print)
    return run->options->print;
  if (question->want == WANT_EXPLORE)
    return "positions";
  if (question->want == WANT_COUNT || question->want == WANT_LIST)
    return "answers";
  return question->objective ? "optimum" : question->answer ? "shown" : NULL;
}

// A sweep that has no values, or a fault, is left for its jobs to report.
static bool has_no_gap(const Run *run, const Question *question) {
  Budget budget = run_budget(run);
  Arena arena = {.budget = &budget};
  Puzzle *puzzle = puzzle_new(&arena, run->diags, &budget, question);
  Value values = jobs_sweep_values(run, puzzle, question->sweeps.items[0]);
  uint64_t last = value_defined(values) ? (uint64_t)items_count(values) - 1 : UINT64_MAX;
  bool is_whole = last == UINT64_MAX || (uint64_t)items_get(values, (int64_t)last).number ==
                                            (uint64_t)items_get(values, 0).number + last;
  puzzle_free(puzzle);
  arena_free(&arena);
  return is_whole;
}

bool b_file_suits(const Run *run, const Question *question) {
  const char *problem = NULL;
  if (run->data || run->options->all)
    problem = "is for one question, without DATA";
  else if (question->sweeps.count == 0 && question->want != WANT_EXPLORE && !question->count_by)
    problem = "needs a sweep, such as n=1..10, an 'explore' or a 'count by'";
  else if (question->sweeps.count > 1 ||
           (question->sweeps.count && question->sweeps.items[0]->type->kind != TYPE_INT))
    problem = "takes a sweep of one int param";
  else if (!term_key(run, question))
    problem = "needs a figure for each term: an objective, --count, or --print KEY";
  else if (run->options->none && !text_is_integer(run->options->none))
    problem = "holds only integers, so --none must give one";
  else if (question->sweeps.count && !has_no_gap(run, question))
    problem = "takes a sweep that leaves out no value, such as n=1..10";
  if (problem)
    diag_error(run->diags, (Span){0}, "--b-file %s", problem);
  return !problem;
}

// NULL if the rows make a b-file, once the values between them have the count 0.
static const char *why_table_unfit(const Result *result) {
  enum { MOST_LINES = 1000000 };
  const TableRow *rows = result->table.items;
  for (int i = 0; i < result->table.count; i++) {
    if (rows[i].value.kind != VALUE_INT || !text_is_integer(rows[i].count))
      return "holds only integers, and this table has something else";
    if ((uint64_t)rows[i].value.number - (uint64_t)rows[0].value.number >= MOST_LINES + (uint64_t)i)
      return "has a line for every value, and this table leaves out more than a million";
  }
  return NULL;
}

static bool write_rows(Text *out, const Job *job, const Result *result) {
  const char *problem = result->has_table ? why_table_unfit(result) : NULL;
  if (problem) {
    diag_error(job->run->diags, (Span){0}, "--b-file %s", problem);
    return false;
  }
  const char *mark = confirm_is_lacking(result) ? "# " : "";
  for (int i = 0; result->has_layers && i < result->layers.count; i++)
    text_add(out, "%s%d %" PRId64 "\n", mark, i, result->layers.items[i]);
  for (int i = 0; result->has_table && i < result->table.count; i++) {
    const TableRow *row = &result->table.items[i];
    for (int64_t n = i ? row[-1].value.number + 1 : row->value.number; n < row->value.number; n++)
      text_add(out, "%s%" PRId64 " 0\n", mark, n);
    text_add(out, "%s%" PRId64 " %s\n", mark, row->value.number, row->count);
  }
  if (result->status == STATUS_UNKNOWN)
    text_add(out, "# unknown: %s\n", result->reason);
  return true;
}

// By the OEIS's custom, a term that does not exist is -1. NULL if there is no integer: a `unique`
// that has a second answer has not counted the rest.
static const char *term_of(const Job *job, pz_result *outcome) {
  const Result *result = &outcome->search;
  const char *key = term_key(job->run, job->puzzle->question), *none = job->run->options->none;
  pz_value figures = result_content(outcome, false);
  const pz_value *term = pz_member(&figures, key);
  if (!term)
    return result->status != STATUS_UNSOLVABLE ? NULL : none ? none : "-1";
  if (term->kind == PZ_INT)
    return text_format(outcome->arena, "%" PRId64, term->integer);
  return term->kind == PZ_TEXT && text_is_integer(term->text) &&
                 !(result->other.text && text_equal(key, "answers"))
             ? term->text
             : NULL;
}

bool b_file_write(Text *out, pz_result *outcome) {
  const Job *job = outcome->job;
  const Result *result = &outcome->search;
  const Question *question = job->puzzle->question;
  pz_question *file = job->owner;
  if (question->sweeps.count == 0)
    return write_rows(out, job, result);
  int64_t index = job->puzzle->eval->bindings[question->sweeps.items[0]->id].value.number;
  bool is_unknown = result->status == STATUS_UNKNOWN;
  const char *term = is_unknown ? NULL : term_of(job, outcome);
  file->has_gap |=
      !term || confirm_is_lacking(result) || (file->has_terms && index != file->next_term);
  file->has_terms = true;
  file->next_term = index + (index < INT64_MAX);
  if (is_unknown)
    text_add(out, "# %" PRId64 " unknown: %s\n", index, result->reason);
  else if (term)
    text_add(out, "%s%" PRId64 " %s\n", file->has_gap ? "# " : "", index, term);
  else
    diag_error(job->run->diags, (Span){0},
               "--b-file holds only integers, and this result has none for '%s'",
               term_key(job->run, question));
  return is_unknown || term;
}
